use crate::tree::{Behavior, Host, NodeInfo, Param, Params, Status, Tick};

pub struct Service {
    seconds: Param<f64>,
}

impl<H: Host> Behavior<H> for Service {
    const INFO: NodeInfo = NodeInfo::composite(
        "service",
        "Runs its first child, and gives its result. Meanwhile it starts each other child at once and then every so often, unless that is still running. They are ticked before the first, and their results do not matter.",
    )
    .concurrent().letting_sleep();
    /// The tick on which they were last started.
    type Memory = Option<u64>;

    fn new(params: &mut Params) -> Self {
        Self { seconds: params.seconds("seconds", "The time from one start to the next.").or(0.5) }
    }

    fn update(&self, last: &mut Option<u64>, tick: &mut Tick<H>) -> Status {
        let Some(seconds) = self.seconds.get(tick) else { return Status::Failure };
        let is_due = last.is_none_or(|last| tick.has_elapsed(last, seconds));
        if is_due {
            *last = Some(tick.now());
        }
        for child in 1..tick.child_count() {
            if is_due || tick.result_of(child) == Some(Status::Running) {
                tick.tick_child(child);
            }
        }
        tick.tick_child(0)
    }
}
