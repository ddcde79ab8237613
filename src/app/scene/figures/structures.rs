//! Figures that stand upright and never turn: the shrine and the banner.

use macroquad::prelude::{Color, WHITE};

use super::colors::{EYE, HORN, MOON};
use crate::{
    app::scene::{
        batch::{Batch, faded, mix, shaded},
        blocks::{block, eaves},
        palette::{INK, STONE, WOOD},
        scatter::scatter,
    },
    geometry::{Point, direction},
};

/// A pagoda of two storeys on a stone base, under a small moon. `now` is in ticks.
pub(super) fn shrine(batch: &mut Batch, at: Point, radius: f64, color: Color, now: f64) {
    let place = |x: f64, y: f64| at + Point::new(x, y) * radius;
    let size = |x: f64, y: f64| Point::new(x, y) * radius;
    batch.shine(at, radius * (3.2 + 0.2 * (now * 0.05).sin()), faded(EYE, 0.2));
    block(batch, place(0.0, 0.75), size(1.0, 0.2), shaded(STONE, 0.6));
    block(batch, place(0.0, 0.3), size(1.0, 0.42), STONE);
    for (floor, width) in [(0.5, 0.7), (-0.72, 0.48)] {
        block(batch, place(0.0, floor - 0.38), size(width, 0.38), mix(EYE, WHITE, 0.3));
        for post in [-1.0, -0.36, 0.36, 1.0] {
            batch.line(
                place(post * width, floor),
                place(post * width, floor - 0.76),
                0.2 * width * radius,
                color,
            );
        }
        batch.line(place(-width, floor - 0.12), place(width, floor - 0.12), 0.07 * radius, color);
        eaves(batch, place(0.0, floor - 0.55), size(width + 0.62, 0.72), Color::from_hex(0x5a6c9e));
    }
    batch.stroke(place(0.0, -1.9), place(0.0, -2.3), 0.09 * radius, EYE);
    batch.shine(place(0.0, -2.45), 0.9 * radius, faded(MOON, 0.6));
    batch.disc(place(0.0, -2.45), 0.2 * radius, MOON);
}

/// A tall war flag with a horned badge, on a cairn.
pub(super) fn banner(batch: &mut Batch, at: Point, radius: f64, color: Color, now: f64) {
    const STRIPS: u32 = 10;
    let place = |x: f64, y: f64| at + Point::new(x, y) * radius;
    let cloth = |along: f64, down: f64| {
        place(0.1 + along * (1.7 + 0.22 * down * (5.0 * down - 0.08 * now).sin()), -4.6 + 3.5 * down)
    };
    cairn(batch, at, radius);
    for strip in 0..STRIPS {
        let [from, to] = [strip, strip + 1].map(|edge| f64::from(edge) / f64::from(STRIPS));
        let paint = shaded(
            if strip == 1 || strip == 8 { HORN } else { color },
            0.9 + 0.12 * (5.0 * from - 0.08 * now).cos(),
        );
        batch.flat([cloth(0.0, from), cloth(1.0, from), cloth(1.0, to), cloth(0.0, to)], paint);
        batch.stroke(cloth(1.0, from), cloth(1.0, to), 0.07 * radius, INK);
    }
    batch.stroke(cloth(0.0, 1.0), cloth(1.0, 1.0), 0.07 * radius, INK);
    batch.disc(cloth(0.5, 0.55), 0.45 * radius, INK);
    for side in [-1.0, 1.0] {
        batch.smooth(
            &[cloth(0.5 + 0.06 * side, 0.45), cloth(0.5 + 0.3 * side, 0.3), cloth(0.5 + 0.25 * side, 0.54)],
            INK,
        );
        batch.disc(cloth(0.5 + 0.11 * side, 0.55), 0.09 * radius, EYE);
    }
    for (width, paint) in [(0.28, INK), (0.15, mix(WOOD, HORN, 0.3))] {
        batch.stroke(place(0.0, -0.3), place(0.0, -4.9), width * radius, paint);
        batch.stroke(place(-0.2, -4.6), place(1.9, -4.6), 0.8 * width * radius, paint);
    }
    batch.disc(place(0.0, -5.0), 0.18 * radius, EYE);
}

/// What is left of either.
pub(super) fn ruin(batch: &mut Batch, at: Point, radius: f64, color: Color) {
    batch.pool(at, 2.2 * radius, INK);
    for beam in 0..7 {
        let (middle, way) =
            (at + direction(140.0 * beam as f64) * 0.6 * radius, direction(360.0 * scatter(beam, 0, 0)));
        let paint = if beam % 3 == 0 { mix(color, INK, 0.45) } else { WOOD };
        for (width, paint) in [(0.3, INK), (0.2, paint)] {
            batch.line(middle - way * 0.6 * radius, middle + way * 0.6 * radius, width * radius, paint);
        }
    }
}

fn cairn(batch: &mut Batch, at: Point, radius: f64) {
    for (x, y, light) in
        [(-0.5, -0.1, 0.7), (0.5, -0.05, 0.55), (-0.4, 0.45, 0.85), (0.4, 0.5, 0.7), (0.0, -0.05, 1.0)]
    {
        for (size, paint) in [(0.58, INK), (0.5, shaded(STONE, light))] {
            batch.oval(
                at + Point::new(x, y) * radius,
                Point::X * size * radius,
                (size - 0.1) * radius,
                paint,
            );
        }
    }
}
