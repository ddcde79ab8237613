//! Cones of sight and arcs of strikes.

use super::{Point, direction};

/// Whether `offset` lies in the cone that opens `angle` degrees in all around `facing`.
pub(crate) fn is_within_cone(offset: Point, facing: f64, angle: f64) -> bool {
    angle >= 360.0 || offset.dot(direction(facing)) >= offset.length() * direction(angle / 2.0).x - 1e-9
}
