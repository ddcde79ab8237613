//! Where an agent believes that its enemies are looking.

use crate::{
    geometry::Point,
    sense::{LIT, View},
    world::{Body, SoundKind, Stage, Thing, perception::Perception, ticks_in},
};

/// Seconds for which an enemy that went out of sight is taken to look as it did: one that walked, and one that stood.
const WALKER_MEMORY: f64 = 3.0;
const SENTRY_MEMORY: f64 = 30.0;
/// A footstep within this many metres of where an enemy stood tells that it has set off.
const OWN_STEP: f64 = 2.5;
/// A place is nearly watched if one this many metres away is, or if it will be in this many seconds.
const MARGIN: f64 = 0.6;
const FORESIGHT: f64 = 1.0;
/// What a place that is nearly watched counts for, where a watched one counts for 1.
const NEARLY: f64 = 0.25;

/// A hostile body's cone of sight, as it was last seen.
#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Lookout {
    pub thing: Thing,
    pub view: View,
    pub shadow_range: f64,
    pub through_walls: bool,
    pub velocity: Point,
    pub seen: u64,
    /// The last tick on which it is believed.
    pub until: u64,
}

impl Lookout {
    fn sees(&self, at: Point, radius: f64, stage: &Stage) -> bool {
        if !self.view.may_cover(at, radius) {
            return false;
        }
        if self.through_walls {
            return self.view.covers_disc(at, radius);
        }
        let mut view = self.view;
        if stage.brightness(at) < LIT {
            view.range = view.range.min(self.shadow_range);
        }
        view.sees_disc(at, radius, stage.opaque())
    }

    fn nearly_sees(&self, at: Point, radius: f64, stage: &Stage) -> bool {
        let origin = stage.solid().reach(self.view.origin, self.view.origin + self.velocity * FORESIGHT);
        let soon = Self { view: View { origin, ..self.view }, ..*self };
        let sides = [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y];
        soon.sees(at, radius, stage)
            || sides.into_iter().any(|side| {
                let beside = at + side * MARGIN;
                self.sees(beside, radius, stage) && stage.opaque().is_clear(at, beside, 0.0)
            })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lookouts(pub(in crate::world) Vec<Lookout>);

impl Lookouts {
    /// Takes in the last look, if it has not yet.
    pub fn update(&mut self, me: &Body, perception: &Perception, stage: &Stage) {
        for percept in perception.in_sight() {
            let Thing::Body(body) = percept.thing else { continue };
            let body = &stage.bodies[body as usize];
            if !stage.rules.are_hostile(me, body) && !percept.is_fallen {
                continue;
            }
            if self.0.iter().any(|old| old.thing == percept.thing && old.seen == percept.tick) {
                continue;
            }
            self.0.retain(|old| old.thing != percept.thing);
            let sight = &body.traits.sight;
            if !percept.is_fallen && sight.range > 0.0 {
                let memory = if percept.velocity == Point::ZERO { SENTRY_MEMORY } else { WALKER_MEMORY };
                self.0.push(Lookout {
                    thing: percept.thing,
                    view: View { origin: percept.at, ..body.view() },
                    shadow_range: sight.shadow_range,
                    through_walls: sight.through_walls,
                    velocity: percept.velocity,
                    seen: percept.tick,
                    until: percept.tick + ticks_in(memory),
                });
            }
        }
        if let (Some(step), Some(SoundKind::Step(_))) = (perception.heard, perception.heard_kind) {
            for lookout in &mut self.0 {
                if step.tick > lookout.seen && step.at.distance(lookout.view.origin) <= OWN_STEP {
                    lookout.until = lookout.until.min(step.tick + ticks_in(WALKER_MEMORY));
                }
            }
        }
        self.0.retain(|lookout| stage.tick <= lookout.until);
    }

    /// 1 if a body at a place would be seen, [`NEARLY`] if it is a close thing, and otherwise 0.
    pub fn exposure(&self, at: Point, radius: f64, stage: &Stage) -> f64 {
        let mut exposure = 0.0;
        for lookout in &self.0 {
            let range = lookout.view.range + radius + MARGIN + lookout.velocity.length() * FORESIGHT;
            if lookout.view.origin.distance(at) > range {
                continue;
            }
            if lookout.sees(at, radius, stage) {
                return 1.0;
            }
            if lookout.nearly_sees(at, radius, stage) {
                exposure = NEARLY;
            }
        }
        exposure
    }
}
