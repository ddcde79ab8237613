//! Walls in a plain colour or an image.

use macroquad::prelude::Color;

use super::piece::Piece;
use crate::{
    app::scene::{
        art::Art,
        batch::{Batch, faded, mix},
        paint::{Daub, Paint},
        palette::{INK, color_named},
    },
    geometry::{Point, Segment},
    world::format::WallFinish,
};

const STONE: Color = Color::from_hex(0x8792a8);
const GLASS: Color = Color::from_hex(0x9ad4f2);
/// How much of the dark a wall makes up for. No light falls on its top.
const LIFT: f32 = 0.35;

pub(super) struct Coating {
    top: Paint,
    face: Option<Paint>,
    /// From where it stands to where its top is drawn. Its foot is as far down, so neither strays far from what stops a body.
    rise: Point,
    pub color: Color,
    /// Whether the floor shows through its colour.
    is_clear: bool,
}

impl Coating {
    pub fn new(finish: &WallFinish, is_glass: bool) -> Self {
        let color = finish.color.as_deref().map_or(if is_glass { GLASS } else { STONE }, color_named);
        Self {
            top: Paint::new(finish.image.as_ref(), color),
            face: finish.face.as_ref().map(|face| Paint::new(Some(face), color)),
            rise: -0.5 * Point::Y * finish.height.unwrap_or(if finish.face.is_some() { 0.5 } else { 0.0 }),
            color,
            is_clear: is_glass && finish.image.is_none(),
        }
    }
}

/// `walls` go from the back to the front. `clock` is in seconds.
pub(super) fn draw(batch: &mut Batch, art: &mut Art, walls: &[(&Piece, &Coating)], clock: f64) {
    // Under all the tops, so that none shows where two walls meet.
    for &(piece, coating) in walls {
        let has_line = matches!(coating.top, Paint::Color(_));
        let line = if coating.is_clear { coating.color } else { mix(coating.color, INK, 0.75) };
        for edge in piece.edges().filter(|_| has_line) {
            batch.stroke(edge.a + coating.rise, edge.b + coating.rise, 2.5 * batch.pixel, line);
        }
        for edge in piece.fronts().filter(|_| coating.rise != Point::ZERO && !coating.is_clear) {
            batch.fade(edge.a - coating.rise, edge.b - coating.rise, -1.4 * coating.rise, faded(INK, 0.4));
        }
        for triangle in piece.triangles.iter().filter(|_| coating.is_clear) {
            batch.flat(triangle.map(|at| at + coating.rise), faded(coating.color, 0.3));
        }
    }
    let solid = || walls.iter().filter(|(_, coating)| !coating.is_clear);
    for (piece, coating) in solid().filter(|(_, coating)| coating.rise != Point::ZERO) {
        let coat = match &coating.face {
            Some(face) => face.coat(art, clock),
            None => coating.top.coat(art, clock).shaded(0.6),
        };
        for Segment { a, b } in piece.fronts() {
            // It takes the light of the ground before it.
            let daub = |at: Point, rise: Point| Daub {
                at: at + rise,
                on_paint: Point::new(at.x, rise.y - coating.rise.y),
                lit_as: at + Point::Y * 0.5,
            };
            let (up, down) = (coating.rise, -coating.rise);
            coat.fill(batch, [daub(a, up), daub(b, up), daub(b, down), daub(a, down)], LIFT);
        }
    }
    for (piece, coating) in solid() {
        let coat = coating.top.coat(art, clock);
        for triangle in &piece.triangles {
            coat.fill(
                batch,
                triangle.map(|at| Daub { at: at + coating.rise, on_paint: at, lit_as: at }),
                LIFT,
            );
        }
    }
}
