use crate::{
    document::limits,
    expr::Value,
    geometry::{Point, direction},
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Mind, OwnBody, Perceiver},
};

/// Each metre that a lunge is off its mark adds this many m/s to the target's pace.
const CLOSING: f64 = 6.0;
/// A lunge keeps its target this many metres inside the reach, or half of a short reach.
const MARGIN: f64 = 0.5;

pub struct Attack {
    target: Param<Value>,
    lunge: Option<Param<f64>>,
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

    /// The velocity that keeps a target in sight well within reach, in the line that the swing is committed to.
    fn lunge(&self, tick: &mut Tick<Mind>) -> Option<Point> {
        let given = self.lunge.as_ref().and_then(|lunge| lunge.if_set(tick));
        let speed = given.unwrap_or(tick.host.pursuit.pace.max(tick.me().traits.speed));
        let Value::Entity(id) = self.target.get(tick)? else { return None };
        let target = tick.percept_of(&id).filter(|target| target.is_in_sight())?;
        let (me, ahead) = (tick.me(), direction(tick.facing()));
        let reach = me.traits.attack.reach;
        let apart = me.radius() + target.radius() + reach - MARGIN.min(reach / 2.0);
        let mark = target.position_on(tick.now()) - ahead * apart;
        let velocity = target.velocity() + (mark - me.at) * CLOSING;
        let is_winding_up = me.swing_start.is_none_or(|start| tick.now() <= start + me.swing_ticks().0);
        // It never gives ground.
        (is_winding_up && speed > 0.0)
            .then(|| (velocity - ahead * velocity.dot(ahead).min(0.0)).clamp_length_max(speed))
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
        "Faces a point or an entity and swings once, as the agent's attack describes. It lunges after an entity that moves. Succeeds when the swing ends. Fails at once if the target is out of reach.",
    );
    /// Whether its swing has begun.
    type Memory = bool;

    fn new(params: &mut Params) -> Self {
        Self {
            target: params
                .target("target", "What to strike. A swing at a point hits whoever is in its arc.")
                .or("$sense.target"),
            lunge: params
                .number("lunge", "How fast it may move to stay with an entity until the hit. 0 stands still. Left out or null: as fast as it last walked, and no slower than its `speed`.")
                .range(0.0, limits::SPEED, "m/s")
                .optional(),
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
        }
        self.press(tick)
    }
}
