//! What stays the same for the whole of a level, apart from its terrain.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    minions::StoredMinionRules,
    sensors::StoredSensors,
    spawning::{StoredBlueprint, StoredWave},
};
use crate::{
    id::Id,
    world::{
        Rules,
        format::{Adventure, Loudness},
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredRules {
    name: String,
    objective: Option<String>,
    teams: Vec<Id>,
    allies: BTreeSet<(u32, u32)>,
    sounds: Loudness,
    blueprints: Vec<StoredBlueprint>,
    minions: Option<StoredMinionRules>,
    waves: Vec<StoredWave>,
    adventure: Arc<Adventure>,
    sensors: StoredSensors,
}

impl From<&Rules> for StoredRules {
    fn from(live: &Rules) -> Self {
        Self {
            name: live.name.clone(),
            objective: live.objective.clone(),
            teams: live.teams.clone(),
            allies: live.allies.clone(),
            sounds: live.sounds.clone(),
            blueprints: live.blueprints.iter().map(Into::into).collect(),
            minions: live.minions.as_ref().map(Into::into),
            waves: live.waves.iter().map(Into::into).collect(),
            adventure: live.adventure.clone(),
            sensors: StoredSensors::from(&live.sensors),
        }
    }
}

impl From<StoredRules> for Rules {
    fn from(stored: StoredRules) -> Self {
        Self {
            name: stored.name,
            objective: stored.objective,
            teams: stored.teams,
            allies: stored.allies,
            sounds: stored.sounds,
            blueprints: stored.blueprints.into_iter().map(Into::into).collect(),
            minions: stored.minions.map(Into::into),
            waves: stored.waves.into_iter().map(Into::into).collect(),
            adventure: stored.adventure,
            sensors: stored.sensors.into(),
        }
    }
}
