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
    world::{Body, Stage, Stance, movement::neighbours::Neighbours, step::AGENTS_PER_THREAD},
};

/// Putting a thing in its group costs about as much as reading this many entries of a spatial hash.
const GROUPING_COST: usize = 32;

pub(in crate::world) struct Surroundings {
    pub living: Neighbours,
    /// Those of them that are solid, unless all are.
    solid: Option<Neighbours>,
    pub(super) fallen: Neighbours,
    pub(super) props: Neighbours,
    /// One for each body.
    pub(super) figures: Vec<Figure>,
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

    pub fn is_lit(&self) -> bool {
        self.brightness >= LIT
    }

    pub fn is_moving(&self) -> bool {
        self.velocity != Point::ZERO
    }
}

impl Surroundings {
    pub fn new(stage: &Stage) -> Self {
        let figures: Vec<_> =
            stage.bodies.par_iter().with_min_len(AGENTS_PER_THREAD).map(Figure::of).collect();
        let numbered = || figures.iter().zip(0..);
        let disc = |(figure, index): (&Figure, u32)| (index, figure.at, figure.radius);
        let living = || numbered().filter(|(figure, _)| figure.is_alive);
        let fallen = numbered()
            .filter(|&(figure, index)| !figure.is_alive && stage.bodies[index as usize].is_present());
        let solid = living().filter(|(figure, _)| figure.is_solid);
        let props = stage.props().filter(|(_, plan, prop)| plan.can_be_seen() && !prop.is_removed);
        Self {
            living: Neighbours::new(living().map(disc)),
            solid: figures.iter().any(|figure| !figure.is_solid).then(|| Neighbours::new(solid.map(disc))),
            fallen: Neighbours::new(fallen.map(disc)),
            props: Neighbours::new(props.map(|(index, plan, prop)| (index, prop.at, plan.radius))),
            figures,
            far_work: AtomicUsize::new(0),
            groups: OnceLock::new(),
        }
    }

    /// The living bodies that take up room.
    pub fn solid(&self) -> &Neighbours {
        self.solid.as_ref().unwrap_or(&self.living)
    }

    pub fn loose(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.figures).filter(|(_, figure)| figure.is_loose).map(|(index, _)| index)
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
