use crate::tree::{Behavior, Host, NodeInfo, Params, Status, Tick};

pub type Sequence = InOrder<true>;
pub type Selector = InOrder<false>;

pub struct InOrder<const GOES_ON_AFTER_SUCCESS: bool>;

impl<H: Host, const GOES_ON_AFTER_SUCCESS: bool> Behavior<H> for InOrder<GOES_ON_AFTER_SUCCESS> {
    const INFO: NodeInfo = if GOES_ON_AFTER_SUCCESS {
        NodeInfo::composite(
            "sequence",
            "Runs its children in order until one fails. Resumes at the running child.",
        )
        .letting_sleep()
    } else {
        NodeInfo::composite(
            "selector",
            "Tries its children in order until one succeeds. Resumes at the running child.",
        )
        .letting_sleep()
    };
    type Memory = ();

    fn new(_: &mut Params) -> Self {
        Self
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        let goes_on = Status::from_bool(GOES_ON_AFTER_SUCCESS);
        // No index is stored, so an edit can add, remove or reorder children while one runs.
        let after_last_done = || {
            (0..tick.child_count())
                .rfind(|&child| tick.result_of(child) == Some(goes_on))
                .map(|child| child + 1)
        };
        let first = tick.running_child().or_else(after_last_done).unwrap_or(0);
        tick.tick_children_while(first, goes_on)
    }
}
