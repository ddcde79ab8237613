//! Extra mesh points for levels with finely divided curves.
//!
//! A curve of thousands of corners in open space is meshed as a fan of slivers, and a line that grazes
//! it crosses most of them. Points that thin out with distance from the curve break the slivers up.

use crate::geometry::{Outline, Point, Rect};

/// A square is divided while it holds more corners than this.
const CORNERS_PER_SQUARE: usize = 8;

/// In metres; it ends the division where many corners coincide.
const SMALLEST_SQUARE: f64 = 1e-3;

/// Where in its square a point goes. A mesh point hides what is exactly behind it, and
/// irrational fractions keep it off every line between two corners.
const PLACE: Point = Point::new(std::f64::consts::SQRT_2 - 1.0, std::f64::consts::FRAC_PI_6);

/// One point in each leaf of a quadtree over the outline's corners.
pub(super) fn scaffold(outline: &Outline) -> Vec<Point> {
    let corners: Vec<Point> = outline.edges().iter().map(|edge| edge.a).collect();
    let bounds = Rect::around(corners.iter().copied());
    let mut pending = vec![(bounds.min, (bounds.max - bounds.min).max_element(), corners)];
    let mut points = Vec::new();
    while let Some((min, side, corners)) = pending.pop() {
        if corners.len() <= CORNERS_PER_SQUARE || side < SMALLEST_SQUARE {
            points.push(min + PLACE * side);
            continue;
        }
        let half = side / 2.0;
        let mut quarters =
            [Point::ZERO, Point::X, Point::Y, Point::ONE].map(|q| (min + q * half, half, Vec::new()));
        for corner in corners {
            quarters[corner.cmpge(min + half).bitmask() as usize].2.push(corner);
        }
        pending.extend(quarters);
    }
    points
}
