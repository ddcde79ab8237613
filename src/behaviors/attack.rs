use crate::{
    expr::Value,
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::Mind,
};

pub struct Attack {
    target: Param<Value>,
}

impl Attack {
    fn can_start(&self, tick: &mut Tick<Mind>) -> bool {
        matches!(self.target.get(tick), Some(Value::Entity(id)) if tick.can_strike(&id))
    }
}

impl Behavior<Mind> for Attack {
    const INFO: NodeInfo = NodeInfo::leaf(
        "attack",
        "Combat",
        "Faces an entity and swings once, as the agent's attack describes. Succeeds when the swing ends. Fails at once if the entity is out of reach.",
    );
    /// Whether its swing has begun.
    type Memory = bool;

    fn new(params: &mut Params) -> Self {
        Self { target: params.target("target", "The entity to strike.").or("$sense.target") }
    }

    fn will_run(&self, _: &bool, tick: &mut Tick<Mind>) -> bool {
        self.can_start(tick)
    }

    fn update(&self, has_begun: &mut bool, tick: &mut Tick<Mind>) -> Status {
        if *has_begun {
            return if tick.is_swinging() { Status::Running } else { Status::Success };
        }
        if !self.can_start(tick) {
            return tick.fail(|| "its target is not within reach".to_owned());
        }
        // A swing outlives a halted leaf, so restarting this one cannot make an agent strike faster.
        if !tick.is_swinging()
            && let Some(at) = super::place(&self.target, tick)
        {
            tick.face_towards(at);
            tick.strike();
            *has_begun = true;
        }
        Status::Running
    }
}
