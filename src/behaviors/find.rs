use std::sync::Arc;

use crate::{
    document::limits,
    expr::{Value, ValueType},
    id::Id,
    tree::{Behavior, Condition, Key, Naming, NodeInfo, Param, Params, Status, Tick},
    world::Mind,
};

pub struct Find {
    tag: Option<Param<Arc<str>>>,
    within: Option<Param<f64>>,
    fallen: Param<bool>,
    filter: Option<Condition>,
    score: Option<Condition>,
    /// Only if there is an expression to read it.
    it: Option<Key>,
    into: Key,
    all: Option<Key>,
}

impl Behavior<Mind> for Find {
    const INFO: NodeInfo = NodeInfo::leaf(
        "find",
        "Senses",
        "Of the other things that the agent knows of, writes the nearest or the best that fits, and succeeds. If there is none, it writes null and fails.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let tag = params
            .name("tag", "A tag, a team or an id that it must have. Left out: anything.")
            .naming(Naming::Tag)
            .optional();
        let filter = params.optional_expression("where", "What must hold of it. `it` is the candidate.");
        let score = params.optional_expression(
            "score",
            "The one with the highest wins. `it` is the candidate. Left out, or in a tie: the nearest.",
        );
        Self {
            tag,
            within: params
                .number("within", "How far its edge may be from the agent's centre. Left out: any distance.")
                .range(0.0, limits::EXTENT, "m")
                .optional(),
            fallen: params.flag("fallen", "Finds the dead, and not the living or props.").or(false),
            it: (filter.is_some() || score.is_some()).then(|| params.candidate()),
            filter,
            score,
            into: params.key_to_write("into", "The key to write.", ValueType::Entity),
            all: params.optional_key_to_write(
                "all",
                "A key for the list of all that fit, the best first.",
                ValueType::List,
            ),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let found = self.search(tick);
        let ids = found.as_deref().unwrap_or_default();
        tick.write(self.into, ids.first().cloned());
        if let Some(all) = self.all {
            tick.write(
                all,
                Value::List(ids.iter().take(limits::VALUE_ITEMS).cloned().map(Value::from).collect()),
            );
        }
        match found {
            Ok(_) => Status::Success,
            Err(lack) => tick.fail(|| self.reason(lack)),
        }
    }
}

/// How far a search got.
enum Lack {
    Unset,
    /// It knew of this many with the tag, and this many of those were in range.
    Among(Option<Arc<str>>, [usize; 2]),
}

impl Find {
    /// The best first, and with no `all` that alone.
    fn search(&self, tick: &mut Tick<Mind>) -> Result<Vec<Id>, Lack> {
        let (stage, at) = (tick.world, tick.position());
        let tag = self.tag.as_ref().map(|tag| tag.get(tick).ok_or(Lack::Unset)).transpose()?;
        let within =
            self.within.as_ref().map_or(Some(f64::INFINITY), |within| within.get(tick)).ok_or(Lack::Unset)?;
        let wants_fallen = self.fallen.get(tick) == Some(true);
        let mut known = tick.host.recall_all(tag.as_deref(), stage);
        known.retain(|percept| percept.is_fallen == wants_fallen);
        let (mut ranked, mut in_range) = (Vec::new(), 0);
        for percept in &known {
            let (id, distance) = (stage.id_of(percept.thing), percept.at.distance(at));
            if distance - stage.radius_of(percept.thing) > within {
                continue;
            }
            in_range += 1;
            let mut value = |expression: &Option<Condition>| {
                Some(tick.value_for(expression.as_ref()?, self.it?, id.clone().into()))
            };
            if value(&self.filter).is_none_or(|holds| holds.is_truthy()) {
                // One whose score is unknown comes last.
                let score = value(&self.score).map_or(0.0, |score| number_of(&score));
                ranked.push((score, distance, id));
            }
        }
        let order = |a: &(f64, f64, &Id), b: &(f64, f64, &Id)| b.0.total_cmp(&a.0).then(a.1.total_cmp(&b.1));
        if self.all.is_some() {
            ranked.sort_by(order);
        } else {
            ranked = Vec::from_iter(ranked.into_iter().min_by(order));
        }
        if ranked.is_empty() {
            return Err(Lack::Among(tag, [known.len(), in_range]));
        }
        Ok(ranked.into_iter().map(|(.., id)| id.clone()).collect())
    }

    fn reason(&self, lack: Lack) -> String {
        let Lack::Among(tag, [known, in_range]) = lack else {
            return "it does not know what to look for".to_owned();
        };
        let tagged = tag.map_or(String::new(), |tag| format!(" with the tag `{tag}`"));
        match &self.filter {
            _ if known == 0 => format!("it knows of nothing{tagged}"),
            Some(filter) if in_range > 0 => {
                format!("`{}` was false of all {in_range} that it knows of{tagged}", filter.text())
            }
            _ => format!("it knows of {known}{tagged}, but of none that is near enough"),
        }
    }
}

fn number_of(score: &Value) -> f64 {
    score.as_number().or(score.as_bool().map(f64::from)).map_or(f64::NEG_INFINITY, |number| number + 0.0)
}
