use crate::{
    expr::Value,
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Mind, OwnBody},
};

pub struct Throw {
    target: Param<Value>,
}

impl Behavior<Mind> for Throw {
    const INFO: NodeInfo = NodeInfo::leaf(
        "throw",
        "Props",
        "Throws a stone at a point or an entity, and succeeds. Fails if its place is unknown, or too soon after the last throw.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self { target: params.target("target", "What to throw at.").required() }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some(at) = super::place(&self.target, tick) else {
            return tick.fail(|| "it does not know where its target is".to_owned());
        };
        if !tick.me().can_throw(tick.now()) {
            return tick.fail(|| "it has only just thrown".to_owned());
        }
        tick.face_towards(at);
        tick.host.intent.throw = Some(at);
        Status::Success
    }
}
