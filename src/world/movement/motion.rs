//! Moves the bodies: by their own will, apart from each other, and never through a wall.

use std::cell::Cell;

use rayon::prelude::*;

use crate::{
    geometry::{Point, Segment, direction},
    world::{
        Body, Stage, TICKS_PER_SECOND,
        movement::{
            crowd::{Heeding, Passage},
            neighbours::Neighbours,
            obstacles::Snag,
        },
        step::AGENTS_PER_THREAD,
        ticks_in,
    },
};

/// The share of a knockback that is left which is covered in each tick.
pub(super) const KNOCKBACK_RATE: f64 = 0.2;
/// A pile of bodies spreads out at no more than this, in metres a tick.
const FASTEST_SEPARATION: f64 = 0.15;
/// Bounds the work in a pile of any size.
const MOST_CONTACTS: usize = 16;
/// The share of a push that turns aside a body walking into another, so that a head-on pair slides past.
const SIDESTEP: f64 = 0.3;

/// What one tick does to one body.
struct Move {
    to: Point,
    velocity: Point,
    passage: Passage,
    jostled: bool,
    snags: Option<Vec<Snag>>,
}

/// Lists that one body after another fills.
#[derive(Default)]
struct Scratch<'a> {
    company: Vec<u32>,
    heeding: Heeding<'a>,
    edges: Vec<Segment>,
}

// Kept from tick to tick, as it is large. No result depends on what is left in it.
thread_local! {
    static MOVES: Cell<Vec<Move>> = const { Cell::new(Vec::new()) };

}

impl Stage {
    /// `neighbours` has the solid ones. Every move is worked out from where all stood before, so the order of bodies gives none an edge.
    /// It gives the bodies that are due a footstep.
    pub(in crate::world) fn move_bodies(&mut self, neighbours: &Neighbours) -> Vec<u32> {
        let mut moves = MOVES.take();
        moves.shrink_to(2 * self.bodies.len());
        let indices = (0..self.bodies.len() as u32).into_par_iter().with_min_len(AGENTS_PER_THREAD);
        indices
            .map_init(Scratch::default, |scratch, index| self.next_move(index, neighbours, scratch))
            .collect_into_vec(&mut moves);
        let (tick, stride) = (self.tick, ticks_in(self.rules.sounds.stride));
        let arrive =
            |((body, Move { to, velocity, passage, jostled, snags }), index): ((&mut Body, Move), u32)| {
                body.was_at = body.at;
                body.at = to;
                body.jostled = jostled;
                body.velocity = velocity;
                body.footing.passage = passage;
                if let Some(snags) = snags {
                    body.footing.note_snags(snags);
                }
                body.knockback = if body.knockback == Point::ZERO || body.knockback.length() < 0.01 {
                    Point::ZERO
                } else {
                    body.knockback * (1.0 - KNOCKBACK_RATE)
                };
                body.revive(tick);
                body.is_step_due(tick, stride).then_some(index)
            };
        let indices = 0..self.bodies.len() as u32;
        let bodies = self.bodies.par_iter_mut().zip(moves.par_drain(..)).zip(indices);
        let stepping = bodies.with_min_len(AGENTS_PER_THREAD).filter_map(arrive).collect();
        MOVES.set(moves);
        stepping
    }

    fn next_move<'a>(&'a self, index: u32, neighbours: &Neighbours, scratch: &mut Scratch<'a>) -> Move {
        let Scratch { company, heeding, edges } = scratch;
        let body = &self.bodies[index as usize];
        if !body.is_present() || body.is_loose() {
            return Move {
                to: body.at,
                velocity: Point::ZERO,
                passage: Passage::default(),
                jostled: false,
                snags: None,
            };
        }
        self.find_company(index, neighbours, company);
        let (velocity, passage) = self.share_the_way(index, company, heeding);
        let push = if body.is_alive() { self.separation(index, velocity, company) } else { Point::ZERO };
        let forced = push + body.knockback * KNOCKBACK_RATE + self.slide_of(index) / TICKS_PER_SECOND;
        let offset = velocity / TICKS_PER_SECOND + forced;
        // The first tick also frees bodies that were placed against a wall.
        let stays = body.traits.fixed || (offset == Point::ZERO && self.tick > 1);
        let to = if stays {
            body.at
        } else {
            self.map.colliders().sweep(body.at, offset, body.radius(), self.solid(), edges)
        };
        let jostled = velocity != body.velocity || forced != Point::ZERO;
        Move { to, velocity, passage, jostled, snags: self.revised_snags(body, company) }
    }

    fn separation(&self, index: u32, velocity: Point, company: &[u32]) -> Point {
        let body = &self.bodies[index as usize];
        let push = |other_index: u32| {
            let other = &self.bodies[other_index as usize];
            let overlap = body.radius() + other.radius() - body.at.distance(other.at);
            let share = match (body.traits.yields, other.traits.yields) {
                // A loose body has given way already, as far as it can.
                _ if other.traits.fixed || other.is_loose() => 1.0,
                (true, false) => 1.0,
                (false, true) => return None,
                _ => share_of_push(body.radius(), other.radius()),
            };
            if overlap <= 1e-4 || self.squeeze_past(body, other) {
                return None;
            }
            // Bodies on one spot fan out by the golden angle: no two go the same way, and no chance is needed.
            let away = (body.at - other.at)
                .try_normalize()
                .unwrap_or_else(|| direction(137.507_764 * f64::from(index)));
            let head_on = (-away.dot(velocity.normalize_or_zero())).max(0.0);
            let side = if away.perp().dot(velocity) < 0.0 { -away.perp() } else { away.perp() };
            Some((away + side * SIDESTEP * head_on) * overlap * share)
        };
        let pushes = company.iter().copied().filter_map(push);
        pushes.take(MOST_CONTACTS).sum::<Point>().clamp_length_max(FASTEST_SEPARATION)
    }
}

/// How much of an overlap a body gives up to another. Weight goes by area, so the smaller gives more.
fn share_of_push(radius: f64, other_radius: f64) -> f64 {
    let (weight, other_weight) = (radius * radius, other_radius * other_radius);
    other_weight / (weight + other_weight)
}
