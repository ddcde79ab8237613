//! Which foes an agent has found a way to.

use serde::{Deserialize, Serialize};

use super::perception::StoredThing;
use crate::world::agents::pursuit::{Pursuit, Way};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct StoredPursuit {
    ways: Vec<StoredWay>,
    instead: Option<u32>,
    pace: f64,
}

impl From<&Pursuit> for StoredPursuit {
    fn from(live: &Pursuit) -> Self {
        Self { ways: live.ways.iter().map(Into::into).collect(), instead: live.instead, pace: live.pace }
    }
}

impl From<StoredPursuit> for Pursuit {
    fn from(stored: StoredPursuit) -> Self {
        Self {
            ways: stored.ways.into_iter().map(Into::into).collect(),
            instead: stored.instead,
            pace: stored.pace,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredWay {
    foe: StoredThing,
    detour: Option<f64>,
    searched: u64,
}

impl From<&Way> for StoredWay {
    fn from(live: &Way) -> Self {
        Self { foe: StoredThing::from(&live.foe), detour: live.detour, searched: live.searched }
    }
}

impl From<StoredWay> for Way {
    fn from(stored: StoredWay) -> Self {
        Self { foe: stored.foe.into(), detour: stored.detour, searched: stored.searched }
    }
}
