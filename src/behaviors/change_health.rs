use super::subject::Subject;
use crate::{
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Change, Mind},
};

pub struct ChangeHealth {
    subject: Subject,
    by: Param<f64>,
}

impl Behavior<Mind> for ChangeHealth {
    const INFO: NodeInfo = NodeInfo::leaf(
        "change_health",
        "Things",
        "Heals or hurts a body, and succeeds. Health stops at its maximum, and at 0 the body dies. Fails if the agent does not know of it, or knows it to be dead.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            subject: Subject::new(params, "Whose health. Left out: its own."),
            by: params.number("by", "How much to add. Below 0, it hurts.").required(),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some(by) = self.by.get(tick) else { return Status::Failure };
        self.subject.change(Change::Health(by), tick)
    }
}
