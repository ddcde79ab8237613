//! The walls and fixtures of a level, and what is derived from them.

mod covering;
pub(super) mod map;
pub(super) mod physics;
pub(super) mod walls;
