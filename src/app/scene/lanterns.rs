//! Lamps: of stone out of doors, and of paper within.

use macroquad::prelude::{Color, WHITE};

use super::{
    batch::{Batch, faded, mix, shaded},
    blocks::{block, eaves},
    palette::{INK, STONE, WOOD},
    shapes::Capsule,
};
use crate::{geometry::Point, world::Prop};

/// Its window holds a flame, or is empty and black.
pub(super) fn of_stone(batch: &mut Batch, prop: &Prop, color: Color, now: f64) {
    let (place, window) = (|y: f64| prop.at + Point::Y * y, prop.at - Point::Y * 0.3);
    let stone = if prop.on { shaded(mix(STONE, color, 0.15), 0.8) } else { shaded(STONE, 0.6) };
    batch.pool(place(0.24), 0.6, faded(INK, 0.7));
    block(batch, place(0.2), Point::new(0.22, 0.06), stone);
    block(batch, place(0.02), Point::new(0.09, 0.12), shaded(stone, 0.8));
    block(batch, window, Point::new(0.18, 0.17), if prop.on { mix(color, WHITE, 0.25) } else { INK });
    block(batch, place(-0.11), Point::new(0.25, 0.035), stone);
    for x in [-0.17, 0.17] {
        batch.line(window + Point::new(x, -0.17), window + Point::new(x, 0.16), 0.05, stone);
    }
    eaves(batch, place(-0.47), Point::new(0.42, 0.3), shaded(stone, 0.75));
    batch.disc(place(-0.81), 0.085, INK);
    batch.disc(place(-0.81), 0.055, stone);
    if prop.on {
        let flicker = 0.6 * (now * 0.13).sin() + 0.4 * (now * 0.31).sin();
        batch.shine(window, 1.3 + 0.08 * flicker, faded(color, 0.2));
        batch.shine(window, 0.4, faded(color, 0.5));
        let ends = [(window + Point::Y * 0.05, 0.07), (window + Point::new(0.02 * flicker, -0.09), 0.015)];
        batch.capsule(Capsule { ends, squash: 1.0 }, mix(color, WHITE, 0.9), 0.0);
    }
}

/// A ribbed globe on a stand. Unlit, it is dark and has no halo.
pub(super) fn of_paper(batch: &mut Batch, prop: &Prop, color: Color, now: f64) {
    let place = |x: f64, y: f64| prop.at + Point::new(x, y);
    let (paper, timber) =
        (if prop.on { mix(color, WHITE, 0.3) } else { shaded(STONE, 0.45) }, shaded(WOOD, 0.6));
    batch.pool(place(0.0, 0.22), 0.5, faded(INK, 0.6));
    for x in [-0.2, 0.0, 0.2] {
        batch.stroke(place(0.4 * x, -0.05), place(x, 0.26 - 0.3 * x.abs()), 0.06, timber);
    }
    batch.stroke(place(0.0, -0.44), place(0.0, -0.28), 0.62, timber);
    batch.stroke(place(0.0, -0.44), place(0.0, -0.28), 0.55, paper);
    for (y, half) in [(-0.55, 0.24), (-0.42, 0.27), (-0.29, 0.27), (-0.16, 0.24)] {
        batch.line(place(-half, y), place(half, y), 0.025, faded(WOOD, 0.4));
    }
    for y in [-0.71, -0.02] {
        block(batch, place(0.0, y), Point::new(0.13, 0.025), timber);
    }
    if prop.on {
        batch.shine(place(0.0, -0.35), 1.3 + 0.06 * (now * 0.13).sin(), faded(color, 0.22));
        batch.glow(place(0.0, -0.33), 0.3, WHITE);
    }
}
