//! One look: what is in view, and how sure the agent grows of it.

use super::{
    Clue, Percept, Perception, Quarry, Surroundings, eye::Eye, nearest::Nearest, sightings::Search,
    surroundings::Figure,
};
use crate::{
    geometry::direction,
    sense::View,
    world::{Body, Stage, Stance, TICKS_PER_SECOND, Thing, prefetch::prefetch, ticks_in},
};

/// Another hostile body becomes the target only when it is this much nearer, so that two do not take turns.
const SWITCH_RATIO: f64 = 0.75;

impl Body {
    pub fn view(&self) -> View {
        let sight = &self.traits.sight;
        View::new(self.at, self.facing, sight.angle, sight.range)
    }

    /// The awareness that it gains of a body in sight, in `seconds`.
    fn awareness_gain(&self, other: &Figure, seconds: f64) -> f64 {
        let settings = &self.traits.awareness;
        if settings.seconds == 0.0 {
            return 1.0;
        }
        let to_edge = self.at.distance(other.at) - other.radius;
        let closeness = (1.0 - to_edge / self.traits.sight.range).clamp(0.0, 1.0);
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

impl Percept {
    fn see_body(&mut self, eye: &Eye, body: &Figure, seconds: f64) {
        let Eye { me, stage, .. } = *eye;
        let is_hostile = stage.rules.are_teams_hostile(me.team, body.team);
        self.at = body.at;
        self.tick = stage.tick;
        self.is_in_sight = true;
        self.is_crouching = body.stance == Stance::Crouch;
        self.velocity = body.velocity;
        self.course = self.velocity.try_normalize().or(self.course).or_else(|| Some(direction(body.facing)));
        self.is_fallen = !body.is_alive;
        self.is_amiss = !body.is_alive && !is_hostile && !stage.rules.is_neutral(body.team);
        self.awareness = if is_hostile && body.is_alive {
            (self.awareness + me.awareness_gain(body, seconds)).min(1.0)
        } else {
            0.0
        };
    }
}

impl Perception {
    /// Looks, if it is this agent's turn. Turns are spread over the interval by index.
    #[inline]
    pub(in crate::world) fn look(&mut self, own_index: u32, stage: &Stage, surroundings: &Surroundings) {
        let interval = stage.bodies[own_index as usize].traits.sight.interval;
        if self.looked.is_none() || (stage.tick + u64::from(own_index)).is_multiple_of(interval) {
            self.look_now(own_index, stage, surroundings);
        }
    }

    #[inline(never)]
    fn look_now(&mut self, own_index: u32, stage: &Stage, surroundings: &Surroundings) {
        let (me, now) = (&stage.bodies[own_index as usize], stage.tick);
        let seconds = now.saturating_sub(self.looked.replace(now).unwrap_or(0)) as f64 / TICKS_PER_SECOND;
        prefetch(&self.percepts[..]);
        let eye = &Eye::new(me, stage);
        let seen = Search::new(eye, own_index, surroundings).run();
        for percept in self.percepts.iter_mut() {
            percept.is_in_sight = false;
        }
        // Both lists are in order, so one pass through the percepts finds them all.
        let mut place = 0;
        for body in Nearest::indices_of([seen.friends, seen.foes, seen.fallen]) {
            let (thing, figure) = (Thing::Body(body), &surroundings.figures[body as usize]);
            place += self.percepts[place..].iter().take_while(|known| known.thing < thing).count();
            if self.percepts.get(place).is_none_or(|known| known.thing != thing) {
                self.percepts.insert(place, Percept::new(thing, figure.at, now));
            }
            self.percepts[place].see_body(eye, figure, seconds);
            place += 1;
        }
        let furthest_prop = seen.props.limit();
        for prop in seen.props.into_indices() {
            self.see_prop(prop, stage);
        }
        let settings = &me.traits.awareness;
        let (hold, memory) = (ticks_in(settings.hold), ticks_in(settings.memory));
        self.percepts.retain_mut(|percept| {
            if percept.is_in_sight {
                return true;
            }
            if percept.awareness < 1.0 || now >= percept.tick + hold {
                percept.awareness = (percept.awareness - settings.drain * seconds).max(0.0);
            }
            // Props and the fallen stay where they are, so they are not forgotten until one must have revived.
            match percept.thing {
                Thing::Prop(prop) => {
                    percept.at.distance(me.at) >= furthest_prop || !is_found_gone(prop, percept, eye)
                }
                Thing::Body(body) => {
                    let may_still_lie = |seconds| percept.tick + ticks_in(seconds) >= now;
                    percept.tick + memory >= now
                        || (percept.is_amiss
                            && stage.bodies[body as usize].traits.revive.is_none_or(may_still_lie))
                }
            }
        });
        self.forget_surplus(|body| {
            stage.rules.are_teams_hostile(me.team, surroundings.figures[body as usize].team)
        });
        // Or each agent would keep for ever the room that its most crowded moment took.
        if self.percepts.capacity() > 2 * self.percepts.len() + 16 {
            self.percepts.shrink_to(self.percepts.len() + 8);
        }
        self.forget_old_clues(&me.traits, now);
        self.choose_target(me, stage);
    }

    fn see_prop(&mut self, index: u32, stage: &Stage) {
        let prop = &stage.props[index as usize];
        let percept = self.note(Thing::Prop(index), prop.at, stage.tick);
        percept.is_in_sight = true;
        percept.is_amiss = prop.is_broken;
        percept.is_carried = prop.carrier.is_some();
        percept.is_locked = prop.is_locked;
    }

    fn choose_target(&mut self, me: &Body, stage: &Stage) {
        let (mut target, mut glimpse, mut awareness) = (None::<(usize, f64)>, None::<&Percept>, 0.0);
        for (place, percept) in
            self.percepts.iter().enumerate().filter(|(_, percept)| percept.awareness > 0.0)
        {
            awareness = percept.awareness.max(awareness);
            if percept.is_in_sight && glimpse.is_none_or(|best| percept.awareness >= best.awareness) {
                glimpse = Some(percept);
            }
            if percept.is_in_sight && percept.awareness >= 1.0 {
                let is_target = self.target.map(Thing::Body) == Some(percept.thing);
                let distance = percept.at.distance(me.at) * if is_target { SWITCH_RATIO } else { 1.0 };
                target = target.filter(|&(_, least)| least <= distance).or(Some((place, distance)));
            }
        }
        let target = target.map(|(place, _)| (place, &self.percepts[place]));
        self.target = target.and_then(|(_, percept)| match percept.thing {
            Thing::Body(body) => Some(body),
            Thing::Prop(_) => None,
        });
        self.quarry = target.zip(self.target).map(|((place, percept), body)| {
            let known = self.quarry.take().filter(|old| old.body == body).map(|old| old.id);
            let id = known.unwrap_or_else(|| stage.bodies[body as usize].id.clone());
            Quarry { body, id, at: percept.at, place }
        });
        self.last_seen = target.map(|(_, percept)| Clue::new(percept.at, stage.tick)).or(self.last_seen);
        self.glimpse = glimpse.map(|percept| Clue::new(percept.at, stage.tick)).or(self.glimpse);
        self.awareness = awareness;
    }
}

/// Whether the agent has a good view of where it remembers an item that is not in sight.
fn is_found_gone(prop: u32, percept: &Percept, eye: &Eye) -> bool {
    eye.stage.plan(prop).is_item() && eye.would_see_prop(prop, percept.at)
}
