use crate::tree::{Behavior, Host, NodeInfo, Param, Params, Status, Tick};

pub struct Parallel {
    successes: Option<Param<u64>>,
    failures: Param<u64>,
}

impl<H: Host> Behavior<H> for Parallel {
    const INFO: NodeInfo = NodeInfo::composite(
        "parallel",
        "Ticks all its unfinished children, in order. Once enough have succeeded or failed, or success is out of reach, it halts the rest.",
    )
    .concurrent().letting_sleep();
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let successes =
            params.count("successes", "How many children must succeed. Left out: all.", 1).optional();
        let failures = params.count("failures", "How many failures make it fail.", 1).or(1);
        let children = params.child_count() as u64;
        if children > 0
            && successes.as_ref().and_then(Param::constant).is_some_and(|&wanted| wanted > children)
        {
            params.refuse(
                "successes",
                "this needs more successes than it has children",
                format!("write at most {children}"),
            );
        }
        Self { successes, failures }
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        let children = tick.child_count() as u64;
        let needed = self.successes.as_ref().map_or(Some(children), |successes| successes.get(tick));
        let (Some(needed), Some(too_many)) = (needed, self.failures.get(tick)) else {
            return Status::Failure;
        };
        let count = |wanted| {
            (0..tick.child_count()).filter(|&child| tick.result_of(child) == Some(wanted)).count() as u64
        };
        let (mut successes, mut failures) = (count(Status::Success), count(Status::Failure));
        for child in 0..tick.child_count() {
            if matches!(tick.result_of(child), None | Some(Status::Running)) {
                match tick.tick_child(child) {
                    Status::Success => successes += 1,
                    Status::Failure => failures += 1,
                    Status::Running => {}
                }
            }
            if successes >= needed {
                return Status::Success;
            }
            if failures >= too_many || children - failures < needed {
                return Status::Failure;
            }
        }
        Status::Running
    }
}
