//! Reads a planner's facts, goals and actions from its JSON.

use std::{collections::HashMap, sync::Arc};

use super::{
    ActionTerms, Fact, GoalTerms, Planner,
    domain::{Action, Domain, Goal},
    facts::Literals,
};
use crate::{
    document::{Field, Json, JsonValue, Member, Shape, Span, check, id_fault, limits, nearest, quoted},
    expr::{Expr, ValueType, Variable},
    id::Id,
    tree::{Condition, Key, Mentioned, Param, Params, keys::is_computation, reader::Reader},
};

/// The facts in the order that they are first named.
#[derive(Default)]
struct FactTable {
    names: Vec<Id>,
    facts: Vec<Fact>,
    places: Vec<Span>,
    by_name: HashMap<String, usize>,
    is_full: bool,
}

impl FactTable {
    fn add(&mut self, member: &Member, fact: Fact, reader: &mut Reader) -> Option<usize> {
        if self.facts.len() == limits::PLANNER_FACTS {
            if !std::mem::replace(&mut self.is_full, true) {
                let message = format!("a planner has at most {} facts", limits::PLANNER_FACTS);
                reader.report.error(member.key_span, message, "make an action a planner of its own");
            }
            return None;
        }
        self.by_name.insert(member.key.clone(), self.facts.len());
        self.names.push(member.key.as_str().into());
        self.places.push(member.key_span);
        self.facts.push(fact);
        Some(self.facts.len() - 1)
    }

    fn read_expressions(&mut self, params: &mut Params) {
        let help = "Facts that are worked out on each tick, each an expression. Any other fact is the key of its name.";
        params.read(Field::optional("facts", help, Shape::map(Shape::Expression)), |reader, json, field| {
            for member in entries(json, field, reader) {
                if let Some(fault) = id_fault(&member.key) {
                    let message = format!("{} cannot be the name of a fact: {fault}", quoted(&member.key));
                    reader.report.error(member.key_span, message, "use a short name, such as armed");
                } else if let Some(test) = reader.condition(&member.value, &member.key) {
                    self.add(member, Fact { test, key: None }, reader);
                }
            }
            Some(())
        });
    }

    /// `usage` is what is done with a fact that is a key.
    fn read_literals(&mut self, params: &mut Params, field: Field, usage: Mentioned) -> Literals {
        let literals = params.read(field, |reader, json, field| {
            let mut literals = Literals::default();
            for member in entries(json, field, reader) {
                let value = check(&member.value, &Shape::Bool, &quoted(&member.key), &mut reader.report);
                if let (Some(fact), Some(value)) = (self.find(member, usage, reader), value) {
                    literals.insert(fact, value == true);
                }
            }
            Some(literals)
        });
        literals.unwrap_or_default()
    }

    fn find(&mut self, member: &Member, usage: Mentioned, reader: &mut Reader) -> Option<usize> {
        let known = self.by_name.get(&member.key).copied();
        if known.is_some_and(|fact| self.facts[fact].key.is_none()) {
            return known;
        }
        let name = Json { span: member.key_span, ..Json::from(serde_json::Value::from(member.key.as_str())) };
        if is_computation(&member.key) {
            let remedy = format!("name it under \"facts\", as in \"ready\": {}", quoted(&member.key));
            reader.report.error(
                member.key_span,
                format!("{} is not a key's name", quoted(&member.key)),
                remedy,
            );
            return None;
        }
        let (variable, holds) =
            reader.in_text(&name, "fact", &Shape::Key, |key, names| names.resolve_bare(key))?;
        reader.mention_key(&name, usage, variable);
        let key = Some(Key(variable)).filter(|_| !matches!(variable, Variable::Host(_)));
        if key.is_some() && usage == Mentioned::KeyToWrite && !ValueType::Bool.may_be(&[holds]) {
            let message = format!(
                "{} holds {holds}, and an action would write true or false to it",
                quoted(&member.key)
            );
            reader.report.error(
                member.key_span,
                message,
                "name an expression under \"facts\", such as \"armed\": \"ammo > 0\"",
            );
        }
        let test = Condition { expr: Expr::Read(variable), text: member.key.as_str().into() };
        known.or_else(|| self.add(member, Fact { test, key }, reader))
    }
}

