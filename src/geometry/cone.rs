//! Cones of sight and arcs of strikes.

use serde::{Deserialize, Serialize};

use super::{Point, Rect, direction};

/// The directions within an angle, with the trigonometry done once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cone {
    pub facing: f64,
    pub angle: f64,
    pub axis: Point,
    /// The direction of half the angle.
    pub half: Point,
}

impl Cone {
    /// It opens `angle` degrees in all around `facing`.
    pub(crate) fn new(facing: f64, angle: f64) -> Cone {
        Cone { facing, angle, axis: direction(facing), half: direction(angle / 2.0) }
    }

    /// The heading of its first side, and the angle from there to the other.
    #[cfg(feature = "app")]
    pub(crate) fn sweep(&self) -> (f64, f64) {
        (self.facing - self.angle / 2.0, self.angle)
    }

    pub(crate) fn is_full(&self) -> bool {
        self.angle >= 360.0
    }

    #[inline]
    pub(crate) fn contains(&self, offset: Point) -> bool {
        self.is_full() || offset.dot(self.axis) >= offset.length() * self.half.x - 1e-9
    }

    /// False only for a disc that is wholly outside.
    #[inline]
    pub(crate) fn may_overlap(&self, offset: Point, radius: f64) -> bool {
        let folded = Point::new(self.axis.dot(offset), self.axis.perp_dot(offset).abs());
        self.half.perp_dot(folded) <= radius + 1e-6
    }

    /// False only for a segment that is wholly outside.
    pub(crate) fn may_meet(&self, a: Point, b: Point) -> bool {
        // A cone takes in a hair more than its angle.
        let is_beyond = |outwards: Point| {
            [a, b].iter().all(|end| outwards.dot(*end) > 1e-3 * (1.0 + end.abs().element_sum()))
        };
        let [first, second] = self.sides();
        self.angle > 180.0 || !(is_beyond(-first.perp()) || is_beyond(second.perp()))
    }

    /// Of the cone's part that is within 1 of its tip, which is at the origin.
    pub(crate) fn unit_bounds(&self) -> Rect {
        let compass = [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y].into_iter();
        Rect::around(compass.filter(|&way| self.contains(way)).chain(self.sides()).chain([Point::ZERO]))
    }

    /// The unit vectors along its two sides.
    pub(crate) fn sides(&self) -> [Point; 2] {
        [Point::new(self.half.x, -self.half.y), self.half].map(|side| side.rotate(self.axis))
    }
}
