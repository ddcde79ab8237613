//! Figures that stand upright and never turn: the shrine and the banner.

use macroquad::prelude::{Color, WHITE};

use super::{EYE, HORN, INK, MOON};
use crate::{
    app::scene::batch::{Batch, faded, mix},
    geometry::Point,
};

const TILE: Color = Color::from_hex(0x39506e);
const TIMBER: Color = Color::from_hex(0x5a3526);

/// Two hipped roofs from above, under a small moon. `now` is in ticks.
pub(super) fn shrine(batch: &mut Batch, at: Point, radius: f64, color: Color, now: f64) {
    let square = |half: f64| {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| at + Point::new(x, y) * half * radius)
    };
    batch.glow(at, radius * (3.2 + 0.2 * (now * 0.05).sin()), faded(MOON, 0.3));
    for half in [0.95, 0.55] {
        batch.smooth(&square(half + 0.14), INK);
        batch.smooth(&square(half + 0.08), color);
        let eaves = square(half);
        for (side, light) in [0.25, 0.05, 0.0, 0.15].into_iter().enumerate() {
            batch.flat([at, eaves[side], eaves[(side + 1) % 4]], mix(TILE, WHITE, light));
        }
        square(half + 0.16).into_iter().for_each(|corner| batch.line(at, corner, 0.07 * radius, HORN));
    }
    batch.glow(at, 0.7 * radius, MOON);
    batch.disc(at, 0.22 * radius, WHITE);
}

/// A flag with a horned badge, on a cairn.
pub(super) fn banner(batch: &mut Batch, at: Point, radius: f64, color: Color, now: f64) {
    const STRIPS: u32 = 8;
    let place = |x: f64, y: f64| at + Point::new(x, y) * radius;
    let cloth = |along: f64, down: f64| {
        place(2.8 * along, -4.0 + 1.8 * down + 0.25 * along * (5.0 * along - 0.1 * now).sin())
    };
    batch.glow(at, 3.5 * radius, faded(color, 0.35));
    batch.disc(at, 1.08 * radius, INK);
    batch.disc(at, radius, mix(TILE, HORN, 0.25));
    batch.disc(at, 0.55 * radius, mix(TILE, HORN, 0.5));
    for strip in 0..STRIPS {
        let [from, to] = [strip, strip + 1].map(|edge| f64::from(edge) / f64::from(STRIPS));
        let shade = 0.14 + 0.14 * (5.0 * from - 0.1 * now).cos();
        batch.flat(
            [cloth(from, 0.0), cloth(to, 0.0), cloth(to, 1.0), cloth(from, 1.0)],
            mix(color, INK, shade),
        );
    }
    batch.disc(cloth(0.5, 0.58), 0.42 * radius, INK);
    for side in [-1.0, 1.0] {
        batch.smooth(
            &[cloth(0.5 + 0.04 * side, 0.42), cloth(0.5 + 0.2 * side, 0.14), cloth(0.5 + 0.15 * side, 0.56)],
            HORN,
        );
    }
    batch.line(at, place(0.0, -4.2), 0.2 * radius, mix(TIMBER, HORN, 0.3));
    batch.disc(place(0.0, -4.25), 0.2 * radius, EYE);
}
