//! What minds have in common: the level's variables, claims and events.

pub(super) mod claims;
pub(super) mod mail;
pub(super) mod variables;
