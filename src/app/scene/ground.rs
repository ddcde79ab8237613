//! Moonlit grass, made from its position alone so that a level of any size costs only what is in view.

use macroquad::prelude::Color;

use super::{
    batch::{Batch, faded, mix},
    floors, scatter,
};
use crate::{
    geometry::{Point, Rect},
    sense::LIT,
    world::Terrain,
};

pub(super) const BEYOND: Color = Color::from_hex(0x090c15);
const DARK_GRASS: Color = Color::from_hex(0x17262f);
const PALE_GRASS: Color = Color::from_hex(0x223a40);
const BLADE: Color = Color::from_hex(0x41686a);
const PEBBLE: Color = Color::from_hex(0x3d4a5e);
const BLOSSOM: Color = Color::from_hex(0xc9a6c0);

/// A ground colour where no light reaches. It drops sharply where shadow begins to hide a body.
pub(super) fn dimmed(color: Color, ambient: f64) -> Color {
    mix(BEYOND, color, if ambient < LIT { 0.5 + 0.4 * ambient } else { 0.8 + 0.2 * ambient })
}

pub(super) fn draw(batch: &mut Batch, terrain: &Terrain) {
    let size = terrain.size;
    let area = Rect {
        min: batch.visible.min.clamp(Point::ZERO, size),
        max: batch.visible.max.clamp(Point::ZERO, size),
    };
    // Zoomed far out, patches grow so that their number does not.
    let patch = 3.0 * (batch.pixel * 8.0).max(1.0).log2().ceil().exp2();
    let floors: Vec<Rect> = terrain
        .floors
        .iter()
        .map(|floor| floors::area(floor.rect))
        .filter(|floor| floor.overlaps(area))
        .collect();
    let shows = |(x, y): (i64, i64), side: f64| {
        let corner = Point::new(x as f64, y as f64) * side;
        !floors.iter().any(|floor| floor.contains(corner) && floor.contains(corner + side))
    };
    for (x, y) in cells(area, patch).filter(|&cell| shows(cell, patch)) {
        let corner = |(x, y): (i64, i64)| {
            (
                (Point::new(x as f64, y as f64) * patch).min(size),
                dimmed(mix(DARK_GRASS, PALE_GRASS, scatter(x, y, 0)), terrain.ambient),
            )
        };
        batch.fan([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)].map(corner));
    }
    let detail = ((0.09 - batch.pixel) / 0.04).min(0.5 + terrain.ambient);
    if detail > 0.0 {
        cells(area, 1.0)
            .filter(|&cell| shows(cell, 1.0))
            .for_each(|(x, y)| decorate(batch, x, y, size, detail));
    }
}

pub(super) fn cells(area: Rect, side: f64) -> impl Iterator<Item = (i64, i64)> {
    let (min, max) = ((area.min / side).floor(), (area.max / side).ceil());
    (min.y as i64..max.y as i64).flat_map(move |y| (min.x as i64..max.x as i64).map(move |x| (x, y)))
}

fn decorate(batch: &mut Batch, x: i64, y: i64, size: Point, opacity: f64) {
    let at = Point::new(x as f64 + 0.15 + 0.7 * scatter(x, y, 1), y as f64 + 0.3 + 0.6 * scatter(x, y, 2));
    if at.x + 0.2 > size.x || at.y > size.y {
        return;
    }
    // Tufts gather in some places and thin out in others.
    let lushness = scatter(x.div_euclid(5), y.div_euclid(4), 3);
    match scatter(x, y, 4) {
        chance if chance < 0.45 * lushness => {
            for lean in [-1.0, 0.2, 1.0] {
                let (foot, height) =
                    (at + Point::X * 0.05 * lean, 0.16 + 0.14 * scatter(x, y, 5) - 0.04 * f64::abs(lean));
                batch.line(
                    foot,
                    foot + Point::new(0.09 * lean, -height),
                    0.028,
                    faded(BLADE, 0.75 * opacity.min(1.0)),
                );
            }
        }
        chance if chance > 0.988 => {
            batch.oval(at, Point::new(0.05, 0.03), 0.03, faded(BLOSSOM, 0.55 * opacity.min(1.0)))
        }
        chance if chance > 0.95 => batch.oval(at, Point::new(0.1, 0.02), 0.06, faded(PEBBLE, opacity)),
        _ => {}
    }
}
