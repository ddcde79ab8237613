//! What drifts over the level: fireflies above the grass, and petals on the wind.

use macroquad::prelude::Color;

use super::{
    batch::{Batch, faded},
    floors::{Floors, cells},
    scatter::scatter,
    studio::Tile,
};
use crate::geometry::{Point, Rect, direction};

const FIREFLY: Color = Color::from_hex(0xd8f58a);
const PETAL: Color = Color::from_hex(0xe6bcd4);
/// There is one of each to a square of this side, in metres.
const SPACING: f64 = 6.0;
/// Metres a tick.
const WIND: Point = Point::new(0.011, 0.005);
/// With more metres than this to a screen point, they are too small to see.
const FINEST: f64 = 0.07;

/// `now` is in ticks.
pub(super) fn draw(batch: &mut Batch, floors: &Floors, now: f64) {
    if batch.pixel > FINEST {
        return;
    }
    let view = batch.visible.grown(1.0);
    let place = |x, y| Point::new(x as f64 + scatter(x, y, 20), y as f64 + scatter(x, y, 21)) * SPACING;
    for (x, y) in cells(view, SPACING) {
        let time = now * 0.012 + 100.0 * scatter(x, y, 22);
        let glow = (time * 1.3).sin();
        if glow > 0.0
            && !floors.is_painted(place(x, y))
            && matches!(floors.tile_at(place(x, y)), None | Some(Tile::Grass | Tile::Moss))
        {
            let at =
                place(x, y) + Point::new(time.sin() + 0.3 * (2.7 * time).cos(), 0.6 * (0.8 * time).cos());
            batch.shine(at, 0.26, faded(FIREFLY, 0.55 * glow));
            batch.disc(at, 0.03, faded(FIREFLY, 1.5 * glow));
        }
    }
    let blown = WIND * now;
    for (x, y) in cells(Rect { min: view.min - blown, max: view.max - blown }, SPACING) {
        let time = now * 0.03 + 100.0 * scatter(x, y, 23);
        let at = place(x, y) + blown + Point::new(0.3 * time.sin(), 0.15 * (1.7 * time).cos());
        if !floors.is_indoors(at) && !floors.is_painted(at) {
            batch.oval(
                at,
                direction(time * 40.0) * 0.075,
                0.035 + 0.015 * (2.0 * time).sin(),
                faded(PETAL, 0.7),
            );
        }
    }
}
