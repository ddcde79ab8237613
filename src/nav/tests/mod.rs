//! Paths checked from outside, against known answers and against brute force.

mod brute_force;
mod examples;
mod properties;

use std::sync::Arc;

use super::{Navigator, Path};
use crate::geometry::{Point, Polygon, Rect, Solid};

fn at(x: f64, y: f64) -> Point {
    Point::new(x, y)
}

fn rect(x: f64, y: f64, width: f64, height: f64) -> Polygon {
    Polygon::rect(Rect { min: at(x, y), max: at(x + width, y + height) })
}

/// Every test level is a square with this side.
const SIDE: f64 = 20.0;

fn navigator(walls: &[Polygon], gates: &[Polygon]) -> Navigator {
    Navigator::new(Arc::new(Solid::new(Point::splat(SIDE), None, walls)), gates.to_vec())
}
