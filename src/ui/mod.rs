//! What the game's screens and its editors share. It uses egui, and no window.

pub(crate) mod controls;
pub(crate) mod crowding;
pub(crate) mod projection;
