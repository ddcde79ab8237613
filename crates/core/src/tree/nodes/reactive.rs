use crate::tree::{Behavior, Host, NodeInfo, Params, Status, Tick};

pub type ReactiveSequence = Reactive<true>;
pub type ReactiveSelector = Reactive<false>;

pub struct Reactive<const GOES_ON_AFTER_SUCCESS: bool>;

impl<H: Host, const GOES_ON_AFTER_SUCCESS: bool> Behavior<H> for Reactive<GOES_ON_AFTER_SUCCESS> {
    const INFO: NodeInfo = if GOES_ON_AFTER_SUCCESS {
        NodeInfo::composite(
            "reactive_sequence",
            "A sequence that starts from its first child on every tick, so that the conditions before a running child keep being tested.",
        ).letting_sleep()
    } else {
        NodeInfo::composite(
            "reactive_selector",
            "A selector that starts from its first child on every tick, so that an earlier child interrupts a later one.",
        ).letting_sleep()
    };
    type Memory = ();

    fn new(_: &mut Params) -> Self {
        Self
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        if !GOES_ON_AFTER_SUCCESS
            && let Some(screen) = tick.node.screen.as_deref().filter(|_| !tick.is_debugged)
        {
            return screen.select(tick);
        }
        tick.tick_children_while(tick.checks_passed(), Status::from_bool(GOES_ON_AFTER_SUCCESS))
    }
}
