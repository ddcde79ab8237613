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
        sleep::{Changes, LARGEST_SLEEPER},
        step::AGENTS_PER_THREAD,
        ticks_in,
        tracked::Pending,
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
/// Among more than this many, a body heeds only some, and so even one that is far off may make a difference.
const THRONG: usize = 64;

/// What one tick does to one body.
struct Move {
    body: u32,
    is_thronged: bool,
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
    static MOVES: Cell<Vec<Vec<Move>>> = const { Cell::new(Vec::new()) };
}

impl Stage {
    /// `neighbours` has the solid ones. Every move is worked out from where all stood before, so the order of bodies gives none an edge.
    /// It gives the bodies that are due a footstep.
    pub(in crate::world) fn move_bodies(&mut self, neighbours: &Neighbours, changes: &Changes) -> Vec<u32> {
        let mut blocks = MOVES.take();
        blocks.resize_with(self.bodies.len().div_ceil(AGENTS_PER_THREAD), Vec::new);
        blocks.par_iter_mut().enumerate().for_each_init(Scratch::default, |scratch, (block, moves)| {
            for index in block * AGENTS_PER_THREAD..self.bodies.len().min((block + 1) * AGENTS_PER_THREAD) {
                if self.bodies.is_pending(index, Pending::MOVING) || changes.are_near(index) {
                    moves.push(self.next_move(index as u32, neighbours, scratch));
                }
            }
        });
        let (tick, stride) = (self.tick, ticks_in(self.rules.sounds.stride));
        let (bodies, pending) = self.bodies.unguarded();
        let parts = (
            bodies.par_chunks_mut(AGENTS_PER_THREAD),
            pending.par_chunks_mut(AGENTS_PER_THREAD),
            &mut blocks,
        );
        let stepping = parts.into_par_iter().flat_map_iter(|(bodies, pending, moves)| {
            moves.drain(..).filter_map(move |step| {
                let (index, place) = (step.body, step.body as usize % AGENTS_PER_THREAD);
                bodies[place].make_move(step, tick, &mut pending[place]);
                bodies[place].is_step_due(tick, stride).then_some(index)
            })
        });
        let stepping = stepping.collect();
        MOVES.set(blocks);
        stepping
    }

    fn next_move<'a>(&'a self, index: u32, neighbours: &Neighbours, scratch: &mut Scratch<'a>) -> Move {
        let Scratch { company, heeding, edges } = scratch;
        let body = &self.bodies[index as usize];
        if !body.is_present() || body.is_loose() {
            return Move {
                body: index,
                is_thronged: false,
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
        let (is_thronged, snags) = (company.len() > THRONG, self.revised_snags(body, company));
        Move { body: index, is_thronged, to, velocity, passage, jostled, snags }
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

impl Body {
    fn make_move(&mut self, step: Move, tick: u64, pending: &mut Pending) {
        let Move { to, velocity, passage, jostled, snags, is_thronged, .. } = step;
        let is_unchanged = [self.velocity, velocity, self.knockback, self.drift] == [Point::ZERO; 4]
            && [self.was_at, self.at] == [to; 2]
            && (self.jostled, self.footing.passage) == (jostled, passage)
            && snags.is_none()
            && self.revives.is_none_or(|due| due > tick);
        self.was_at = self.at;
        self.at = to;
        self.jostled = jostled;
        self.velocity = velocity;
        self.footing.passage = passage;
        if let Some(snags) = snags {
            self.footing.note_snags(snags);
        }
        self.knockback = if self.knockback == Point::ZERO || self.knockback.length() < 0.01 {
            Point::ZERO
        } else {
            self.knockback * (1.0 - KNOCKBACK_RATE)
        };
        self.revive(tick);
        if !is_unchanged {
            *pending = Pending::ALL;
            return;
        }
        // What comes of these depends on more than the changes close by.
        let is_restless = jostled
            || is_thronged
            || self.revives.is_some()
            || !self.footing.snags.is_empty()
            || self.radius() > LARGEST_SLEEPER;
        pending.set(Pending::MOVING, is_restless);
    }
}

/// How much of an overlap a body gives up to another. Weight goes by area, so the smaller gives more.
fn share_of_push(radius: f64, other_radius: f64) -> f64 {
    let (weight, other_weight) = (radius * radius, other_radius * other_radius);
    other_weight / (weight + other_weight)
}
