//! The walls in rapier, and bodies swept against them.
//!
//! Bodies live in a plain array, outside rapier, which keeps a world cheap to copy and hash. Rapier
//! finds the walls that a sweep can touch and casts strikes and stones; contacts are then settled in `f64`, so
//! that a body fits every gap that its path was planned through.

use std::sync::Arc;

use rapier2d::{
    parry::query::{DefaultQueryDispatcher, ShapeCastOptions},
    prelude::{
        Aabb, Ball, BroadPhaseBvh, ColliderBuilder, ColliderSet, PhysicsWorld, Pose, QueryFilter,
        QueryPipeline, RigidBodySet, Vector,
    },
};

use crate::geometry::{Blockers, Point, Rect, Segment, Solid};

/// An overlap smaller than this, in metres, is contact.
const SLOP: f64 = 1e-6;
/// Covers rapier's `f32` rounding at the far edge of the largest level.
const ROUNDING: f64 = 0.01;

pub(in crate::world) struct WallColliders {
    solid: Arc<Solid>,
    broad_phase: BroadPhaseBvh,
    bodies: RigidBodySet,
    /// One for each edge of the outline, with that edge's index as its user data.
    colliders: ColliderSet,
}

pub(in crate::world) fn single(point: Point) -> Vector {
    Vector::new(point.x as f32, point.y as f32)
}

impl WallColliders {
    pub fn new(solid: Arc<Solid>) -> Self {
        let mut world = PhysicsWorld::new();
        for (edge, index) in solid.edges().iter().zip(0..) {
            world.insert_collider(
                ColliderBuilder::segment(single(edge.a), single(edge.b)).user_data(index),
                None,
            );
        }
        // Queries find nothing until the broad phase has run once.
        world.detect_collisions(&(), &());
        Self { solid, broad_phase: world.broad_phase, bodies: world.bodies, colliders: world.colliders }
    }

    fn queries(&self) -> QueryPipeline<'_> {
        self.broad_phase.as_query_pipeline(
            &DefaultQueryDispatcher,
            &self.bodies,
            &self.colliders,
            QueryFilter::default(),
        )
    }

    /// The fraction of the way at which a blade or a stone is stopped. It has some thickness, so no seam
    /// lets it through. `solid` adds the closed doors.
    pub fn first_hit(&self, from: Point, to: Point, solid: Blockers) -> Option<f64> {
        if self.solid.is_clear(from, to, 3.0 * ROUNDING) {
            return solid.ray(from, to);
        }
        let (start, tip) = (Pose::from_translation(single(from)), Ball::new(ROUNDING as f32));
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let wall = self.queries().cast_shape(&start, single(to - from), &tip, options);
        wall.map(|(_, hit)| f64::from(hit.time_of_impact))
            .into_iter()
            .chain(solid.ray(from, to))
            .reduce(f64::min)
    }

    /// Where a disc ends up that tries to move by `offset`, sliding along what it meets.
    /// `near` is scratch space.
    pub fn sweep(
        &self,
        from: Point,
        offset: Point,
        radius: f64,
        solid: Blockers,
        near: &mut Vec<Segment>,
    ) -> Point {
        let length = offset.length();
        let reach = Point::splat(length + 2.0 * radius + ROUNDING);
        near.clear();
        solid.gate_edges_near(Rect { min: from - reach, max: from + reach }, |edge| near.push(*edge));
        if near.is_empty() && length <= 0.5 * radius && self.solid.surely_has_room(from, radius + length) {
            return from + offset;
        }
        let gate_edges = near.len();
        let area = Aabb::new(single(from - reach), single(from + reach));
        near.extend(
            self.queries()
                .intersect_aabb_conservative(area)
                .map(|(_, edge)| self.solid.edges()[edge.user_data as usize]),
        );
        near.rotate_left(gate_edges);
        if near.is_empty() {
            return from + offset;
        }
        // Steps shorter than the radius cannot carry the centre across a wall, however thin.
        let steps = (length / (0.5 * radius)).ceil().max(1.0);
        let mut at = from;
        // The first step is none at all: it frees a body that was placed overlapping a wall.
        for step in std::iter::once(Point::ZERO).chain(std::iter::repeat_n(offset / steps, steps as usize)) {
            let overlap_before = deepest_contact(at, radius, near).map_or(0.0, |(_, depth)| depth);
            let (next, overlap) = pushed_clear(at + step, radius, near);
            // A body that is wedged has no such margin.
            let may_cross = overlap_before > 0.1 * radius || at.distance(next) > radius;
            if overlap <= overlap_before && (!may_cross || solid.is_clear(at, next, 0.0)) {
                at = next;
            }
        }
        at
    }
}

/// The way out of the wall that the disc overlaps most, and how far that is.
fn deepest_contact(at: Point, radius: f64, edges: &[Segment]) -> Option<(Point, f64)> {
    let away = edges
        .iter()
        .map(|edge| at - edge.closest_point(at))
        .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
    let depth = radius - away.length();
    (depth > SLOP).then(|| (away.normalize_or_zero(), depth))
}

/// The disc moved out of the walls, and the overlap that is left where it is wedged.
fn pushed_clear(mut at: Point, radius: f64, edges: &[Segment]) -> (Point, f64) {
    const TRIES: usize = 12;
    for _ in 0..TRIES {
        let Some((away, depth)) = deepest_contact(at, radius, edges) else { return (at, 0.0) };
        at += away * depth;
    }
    (at, deepest_contact(at, radius, edges).map_or(0.0, |(_, depth)| depth))
}
