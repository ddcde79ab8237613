//! The state of props, and stones in the air.

use serde::{Deserialize, Serialize};

use crate::{
    geometry::Point,
    world::{Prop, Stone},
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredProp {
    at: Point,
    on: bool,
    is_broken: bool,
    is_locked: bool,
    is_wired: bool,
    is_closing: bool,
    carrier: Option<u32>,
    changed: Option<u64>,
    rose: Option<u64>,
    active: Option<u64>,
    #[serde(default)]
    is_removed: bool,
}

impl From<&Prop> for StoredProp {
    fn from(live: &Prop) -> Self {
        Self {
            at: live.at,
            on: live.on,
            is_broken: live.is_broken,
            is_locked: live.is_locked,
            is_wired: live.is_wired,
            is_closing: live.is_closing,
            carrier: live.carrier,
            changed: live.changed,
            rose: live.rose,
            active: live.active,
            is_removed: live.is_removed,
        }
    }
}

impl From<StoredProp> for Prop {
    fn from(stored: StoredProp) -> Self {
        Self {
            at: stored.at,
            on: stored.on,
            is_broken: stored.is_broken,
            is_locked: stored.is_locked,
            is_wired: stored.is_wired,
            is_closing: stored.is_closing,
            carrier: stored.carrier,
            changed: stored.changed,
            rose: stored.rose,
            active: stored.active,
            is_removed: stored.is_removed,
            // Emptied within the step that fills it.
            pushed_from: None,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredStone {
    from: Point,
    to: Point,
    at: Point,
    was_at: Point,
    thrower: u32,
}

impl From<&Stone> for StoredStone {
    fn from(live: &Stone) -> Self {
        Self { from: live.from, to: live.to, at: live.at, was_at: live.was_at, thrower: live.thrower }
    }
}

impl From<StoredStone> for Stone {
    fn from(stored: StoredStone) -> Self {
        Self {
            from: stored.from,
            to: stored.to,
            at: stored.at,
            was_at: stored.was_at,
            thrower: stored.thrower,
        }
    }
}
