//! All that can be seen on one tick, indexed by place.

use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering},
};

use rayon::prelude::*;

use super::{
    eye::stands_out,
    groups::{Group, Teams},
};
use crate::{
    geometry::{Point, Rect},
    sense::LIT,
    world::{
        Body, Stage, Stance,
        movement::neighbours::{Change, Disc, Neighbours},
        step::AGENTS_PER_THREAD,
    },
};

/// Putting a thing in its group costs about as much as reading this many entries of a spatial hash.
const GROUPING_COST: usize = 32;
/// With more discs than this, no search near one reads them all.
const MANY_DISCS: usize = 1024;

#[derive(Default)]
pub(in crate::world) struct Surroundings {
    pub living: Neighbours,
    /// Those of them that are solid, unless all are.
    solid: Option<Neighbours>,
    pub(super) fallen: Neighbours,
    pub(super) props: Neighbours,
    /// One for each body.
    pub(super) figures: Vec<Figure>,
    loose: Vec<u32>,
    /// No body hears better than this.
    pub(super) keenest: f64,
    /// How many entries of the hashes far looks have had to read on this tick.
    far_work: AtomicUsize,
    groups: OnceLock<Vec<Group<Showing>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sort {
    Living,
    Fallen,
    Prop,
}

/// What the members of a group have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Showing {
    pub sort: Sort,
    pub team: Teams,
    /// False only if they are surely in shadow.
    pub is_lit: bool,
}

/// What a body shows to an eye. It fills one cache line, where the body has seven.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Figure {
    pub at: Point,
    /// Zero unless it moves by its own will, or rolls.
    pub velocity: Point,
    pub facing: f64,
    pub radius: f64,
    pub brightness: f64,
    pub team: u32,
    pub stance: Stance,
    pub is_alive: bool,
    pub is_solid: bool,
    pub is_loose: bool,
}

impl Figure {
    fn of(body: &Body) -> Self {
        let &Body { at, facing, brightness, team, stance, .. } = body;
        let velocity = if body.is_moving() { body.velocity } else { body.drift };
        Self {
            at,
            velocity,
            facing,
            radius: body.radius(),
            brightness,
            team,
            stance,
            is_alive: body.is_alive(),
            is_solid: body.traits.solid,
            is_loose: body.is_loose(),
        }
    }

    fn disc(&self) -> Disc {
        (self.at, self.radius)
    }

    pub fn is_lit(&self) -> bool {
        self.brightness >= LIT
    }

    pub fn is_moving(&self) -> bool {
        self.velocity != Point::ZERO
    }
}

fn is_fallen(index: u32, figure: &Figure, stage: &Stage) -> bool {
    !figure.is_alive && stage.bodies[index as usize].is_present()
}

impl Surroundings {
    /// Brings it up to this tick, given the bodies that may have changed, in order.
    pub fn update(&mut self, stage: &Stage, changed: &[u32]) {
        let props = stage.props().filter(|(_, plan, prop)| plan.can_be_seen() && !prop.is_removed);
        self.props = Neighbours::new(props.map(|(index, plan, prop)| (index, prop.at, plan.radius)));
        self.far_work = AtomicUsize::new(0);
        self.groups.take();
        if 3 * changed.len() > stage.bodies.len() || !self.update_bodies(stage, changed) {
            self.index_bodies(stage);
        }
    }

    #[cfg(test)]
    pub fn new(stage: &Stage) -> Self {
        let mut surroundings = Self::default();
        surroundings.update(stage, &Vec::from_iter(0..stage.bodies.len() as u32));
        surroundings
    }

    fn index_bodies(&mut self, stage: &Stage) {
        self.figures.truncate(stage.bodies.len());
        self.figures.extend(stage.bodies[self.figures.len()..].iter().map(Figure::of));
        let pairs = (&mut self.figures, &stage.bodies[..]).into_par_iter().with_min_len(AGENTS_PER_THREAD);
        let acuities = pairs.map(|(figure, body)| {
            *figure = Figure::of(body);
            body.traits.hearing.acuity
        });
        self.keenest = acuities.reduce(|| 0.0, f64::max);
        let figures = &self.figures;
        self.loose =
            (0..).zip(figures).filter(|(_, figure)| figure.is_loose).map(|(index, _)| index).collect();
        self.living = self.index_where(|_, figure| figure.is_alive);
        self.fallen = self.index_where(|index, figure| is_fallen(index, figure, stage));
        self.solid = (self.figures.iter().any(|figure| !figure.is_solid))
            .then(|| self.index_where(|_, figure| figure.is_alive && figure.is_solid));
    }

