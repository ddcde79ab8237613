use crate::tree::{Behavior, Ending, Host, NodeInfo, Params, Status, Tick};

pub struct Finally;

impl<H: Host> Behavior<H> for Finally {
    // Concurrent, so that cleaning up after an edit cannot halt a child that the edit has kept.
    const INFO: NodeInfo = NodeInfo::composite(
        "finally",
        "Runs its first child, then the others in order whatever their results, and gives the first one's result. If it is halted, as by a death, each that has yet to start gets one tick.",
    )
    .concurrent().letting_sleep();
    /// How many of the later children have started.
    type Memory = u64;

    fn new(_: &mut Params) -> Self {
        Self
    }

    fn update(&self, started: &mut u64, tick: &mut Tick<H>) -> Status {
        for child in 0..tick.child_count() {
            if matches!(tick.result_of(child), None | Some(Status::Running)) {
                *started = child as u64;
                if tick.tick_child(child) == Status::Running {
                    return Status::Running;
                }
            }
        }
        tick.result_of(0).unwrap_or(Status::Failure)
    }

    fn exit(&self, started: &mut u64, tick: &mut Tick<H>, ending: Ending) {
        if ending == Ending::Halted {
            for child in *started as usize + 1..tick.child_count() {
                tick.tick_child(child);
                tick.halt_child(child);
            }
        }
    }
}
