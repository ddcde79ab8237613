//! Tufts, petals, kerbs and wear. They follow from the terrain alone, and are all too low to hide anyone.

use std::collections::BTreeMap;

use macroquad::prelude::{Color, WHITE};

use super::{
    batch::{Batch, faded, shaded},
    floors::{Floors, cells, shared, top_tile},
    scatter::scatter,
    studio::{Brush, Tile},
};
use crate::{
    geometry::{Point, Rect, Segment, Solid, direction},
    world::Map,
};

/// The side of the squares that are dressed as they come into view, in metres.
const PLOT: f64 = 8.0;
/// Beyond this many plots, those out of view are forgotten.
const MOST_PLOTS: usize = 1024;
/// With more metres than this to a screen point, there is nothing to make out.
const FINEST: f64 = 0.11;
const KERB: f64 = 0.7;
const TIMBER: Color = Color::from_hex(0xb8805c);

/// The first of each kind's pictures on the sheet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sprig {
    Tuft = 0,
    Flowers = 2,
    Fern = 5,
    Pebbles = 6,
    Petals = 8,
    Leaves = 10,
    Kerb = 11,
    Moss = 12,
    Flagstones = 14,
}

struct Ornament {
    picture: u8,
    at: Point,
    half: [Point; 2],
    color: Color,
}

#[derive(Default)]
pub(super) struct Dressing {
    plots: BTreeMap<(i64, i64), Vec<Ornament>>,
}

impl Dressing {
    /// `now` is in ticks.
    pub fn draw(&mut self, batch: &mut Batch, floors: &Floors, map: &Map, now: f64) {
        let (view, opacity) = (batch.visible.grown(1.5), (FINEST - batch.pixel) / 0.025);
        let Some(area) = shared(view, floors.level).filter(|_| opacity > 0.0) else { return };
        if self.plots.len() > MOST_PLOTS {
            self.plots.retain(|&plot, _| square(plot).overlaps(view));
        }
        for plot in cells(area, PLOT) {
            let ornaments = self.plots.entry(plot).or_insert_with(|| dress(square(plot), floors, &map.solid));
            for &Ornament { picture, at, mut half, color } in
                ornaments.iter().filter(|it| view.contains(it.at))
            {
                let gust = if picture < Sprig::Fern as u8 {
                    (now * 0.035 - 0.5 * at.x + 0.3 * at.y).sin()
                } else {
                    0.0
                };
                half[1].x += 0.07 * gust;
                let at = Point::new(at.x - 0.035 * gust, at.y);
                batch.sprite(Brush::Lit(Tile::Sprigs), [picture, 4], at, half, faded(color, opacity));
            }
        }
    }
}

fn square((x, y): (i64, i64)) -> Rect {
    let min = Point::new(x as f64, y as f64) * PLOT;
    Rect { min, max: min + PLOT }
}

fn dress(plot: Rect, floors: &Floors, solid: &Solid) -> Vec<Ornament> {
    let layers = floors.within(plot.grown(2.0));
    let mut ornaments = Vec::new();
    for &(rect, tile) in layers.iter().filter(|(_, tile)| *tile != Tile::Grass) {
        for edge in Segment::around(&rect.corners()) {
            hem(edge, tile, plot, &layers, &mut ornaments);
        }
    }
    ornaments.extend(cells(plot, 1.0).filter_map(|cell| sow(cell, &layers, solid)));
    ornaments.retain(|ornament| !floors.is_painted(ornament.at));
    // Flagstones and moss lie under the rest.
    ornaments.sort_by_key(|ornament| std::cmp::Reverse(ornament.picture));
    ornaments
}

