//! The colours and the moonlight that the whole scene shares.

use macroquad::prelude::Color;

use crate::geometry::Point;

pub(super) const INK: Color = Color::from_hex(0x0b0e18);
pub(super) const WOOD: Color = Color::from_hex(0x5a3526);
pub(super) const STONE: Color = Color::from_hex(0x8b93a8);
pub(super) const BRASS: Color = Color::from_hex(0xf2c66d);
/// The ground of the plain theme, and what lies beyond it.
pub(super) const PLAIN_GROUND: Color = Color::from_hex(0x3d4453);
pub(super) const PLAIN_BACKGROUND: Color = Color::from_hex(0x090a0d);
/// The way that moonlight travels, for shading that is only for the eye.
pub(super) const MOONLIGHT: Point = Point::new(0.57, 0.82);

/// From `"#rrggbb"`.
pub(super) fn color_named(name: &str) -> Color {
    Color::from_hex(u32::from_str_radix(name.trim_start_matches('#'), 16).unwrap_or(0))
}
