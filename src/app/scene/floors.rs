//! Tatami, boards, raked gravel, paving and moss.

use macroquad::prelude::Color;

use super::{
    batch::{Batch, faded, mix},
    ground::{cells, dimmed},
    scatter,
};
use crate::{
    geometry::{Point, Rect},
    world::{Terrain, format::Surface},
};

const SEAM: Color = Color::new(0.01, 0.015, 0.03, 0.5);
/// With more metres than this to a screen point, patterns would only shimmer.
const FINEST: f64 = 0.08;

pub(super) fn area([x, y, width, height]: [f64; 4]) -> Rect {
    Rect { min: Point::new(x, y), max: Point::new(x + width, y + height) }
}

pub(super) fn draw(batch: &mut Batch, terrain: &Terrain) {
    for floor in &terrain.floors {
        let whole = area(floor.rect);
        let shown = Rect {
            min: whole.min.max(batch.visible.min).max(Point::ZERO),
            max: whole.max.min(batch.visible.max).min(terrain.size),
        };
        if shown.min.cmpge(shown.max).any() {
            continue;
        }
        let color = match floor.surface {
            Surface::Tatami => 0x4a4d35,
            Surface::Boards => 0x40322f,
            Surface::Gravel => 0x333a49,
            Surface::Paving => 0x3d4152,
            Surface::Moss => 0x22412f,
        };
        let color = dimmed(Color::from_hex(color), terrain.ambient);
        batch.flat(shown.corners(), color);
        if batch.pixel < FINEST {
            match floor.surface {
                Surface::Tatami => mats(batch, whole, shown),
                Surface::Boards => courses(batch, whole, shown, Point::new(4.0, 0.5), 0.025),
                Surface::Paving => courses(batch, whole, shown, Point::new(1.0, 0.8), 0.04),
                Surface::Gravel => furrows(batch, shown),
                Surface::Moss => speckles(batch, shown, mix(color, Color::from_hex(0x6fa070), 0.2)),
            }
        }
    }
}

/// Rows of tiles, each row shifted by half a tile.
fn courses(batch: &mut Batch, whole: Rect, shown: Rect, tile: Point, seam: f64) {
    let (first, last) = (((shown.min - whole.min) / tile).floor(), ((shown.max - whole.min) / tile).ceil());
    for row in first.y as i64..last.y as i64 {
        let top = whole.min.y + row as f64 * tile.y;
        batch.line(Point::new(shown.min.x, top), Point::new(shown.max.x, top), seam, SEAM);
        let bottom = (top + tile.y).min(whole.max.y);
        let joints = (first.x as i64..=last.x as i64)
            .map(|column| whole.min.x + (column as f64 + 0.5 * (row % 2) as f64) * tile.x);
        for x in joints.filter(|x| (shown.min.x..shown.max.x).contains(x)) {
            batch.line(Point::new(x, top), Point::new(x, bottom), seam, SEAM);
        }
    }
}

/// Pairs of mats, each pair at right angles to its neighbours.
fn mats(batch: &mut Batch, whole: Rect, shown: Rect) {
    for (x, y) in cells(Rect { min: shown.min - whole.min, max: shown.max - whole.min }, 2.0) {
        let place =
            |right: f64, down: f64| whole.min + Point::new(2.0 * x as f64 + right, 2.0 * y as f64 + down);
        let middle = if (x + y) % 2 == 0 {
            [place(1.0, 0.0), place(1.0, 2.0)]
        } else {
            [place(0.0, 1.0), place(2.0, 1.0)]
        };
        for [from, to] in [[place(0.0, 0.0), place(2.0, 0.0)], [place(0.0, 0.0), place(0.0, 2.0)], middle] {
            if whole.contains(from) {
                batch.line(from, to.min(whole.max), 0.06, SEAM);
            }
        }
    }
}

fn furrows(batch: &mut Batch, shown: Rect) {
    const SPACING: f64 = 0.45;
    for row in (shown.min.y / SPACING).ceil() as i64..(shown.max.y / SPACING).floor() as i64 {
        let y = row as f64 * SPACING;
        batch.fade(Point::new(shown.min.x, y), Point::new(shown.max.x, y), Point::Y * 0.12, faded(SEAM, 0.4));
    }
}

fn speckles(batch: &mut Batch, shown: Rect, color: Color) {
    for (x, y) in cells(shown, 1.0) {
        let at = Point::new(x as f64 + scatter(x, y, 6), y as f64 + scatter(x, y, 7));
        if shown.grown(-0.2).contains(at) {
            batch.disc(at, 0.05 + 0.1 * scatter(x, y, 8), color);
        }
    }
}
