//! Swings, shots and blasts, and the harm that they do.

pub(super) mod blasts;
pub(super) mod harm;
pub(super) mod shots;
mod swings;
