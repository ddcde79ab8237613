//! Grows blockers by a body's radius, so that the body can be treated as a point.
//!
//! Edges move out by the radius. Each convex corner gets an arc of waypoints, as far out as
//! [`PREFERRED_CLEARANCE`] but never past the middle of a gap, so that only the radius closes one.

use std::{f64::consts::PI, ops::Range};

use super::NodeSets;
use crate::geometry::Gates;
use crate::geometry::{Outline, Point, Rect, Segment, threads};

/// How far paths stay from corners where there is room, in metres.
pub(super) const PREFERRED_CLEARANCE: f64 = 0.5;

/// Added to every radius. It absorbs rounding, and makes a gate overlap a wall that it touches.
pub(super) const MARGIN: f64 = 4e-6;

/// The most that a path turns at one waypoint.
const COARSE_STEP: f64 = PI / 4.0;

/// The same in a tight spot. Such an arc sticks out 2% past the radius.
const FINE_STEP: f64 = PI / 8.0;

/// The part of its half of a gap that a ring may take.
const SHARE: f64 = 0.99;

/// Rings for a radius above twice this, in metres, grow in stages that double. Drawn at once,
/// each would cross hundreds of others in a cluttered level.
const FIRST_STAGE: f64 = 0.5;

/// Draws rings for one radius among one level's blockers.
pub(super) struct Rings<'a> {
    walls: &'a Outline,
    gates: &'a Gates,
    radius: f64,
    /// Whether arcs hug the radius even where there is room, as they must if they are to grow again.
    always_tight: bool,
    node_sets: Option<&'a NodeSets>,
}

/// The waypoints around a convex corner.
struct Arc {
    points: Vec<Point>,
    clearance: f64,
}

