//! One look: what is in view, and how sure the agent grows of it.

use super::{Clue, Percept, Perception};
use crate::{
    geometry::{Point, direction},
    sense::{LIT, View},
    world::{Body, PropKind, Stage, Stance, TICKS_PER_SECOND, Thing, neighbours::Neighbours, ticks_in},
};

/// Another hostile body becomes the target only when it is this much nearer, so that two do not take turns.
const SWITCH_RATIO: f64 = 0.75;

/// In a throng, an agent takes note of no more than this, and keeps half of it for hostile bodies.
/// Otherwise memory would grow with the square of the crowd.
const MOST_PERCEPTS: usize = 256;

/// All that can be seen on one tick, indexed by place.
pub(in crate::world) struct Surroundings {
    pub living: Neighbours,
    fallen: Neighbours,
    props: Neighbours,
}

impl Surroundings {
    pub fn new(stage: &Stage) -> Self {
        let bodies = |is_alive: bool| {
            let bodies = stage.bodies.iter().zip(0..).filter(move |(body, _)| body.is_alive() == is_alive);
            bodies.map(|(body, index)| (index, body.at, body.radius()))
        };
        let props = stage.map.terrain.props.iter().zip(&stage.props).zip(0..);
        let props = props.filter(|((plan, _), _)| plan.can_be_seen());
        Self {
            living: Neighbours::new(bodies(true)),
            fallen: Neighbours::new(bodies(false)),
            props: Neighbours::new(props.map(|((plan, prop), index)| (index, prop.at, plan.radius))),
        }
    }
}

/// An agent in the act of looking.
struct Eye<'a> {
    me: &'a Body,
    view: View,
    stage: &'a Stage,
}

impl Eye<'_> {
    /// `is_lit` is asked only if it matters.
    fn sees(&self, at: Point, radius: f64, is_lit: impl FnOnce() -> bool) -> bool {
        let sight = &self.me.traits.sight;
        if sight.through_walls {
            return self.view.covers(at);
        }
        self.view.may_cover(at, radius)
            && (self.me.at.distance(at) <= sight.shadow_range || is_lit())
            && self.view.sees_disc(at, radius, self.stage.opaque())
    }
}

impl Body {
    pub fn view(&self) -> View {
        let sight = &self.traits.sight;
        View::new(self.at, self.facing, sight.angle, sight.range)
    }

    /// The awareness that it gains of a body in sight, in `seconds`.
    fn awareness_gain(&self, other: &Body, seconds: f64) -> f64 {
        let settings = &self.traits.awareness;
        if settings.seconds == 0.0 {
            return 1.0;
        }
        let closeness = (1.0 - self.at.distance(other.at) / self.traits.sight.range).max(0.0);
        let nearness = 1.0 + (settings.near - 1.0) * closeness * closeness;
        let light = settings.dark + (1.0 - settings.dark) * other.brightness;
        let stance = match other.stance {
            Stance::Crouch => settings.crouching,
            Stance::Run if other.is_moving() => settings.running,
            Stance::Walk | Stance::Run => 1.0,
        };
        let movement = if other.is_moving() { 1.0 } else { settings.still };
        nearness * light * stance * movement * seconds / settings.seconds
    }
}

impl Perception {
    /// Looks, if it is this agent's turn. Turns are spread over the interval by index.
    pub(in crate::world) fn look(&mut self, own_index: u32, stage: &Stage, surroundings: &Surroundings) {
        let (me, now) = (&stage.bodies[own_index as usize], stage.tick);
        if self.looked.is_some() && !(now + u64::from(own_index)).is_multiple_of(me.traits.sight.interval) {
            return;
        }
        let seconds = now.saturating_sub(self.looked.replace(now).unwrap_or(0)) as f64 / TICKS_PER_SECOND;
        self.percepts.iter_mut().for_each(|percept| percept.is_in_sight = false);
        let (eye, range) = (&Eye { me, view: me.view(), stage }, me.traits.sight.range);
        let bodies = surroundings.living.within(me.at, range).chain(surroundings.fallen.within(me.at, range));
        for body in bodies.filter(|&body| body != own_index) {
            self.look_at_body(eye, body, seconds);
        }
        for prop in surroundings.props.within(me.at, range + surroundings.props.largest_radius) {
            self.look_at_prop(eye, prop);
        }
        let hold = ticks_in(me.traits.awareness.hold);
        let is_held = |percept: &Percept| percept.awareness >= 1.0 && now < percept.tick + hold;
        for percept in self.percepts.iter_mut().filter(|percept| !percept.is_in_sight && !is_held(percept)) {
            percept.awareness = (percept.awareness - me.traits.awareness.drain * seconds).max(0.0);
        }
        self.percepts.retain(|percept| !is_found_gone(percept, eye));
        self.forget_old(&me.traits, now);
        self.choose_target(me, now);
    }

