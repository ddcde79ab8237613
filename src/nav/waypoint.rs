//! A convex corner of the grown blockers: the only kind of place where a shortest path bends.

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

    /// Tests whether a path that came from `previous` wraps round the corner by going on to a point.
    /// One that does not could be shortened.
    pub(super) fn wraps_from(&self, previous: Point) -> impl Fn(Point) -> bool {
        let (at, arrival, wall) = (self.at, (self.at - previous).normalize_or_zero(), self.back + self.forth);
        let side = arrival.perp_dot(wall);
        move |next| {
            let line = next - at;
            (side * arrival.perp_dot(line)).min(side * line.perp_dot(wall))
                >= -SLACK * line.abs().max_element()
        }
    }
}
