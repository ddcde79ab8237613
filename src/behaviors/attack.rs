use std::sync::Arc;

use crate::{
    document::limits,
    expr::Value,
    geometry::{Point, direction},
    tree::{Behavior, Naming, NodeInfo, Param, Params, Status, Tick},
    world::{Mind, OwnBody, Perceiver, Swing, format},
};

/// Each metre that a lunge is off its mark adds this many m/s to the target's pace.
const CLOSING: f64 = 6.0;
/// A lunge keeps its target this many metres inside the reach, or half of a short reach.
const MARGIN: f64 = 0.5;

pub struct Attack {
    target: Param<Value>,
    using: Option<Param<Arc<str>>>,
    lunge: Option<Param<f64>>,
    lead: Param<bool>,
}

impl Attack {
    /// The number of the attack that it uses. An `Err` is a name that the agent lacks.
    fn chosen(&self, tick: &mut Tick<Mind>) -> Result<Option<u32>, Arc<str>> {
        let Some(name) = self.using.as_ref().and_then(|using| using.if_set(tick)) else { return Ok(None) };
        let place = tick.me().traits.attacks.keys().position(|known| known.as_str() == &*name);
        place.map(|place| Some(place as u32)).ok_or(name)
    }

    fn can_start(&self, attack: &format::Attack, tick: &mut Tick<Mind>) -> bool {
        match self.target.get(tick) {
            Some(Value::Entity(id)) => tick.host.can_hit(tick.world, &id, attack),
            // A shot goes towards a point, and so does whatever the player aims with the pointer.
            Some(Value::Point(_)) if attack.projectile.is_some() || tick.host.is_the_players() => true,
            Some(Value::Point(at)) => tick.host.can_hit_at(tick.world, at, 0.0, attack),
            _ => false,
        }
    }

    /// Where a shot would meet an entity that keeps its course, or else where the target is.
    fn aim(&self, attack: &format::Attack, tick: &mut Tick<Mind>) -> Option<Point> {
        let target = self.target.get(tick)?;
        let percept = target.as_entity().and_then(|id| tick.percept_of(id));
        let Some((projectile, percept)) = attack.projectile.as_ref().zip(percept) else {
            return tick.place_of(&target);
        };
        let now = percept.position_on(tick.now());
        let mut aim = now;
        if self.lead.get(tick)? {
            // Each round is nearer than the last, as long as the shot is the faster.
            for _ in 0..4 {
                aim = now
                    + percept.velocity() * (attack.windup + tick.position().distance(aim) / projectile.speed);
            }
        }
        Some(aim)
    }

    /// The velocity that keeps a target in sight well within reach, in the line that the swing is committed to.
    fn lunge(&self, attack: &format::Attack, tick: &mut Tick<Mind>) -> Option<Point> {
        let given = self.lunge.as_ref().and_then(|lunge| lunge.if_set(tick));
        let is_shot = attack.projectile.is_some();
        let speed = given.or((!is_shot).then(|| tick.host.pursuit.pace.max(tick.me().traits.speed)))?;
        let Value::Entity(id) = self.target.get(tick)? else { return None };
        let target = tick.percept_of(&id).filter(|target| target.is_in_sight())?;
        let (me, ahead) = (tick.me(), direction(tick.facing()));
        let reach = attack.reach;
        let apart = me.radius() + target.radius() + reach - MARGIN.min(reach / 2.0);
        let mark = target.position_on(tick.now()) - ahead * apart;
        let velocity = target.velocity() + (mark - me.at) * CLOSING;
        let is_winding_up = me.swing_start.is_none_or(|start| tick.now() <= start + me.swing_ticks().0);
        // It never gives ground.
        (is_winding_up && speed > 0.0)
            .then(|| (velocity - ahead * velocity.dot(ahead).min(0.0)).clamp_length_max(speed))
    }

    fn press(&self, attack: &format::Attack, tick: &mut Tick<Mind>) -> Status {
        if let Some(velocity) = self.lunge(attack, tick) {
            tick.steer(velocity);
        }
        Status::Running
    }
}

impl Behavior<Mind> for Attack {
    const INFO: NodeInfo = NodeInfo::leaf(
        "attack",
        "Combat",
        "Faces a point or an entity and swings or shoots once, as the agent's attack describes. A swing lunges after an entity that moves. Succeeds when the attack ends. Fails at once if the target is out of reach, but for a shot at a point.",
    );
    /// Whether its swing has begun.
    type Memory = bool;

    fn new(params: &mut Params) -> Self {
        Self {
            target: params
                .target("target", "What to strike. A swing at a point hits whoever is in its arc.")
                .or("$sense.target"),
            using: params.name("using", "The name of one of its `attacks`. Left out or null: its plain `attack`.").naming(Naming::Attack).optional(),
            lead: params.flag("lead", "Whether a shot is aimed at where a moving entity will be.").or(false),
            lunge: params
                .number("lunge", "How fast it may move to stay with an entity until the hit. 0 stands still. Left out or null: as fast as it last walked, and no slower than its `speed`, or 0 for a shot.")
                .range(0.0, limits::SPEED, "m/s")
                .optional(),
        }
    }

    fn will_run(&self, _: &bool, tick: &mut Tick<Mind>) -> bool {
        self.chosen(tick).is_ok_and(|using| self.can_start(tick.me().traits.attack_numbered(using), tick))
    }

    fn update(&self, has_begun: &mut bool, tick: &mut Tick<Mind>) -> Status {
        let me = tick.me();
        if *has_begun {
            return if tick.is_swinging() { self.press(me.attack(), tick) } else { Status::Success };
        }
        let using = match self.chosen(tick) {
            Ok(using) => using,
            Err(name) => return tick.fail(|| format!("it has no attack named `{name}`")),
        };
        let attack = me.traits.attack_numbered(using);
        if !self.can_start(attack, tick) {
            return super::strike_fault::fail(&self.target, attack, tick);
        }
        // A swing outlives a halted leaf, so restarting this one cannot make an agent strike faster.
        if !tick.is_swinging()
            && !tick.host.intent.is_aimed
            && let Some(at) = self.aim(attack, tick)
        {
            tick.face_towards(at);
            tick.strike();
            let range = attack.projectile.as_ref().map(|_| me.at.distance(at).min(limits::EXTENT));
            tick.host.intent.swing = Swing { using, range };
            tick.host.intent.is_aimed = true;
            *has_begun = true;
        }
        self.press(attack, tick)
    }
}