    fn look_at_body(&mut self, eye: &Eye, index: u32, seconds: f64) {
        let Eye { me, stage, .. } = *eye;
        let body = &stage.bodies[index as usize];
        let is_hostile = stage.rules.are_hostile(me, body);
        let is_full = self.percepts.len() >= if is_hostile { MOST_PERCEPTS } else { MOST_PERCEPTS / 2 };
        if (is_full && self.index_of(Thing::Body(index)).is_err())
            || !eye.sees(body.at, body.radius(), || body.is_lit())
        {
            return;
        }
        let percept = self.note(Thing::Body(index), body.at, stage.tick);
        (percept.is_in_sight, percept.is_crouching) = (true, body.stance == Stance::Crouch);
        percept.velocity = if body.is_moving() { body.velocity } else { Point::ZERO };
        percept.course =
            percept.velocity.try_normalize().or(percept.course).or_else(|| Some(direction(body.facing)));
        percept.is_amiss = !body.is_alive() && !is_hostile;
        percept.awareness = if is_hostile && body.is_alive() {
            (percept.awareness + me.awareness_gain(body, seconds)).min(1.0)
        } else {
            0.0
        };
    }

    fn look_at_prop(&mut self, eye: &Eye, index: u32) {
        let Eye { me, stage, .. } = *eye;
        let (plan, prop) = (stage.plan(index), &stage.props[index as usize]);
        let point = plan.nearest_point(prop, me.at);
        let is_lit = || stands_out(index, point, stage);
        // A closed door hides its own middle, so its near side is what is looked at.
        let is_seen = match plan.door_shape() {
            Some(shape) => {
                let middle = shape.closest_point(prop.at.move_towards(me.at, plan.radius / 4.0));
                [point, middle].into_iter().any(|point| eye.sees(point, 0.0, is_lit))
            }
            // What is carried shows no more than its carrier does.
            None => eye.sees(point, prop.carrier.map_or(plan.radius, |_| 0.0), is_lit),
        };
        if is_seen {
            let percept = self.note(Thing::Prop(index), prop.at, stage.tick);
            (percept.is_in_sight, percept.is_amiss) = (true, prop.is_broken);
            percept.is_carried = prop.carrier.is_some();
        }
    }

    fn choose_target(&mut self, me: &Body, now: u64) {
        let urgency = |percept: &Percept| {
            let is_target = self.target.map(Thing::Body) == Some(percept.thing);
            percept.at.distance(me.at) * if is_target { SWITCH_RATIO } else { 1.0 }
        };
        let noticed = || self.in_sight().filter(|percept| percept.awareness > 0.0);
        let sure = noticed().filter(|percept| percept.awareness >= 1.0);
        let target = sure.min_by(|a, b| urgency(a).total_cmp(&urgency(b)));
        let glimpse = noticed().max_by(|a, b| a.awareness.total_cmp(&b.awareness));
        self.target = target.and_then(|percept| match percept.thing {
            Thing::Body(body) => Some(body),
            Thing::Prop(_) => None,
        });
        self.last_seen = target.map(|percept| Clue::new(percept.at, now)).or(self.last_seen);
        self.glimpse = glimpse.map(|percept| Clue::new(percept.at, now)).or(self.glimpse);
        self.awareness = self.percepts.iter().map(|percept| percept.awareness).fold(0.0, f64::max);
    }
}

/// Whether a prop at this place is seen from afar. A lamp is, even when dark: its light is missed.
fn stands_out(prop: u32, at: Point, stage: &Stage) -> bool {
    matches!(stage.plan(prop).kind, PropKind::Light(_) | PropKind::Item { glows: true })
        || stage.brightness(at) >= LIT
}

/// Whether the agent has a good view of where it remembers an item, and the item is not there.
fn is_found_gone(percept: &Percept, eye: &Eye) -> bool {
    let stage = eye.stage;
    let Thing::Prop(prop) = percept.thing else { return false };
    !percept.is_in_sight
        && matches!(stage.plan(prop).kind, PropKind::Item { .. })
        && eye.sees(percept.at, 0.0, || stands_out(prop, percept.at, stage))
}
