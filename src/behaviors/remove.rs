use super::subject::Subject;
use crate::{
    tree::{Behavior, NodeInfo, Params, Status, Tick},
    world::{Change, Mind},
};

pub struct Remove {
    subject: Subject,
}

impl Behavior<Mind> for Remove {
    const INFO: NodeInfo = NodeInfo::leaf(
        "remove",
        "Things",
        "Takes a body or a prop out of the world at the end of the tick, and succeeds. It leaves no body, and keys that held it become null. Fails if the agent does not know of it.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self { subject: Subject::new(params, "What to remove. Left out: itself.") }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        self.subject.change(Change::Remove, tick)
    }
}
