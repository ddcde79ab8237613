//! What lies beyond the level's edge: a bank of stones, then a wood that fades into mist.

use macroquad::prelude::{Color, WHITE};

use super::{
    batch::{Batch, Pin, faded, mix, shaded},
    dressing::Sprig,
    floors::{cells, shared, without},
    scatter::scatter,
    studio::{Brush, Tile},
};
use crate::geometry::{Point, Rect};

const BANK: Color = Color::from_hex(0x8798c4);
const GROVE: Color = Color::from_hex(0x5c5c84);
const MIST: Color = Color::from_hex(0x7f98cc);
/// Metres between the trees of a row.
const SPACING: f64 = 2.7;
/// How far out each row stands, and how bright it is, from the back.
const ROWS: [(f64, f64); 2] = [(4.2, 0.72), (1.9, 1.0)];
const MIST_SPACING: f64 = 13.0;

/// `now` is in ticks.
pub(super) fn draw(batch: &mut Batch, level: Rect, ambient: f64, now: f64) {
    canopy(batch, level);
    if batch.pixel < 0.15 {
        for (at, way, chance) in along(level.grown(0.22), 0.85, batch.visible.grown(1.0)) {
            let half = [way * 0.52, way.perp() * (0.3 + 0.1 * chance(0))];
            batch.sprite(
                Brush::Plain(Tile::Sprigs),
                [Sprig::Kerb as u8, 4],
                at,
                half,
                shaded(BANK, 0.65 + 0.35 * chance(1)),
            );
        }
    }
    if batch.pixel < 1.0 {
        for (gap, light) in ROWS {
            trees(batch, level, gap, light * (0.72 + 0.28 * ambient), now);
        }
    }
    if batch.pixel < 0.15 {
        mist(batch, level, now);
    }
}

/// In groves of light and shade, so that its texture is not seen to repeat. From afar, they are larger.
fn canopy(batch: &mut Batch, level: Rect) {
    let scale = (batch.pixel * 5.0).max(1.0).log2().round().exp2();
    let (metres, grove) = (Tile::Canopy.metres() * scale, 14.0 * scale);
    for part in without(batch.visible, level.grown(ROWS[1].0 + 1.0)) {
        for (x, y) in cells(part, grove) {
            let min = Point::new(x as f64, y as f64) * grove;
            let pin = |at: Point| {
                let share = (at - min) / grove;
                let row = |y| scatter(x, y, 30) * (1.0 - share.x) + scatter(x + 1, y, 30) * share.x;
                let light = row(y) * (1.0 - share.y) + row(y + 1) * share.y;
                Pin::new(at, at / metres - (min / metres).floor(), mix(GROVE, WHITE, light))
            };
            if let Some(piece) = shared(part, Rect { min, max: min + grove }) {
                batch.textured(Brush::Plain(Tile::Canopy), piece.corners().map(pin));
            }
        }
    }
}

/// Places round a rectangle that are in view, each with its side's direction and its own dice.
fn along(rect: Rect, spacing: f64, view: Rect) -> impl Iterator<Item = (Point, Point, impl Fn(u64) -> f64)> {
    let [a, b, c, d] = rect.corners();
    (0..).zip([(a, b), (a, d), (b, c), (d, c)]).flat_map(move |(side, (from, to))| {
        let (way, count) = ((to - from).normalize_or_zero(), (from.distance(to) / spacing).ceil());
        let step = from.distance(to) / count;
        let [first, last] =
            [view.min, view.max].map(|corner| ((corner - from).dot(way) / step).clamp(0.0, count));
        (first as i64..=last as i64)
            .map(move |index| (from + way * step * index as f64, way, move |salt| scatter(index, side, salt)))
            .filter(move |(at, ..)| view.contains(*at))
    })
}

fn trees(batch: &mut Batch, level: Rect, gap: f64, light: f64, now: f64) {
    for (at, way, chance) in along(level.grown(gap), SPACING, batch.visible.grown(3.5)) {
        let chance = |salt: u64| chance(salt + 10 * gap as u64);
        let picture = [0.45, 0.78, 0.94].into_iter().filter(|&share| chance(0) > share).count() as u8;
        let size = 1.9 + 0.7 * chance(1);
        // A larger crown stands further back, so that none hangs over the level.
        let outward = (at - at.clamp(level.min, level.max)).normalize_or_zero();
        let sway = Point::X * 0.05 * (now * 0.02 + 6.0 * chance(2)).sin();
        let at =
            at + outward * (0.9 * size - 1.7 + 0.35 * gap * chance(3)) + way * 1.5 * (chance(4) - 0.5) + sway;
        let color = shaded(WHITE, light * (0.8 + 0.2 * chance(5)));
        batch.sprite(Brush::Plain(Tile::Trees), [picture, 2], at, [Point::X * size, Point::Y * size], color);
    }
}

/// It keeps off the level, where it would look like light.
fn mist(batch: &mut Batch, level: Rect, now: f64) {
    let (blown, view) = (Point::X * now * 0.004, batch.visible.grown(7.0));
    for (x, y) in cells(Rect { min: view.min - blown, max: view.max - blown }, MIST_SPACING) {
        let at = Point::new(x as f64 + scatter(x, y, 0), y as f64 + scatter(x, y, 1)) * MIST_SPACING + blown;
        batch.pool(at, 7.0, faded(MIST, 0.17 * ((level.distance(at) - 4.0) / 4.0).min(1.0)));
    }
}
