//! All that can be seen on one tick, indexed by place.

use rayon::prelude::*;

use crate::{
    geometry::Point,
    world::{Body, Stage, Stance, neighbours::Neighbours, step::AGENTS_PER_THREAD},
};

pub(in crate::world) struct Surroundings {
    pub living: Neighbours,
    pub(super) fallen: Neighbours,
    pub(super) props: Neighbours,
    /// One for each body.
    pub(super) figures: Vec<Figure>,
}

/// What a body shows to an eye. It fills one cache line, where the body has seven.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Figure {
    pub at: Point,
    /// Zero unless it moves by its own will.
    pub velocity: Point,
    pub facing: f64,
    pub radius: f64,
    pub brightness: f64,
    pub team: u32,
    pub stance: Stance,
    pub is_alive: bool,
}

impl Figure {
    fn of(body: &Body) -> Self {
        let &Body { at, facing, brightness, team, stance, .. } = body;
        let velocity = if body.is_moving() { body.velocity } else { Point::ZERO };
        Self {
            at,
            velocity,
            facing,
            radius: body.radius(),
            brightness,
            team,
            stance,
            is_alive: body.is_alive(),
        }
    }

    pub fn is_moving(&self) -> bool {
        self.velocity != Point::ZERO
    }
}

impl Surroundings {
    pub fn new(stage: &Stage) -> Self {
        let figures: Vec<_> =
            stage.bodies.par_iter().with_min_len(AGENTS_PER_THREAD).map(Figure::of).collect();
        let bodies = |is_alive: bool| {
            let figures = figures.iter().zip(0..).filter(move |(figure, _)| figure.is_alive == is_alive);
            figures.map(|(figure, index)| (index, figure.at, figure.radius))
        };
        let props = stage.props().filter(|(_, plan, _)| plan.can_be_seen());
        Self {
            living: Neighbours::new(bodies(true)),
            fallen: Neighbours::new(bodies(false)),
            props: Neighbours::new(props.map(|(index, plan, prop)| (index, prop.at, plan.radius))),
            figures,
        }
    }
}
