use crate::tree::{Behavior, Host, NodeInfo, Param, Params, Status, Tick};

pub type Repeat = Again<true>;
pub type Retry = Again<false>;

pub struct Again<const AFTER_SUCCESS: bool> {
    times: Option<Param<u64>>,
}

impl<H: Host, const AFTER_SUCCESS: bool> Behavior<H> for Again<AFTER_SUCCESS> {
    const INFO: NodeInfo = if AFTER_SUCCESS {
        NodeInfo::decorator(
            "repeat",
            "Runs its child again after each success, and fails if it fails. The child starts at most once a tick.",
        ).letting_sleep()
    } else {
        NodeInfo::decorator(
            "retry",
            "Runs its child again after each failure, and succeeds if it succeeds. The child starts at most once a tick.",
        ).letting_sleep()
    };
    /// Runs finished.
    type Memory = u64;

    fn new(params: &mut Params) -> Self {
        Self { times: params.count("times", "How many runs in all. Left out: for ever.", 0).optional() }
    }

    fn update(&self, finished: &mut u64, tick: &mut Tick<H>) -> Status {
        let goes_on = Status::from_bool(AFTER_SUCCESS);
        let Some(times) = self.times.as_ref().map_or(Some(u64::MAX), |times| times.get(tick)) else {
            return Status::Failure;
        };
        let mut has_started = false;
        while *finished < times {
            if tick.running_child().is_none() && std::mem::replace(&mut has_started, true) {
                return Status::Running;
            }
            let status = tick.tick_child(0);
            if status != goes_on {
                return status;
            }
            *finished += 1;
        }
        goes_on
    }
}
