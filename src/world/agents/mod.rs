//! Bodies and their minds: what an agent is, knows and does to others.

pub(super) mod body;
pub(super) mod keys;
pub(super) mod knowledge;
pub(super) mod lod;
pub(super) mod lookouts;
pub(super) mod mind;
pub(super) mod notes;
pub(super) mod player;
pub(super) mod pursuit;
pub(super) mod roster;
pub(super) mod scatter;
pub(super) mod spawning;
pub(super) mod touch;
