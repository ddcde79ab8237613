//! What stands in a walker's way and is no wall: crates, `fixed` bodies, and whatever it has failed to shift.

use std::sync::Arc;

use crate::{
    geometry::{BoxTree, Point, Segment},
    nav::{Obstacle, Trip},
    world::{Body, Stage, Thing},
};

/// How sure a walker is that it cannot push its way past.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::world) enum Firmness {
    /// A crate that it has not tried.
    #[default]
    Loose,
    /// A crate or a body that has held it up.
    Proved,
    Fixed,
}

/// Something that held a walker up, and where that stood.
#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Snag {
    pub thing: Thing,
    pub at: Point,
}

/// The crates and the living `fixed` bodies, by place. It follows from the stage, and is kept for speed.
#[derive(Debug, Default)]
pub(crate) struct Obstacles {
    all: Vec<(Thing, Obstacle)>,
    tree: BoxTree,
}

/// The obstacles of at least some firmness, as one body finds them on one trip.
#[derive(Clone, Copy)]
pub(in crate::world) struct Course<'a> {
    pub stage: &'a Stage,
    pub body: &'a Body,
    pub trip: Trip,
    pub avoids: Firmness,
}

impl Stage {
    pub(in crate::world) fn index_obstacles(&mut self) {
        self.index_obstacles_among(&Vec::from_iter(0..self.bodies.len() as u32));
    }

    /// For before the agents think, given the bodies that may have changed. It leaves the index alone unless an
    /// obstacle has.
    pub(in crate::world) fn index_obstacles_among(&mut self, changed: &[u32]) {
        let crates = self.map.crates.iter().map(|&index| Thing::Prop(index));
        let known = self.obstacles.all.iter().map(|&(thing, _)| thing);
        let is_fixed = |thing: &Thing| {
            let Thing::Body(index) = *thing else { return false };
            let traits = &self.bodies[index as usize].traits;
            traits.fixed && traits.solid
        };
        let mut fixed: Vec<_> =
            known.chain(changed.iter().copied().map(Thing::Body)).filter(is_fixed).collect();
        fixed.sort();
        fixed.dedup();
        let things = crates.chain(fixed);
        let all: Vec<_> = things.filter_map(|thing| Some((thing, self.shape_of(thing)?))).collect();
        if all != self.obstacles.all {
            let tree = BoxTree::new(all.iter().map(|(_, shape)| shape.bounds()));
            self.obstacles = Arc::new(Obstacles { all, tree });
        }
    }

    /// `None` for a body that has fallen, and for what is not there.
    pub(in crate::world) fn shape_of(&self, thing: Thing) -> Option<Obstacle> {
        match thing {
            Thing::Body(index) => {
                let body = self.bodies.get(index as usize).filter(|body| body.is_alive())?;
                Some(Obstacle::disc(body.at, body.radius()))
            }
            Thing::Prop(index) => {
                let prop = self.props.get(index as usize).filter(|prop| !prop.is_removed)?;
                Some(Obstacle::square(prop.at, self.plan(index).radius))
            }
        }
    }

    /// Its shape where it held the walker up, as long as it has not left that place.
    pub(in crate::world) fn still_standing(&self, snag: Snag) -> Option<Obstacle> {
        let now = self.shape_of(snag.thing)?;
        (now.centre.distance(snag.at) <= self.radius_of(snag.thing)).then_some(now)
    }

    /// Visits at least the crates and `fixed` bodies within `margin` of a line.
    pub(in crate::world) fn obstacles_along(
        &self,
        line: Segment,
        margin: f64,
        mut visit: impl FnMut(Thing, Obstacle),
    ) {
        self.obstacles.tree.along(line, margin, |index, _| {
            let (thing, shape) = self.obstacles.all[index];
            visit(thing, shape);
        });
    }

    /// Whether there is anything at all for this body to go round.
    pub(in crate::world) fn has_obstacles_for(&self, body: &Body) -> bool {
        !(self.obstacles.all.is_empty() && body.footing.snags.is_empty()) && body.traits.solid
    }

    /// Whether a body can walk straight to a point with `share` of its radius clear of walls, closed doors and
    /// obstacles. A little under the whole, or one that touches a wall could go nowhere.
    pub(crate) fn has_room(&self, body: &Body, to: Point, share: f64) -> bool {
        let (line, radius) = (Segment { a: body.at, b: to }, share * body.radius());
        let mut is_open = self.solid().is_clear(body.at, to, radius);
        self.obstacles_along(line, radius, |_, shape| {
            let now = shape.distance(body.at);
            is_open &= !body.traits.solid || now <= 0.0 || shape.gap(line) >= radius.min(now) - 1e-9;
        });
        is_open
    }
}

impl Course<'_> {
    /// Visits at least those that a body on `line` would touch.
    pub fn along(&self, line: Segment, mut visit: impl FnMut(Thing, Obstacle)) {
        if !self.body.traits.solid {
            return;
        }
        self.stage.obstacles_along(line, self.trip.radius, |thing, shape| {
            if self.avoids == Firmness::Loose || matches!(thing, Thing::Body(_)) {
                visit(thing, shape);
            }
        });
        if self.avoids < Firmness::Fixed {
            for &snag in &self.body.footing.snags {
                if let Some(shape) = self.stage.still_standing(snag) {
                    visit(snag.thing, shape);
                }
            }
        }
    }

    /// Of those that block a leg, the one nearest its start.
    pub fn first_on(&self, leg: Segment) -> Option<(Thing, Obstacle)> {
        let mut first: Option<(Thing, Obstacle)> = None;
        self.along(leg, |thing, shape| {
            if first.is_none_or(|(_, first)| shape.distance(leg.a) < first.distance(leg.a))
                && self.trip.is_blocked(leg, &shape)
            {
                first = Some((thing, shape));
            }
        });
        first
    }
}
