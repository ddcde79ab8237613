//! The flash of an item or a pickup that has just been taken.

use macroquad::prelude::{Color, WHITE};

use super::batch::{Batch, faded, mix};
use crate::{
    geometry::{Point, direction},
    world::Prop,
};

/// How long the sparks of something picked up last.
const TAKEN_TICKS: f64 = 32.0;

/// A ring and rays round what has just been picked up. While they last, it gives how far through they are.
pub(super) fn taken(batch: &mut Batch, prop: &Prop, at: Point, color: Color, now: f64) -> Option<f64> {
    let age =
        Some((now + 1.0 - prop.changed? as f64) / TAKEN_TICKS).filter(|age| (0.0..1.0).contains(age))?;
    let (reach, color) = (0.3 + 0.9 * age.sqrt(), faded(mix(color, WHITE, 0.5), 1.0 - age));
    batch.shine(at, 1.3, faded(color, 0.5));
    batch.arc(at, 0.8 * reach, 0.0, 360.0, color);
    for ray in (0..8).map(|ray| direction(45.0 * f64::from(ray) + 20.0)) {
        batch.stroke(at + ray * reach, at + ray * (reach + 0.3 * (1.0 - age)), 0.06, color);
    }
    Some(age)
}
