use crate::tree::{Behavior, Host, NodeInfo, Param, Params, Status, Tick};

pub struct Delay(Param<f64>);

impl<H: Host> Behavior<H> for Delay {
    const INFO: NodeInfo = NodeInfo::decorator("delay", "Waits, and then runs its child.").letting_sleep();
    /// The tick on which it started.
    type Memory = u64;

    fn new(params: &mut Params) -> Self {
        Self(params.seconds("seconds", "How long to wait first.").or(1))
    }

    fn init(&self, start: &mut u64, tick: &mut Tick<H>) {
        *start = tick.now();
    }

    fn update(&self, start: &mut u64, tick: &mut Tick<H>) -> Status {
        if tick.running_child().is_none() {
            let Some(seconds) = self.0.get(tick) else { return Status::Failure };
            if !tick.has_elapsed(*start, seconds) {
                return tick.wait();
            }
        }
        tick.tick_child(0)
    }
}