fn entries<'j>(
    json: &'j Json,
    field: &Field,
    reader: &mut Reader,
) -> impl Iterator<Item = &'j Member> + use<'j> {
    if !json.is_object() {
        check(json, &field.shape, &quoted(field.name), &mut reader.report);
    }
    json.members()
        .iter()
        .filter(|member| member.key != "note" || !matches!(member.value.value, JsonValue::Text(_)))
}

fn facts_field(name: &'static str, help: &'static str) -> Field {
    Field::optional(name, help, Shape::map(Shape::Bool))
}

fn constant<T: crate::tree::ParamType>(param: &Param<T>) -> T {
    param.constant().cloned().unwrap_or_default()
}

fn read_goal(table: &mut FactTable, params: &mut Params) -> ((Id, Literals), GoalTerms) {
    let id = constant(&params.name("id", "Its name.").fixed().required());
    let wants =
        Field { required: true, ..facts_field("wants", "The facts that meet it, each true or false.") };
    let wants = table.read_literals(params, wants, Mentioned::KeyToRead);
    let terms = GoalTerms {
        priority: params.number("priority", "The highest comes first, and of equals the earlier.").or(1),
        guard: params.optional_expression("while", "It is wanted only while this is true."),
    };
    (((*id).into(), wants), terms)
}

fn read_action(table: &mut FactTable, params: &mut Params) -> (Action, ActionTerms) {
    let needs = facts_field("needs", "The facts that must be so before it runs, each true or false.");
    let gives = facts_field("gives", "The facts that are so once it has succeeded.");
    let action = Action {
        needs: table.read_literals(params, needs, Mentioned::KeyToRead),
        gives: table.read_literals(params, gives, Mentioned::KeyToWrite),
    };
    let terms = ActionTerms {
        cost: params.number("cost", "What it adds to the cost of a plan.").range(0.0, 1e6, "").or(1),
        usable: params.optional_expression("usable", "It is planned with only while this is true."),
    };
    (action, terms)
}

pub(super) fn read(params: &mut Params) -> Planner {
    let errors = |params: &Params| params.reader.as_ref().map(|reader| reader.report.error_mark());
    let errors_before = errors(params);
    let mut table = FactTable::default();
    table.read_expressions(params);
    let expressions = table.facts.len();
    let goals =
        params.each_record("goals", "goal", "What it plans for.", |params| read_goal(&mut table, params));
    let (goals, goal_terms): (Vec<_>, Vec<_>) = goals.into_iter().take(limits::PLANNER_GOALS).unzip();
    let actions = params.each_child(|params| read_action(&mut table, params));
    let (actions, action_terms): (Vec<_>, Vec<_>) = actions.into_iter().take(limits::PLANNER_ACTIONS).unzip();
    let goals = goals.into_iter().map(|(id, wants)| Goal::new(id, wants, &actions)).collect();
    let domain = Domain { facts: table.names, actions, goals };
    // What could not be read would look unused.
    let is_whole = errors(params) == errors_before;
    if let Some(reader) = &mut params.reader
        && check_counts(reader)
        && check_goals(reader)
        && is_whole
    {
        check_uses(&domain, &table.places[..expressions], reader);
    }
    let states = Shape::Integer { min: 1, max: limits::PLANNER_STATES };
    let budget =
        params.declare::<u64>("budget", "How many states one search may reach before it gives up.", states);
    let budget = constant(&budget.fixed().or(10_000)) as usize;
    let stickiness = "Added to the priority of the goal that it pursues, so that near ties do not flicker.";
    let tries = "How often in a row an action may fail before plans leave it out.";
    Planner {
        signature: params.json().map_or(0, signature),
        domain: Arc::new(domain),
        facts: table.facts,
        goals: goal_terms,
        actions: action_terms,
        budget,
        stickiness: params.number("stickiness", stickiness).range(0.0, 1e9, "").or(0),
        tries: constant(
            &params.declare("tries", tries, Shape::Integer { min: 1, max: u8::MAX.into() }).fixed().or(2),
        ),
        rest: params
            .seconds("rest", "How long they then leave it out, if any goal has a plan without it.")
            .or(1),
    }
}

