use super::signals;
use crate::{
    expr::Value,
    tree::{Behavior, Naming, NodeInfo, Param, Params, Status, Tick},
    world::Mind,
};

pub struct WaitForSignal {
    signal: Param<Value>,
    on: Param<bool>,
}

impl WaitForSignal {
    fn status(&self, tick: &mut Tick<Mind>) -> Status {
        let Some((name, on)) = signals::name(&self.signal, tick).zip(self.on.get(tick)) else {
            return Status::Failure;
        };
        match tick.signal(&name) {
            // A bare name may be one that another tree has yet to write.
            None if name.contains('.') => tick.fail(|| format!("the level has no signal {name}")),
            value if value.as_ref().is_some_and(Value::is_truthy) == on => Status::Success,
            _ => Status::Running,
        }
    }
}

impl Behavior<Mind> for WaitForSignal {
    const INFO: NodeInfo = NodeInfo::leaf(
        "wait_for_signal",
        "Signals",
        "Runs until a signal is on, or off, and then succeeds. Fails if the level has no such pin.",
    )
    .letting_sleep();
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            signal: signals::declare(params, Naming::SignalToRead),
            on: params.flag("on", "The value to wait for.").or(true),
        }
    }

    fn will_run(&self, _: &(), tick: &mut Tick<Mind>) -> bool {
        self.status(tick) == Status::Running
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        self.status(tick)
    }
}
