//! Holds the starting values of keys that have `refers_to` against the level.

use std::collections::HashSet;

use super::Cast;
use crate::{
    document::{Json, Report, Span, did_you_mean, quoted},
    expr::Value,
    id::Id,
    tree::{Tree, format::Referent},
    world::{Map, Mind},
};

/// One value, or one entry of a list.
struct Mention {
    key: Id,
    referent: Referent,
    value: Value,
    /// Of the value if its owner writes it, and else of the owner that inherits it.
    span: Span,
}

#[derive(Default)]
pub(super) struct Mentions(Vec<Mention>);

impl Mentions {
    /// `blackboard` is the archetype's values followed by those of `owner`, an agent, a minion or a party.
    pub fn gather(&mut self, owner: &Json, tree: &Tree<Mind>, blackboard: &[(Id, Value)]) {
        for (key, referent) in &tree.key_referents {
            let given = blackboard.iter().rev().find(|(name, _)| name == key).map(|(_, value)| value);
            let default = tree.defaults.iter().find(|&&(slot, _)| Some(slot) == tree.keys.slot(key));
            let members = owner.get("blackboard").map_or(&[][..], Json::members);
            let written =
                members.iter().find(|member| member.key == key.as_str()).map(|member| &member.value);
            let mut add = |value: &Value, json: Option<&Json>| {
                let span = json.map_or(owner.span, |json| json.span);
                self.0.push(Mention { key: key.clone(), referent: *referent, value: value.clone(), span });
            };
            match given.or(default.map(|(_, value)| value)) {
                Some(Value::List(items)) => {
                    for (index, item) in items.iter().enumerate() {
                        add(item, written.and_then(|list| list.items().get(index)));
                    }
                }
                Some(Value::Null) | None => {}
                Some(value) => add(value, written),
            }
        }
    }

    pub fn check(&self, cast: &Cast, map: &Map, report: &mut Report) {
        if self.0.is_empty() {
            return;
        }
        let referents = [Referent::Body, Referent::Prop, Referent::Item];
        let [bodies, props, items] = referents.map(|referent| Names::of(referent, cast, map));
        for mention in &self.0 {
            let Mention { key, referent, value, span } = mention;
            let fault = match referent {
                Referent::Place | Referent::Floor => place_fault(mention, map),
                // A name that seems unknown may be of someone left out for an error.
                _ if !cast.is_complete => None,
                Referent::Body => bodies.fault(value),
                Referent::Prop => props.fault(value),
                Referent::Item => items.fault(value),
            };
            if let Some((fault, remedy)) = fault {
                report.warning(*span, format!("{} holds {value}, which is {fault}", quoted(key)), remedy);
            }
        }
    }
}

fn place_fault(mention: &Mention, map: &Map) -> Option<(String, String)> {
    let size = map.solid.size();
    let (fault, remedy) = match mention.value {
        Value::Point(at) if at.min_element() < 0.0 || (size - at).min_element() < 0.0 => {
            ("outside the level", format!("keep it between [0, 0] and {}", Value::Point(size)))
        }
        Value::Point(at) if mention.referent == Referent::Floor && map.solid.contains(at) => {
            ("inside a wall", "move it onto open floor".to_owned())
        }
        Value::Point(_) | Value::Entity(_) => return None,
        _ => ("not a place", "write a point as [x, y]".to_owned()),
    };
    Some((fault.to_owned(), remedy))
}

/// The ids that one kind of value may name.
struct Names<'a> {
    what: &'static str,
    in_order: Vec<&'a str>,
    known: HashSet<&'a str>,
}

impl<'a> Names<'a> {
    fn of(referent: Referent, cast: &'a Cast, map: &'a Map) -> Self {
        let props = map.terrain.props.iter();
        let (what, in_order): (_, Vec<&str>) = match referent {
            Referent::Body => ("a body", cast.bodies.iter().map(|body| body.id.as_str()).collect()),
            Referent::Item => {
                let items = props.filter(|plan| plan.is_item());
                ("an item", items.map(|plan| plan.id.as_str()).collect())
            }
            _ => ("a prop", props.map(|plan| plan.id.as_str()).collect()),
        };
        Self { what, known: in_order.iter().copied().collect(), in_order }
    }

    fn fault(&self, value: &Value) -> Option<(String, String)> {
        let name = match value {
            Value::Text(name) => &**name,
            Value::Entity(id) => id.as_str(),
            _ => "",
        };
        let remedy = || did_you_mean(name, self.in_order.iter().copied());
        (!self.known.contains(name)).then(|| (format!("not {} in this level", self.what), remedy()))
    }
}
