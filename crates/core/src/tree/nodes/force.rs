use crate::tree::{Behavior, Host, NodeInfo, Params, Status, Tick};

pub type ForceSuccess = Force<true>;
pub type ForceFailure = Force<false>;

pub struct Force<const SUCCEEDS: bool>;

impl<H: Host, const SUCCEEDS: bool> Behavior<H> for Force<SUCCEEDS> {
    const INFO: NodeInfo = if SUCCEEDS {
        NodeInfo::decorator("force_success", "Succeeds when its child finishes, whatever the child's result.")
            .letting_sleep()
    } else {
        NodeInfo::decorator("force_failure", "Fails when its child finishes, whatever the child's result.")
            .letting_sleep()
    };
    type Memory = ();

    fn new(_: &mut Params) -> Self {
        Self
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        if tick.tick_child(0) == Status::Running { Status::Running } else { Status::from_bool(SUCCEEDS) }
    }
}
