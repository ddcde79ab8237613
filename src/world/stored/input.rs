//! The pointer, and the keys of the player's actions.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{geometry::Point, id::Id, world::agents::player::Input};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredInput {
    pointer: Option<Point>,
    direction: Point,
    held: BTreeSet<Id>,
    pressed: BTreeSet<Id>,
}

impl From<&Input> for StoredInput {
    fn from(live: &Input) -> Self {
        Self {
            pointer: live.pointer,
            direction: live.direction,
            held: live.held.clone(),
            pressed: live.pressed.clone(),
        }
    }
}

impl From<StoredInput> for Input {
    fn from(stored: StoredInput) -> Self {
        Self {
            pointer: stored.pointer,
            direction: stored.direction,
            held: stored.held,
            pressed: stored.pressed,
        }
    }
}
