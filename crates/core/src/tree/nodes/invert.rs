use crate::tree::{Behavior, Host, NodeInfo, Params, Status, Tick};

pub struct Invert;

impl<H: Host> Behavior<H> for Invert {
    const INFO: NodeInfo =
        NodeInfo::decorator("invert", "Turns its child's success into failure, and failure into success.")
            .letting_sleep();
    type Memory = ();

    fn new(_: &mut Params) -> Self {
        Self
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        match tick.tick_child(0) {
            Status::Running => Status::Running,
            finished => Status::from_bool(finished == Status::Failure),
        }
    }
}
