//! Cones of sight and arcs of strikes.

use serde::{Deserialize, Serialize};

use super::{Point, direction};

/// The directions within an angle, with the trigonometry done once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cone {
    facing: f64,
    angle: f64,
    axis: Point,
    /// The direction of half the angle.
    half: Point,
}

impl Cone {
    /// It opens `angle` degrees in all around `facing`.
    pub(crate) fn new(facing: f64, angle: f64) -> Cone {
        Cone { facing, angle, axis: direction(facing), half: direction(angle / 2.0) }
    }

    /// The heading of its first side, and the angle from there to the other.
    pub(crate) fn sweep(&self) -> (f64, f64) {
        (self.facing - self.angle / 2.0, self.angle)
    }

    pub(crate) fn is_full(&self) -> bool {
        self.angle >= 360.0
    }

    pub(crate) fn contains(&self, offset: Point) -> bool {
        self.is_full() || offset.dot(self.axis) >= offset.length() * self.half.x - 1e-9
    }

    /// False only for a disc that is wholly outside.
    pub(crate) fn may_overlap(&self, offset: Point, radius: f64) -> bool {
        let folded = Point::new(self.axis.dot(offset), self.axis.perp_dot(offset).abs());
        self.half.perp_dot(folded) <= radius + 1e-6
    }

    /// The unit vectors along its two sides.
    pub(crate) fn sides(&self) -> [Point; 2] {
        [Point::new(self.half.x, -self.half.y), self.half].map(|side| side.rotate(self.axis))
    }
}
