//! What stays the same for the whole of a level, apart from its terrain.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    minions::StoredMinionRules,
    sensors::StoredSensors,
    spawning::{StoredBlueprint, StoredWave},
};
use crate::{
    expr::Value,
    id::Id,
    world::{
        Action, Rules,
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
    #[serde(default)]
    variables: Vec<(Id, Value)>,
    #[serde(default)]
    carry: Vec<Id>,
    #[serde(default)]
    tags: Vec<Id>,
    #[serde(default = "usual_spawn_limit")]
    spawn_limit: usize,
    #[serde(default)]
    has_director: bool,
    #[serde(default)]
    player_minds: Range<u32>,
    #[serde(default)]
    actions: Vec<StoredAction>,
    #[serde(default)]
    lacking_controls: Vec<Id>,
}

/// For saves from before a level could set it.
fn usual_spawn_limit() -> usize {
    10_000
}

#[derive(Serialize, Deserialize)]
struct StoredAction {
    name: Id,
    body: u32,
    repeats: bool,
    key: String,
    hint: String,
}

impl From<&Action> for StoredAction {
    fn from(live: &Action) -> Self {
        Self {
            name: live.name.clone(),
            body: live.body,
            repeats: live.repeats,
            key: live.key.clone(),
            hint: live.hint.clone(),
        }
    }
}

impl From<StoredAction> for Action {
    fn from(stored: StoredAction) -> Self {
        Self {
            name: stored.name,
            body: stored.body,
            repeats: stored.repeats,
            key: stored.key,
            hint: stored.hint,
        }
    }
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
            variables: live.variables.clone(),
            carry: live.carry.clone(),
            tags: live.tags.clone(),
            spawn_limit: live.spawn_limit,
            has_director: live.has_director,
            player_minds: live.player_minds.clone(),
            actions: live.actions.iter().map(Into::into).collect(),
            lacking_controls: live.lacking_controls.clone(),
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
            variables: stored.variables,
            carry: stored.carry,
            tags: stored.tags,
            spawn_limit: stored.spawn_limit,
            has_director: stored.has_director,
            player_minds: stored.player_minds,
            actions: stored.actions.into_iter().map(Into::into).collect(),
            lacking_controls: stored.lacking_controls,
        }
    }
}
