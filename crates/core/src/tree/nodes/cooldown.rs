use crate::tree::{Behavior, Ending, Host, NodeInfo, Param, Params, Status, Tick};

pub struct Cooldown {
    seconds: Param<f64>,
}

impl<H: Host> Behavior<H> for Cooldown {
    const INFO: NodeInfo = NodeInfo::decorator(
        "cooldown",
        "After its child finishes or is halted, fails for a while without running it. A child that fails at once starts no cooldown.",
    )
    .keeping_memory().letting_sleep();
    /// The tick on which the child last ended.
    type Memory = Option<u64>;

    fn new(params: &mut Params) -> Self {
        Self { seconds: params.seconds("seconds", "How long the child rests.").or(1) }
    }

    fn update(&self, last_end: &mut Option<u64>, tick: &mut Tick<H>) -> Status {
        let was_running = tick.running_child().is_some();
        let Some(seconds) = self.seconds.get(tick) else { return Status::Failure };
        if !was_running && last_end.is_some_and(|end| !tick.has_elapsed(end, seconds)) {
            tick.explain_with(|tick| {
                let rested =
                    tick.now().saturating_sub(last_end.unwrap_or(0)) as f64 / tick.ticks_per_second();
                format!("it is cooling down for {seconds} s, with {:.2} s left", seconds - rested)
            });
            return Status::Failure;
        }
        let status = tick.tick_child(0);
        if status == Status::Success || (status == Status::Failure && was_running) {
            *last_end = Some(tick.now());
        }
        status
    }

    fn exit(&self, last_end: &mut Option<u64>, tick: &mut Tick<H>, ending: Ending) {
        if ending == Ending::Halted {
            *last_end = Some(tick.now());
        }
    }
}
