use std::sync::Arc;

use crate::{
    expr::Value,
    id::Id,
    tree::{Behavior, Naming, NodeInfo, Param, Params, Status, Tick},
    world::{Deed, Mind, OwnBody},
};

pub struct SendEvent {
    event: Param<Arc<str>>,
    to: Option<Param<Value>>,
    value: Option<Param<Value>>,
}

impl Behavior<Mind> for SendEvent {
    const INFO: NodeInfo = NodeInfo::leaf(
        "send",
        "Signals",
        "Sends an event, which arrives on the next tick and lasts for that tick. Succeeds. Fails if `to` is null.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            event: params.name("event", "Its name.").naming(Naming::EventToSend).required(),
            to: params
                .value("to", "An entity, a tag, a team, \"director\", or a list of those. Left out: itself.")
                .naming(Naming::Audience)
                .optional(),
            value: params.value("value", "What it carries.").optional(),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some(event) = self.event.get(tick) else { return Status::Failure };
        let to =
            self.to.as_ref().map_or(Some(tick.me().id.clone().into()), |to| to.get(tick)).unwrap_or_default();
        let Some(addresses) = addresses(&to) else { return tick.fail(|| format!("it cannot send to {to}")) };
        let value = self.value.as_ref().and_then(|value| value.get(tick)).unwrap_or_default();
        tick.host.deeds.push(Deed::Send { event: (*event).into(), to: addresses, value });
        Status::Success
    }
}

fn addresses(to: &Value) -> Option<Vec<Id>> {
    match to {
        Value::Entity(id) => Some(vec![id.clone()]),
        Value::Text(name) => Some(vec![(**name).into()]),
        Value::List(items) => Some(items.iter().filter_map(addresses).flatten().collect()),
        _ => None,
    }
}
