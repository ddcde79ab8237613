//! Hipped roofs of grey tile.

use macroquad::prelude::Color;

use super::piece::TOP;
use crate::{
    app::scene::{
        batch::{Batch, Pin, faded, mix},
        palette::{INK, MOONLIGHT},
        studio::{Brush, Tile},
    },
    geometry::Point,
};

const MOONLIT: Color = Color::from_hex(0x7f9cd0);
const TURNED_AWAY: Color = Color::from_hex(0x2c3a66);
const RIDGE: Color = Color::from_hex(0x66749f);
const GLINT: Color = Color::from_hex(0xc2cff0);

pub(super) struct Roof {
    /// Each corner of the eaves, and the end of the ridge that it rises to.
    hips: Vec<[Point; 2]>,
    ridge: [Point; 2],
    /// The width of the ridge's tiles.
    beam: f64,
}

impl Roof {
    /// Over a convex shape that is the same when turned half round.
    pub fn new(corners: &[Point]) -> Self {
        let centre = corners.iter().sum::<Point>() / corners.len() as f64;
        let (mut reach, mut width) = (Point::ZERO, centre.distance(corners[0]));
        if let &[a, b, c, _] = corners {
            let [long, short] = if a.distance(b) > b.distance(c) { [b - a, c - b] } else { [c - b, b - a] };
            width = short.length();
            reach = long.normalize_or_zero() * (long.length() - width) / 2.0;
        }
        let peak = centre + TOP - Point::Y * 0.12 * width.min(3.0);
        let ridge = [peak - reach, peak + reach];
        let hip = |&corner: &Point| [corner + TOP, ridge[usize::from((corner - centre).dot(reach) > 0.0)]];
        Self { hips: corners.iter().map(hip).collect(), ridge, beam: (0.08 + 0.1 * width).min(0.26) }
    }

    fn sides(&self) -> impl Iterator<Item = (&[Point; 2], &[Point; 2])> {
        self.hips.iter().zip(self.hips.iter().cycle().skip(1))
    }

    /// All that shows of its ridge from afar.
    pub fn glint(&self, batch: &mut Batch) {
        batch.stroke(self.ridge[0], self.ridge[1], 1.2 * batch.pixel, faded(GLINT, 0.7));
    }

    pub fn slopes(&self, batch: &mut Batch) {
        for (&[a, above_a], &[b, above_b]) in self.sides() {
            let way = (b - a).normalize_or_zero();
            let light = 0.5 + 0.55 * way.perp().dot(MOONLIGHT);
            let pin = |at: Point, sheen: f64| {
                let uv = Point::new(at.dot(way), (at - a).dot(way.perp())) / Tile::Roof.metres();
                Pin::new(at, uv, mix(TURNED_AWAY, MOONLIT, light + sheen))
            };
            batch.textured(
                Brush::Plain(Tile::Roof),
                [pin(a, 0.25), pin(b, 0.25), pin(above_b, -0.1), pin(above_a, -0.1)],
            );
        }
    }
}

/// Layer by layer, so that ridges which meet are seen to join.
pub(super) fn ridges(batch: &mut Batch, roofs: &[Roof]) {
    for roof in roofs {
        for (&[a, above], &[b, _]) in roof.sides() {
            if b.x < a.x {
                batch.line(a, b, 0.05, RIDGE);
            }
            batch.stroke(a.move_towards(above, 0.04), above, 0.7 * roof.beam, faded(INK, 0.55));
            batch.stroke(a.move_towards(above, 0.04), above, 0.35 * roof.beam, RIDGE);
        }
    }
    for (width, shift, color) in [(1.3, 0.2, faded(INK, 0.7)), (0.9, 0.0, RIDGE), (0.28, -0.2, GLINT)] {
        for &Roof { ridge: [from, to], beam, .. } in roofs {
            let shift = MOONLIGHT * shift * beam;
            batch.stroke(from + shift, to + shift, width * beam, color);
            for end in [from, to] {
                batch.disc(end + shift, 0.7 * width * beam, color);
            }
        }
    }
}
