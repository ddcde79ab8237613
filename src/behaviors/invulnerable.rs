use super::subject::Subject;
use crate::{
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Change, Mind},
};

pub struct Invulnerable {
    subject: Subject,
    seconds: Param<f64>,
}

impl Behavior<Mind> for Invulnerable {
    const INFO: NodeInfo = NodeInfo::leaf(
        "invulnerable",
        "Things",
        "For a while, keeps others from hurting a body. Succeeds at once. Fails if the agent does not know of it.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            subject: Subject::new(params, "Whom to protect. Left out: itself."),
            seconds: params.seconds("seconds", "How long, from the end of this tick. 0 ends it.").or(1),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some(seconds) = self.seconds.get(tick) else { return Status::Failure };
        self.subject.change(Change::Invulnerable(seconds), tick)
    }
}
