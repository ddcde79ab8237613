use std::sync::Arc;

use crate::{
    expr::Value,
    id::Id,
    tree::{Behavior, Host, Naming, NodeInfo, Param, Params, Status, Tick},
};

pub struct SendEvent {
    event: Param<Arc<str>>,
    to: Option<Param<Value>>,
    value: Option<Param<Value>>,
}

impl<H: Host> Behavior<H> for SendEvent {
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

    fn will_run(&self, _: &(), _: &mut Tick<H>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        let Some(event) = self.event.get(tick) else { return Status::Failure };
        let to = self.to.as_ref().map(|to| to.get(tick).unwrap_or_default());
        let addresses = to.as_ref().and_then(addresses);
        let value = self.value.as_ref().and_then(|value| value.get(tick)).unwrap_or_default();
        if to.is_some() == addresses.is_some() && tick.send(&(*event).into(), addresses.as_deref(), value) {
            return Status::Success;
        }
        tick.fail(|| format!("it cannot send to {}", to.unwrap_or_default()))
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
