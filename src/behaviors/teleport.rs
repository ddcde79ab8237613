use super::subject::Subject;
use crate::{
    expr::Value,
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Change, Mind},
};

pub struct Teleport {
    subject: Subject,
    to: Param<Value>,
}

impl Behavior<Mind> for Teleport {
    const INFO: NodeInfo = NodeInfo::leaf(
        "teleport",
        "Things",
        "Puts a body, an item or a crate at a place, or on the nearest open floor, at rest. Succeeds. Fails if the agent does not know of it, or of the place.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            subject: Subject::new(params, "What to move. Left out: itself."),
            to: params.target("to", "Where to.").required(),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some(to) = super::place(&self.to, tick) else {
            return tick.fail(|| "it does not know where to go".to_owned());
        };
        self.subject.change(Change::Teleport(to), tick)
    }
}
