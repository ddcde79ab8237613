//! The places that a path of a given length can pass, so that a short search looks no further.

use crate::geometry::Point;

/// The ellipse whose foci are a path's ends.
#[derive(Clone, Copy)]
pub(super) struct Ellipse {
    pub longest_path: f64,
    centre: Point,
    /// The unit vector from one end to the other.
    axis: Point,
    /// Half the size of the box round the ellipse, along the axis and across it.
    half_size: Point,
}

impl Ellipse {
    pub(super) const EVERYWHERE: Ellipse = Ellipse {
        longest_path: f64::INFINITY,
        centre: Point::ZERO,
        axis: Point::X,
        half_size: Point::INFINITY,
    };

    /// Holds every path from `a` to `b` that is at most `detour` longer than the straight line.
    pub(super) fn new(a: Point, b: Point, detour: f64) -> Ellipse {
        let direct = a.distance(b);
        let size = Point::new(direct + detour, (detour * (2.0 * direct + detour)).sqrt());
        Ellipse {
            longest_path: direct + detour,
            centre: a.midpoint(b),
            axis: (b - a).normalize_or(Point::X),
            // A little over half, against rounding.
            half_size: size * 0.501,
        }
    }

    /// True only if the line from `a` to `b` is wholly outside. It hides nothing from an eye inside.
    pub(super) fn misses(&self, a: Point, b: Point) -> bool {
        if self.longest_path == f64::INFINITY {
            return false;
        }
        let [a, b] =
            [a - self.centre, b - self.centre].map(|p| Point::new(self.axis.dot(p), self.axis.perp_dot(p)));
        a.min(b).max(-a.max(b)).cmpgt(self.half_size).any()
    }
}
