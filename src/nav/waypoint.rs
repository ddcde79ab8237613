//! A convex corner of the grown blockers: the only kind of place where a shortest path bends.

use std::ops::RangeInclusive;

use super::view::Cone;
use crate::geometry::Point;

/// Tests on directions err by this much towards keeping a link, since a spare one is harmless.
const SLACK: f64 = 1e-9;

/// A direction from a waypoint. It grows leftwards from 0, into the wall, round to the wall again.
pub(super) type Bearing = u16;

const QUARTER_TURN: Bearing = 1 << 14;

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

    /// Sorts as the angle does, but needs no trigonometry.
    pub(super) fn bearing(&self, direction: Point) -> Bearing {
        // The first term vanishes at a flat corner, and the second at a needle.
        let inwards = (self.back + self.forth) - (self.forth - self.back).perp();
        let (ahead, left) = (inwards.dot(direction), inwards.perp_dot(direction));
        let nearness = ahead / (ahead.abs() + left.abs());
        let quarters = if left >= 0.0 { 1.0 - nearness } else { 3.0 + nearness };
        (quarters * f64::from(QUARTER_TURN)) as Bearing
    }

    /// The bearings of [`Self::bend_from`], with some to spare. They start at the least or end at the greatest.
    pub(super) fn bearings_onward(&self, previous: Point) -> RangeInclusive<Bearing> {
        let straight_on = self.bearing(self.at - previous);
        // Head on, either side may be the one to pass.
        if !(2..2 * QUARTER_TURN - 2).contains(&(straight_on % (2 * QUARTER_TURN))) {
            0..=Bearing::MAX
        } else if straight_on < 2 * QUARTER_TURN {
            0..=straight_on + 1
        } else {
            straight_on - 1..=Bearing::MAX
        }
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
