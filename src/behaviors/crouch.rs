use crate::{
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Mind, OwnBody, Stance},
};

pub struct Crouch {
    when: Param<bool>,
}

impl Behavior<Mind> for Crouch {
    const INFO: NodeInfo = NodeInfo::decorator(
        "crouch",
        "Runs its child crouching: quieter, slower to be noticed, and no faster than the agent's crouch_speed. Gives the child's result.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self { when: params.flag("when", "While this is false, the child runs upright.").or(true) }
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let status = tick.tick_child(0);
        if status != Status::Failure && self.when.get(tick) == Some(true) {
            tick.host.intent.stance = Some(Stance::Crouch);
            tick.steer(tick.host.intent.velocity.clamp_length_max(tick.me().traits.crouch_speed));
        }
        status
    }
}
