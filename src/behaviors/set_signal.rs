use super::signals;
use crate::{
    expr::Value,
    tree::{Behavior, Naming, NodeInfo, Param, Params, Status, Tick},
    world::Mind,
};

pub struct SetSignal {
    signal: Param<Value>,
    on: Param<bool>,
}

impl Behavior<Mind> for SetSignal {
    const INFO: NodeInfo = NodeInfo::leaf(
        "set_signal",
        "Signals",
        "Turns a signal on or off from the next tick, wherever the agent is, and succeeds. Fails if the signal can only be read.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            signal: signals::declare(params, Naming::SignalToWrite),
            on: params.flag("on", "What to set it to.").or(true),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some((name, on)) = signals::name(&self.signal, tick).zip(self.on.get(tick)) else {
            return Status::Failure;
        };
        tick.set_signal(&name, on)
    }
}
