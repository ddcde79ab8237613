//! Moves the bodies: by their own will, apart from each other, and never through a wall.

use rayon::prelude::*;

use super::{Body, Stage, TICKS_PER_SECOND, neighbours::Neighbours, step::AGENTS_PER_THREAD};
use crate::geometry::{Point, direction};

/// The share of a knockback that is left which is covered in each tick.
const KNOCKBACK_RATE: f64 = 0.2;
/// A pile of bodies spreads out at no more than this, in metres a tick.
const FASTEST_SEPARATION: f64 = 0.15;
/// Bounds the work in a pile of any size.
const MOST_CONTACTS: usize = 16;
/// The share of a push that turns aside a body walking into another, so that a head-on pair slides past.
const SIDESTEP: f64 = 0.3;

impl Stage {
    /// Every move is worked out from where all stood before, so the order of bodies gives none an edge.
    pub(super) fn move_bodies(&mut self, neighbours: &Neighbours) {
        let (colliders, solid) = (self.map.colliders(), self.solid());
        let destination = |near: &mut Vec<_>, (index, body): (usize, &Body)| {
            let push = if body.is_alive() { self.separation(index as u32, neighbours) } else { Point::ZERO };
            let forced = push + body.knockback * KNOCKBACK_RATE;
            let offset = body.velocity / TICKS_PER_SECOND + forced;
            // The first tick also frees bodies that were placed against a wall.
            let stays = body.traits.fixed || (offset == Point::ZERO && self.tick > 1);
            (
                if stays { body.at } else { colliders.sweep(body.at, offset, body.radius(), solid, near) },
                forced != Point::ZERO,
            )
        };
        let bodies = self.bodies.par_iter().enumerate().with_min_len(AGENTS_PER_THREAD);
        let moves: Vec<_> = bodies.map_init(Vec::new, destination).collect();
        for (body, (at, jostled)) in self.bodies.iter_mut().zip(moves) {
            (body.was_at, body.at, body.jostled) = (body.at, at, jostled);
            body.knockback = if body.knockback.length() < 0.01 {
                Point::ZERO
            } else {
                body.knockback * (1.0 - KNOCKBACK_RATE)
            };
        }
    }

    fn separation(&self, index: u32, neighbours: &Neighbours) -> Point {
        let body = &self.bodies[index as usize];
        let push = |other_index: u32| {
            let other = &self.bodies[other_index as usize];
            let overlap = body.radius() + other.radius() - body.at.distance(other.at);
            let share = match (body.traits.yields, other.traits.yields) {
                (true, false) => 1.0,
                (false, true) => return None,
                _ => 0.5,
            };
            if other_index == index || overlap <= 1e-4 {
                return None;
            }
            // Bodies on one spot fan out by the golden angle: no two go the same way, and no chance is needed.
            let away = (body.at - other.at)
                .try_normalize()
                .unwrap_or_else(|| direction(137.507_764 * f64::from(index)));
            let head_on = (-away.dot(body.velocity.normalize_or_zero())).max(0.0);
            let side = if away.perp().dot(body.velocity) < 0.0 { -away.perp() } else { away.perp() };
            Some((away + side * SIDESTEP * head_on) * overlap * share)
        };
        let pushes = neighbours.within(body.at, body.radius() + neighbours.largest_radius).filter_map(push);
        pushes.take(MOST_CONTACTS).sum::<Point>().clamp_length_max(FASTEST_SEPARATION)
    }
}
