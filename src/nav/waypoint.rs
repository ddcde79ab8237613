//! A convex corner of the grown blockers: the only kind of place where a shortest path bends.

use super::view::Cone;
use crate::geometry::Point;

/// Tests on directions err by this much towards keeping a link, since a spare one is harmless.
const SLACK: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
pub(super) struct Waypoint {
    pub at: Point,
    /// Unit vectors along the outline, backwards and forwards.
    back: Point,
    forth: Point,
    /// The gate on whose ring it lies, if not on a wall's.
    pub gate: Option<u32>,
}

impl Waypoint {
    pub(super) fn new(previous: Point, at: Point, next: Point, gate: Option<u32>) -> Waypoint {
        Waypoint {
            at,
            back: (previous - at).normalize_or_zero(),
            forth: (next - at).normalize_or_zero(),
            gate,
        }
    }

    /// Whether the line from `other` grazes the corner rather than pointing into it.
    pub(super) fn is_tangent(&self, other: Point) -> bool {
        let line = other - self.at;
        line.perp_dot(self.back) * line.perp_dot(self.forth) >= -SLACK * line.length_squared()
    }

    /// Whether `other` is in the convex region opposite the wall, where no line is tangent.
    pub(super) fn faces(&self, other: Point) -> bool {
        let line = other - self.at;
        line.perp_dot(self.back).min(self.forth.perp_dot(line)) > SLACK * line.abs().max_element()
    }

    /// The ways on for a path that came from `previous`.
    pub(super) fn bend_from(&self, previous: Point) -> Bend {
        let (arrival, wall) = ((self.at - previous).normalize_or_zero(), self.back + self.forth);
        let side = arrival.perp_dot(wall);
        Bend { at: self.at, limits: [arrival * side, -wall * side] }
    }
}

/// The directions that wrap round a corner, from straight on to into the wall.
/// A path that left any other way could be shortened.
pub(super) struct Bend {
    at: Point,
    /// A direction wraps if it is left of both.
    limits: [Point; 2],
}

impl Bend {
    pub(super) fn leads_to(&self, p: Point) -> bool {
        self.limits.iter().all(|&limit| !self.is_beyond(limit, p))
    }

    /// True only if no direction in the cone wraps.
    pub(super) fn excludes(&self, cone: Cone) -> bool {
        self.limits.iter().any(|&limit| self.is_beyond(limit, cone.right) && self.is_beyond(limit, cone.left))
    }

    fn is_beyond(&self, limit: Point, p: Point) -> bool {
        let line = p - self.at;
        limit.perp_dot(line) < -SLACK * line.abs().max_element()
    }
}
