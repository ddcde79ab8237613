use crate::{
    document::limits,
    expr::Value,
    geometry::{Point, direction},
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Mind, OwnBody},
};

/// Each metre that a lunge is off its mark adds this many m/s to the target's pace.
const CLOSING: f64 = 6.0;

pub struct Attack {
    target: Param<Value>,
    lunge: Param<f64>,
}

impl Attack {
    fn can_start(&self, tick: &mut Tick<Mind>) -> bool {
        match self.target.get(tick) {
            Some(Value::Entity(id)) => tick.can_strike(&id),
            target => target
                .and_then(|target| tick.place_of(&target))
                .is_some_and(|at| tick.host.can_strike_at(tick.world, at, 0.0)),
        }
    }

    /// The velocity that keeps a target in sight at half the reach, in the line that the swing is committed to.
    fn lunge(&self, tick: &mut Tick<Mind>) -> Option<Point> {
        let speed = self.lunge.get(tick).filter(|&speed| speed > 0.0)?;
        let Value::Entity(id) = self.target.get(tick)? else { return None };
        let target = tick.host.perception.recall(&id, tick.world).filter(|target| target.is_in_sight)?;
        let (me, ahead) = (tick.me(), direction(tick.facing()));
        let apart = me.radius() + tick.world.radius_of(target.thing) + me.traits.attack.reach / 2.0;
        let velocity = target.velocity + (target.at - ahead * apart - me.at) * CLOSING;
        let is_winding_up = me.swing_start.is_none_or(|start| tick.now() <= start + me.swing_ticks().0);
        // It never gives ground.
        is_winding_up.then(|| (velocity - ahead * velocity.dot(ahead).min(0.0)).clamp_length_max(speed))
    }

    fn press(&self, tick: &mut Tick<Mind>) -> Status {
        if let Some(velocity) = self.lunge(tick) {
            tick.steer(velocity);
        }
        Status::Running
    }
}

impl Behavior<Mind> for Attack {
    const INFO: NodeInfo = NodeInfo::leaf(
        "attack",
        "Combat",
        "Faces a point or an entity and swings once, as the agent's attack describes. Succeeds when the swing ends. Fails at once if the target is out of reach.",
    );
    /// Whether its swing has begun.
    type Memory = bool;

    fn new(params: &mut Params) -> Self {
        Self {
            target: params
                .target("target", "What to strike. A swing at a point hits whoever is in its arc.")
                .or("$sense.target"),
            lunge: params
                .number("lunge", "How fast it may move to stay with an entity until the hit.")
                .range(0.0, limits::SPEED, "m/s")
                .or(0),
        }
    }

    fn will_run(&self, _: &bool, tick: &mut Tick<Mind>) -> bool {
        self.can_start(tick)
    }

    fn update(&self, has_begun: &mut bool, tick: &mut Tick<Mind>) -> Status {
        if *has_begun {
            return if tick.is_swinging() { self.press(tick) } else { Status::Success };
        }
        if !self.can_start(tick) {
            return super::strike_fault::fail(&self.target, tick);
        }
        // A swing outlives a halted leaf, so restarting this one cannot make an agent strike faster.
        if !tick.is_swinging()
            && let Some(at) = super::place(&self.target, tick)
        {
            tick.face_towards(at);
            tick.strike();
            *has_begun = true;
            return self.press(tick);
        }
        Status::Running
    }
}
