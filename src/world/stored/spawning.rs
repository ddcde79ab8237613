//! The agents that may yet join a level.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::patrols::StoredPatrolPlan;
use crate::{
    expr::Value,
    geometry::Point,
    id::Id,
    world::{Blueprint, Party, Wave, format::Traits},
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredBlueprint {
    stem: Id,
    team: u32,
    traits: Arc<Traits>,
    tree: Id,
    blackboard: Vec<(Id, Value)>,
    #[serde(default)]
    archetype: Option<Id>,
}

impl From<&Blueprint> for StoredBlueprint {
    fn from(live: &Blueprint) -> Self {
        Self {
            stem: live.stem.clone(),
            team: live.team,
            traits: live.traits.clone(),
            tree: live.tree.clone(),
            blackboard: live.blackboard.clone(),
            archetype: live.archetype.clone(),
        }
    }
}

impl From<StoredBlueprint> for Blueprint {
    fn from(stored: StoredBlueprint) -> Self {
        Self {
            stem: stored.stem,
            team: stored.team,
            traits: stored.traits,
            tree: stored.tree,
            blackboard: stored.blackboard,
            archetype: stored.archetype,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredWave {
    tick: u64,
    label: Option<String>,
    parties: Vec<(StoredParty, Option<u32>)>,
}

impl From<&Wave> for StoredWave {
    fn from(live: &Wave) -> Self {
        Self {
            tick: live.tick,
            label: live.label.clone(),
            parties: live.parties.iter().map(|(party, sender)| (party.into(), *sender)).collect(),
        }
    }
}

impl From<StoredWave> for Wave {
    fn from(stored: StoredWave) -> Self {
        Self {
            tick: stored.tick,
            label: stored.label,
            parties: stored.parties.into_iter().map(|(party, sender)| (party.into(), sender)).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredParty {
    blueprint: usize,
    count: usize,
    at: Point,
    facing: f64,
    patrol: StoredPatrolPlan,
}

impl From<&Party> for StoredParty {
    fn from(live: &Party) -> Self {
        Self {
            blueprint: live.blueprint,
            count: live.count,
            at: live.at,
            facing: live.facing,
            patrol: live.patrol.as_ref().into(),
        }
    }
}

impl From<StoredParty> for Party {
    fn from(stored: StoredParty) -> Self {
        Self {
            blueprint: stored.blueprint,
            count: stored.count,
            at: stored.at,
            facing: stored.facing,
            patrol: Arc::new(stored.patrol.into()),
        }
    }
}
