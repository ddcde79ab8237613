//! Boulders and crags.

use macroquad::prelude::Color;

use super::piece::{FOOT, Piece, TOP};
use crate::{
    app::scene::{
        batch::{Batch, Pin, faded, mix},
        dressing::Sprig,
        palette::{INK, MOONLIGHT},
        scatter::scatter,
        studio::{Brush, Tile},
    },
    geometry::{Point, Polygon, Segment},
};

const MOONLIT: Color = Color::from_hex(0x9dabd0);
const TURNED_AWAY: Color = Color::from_hex(0x262d48);
const MOSS: Color = Color::from_hex(0xb4d2f0);

fn stone(at: Point, light: f64) -> Pin {
    Pin::new(at, at / Tile::Rock.metres(), mix(TURNED_AWAY, MOONLIT, light))
}

/// Three rings of corners, each higher and smaller than the last, with facets between them.
pub(super) struct Boulder {
    /// Foot, shoulder and crown, at each place round it.
    ribs: Vec<[Point; 3]>,
    summit: Point,
    seed: i64,
}

impl Boulder {
    pub fn new(shape: &Polygon) -> Self {
        let corners = shape.corners();
        let centre = corners.iter().sum::<Point>() / corners.len() as f64;
        let (seed, size) =
            ((centre.x * 37.0 + centre.y * 911.0) as i64, centre.distance(shape.closest_point(corners[0])));
        let rise = TOP * (0.5 * size).clamp(0.5, 1.2);
        let feet = Segment::around(corners).flat_map(|Segment { a, b }| {
            let (chamfer, bulge) =
                ((0.2 * a.distance(b)).min(0.16), (a - b).perp().normalize_or_zero() * 0.07);
            [a.move_towards(b, chamfer), a.midpoint(b) + bulge, b.move_towards(a, chamfer)]
        });
        let rib = |(index, foot): (i64, Point)| {
            // The two sides of a corner keep together, so that their facets do not cross.
            let chance = |salt| scatter((index + 1) % (3 * corners.len() as i64) * 2 / 3, seed, salt);
            let shoulder = foot.move_towards(centre, (0.06 + 0.1 * chance(0)) * size.min(2.5))
                + rise * (0.8 + 0.5 * chance(1));
            [foot + FOOT, shoulder, foot.lerp(centre, 0.4 + 0.22 * chance(2)) + rise * 1.7]
        };
        Self { ribs: (0..).zip(feet).map(rib).collect(), summit: centre + rise * 1.8, seed }
    }

    fn sides(&self) -> impl Iterator<Item = (&[Point; 3], &[Point; 3])> {
        self.ribs.iter().zip(self.ribs.iter().cycle().skip(1))
    }

    pub fn outline(&self, batch: &mut Batch) {
        for (a, b) in self.sides() {
            for (from, to) in [(a[0], b[0]), (a[1], b[1]), (a[0], a[1])] {
                batch.stroke(from, to, 3.0 * batch.pixel, INK);
            }
        }
    }

    pub fn draw(&self, batch: &mut Batch) {
        let brush = Brush::Plain(Tile::Rock);
        for (ring, base, contrast) in [(0, 0.36, 0.26), (1, 0.62, 0.3)] {
            for (index, (a, b)) in (0..).zip(self.sides()) {
                let towards = (b[0] - a[0]).normalize_or_zero().perp().dot(MOONLIGHT);
                let light =
                    base + contrast * towards + 0.14 * (scatter(index, self.seed, 3 + ring as u64) - 0.5);
                let [low, high] = [light - 0.08, light + 0.06];
                batch.textured(
                    brush,
                    [
                        stone(a[ring], low),
                        stone(b[ring], low),
                        stone(b[ring + 1], high),
                        stone(a[ring + 1], high),
                    ],
                );
            }
        }
        for (a, b) in self.sides() {
            batch.textured(brush, [self.summit, a[2], b[2]].map(|at| stone(at, 0.8)));
        }
    }

    pub fn moss(&self, batch: &mut Batch) {
        let room =
            self.sides().map(|(a, b)| Segment { a: a[1], b: b[1] }.distance(self.summit)).fold(2.5, f64::min);
        for patch in 0..3 {
            let chance = |salt| scatter(patch, self.seed, salt);
            let crown = self.ribs[(chance(6) * self.ribs.len() as f64) as usize][2];
            let half = [Point::X, Point::Y * 0.75].map(|axis| axis * room * (0.55 + 0.45 * chance(7)));
            let picture = [Sprig::Moss as u8 + patch as u8 % 2, 4];
            batch.sprite(Brush::Plain(Tile::Sprigs), picture, self.summit.lerp(crown, 0.55), half, MOSS);
        }
    }
}

pub(super) fn crag_faces(batch: &mut Batch, piece: &Piece) {
    for edge in piece.fronts() {
        let (Segment { a, b }, light) = (edge, 0.45 + 0.25 * edge.direction().perp().dot(MOONLIGHT));
        let corners = [
            stone(a + TOP, light),
            stone(b + TOP, light),
            stone(b + FOOT, light - 0.2),
            stone(a + FOOT, light - 0.2),
        ];
        batch.textured(Brush::Plain(Tile::Rock), corners);
    }
}

pub(super) fn crag_top(batch: &mut Batch, piece: &Piece) {
    for triangle in &piece.triangles {
        batch.textured(Brush::Plain(Tile::Rock), triangle.map(|at| stone(at + TOP, 0.5)));
    }
}

/// A patch in the middle of each triangle of its top.
pub(super) fn crag_moss(batch: &mut Batch, piece: &Piece) {
    for (index, triangle) in piece.triangles.iter().enumerate() {
        let at = triangle.iter().sum::<Point>() / 3.0;
        let room = Segment::around(triangle).map(|edge| edge.distance(at)).fold(1.5, f64::min);
        if batch.visible.grown(2.0).contains(at) {
            let half = [Point::X, Point::Y].map(|axis| axis * 1.4 * room);
            batch.sprite(
                Brush::Plain(Tile::Sprigs),
                [Sprig::Moss as u8 + (index % 2) as u8, 4],
                at + TOP,
                half,
                MOSS,
            );
        }
    }
}

/// A worn edge, which catches the moon on one side.
pub(super) fn crag_rim(batch: &mut Batch, piece: &Piece) {
    for edge in piece.edges() {
        let inward = edge.direction().perp();
        let color = mix(TURNED_AWAY, MOONLIT, 0.6 + 0.5 * inward.dot(MOONLIGHT));
        batch.fade(edge.a + TOP, edge.b + TOP, inward * 0.22, faded(color, 0.8));
    }
}
