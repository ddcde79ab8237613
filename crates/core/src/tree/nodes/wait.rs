use crate::tree::{Behavior, Host, NodeInfo, Param, Params, Status, Tick};

pub struct Wait {
    seconds: Param<f64>,
}

impl<H: Host> Behavior<H> for Wait {
    const INFO: NodeInfo =
        NodeInfo::leaf("wait", "Flow", "Runs for a time, and then succeeds.").letting_sleep();
    /// The tick on which it started.
    type Memory = u64;

    fn new(params: &mut Params) -> Self {
        Self { seconds: params.seconds("seconds", "How long to wait.").or(1) }
    }

    fn will_run(&self, _: &u64, tick: &mut Tick<H>) -> bool {
        self.seconds.get(tick).is_some_and(|seconds| !tick.has_elapsed(tick.now(), seconds))
    }

    fn init(&self, start: &mut u64, tick: &mut Tick<H>) {
        *start = tick.now();
    }

    fn update(&self, start: &mut u64, tick: &mut Tick<H>) -> Status {
        let Some(seconds) = self.seconds.get(tick) else { return Status::Failure };
        if tick.has_elapsed(*start, seconds) { Status::Success } else { tick.wait() }
    }
}
