use crate::{
    expr::Value,
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::Mind,
};

pub struct Face {
    target: Param<Value>,
}

impl Behavior<Mind> for Face {
    const INFO: NodeInfo = NodeInfo::leaf(
        "face",
        "Movement",
        "Turns towards a point or an entity, and succeeds. Fails if its place is unknown.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self { target: params.target("target", "What to face.").or("$sense.target") }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some(at) = super::place(&self.target, tick) else {
            return tick.fail(|| "it does not know where its target is".to_owned());
        };
        tick.face_towards(at);
        Status::Success
    }
}
