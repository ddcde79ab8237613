//! Walls and closed gates, asked as one solid.

use super::{Gates, Point, Rect, Segment, Solid, TOUCH, is_closed, line_cast::LineCast};

/// What blocks at one moment. Nothing passes the seam between a closed gate and its frame.
#[derive(Clone, Copy)]
pub(crate) struct Blockers<'a> {
    pub walls: &'a Solid,
    pub gates: &'a Gates,
    pub closed: &'a [bool],
}

impl Blockers<'_> {
    /// Whether `p` is strictly inside a wall or a closed gate, or outside the level.
    pub(crate) fn contains(&self, p: Point) -> bool {
        self.walls.contains(p) || self.gates.contains(p, self.closed)
    }

    /// The distance to the nearest blocker, but at most `up_to`; 0 inside one.
    pub(crate) fn clearance(&self, p: Point, up_to: f64) -> f64 {
        if self.gates.contains(p, self.closed) {
            return 0.0;
        }
        self.gates.distance(p, self.walls.clearance(p, up_to), self.closed)
    }

    /// Whether a disc, or with radius 0 a line, gets from `a` to `b`. It may touch blockers.
    pub(crate) fn is_clear(&self, a: Point, b: Point, radius: f64) -> bool {
        if radius <= 2.0 * TOUCH {
            return self.ray(a, b).is_none();
        }
        self.walls.is_clear(a, b, radius) && self.gates.is_clear(a, b, radius, self.closed)
    }

    /// Whether a disc that gets from `a` to `b` passes a place where blockers come within `slack` of both its sides.
    pub(crate) fn pinches(&self, a: Point, b: Point, radius: f64, slack: f64) -> bool {
        if a == b || self.is_clear(a, b, radius + slack) {
            return false;
        }
        let aside = (b - a).normalize_or_zero().perp() * radius;
        let [left, right] = [aside, -aside].map(|aside| {
            let (side, mut touched) = (Segment { a: a + aside, b: b + aside }, Vec::new());
            self.edges_along(side, slack, |edge| touched.extend((edge.gap(&side) <= slack).then_some(*edge)));
            touched
        });
        left.iter().any(|edge| right.iter().any(|other| edge.gap(other) <= 2.0 * radius + slack))
    }

    /// As [`Solid::ray`].
    pub(crate) fn ray(&self, from: Point, to: Point) -> Option<f64> {
        let (line, length) = (Segment { a: from, b: to }, from.distance(to));
        let mut is_near_a_gate = false;
        self.gates.along(line, 0.0, |gate, _| is_near_a_gate |= is_closed(self.closed, gate));
        if !is_near_a_gate || !length.is_finite() {
            return self.walls.ray(from, to);
        }
        if length <= TOUCH {
            return self.contains(from).then_some(0.0);
        }
        // One cast meets both kinds of edge, so that it notices being pinched between a gate and a wall.
        let mut cast = LineCast::new(line);
        self.edges_along(line, 0.0, |edge| cast.meet(edge));
        if self.contains(cast.point_before_any_edge()) { Some(0.0) } else { cast.first_hit() }
    }

    /// Where a line from `from` towards `to` ends.
    pub(crate) fn reach(&self, from: Point, to: Point) -> Point {
        self.ray(from, to).map_or(to, |fraction| from.lerp(to, fraction))
    }

    /// How many times a line passes from free space into a blocker through the middle of an edge.
    pub(crate) fn count_entered(&self, from: Point, to: Point) -> u32 {
        let (line, mut count) = (Segment { a: from, b: to }, 0);
        self.edges_along(line, 0.0, |edge| {
            let enters = (edge.b - edge.a).perp_dot(to - from) < 0.0;
            // A corner belongs to the edge that starts there.
            count += u32::from(enters && line.meeting(edge).is_some_and(|at| at != edge.b));
        });
        count
    }

    /// Visits at least the edges that meet `area`. `(b - a).perp()` points away from its blocker.
    pub(crate) fn edges_near(&self, area: Rect, mut visit: impl FnMut(&Segment)) {
        self.walls.edges_near(area, &mut visit);
        self.gate_edges_near(area, visit);
    }

    /// As [`Self::edges_near`], for the closed gates alone.
    pub(crate) fn gate_edges_near(&self, area: Rect, mut visit: impl FnMut(&Segment)) {
        self.gates.closed_within(area, self.closed, |gate| gate.edges_near(area, &mut visit));
    }

    fn edges_along(&self, line: Segment, margin: f64, mut visit: impl FnMut(&Segment)) {
        self.walls.outline().edges_along(line, margin + TOUCH, &mut visit);
        self.gates.along(line, margin, |gate, outline| {
            if is_closed(self.closed, gate) {
                outline.edges_along(line, margin + TOUCH, &mut visit);
            }
        });
    }
}
