//! Bodies and their minds: what an agent is, knows and does to others.

pub(super) mod body;
pub(super) mod combat;
pub(super) mod keys;
pub(super) mod lookouts;
pub(super) mod mind;
pub(super) mod notes;
pub(super) mod pursuit;
pub(super) mod scatter;
pub(super) mod spawning;