/// Edges a floor where it meets another kind: with stones, a sill, or moss that creeps over the line.
fn hem(edge: Segment, tile: Tile, plot: Rect, layers: &[(Rect, Tile)], ornaments: &mut Vec<Ornament>) {
    let (way, length) = (edge.direction(), edge.a.distance(edge.b));
    let count = (length / KERB).ceil();
    let step = length / count;
    let nearest = (plot.min.midpoint(plot.max) - edge.a).dot(way) / step;
    for piece in (nearest - PLOT / step).max(0.0) as u32..(nearest + PLOT / step).min(count) as u32 {
        let at = edge.a + way * step * (f64::from(piece) + 0.5);
        let [inner, outer] = [0.05, -0.05].map(|side| top_tile(layers, at + way.perp() * side));
        // Where two floors meet, only one of them has a hem.
        let is_hemmed =
            outer.is_some_and(|outer| outer != tile && (tile != Tile::Gravel || outer == Tile::Grass));
        if (at / PLOT).floor() * PLOT != plot.min || inner != Some(tile) || !is_hemmed {
            continue;
        }
        let chance = |salt| scatter((at.x * 8.0) as i64, (at.y * 8.0) as i64, salt);
        let (picture, half, color) = match tile {
            Tile::Moss => {
                let across = direction(360.0 * chance(0)) * (0.65 + 0.5 * chance(1));
                (Sprig::Moss as u8 + u8::from(chance(2) < 0.5), [across, across.perp()], WHITE)
            }
            Tile::Boards | Tile::Tatami => (Sprig::Kerb as u8, [way * step * 0.7, way.perp() * 0.11], TIMBER),
            _ => {
                let along = direction(8.0 * chance(0) - 4.0).rotate(way);
                let half = [along * step * 0.56, along.perp() * (0.15 + 0.05 * chance(1))];
                (Sprig::Kerb as u8, half, shaded(WHITE, 0.78 + 0.22 * chance(2)))
            }
        };
        ornaments.push(Ornament { picture, at, half, color });
    }
}

/// What grows or lies in a square metre. Plants gather in drifts, and along the feet of walls.
fn sow((x, y): (i64, i64), layers: &[(Rect, Tile)], solid: &Solid) -> Option<Ornament> {
    let chance = |salt| scatter(x, y, salt);
    let at = Point::new(x as f64 + chance(0), y as f64 + chance(1));
    let drift = |salt| scatter((at.x / 4.0 + chance(2)) as i64, (at.y / 3.0 + chance(3)) as i64, salt);
    let (tile, room, roll) = (top_tile(layers, at)?, solid.clearance(at, 1.0), chance(4));
    let lush = drift(5).powi(3) * 0.7 + if room < 0.7 { 0.75 } else { 0.05 };
    let is_soil = matches!(tile, Tile::Grass | Tile::Moss);
    let is_amid = |reach| {
        Rect::around([at]).grown(reach).corners().iter().all(|&it| top_tile(layers, it) == Some(tile))
    };
    let (sprig, variants, size) = match tile {
        Tile::Boards | Tile::Tatami => return None,
        _ if room < 0.1 => return None,
        _ if is_soil && roll < 0.16 * lush => (Sprig::Fern, 1.0, 0.5),
        _ if is_soil && roll < 0.6 * lush && drift(6) > 0.6 => (Sprig::Flowers, 3.0, 0.36),
        Tile::Grass if roll < lush => (Sprig::Tuft, 2.0, 0.44),
        Tile::Grass if roll > 0.992 && is_amid(1.3) => (Sprig::Flagstones, 2.0, 1.3),
        _ if !is_soil && room < 0.45 && roll < 0.3 => (Sprig::Moss, 2.0, 0.5),
        _ if drift(7) > 0.88 && roll > 0.55 => (Sprig::Petals, 2.0, 0.55),
        _ if drift(7) < 0.07 && roll > 0.65 => (Sprig::Leaves, 1.0, 0.5),
        _ if is_soil && roll > 0.96 => (Sprig::Pebbles, 2.0, 0.4),
        _ => return None,
    };
    let variant = (variants * if sprig == Sprig::Flowers { drift(8) } else { chance(8) }) as u8;
    let size = size * (0.75 + 0.5 * chance(9));
    let half = match sprig {
        Sprig::Tuft | Sprig::Flowers | Sprig::Fern | Sprig::Pebbles => {
            [Point::X * if chance(10) < 0.5 { size } else { -size }, Point::Y * size]
        }
        _ => [0.0, 90.0].map(|turn| direction(turn + 360.0 * chance(10)) * size),
    };
    Some(Ornament {
        picture: sprig as u8 + variant,
        at,
        half,
        color: shaded(WHITE, 0.85 + 0.15 * chance(11)),
    })
}
