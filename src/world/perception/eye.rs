//! Whether one thing is in an agent's sight.

use std::cell::OnceCell;

use super::surroundings::Figure;
use crate::{
    geometry::{Outlook, Point},
    sense::{LIT, View},
    world::{Body, Stage},
};

/// An agent in the act of looking.
pub(super) struct Eye<'a> {
    pub me: &'a Body,
    pub view: View,
    pub stage: &'a Stage,
    /// Made when the first line has to be tested.
    outlook: OnceCell<Outlook<'a>>,
}

impl<'a> Eye<'a> {
    pub fn new(me: &'a Body, stage: &'a Stage) -> Self {
        Self { me, view: me.view(), stage, outlook: OnceCell::new() }
    }

    /// Spares a far look the sifting of every wall in its range.
    pub fn expect_many_walls(&self) {
        self.outlook.get_or_init(|| Outlook::undecided(self.view.origin, self.stage.opaque()));
    }

    /// Whether each line is known to need a cast of its own.
    #[inline]
    pub fn has_many_walls(&self) -> bool {
        self.outlook.get().is_some_and(Outlook::is_undecided)
    }

    /// How far it sees what is lit, or what is not.
    pub fn range(&self, is_lit: bool) -> f64 {
        let sight = &self.me.traits.sight;
        if is_lit || sight.through_walls { sight.range } else { sight.shadow_range.min(sight.range) }
    }

    #[inline]
    pub fn sees_body(&self, body: &Figure) -> bool {
        self.sees(body.at, body.radius, || body.is_lit())
    }

    pub fn sees_prop(&self, index: u32) -> bool {
        let (plan, prop) = (self.stage.plan(index), &self.stage.props[index as usize]);
        let point = plan.nearest_point(prop, self.me.at);
        let is_lit = || stands_out(index, point, self.stage);
        // A closed door hides its own middle, so its near side is what is looked at.
        match plan.door_shape() {
            Some(shape) => {
                let middle = shape.closest_point(prop.at.move_towards(self.me.at, plan.radius / 4.0));
                [point, middle].into_iter().any(|point| self.sees(point, 0.0, is_lit))
            }
            // What is carried shows no more than its carrier does.
            None => self.sees(point, prop.carrier.map_or(plan.radius, |_| 0.0), is_lit),
        }
    }

    /// Whether it would see a prop whose centre were at `at`.
    pub fn would_see_prop(&self, index: u32, at: Point) -> bool {
        self.sees(at, 0.0, || stands_out(index, at, self.stage))
    }

    /// `is_lit` is asked only if it matters.
    #[inline]
    fn sees(&self, at: Point, radius: f64, is_lit: impl FnOnce() -> bool) -> bool {
        let sight = &self.me.traits.sight;
        if sight.range == 0.0 || !self.view.may_cover(at, radius) {
            return false;
        }
        if sight.through_walls {
            return self.view.covers_disc(at, radius);
        }
        let outlook = || self.outlook.get_or_init(|| self.view.outlook(self.stage.opaque()));
        if sight.shadow_range >= sight.range || is_lit() {
            return self.view.sees_disc_in(at, radius, outlook());
        }
        let in_shadow = View { range: sight.shadow_range, ..self.view };
        in_shadow.may_cover(at, radius) && in_shadow.sees_disc_in(at, radius, outlook())
    }
}

/// Whether a prop at this place is seen from afar.
pub(super) fn stands_out(prop: u32, at: Point, stage: &Stage) -> bool {
    stage.plan(prop).kind.stands_out() || stage.brightness(at) >= LIT
}
