//! The colours that figures share.

use macroquad::prelude::Color;

pub(super) const MOON: Color = Color::from_hex(0xeef1fc);
pub(super) const HORN: Color = Color::from_hex(0xf1e4c3);
pub(super) const EYE: Color = Color::from_hex(0xffe08a);
pub(super) const LEADER: Color = Color::from_hex(0xffe81f);
pub(super) const THREAT: Color = Color::from_hex(0xff5548);
