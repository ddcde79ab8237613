use std::sync::Arc;

use std::sync::LazyLock;

use crate::{
    expr::ValueType,
    tree::{Behavior, Key, Naming, NodeInfo, Param, Params, Status, Tick},
    world::{Mind, OwnBody, Percept, PropKind, Thing},
};

/// The keywords of the kinds of prop that agents see.
static VISIBLE_KINDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    const OFFERED_FIRST: [&str; 5] = ["item", "door", "light", "breakable", "lever"];
    let mut keywords: Vec<_> =
        PropKind::all().filter(|(_, info)| info.is_visible).map(|(keyword, _)| keyword).collect();
    keywords
        .sort_by_key(|keyword| OFFERED_FIRST.iter().position(|first| first == keyword).unwrap_or(usize::MAX));
    keywords
});

pub struct Recall {
    what: Arc<str>,
    named: Option<Param<Arc<str>>>,
    to_unlock: Param<bool>,
    into: Key,
}

/// Whether a prop is a locked door that the agent has the key to, or the key of one, by the locks as it last saw them.
fn serves_to_unlock(prop: u32, known: &Percept, tick: &Tick<Mind>) -> bool {
    let stage = tick.world;
    let is_its_lock = |percept: &Percept| {
        percept.is_locked && matches!(percept.thing, Thing::Prop(door) if stage.is_key_of(prop, door))
    };
    if known.is_locked {
        !stage.props[prop as usize].is_wired && stage.has_key(tick.me(), prop)
    } else {
        !tick.me().carrying.contains(&prop) && tick.host.perception.percepts().iter().any(is_its_lock)
    }
}

impl Behavior<Mind> for Recall {
    const INFO: NodeInfo = NodeInfo::leaf(
        "recall",
        "Senses",
        "Writes the nearest prop of a kind that the agent has seen, and that was then neither broken nor carried. Fails if it knows of none.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let what = params.keyword("what", "The kind of prop.", &VISIBLE_KINDS).or("item");
        Self {
            what: what.constant().cloned().unwrap_or_default(),
            named: params
                .text("named", "Only the prop with this id. Left out or null: any.")
                .naming(Naming::Prop)
                .optional(),
            to_unlock: params
                .flag(
                    "to_unlock",
                    "Only a door that it last saw locked and whose key it carries, or the key of a door that it last saw locked.",
                )
                .or(false),
            into: params.key_to_write("into", "The key to write.", ValueType::Entity),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let (named, stage, at) =
            (self.named.as_ref().and_then(|named| named.if_set(tick)), tick.world, tick.position());
        let to_unlock = self.to_unlock.get(tick) == Some(true);
        let fits = |percept: &&Percept| {
            let Thing::Prop(prop) = percept.thing else { return false };
            let plan = stage.plan(prop);
            plan.kind.keyword() == &*self.what
                && named.as_deref().is_none_or(|named| named == plan.id.as_str())
                && !(percept.is_amiss || percept.is_carried)
                && (!to_unlock || serves_to_unlock(prop, percept, tick))
        };
        let known = tick.host.perception.percepts().iter().filter(fits);
        let Some(nearest) = known.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at))).copied()
        else {
            return tick.fail(|| format!("it knows of no such {}", self.what));
        };
        tick.write(self.into, stage.id_of(nearest.thing).clone());
        Status::Success
    }
}