impl<'a> Rings<'a> {
    pub(super) fn new(walls: &'a Outline, gates: &'a Gates, radius: f64) -> Rings<'a> {
        Rings { walls, gates, radius, always_tight: false, node_sets: None }
    }

    /// Leaves it to these sets to keep paths further than the radius from their blockers.
    pub(super) fn within(self, node_sets: &'a NodeSets) -> Rings<'a> {
        Rings { node_sets: Some(node_sets), ..self }
    }

    /// The rings around every part of `outline`, stitched together where they overlap.
    pub(super) fn around(&self, outline: &Outline) -> Outline {
        if self.radius <= 2.0 * FIRST_STAGE {
            return self.grow(outline);
        }
        let stage = |radius| Rings { radius, always_tight: true, ..*self };
        let (mut grown, mut so_far) = (stage(FIRST_STAGE).grow(outline), FIRST_STAGE);
        while so_far < self.radius {
            grown = stage(so_far.min(self.radius - so_far)).grow(&grown);
            so_far *= 2.0;
        }
        grown
    }

    fn grow(&self, outline: &Outline) -> Outline {
        let loops: Vec<_> = outline.loops().collect();
        let draw = |part: Range<usize>| Vec::from_iter(loops[part].iter().map(|edges| self.ring(edges)));
        let rings =
            Vec::from_iter(threads::in_parts(loops.len(), outline.edges().len(), draw).into_iter().flatten());
        Outline::stitched(&rings, outline.beyond())
    }

    fn least_clearance(&self) -> f64 {
        self.radius + MARGIN
    }

    fn ring(&self, edges: &[Segment]) -> Vec<Point> {
        let count = edges.len();
        let arcs: Vec<_> = (0..count).map(|i| self.arc(&edges[(i + count - 1) % count], &edges[i])).collect();
        let mut ring = Vec::new();
        for (i, edge) in edges.iter().enumerate() {
            match &arcs[i] {
                Some(arc) => ring.extend(&arc.points),
                // The detour through a concave corner keeps the loop's winding right when
                // the edges beside it are shorter than the radius. Stitching removes it.
                None => ring.push(edge.a),
            }
            let spans_arcs = match (&arcs[i], &arcs[(i + 1) % count]) {
                (Some(first), Some(second)) => self.can_span(edge, first, second),
                _ => false,
            };
            if !spans_arcs {
                let offset = edge.direction().perp() * self.least_clearance();
                ring.extend([edge.a + offset, edge.b + offset]);
            }
        }
        ring
    }

    /// None if the corner between the two edges is not convex.
    fn arc(&self, before: &Segment, after: &Segment) -> Option<Arc> {
        let (corner, first, last) = (after.a, before.direction().perp(), after.direction().perp());
        let angle = libm::atan2(last.perp_dot(first), last.dot(first));
        if angle <= 0.0 {
            return None;
        }
        let least = self.least_clearance();
        let arc = |spokes: Vec<Point>, clearance: f64| Arc {
            points: spokes.iter().map(|&s| corner + s * clearance).collect(),
            clearance,
        };
        if self.radius == 0.0 || self.always_tight {
            return Some(arc(
                spokes(first, angle, if self.always_tight { FINE_STEP } else { PI / 2.0 }),
                least,
            ));
        }
        if self.node_sets.is_some_and(|sets| sets.has_corner(corner)) {
            return Some(arc(spokes(first, angle, FINE_STEP), least));
        }
        let preferred = least.max(PREFERRED_CLEARANCE);
        let room_for = |spokes: &[Point]| {
            let mut room = preferred;
            self.edges_around(corner, 2.0 * preferred * spokes[0].length() / SHARE, |edge| {
                for &spoke in spokes.iter().chain([&first, &last]) {
                    room = room.min(SHARE * reach_to_midline(corner, spoke, edge));
                }
            });
            room
        };
        let coarse = spokes(first, angle, COARSE_STEP);
        let room = room_for(&coarse);
        if room >= least {
            return Some(arc(coarse, room));
        }
        let fine = spokes(first, angle, FINE_STEP);
        let room = room_for(&fine);
        Some(arc(fine, room.max(least)))
    }

    /// Whether a straight line between the arcs at an edge's ends stays in its half of every gap.
    fn can_span(&self, edge: &Segment, first: &Arc, second: &Arc) -> bool {
        if first.clearance.max(second.clearance) <= self.least_clearance() {
            return true;
        }
        let span = Segment { a: first.points[first.points.len() - 1], b: second.points[0] };
        let needed = span.a.distance(edge.a).max(span.b.distance(edge.b)) / SHARE;
        let along = edge.direction();
        let is_in_front = |p: Point| along.perp_dot(p - edge.a) > MARGIN;
        let mut has_room = true;
        let mut check = |other: &Segment| {
            has_room &= !(is_in_front(other.a) || is_in_front(other.b)) || other.gap(&span) >= needed;
        };
        self.walls.edges_along(span, needed, &mut check);
        self.gates.along(span, needed, |_, gate| gate.edges_along(span, needed, &mut check));
        has_room
    }

    /// Visits the edges within `reach` that may form a gap with `corner`. A gate's edge does not if
    /// it is too near for the body to pass; otherwise a door would shrink its own doorway's arcs.
    fn edges_around(&self, corner: Point, reach: f64, mut visit: impl FnMut(&Segment)) {
        let area = Rect::around([corner]).grown(reach);
        self.walls.edges_near(area, &mut visit);
        self.gates.along(Segment { a: corner, b: corner }, reach, |_, gate| {
            gate.edges_near(area, |edge| {
                if edge.distance(corner) >= 2.0 * self.radius {
                    visit(edge);
                }
            });
        });
    }
}

/// The corners of a polygon drawn round the unit arc that turns right from `first` by `angle`.
fn spokes(first: Point, angle: f64, longest_step: f64) -> Vec<Point> {
    let count = (angle / longest_step - 1e-3).ceil().max(1.0);
    let half_step = angle / count / 2.0;
    let spoke = |i: u32| {
        let (sin, cos) = libm::sincos(-half_step * f64::from(2 * i + 1));
        first.rotate(Point::new(cos, sin)) / libm::cos(half_step)
    };
    (0..count as u32).map(spoke).collect()
}

/// How many times `spoke` fits between `corner` and the places that are as near to `edge` as to it.
fn reach_to_midline(corner: Point, spoke: Point, edge: &Segment) -> f64 {
    let (a, b) = (edge.a - corner, edge.b - corner);
    let to_end = |end: Point| match end.dot(spoke) {
        ahead if ahead > MARGIN => end.length_squared() / (2.0 * ahead),
        _ => f64::INFINITY,
    };
    let mut reach = to_end(a).min(to_end(b));
    let along = edge.direction();
    let height = a.perp_dot(along);
    if height.abs() > MARGIN {
        let to_line = height.abs() / (spoke.length() - along.perp_dot(spoke) * height.signum());
        let foot = along.dot(spoke) * to_line;
        if to_line > 0.0 && along.dot(a) <= foot && foot <= along.dot(b) {
            reach = reach.min(to_line);
        }
    }
    reach
}