/// A hash of all that decides which plan is best.
fn signature(planner: &Json) -> u64 {
    let texts = |json: &Json, fields: [&str; 3]| {
        fields.map(|field| json.get(field).map(|it| it.to_plain().to_string()))
    };
    let actions = planner.items_of("children").iter().map(|child| texts(child, ["needs", "gives", "cost"]));
    crate::hash::of(&(texts(planner, ["facts", "goals", "budget"]), Vec::from_iter(actions)))
}

fn check_counts(reader: &mut Reader) -> bool {
    let counts =
        [("goals", "goals", limits::PLANNER_GOALS), ("children", "actions", limits::PLANNER_ACTIONS)];
    counts.into_iter().all(|(field, noun, most)| {
        let extra = reader.node.items_of(field).get(most);
        if let Some(extra) = extra {
            reader.report.error(
                extra.span,
                format!("a planner has at most {most} {noun}"),
                "split it into several planners",
            );
        }
        extra.is_none()
    })
}

/// False if it has no goal.
fn check_goals(reader: &mut Reader) -> bool {
    let goals = reader.node.items_of("goals");
    if reader.node.get("goals").is_none_or(|list| list.value == JsonValue::List(Vec::new())) {
        let remedy = "add \"goals\": [{\"id\": \"eat\", \"wants\": {\"fed\": true}}]";
        reader.report.warning(
            reader.node.span_of("type"),
            "this planner has no goal, so it only succeeds",
            remedy,
        );
    }
    for (index, goal) in goals.iter().enumerate() {
        if let Some(id) = goal
            .text_of("id")
            .filter(|&id| goals[..index].iter().any(|other| other.text_of("id") == Some(id)))
        {
            reader.report.error(
                goal.span_of("id"),
                format!("duplicate goal {}", quoted(id)),
                "rename one of them",
            );
        }
    }
    !goals.is_empty()
}

/// A misspelt fact shows as an action that serves no goal, or an expression that nothing asks about.
fn check_uses(domain: &Domain, expressions: &[Span], reader: &mut Reader) {
    let asked =
        domain.goals.iter().map(|goal| goal.wants).chain(domain.actions.iter().map(|action| action.needs));
    let asked = asked.fold(Literals::default(), Literals::with).facts();
    let remedy_for = |fact: usize| {
        let meant = nearest(
            &domain.facts[fact],
            asked.iter().filter(|&it| it != fact).map(|it| domain.facts[it].as_str()),
        );
        meant.map(|meant| {
            format!("are {} and {} meant to be one fact?", quoted(&domain.facts[fact]), quoted(meant))
        })
    };
    for (fact, &place) in expressions.iter().enumerate().filter(|(fact, _)| !asked.has(*fact)) {
        let message =
            format!("no goal wants the fact {}, and no action needs it", quoted(&domain.facts[fact]));
        reader.report.warning(
            place,
            message,
            remedy_for(fact).unwrap_or_else(|| "use it, or remove it".to_owned()),
        );
    }
    for ((index, action), child) in (0..).zip(&domain.actions).zip(reader.node.items_of("children")) {
        if domain.goals.iter().all(|goal| goal.actions.binary_search(&index).is_err()) {
            let remedy = action.gives.facts().iter().find_map(remedy_for);
            let remedy = remedy.unwrap_or_else(|| {
                "under \"gives\", name a fact that a goal wants or another action needs".to_owned()
            });
            let place = child.span_of(if child.get("gives").is_some() { "gives" } else { "type" });
            reader.report.warning(
                place,
                "this action is in no plan: it gives nothing that leads to a goal",
                remedy,
            );
        }
    }
}
