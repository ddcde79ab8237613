//! Plain coloured shapes, which a body, a prop or a projectile can be drawn as.

use macroquad::prelude::Color;

use super::batch::Batch;
use crate::geometry::{Point, Rect, direction};

#[derive(Clone, Copy)]
pub(super) enum Glyph {
    Disc,
    Square,
    /// It points this way, in degrees.
    Triangle(f64),
    Diamond,
}

impl Glyph {
    pub fn fill(self, batch: &mut Batch, at: Point, radius: f64, color: Color) {
        let corner = |degrees: f64, reach: f64| at + direction(degrees) * reach * radius;
        match self {
            Self::Disc => batch.disc(at, radius, color),
            Self::Square => batch.smooth(&Rect::around([at]).grown(0.92 * radius).corners(), color),
            Self::Triangle(way) => {
                batch.smooth(&[corner(way, 1.35), corner(way + 130.0, 1.2), corner(way - 130.0, 1.2)], color)
            }
            Self::Diamond => batch.smooth(&[0.0, 90.0, 180.0, 270.0].map(|way| corner(way, 1.2)), color),
        }
    }

    /// With a rim, so that it shows on any ground.
    pub fn draw(self, batch: &mut Batch, at: Point, radius: f64, color: Color, rim: Color) {
        let width = (0.14 * radius).clamp(0.03, 0.07).max(1.2 * batch.pixel);
        self.fill(batch, at, radius + width * if matches!(self, Self::Triangle(_)) { 1.5 } else { 1.0 }, rim);
        self.fill(batch, at, radius, color);
    }
}