    fn index_where(&self, is_in: impl Fn(u32, &Figure) -> bool) -> Neighbours {
        let figures = (0..).zip(&self.figures).filter(|&(index, figure)| is_in(index, figure));
        Neighbours::new(figures.map(|(index, figure)| (index, figure.at, figure.radius)))
    }

    /// False if one has changed its very nature, and then all have to be indexed again.
    fn update_bodies(&mut self, stage: &Stage, changed: &[u32]) -> bool {
        let mut before = Vec::with_capacity(changed.len());
        for &index in changed {
            let body = &stage.bodies[index as usize];
            let (old, new) = (self.figures.get(index as usize).copied(), Figure::of(body));
            if new.is_loose != old.is_some_and(|old| old.is_loose) || (!new.is_solid && self.solid.is_none())
            {
                return false;
            }
            match old {
                Some(_) => self.figures[index as usize] = new,
                None => self.figures.push(new),
            }
            self.keenest = self.keenest.max(body.traits.hearing.acuity);
            before.push(old);
        }
        let figures = &self.figures;
        let changes = |was_in: fn(&Figure) -> bool, is_in: fn(u32, &Figure, &Stage) -> bool| {
            changed.iter().zip(&before).map(move |(&index, old)| {
                let new = &figures[index as usize];
                let before = old.as_ref().filter(|old| was_in(old)).map(Figure::disc);
                Change { index, before, after: is_in(index, new, stage).then(|| new.disc()) }
            })
        };
        if !self.living.update(changes(|old| old.is_alive, |_, new, _| new.is_alive)) {
            self.living = self.index_where(|_, figure| figure.is_alive);
        }
        if !self.fallen.update(changes(|old| !old.is_alive, is_fallen)) {
            self.fallen = self.index_where(|index, figure| is_fallen(index, figure, stage));
        }
        let solid = changes(|old| old.is_alive && old.is_solid, |_, new, _| new.is_alive && new.is_solid);
        if self.solid.as_mut().is_some_and(|known| !known.update(solid)) {
            self.solid = Some(self.index_where(|_, figure| figure.is_alive && figure.is_solid));
        }
        true
    }

    /// As it was last indexed.
    pub fn disc_of(&self, body: u32) -> Option<Disc> {
        self.figures.get(body as usize).map(Figure::disc)
    }

    /// All that decides how far the search for a body's neighbours goes, and in what order it finds them.
    pub fn manner(&self) -> (f64, f64, usize) {
        (self.living.largest_radius, self.solid().largest_radius, self.solid().len().min(MANY_DISCS))
    }

    /// The living bodies that take up room.
    pub fn solid(&self) -> &Neighbours {
        self.solid.as_ref().unwrap_or(&self.living)
    }

    pub fn loose(&self) -> impl Iterator<Item = u32> {
        self.loose.iter().copied()
    }

    /// Counts a far look's `work`. A few such looks cost less than the groups would.
    pub(super) fn is_worth_grouping(&self, work: usize) -> bool {
        let cost = GROUPING_COST * (self.figures.len() + self.props.len());
        self.groups.get().is_some() || self.far_work.fetch_add(work, Ordering::Relaxed) > cost
    }

    pub(super) fn groups(&self, stage: &Stage) -> &[Group<Showing>] {
        self.groups.get_or_init(|| {
            let disc = |at: Point, radius: f64| Rect { min: at - radius, max: at + radius };
            let present =
                self.figures.iter().zip(0..).filter(|&(_, index)| stage.bodies[index as usize].is_present());
            let bodies = present.map(|(body, index)| {
                let sort = if body.is_alive { Sort::Living } else { Sort::Fallen };
                let showing = Showing { sort, team: Teams::of(body.team), is_lit: body.is_lit() };
                (showing, index, disc(body.at, body.radius))
            });
            let props = stage.props().filter(|(_, plan, prop)| plan.can_be_seen() && !prop.is_removed).map(
                |(index, plan, prop)| {
                    // Which part of a door is looked at depends on the eye.
                    let is_lit = plan.door_shape().is_some() || stands_out(index, prop.at, stage);
                    (
                        Showing { sort: Sort::Prop, team: Teams::NOBODY, is_lit },
                        index,
                        disc(prop.at, plan.radius),
                    )
                },
            );
            Group::all(bodies.chain(props))
        })
    }
}
