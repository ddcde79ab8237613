use crate::tree::{Behavior, Host, NodeInfo, Param, Params, Status, Tick};

pub struct Timeout {
    seconds: Param<f64>,
}

impl<H: Host> Behavior<H> for Timeout {
    const INFO: NodeInfo = NodeInfo::decorator(
        "timeout",
        "Once its time is up, halts its child and fails, without ticking the child again.",
    )
    .letting_sleep();
    /// The tick on which it started.
    type Memory = u64;

    fn new(params: &mut Params) -> Self {
        Self { seconds: params.seconds("seconds", "How long the child may run.").or(1) }
    }

    fn init(&self, start: &mut u64, tick: &mut Tick<H>) {
        *start = tick.now();
    }

    fn update(&self, start: &mut u64, tick: &mut Tick<H>) -> Status {
        match self.seconds.get(tick) {
            Some(seconds) if tick.has_elapsed(*start, seconds) => {
                tick.fail(|| format!("its {seconds} s ran out"))
            }
            Some(_) => tick.tick_child(0),
            None => Status::Failure,
        }
    }
}
