use super::subject::Subject;
use crate::{
    geometry::Point,
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Change, Mind},
};

pub struct Push {
    subject: Subject,
    velocity: Param<Point>,
}

impl Behavior<Mind> for Push {
    const INFO: NodeInfo = NodeInfo::leaf(
        "push",
        "Things",
        "Adds to a body's velocity, as a kick or a dash does, and succeeds. A loose body rolls on, and one that walks slides for a twelfth of that many metres. Fails if the agent does not know of it.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            subject: Subject::new(params, "What to push. Left out: itself."),
            velocity: params
                .point("velocity", "In m/s, such as \"=direction(self.facing) * 10\".")
                .required(),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some(velocity) = self.velocity.get(tick) else { return Status::Failure };
        self.subject.change(Change::Push(super::within_speed(velocity)), tick)
    }
}
