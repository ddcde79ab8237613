//! Squads and their blackboards.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    expr::Value,
    geometry::Point,
    id::Id,
    world::{Squad, Squads},
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredSquads {
    by_number: BTreeMap<u32, StoredSquad>,
    last_number: u32,
}

impl From<&Squads> for StoredSquads {
    fn from(live: &Squads) -> Self {
        Self {
            by_number: live.by_number.iter().map(|(number, squad)| (*number, squad.into())).collect(),
            last_number: live.last_number,
        }
    }
}

impl From<StoredSquads> for Squads {
    fn from(stored: StoredSquads) -> Self {
        Self {
            by_number: stored.by_number.into_iter().map(|(number, squad)| (number, squad.into())).collect(),
            last_number: stored.last_number,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredSquad {
    members: Vec<u32>,
    blackboard: BTreeMap<Id, Value>,
    centre: Point,
    first_place: usize,
}

impl From<&Squad> for StoredSquad {
    fn from(live: &Squad) -> Self {
        Self {
            members: live.members.clone(),
            blackboard: live.blackboard.clone(),
            centre: live.centre,
            first_place: live.first_place,
        }
    }
}

impl From<StoredSquad> for Squad {
    fn from(stored: StoredSquad) -> Self {
        Self {
            members: stored.members,
            blackboard: stored.blackboard,
            centre: stored.centre,
            first_place: stored.first_place,
        }
    }
}
