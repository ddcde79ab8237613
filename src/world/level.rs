//! A level that has been checked and linked, ready to be played any number of times.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use super::{
    Action, Blueprint, Body, Conditions, Goal, Map, Mind, MinionRules, NEUTRAL, PatrolPlan, Player, Wave,
    format::{Adventure, Loudness, Sensors},
};
use crate::{
    expr::Value,
    id::Id,
    tree::{Registry, Tree},
};

/// A loaded level. See [`Project::load_level`](crate::Project::load_level).
#[derive(Clone)]
pub struct Level {
    pub(crate) seed: u64,
    pub(crate) map: Arc<Map>,
    pub(crate) rules: Arc<Rules>,
    pub(crate) bodies: Vec<Body>,
    pub(crate) player: Option<Player>,
    pub(crate) agents: Vec<AgentSpawn>,
    pub(crate) scatter: Vec<super::Scatter>,
    /// The trees of the agents that can be spawned.
    pub(crate) spawnable_trees: Vec<Arc<Tree<Mind>>>,
    pub(crate) instances: Vec<super::Instance>,
    pub(crate) win: Option<Arc<Goal>>,
    pub(crate) lose: Option<Arc<Goal>>,
    pub(crate) conditions: Arc<Conditions>,
    /// For the window alone. A world does not hold it.
    pub(crate) guide: Arc<super::guide::Guide>,
    /// The same.
    #[cfg_attr(not(feature = "app"), expect(dead_code, reason = "only the window plays it"))]
    pub(crate) music: String,
    pub(crate) registry: Arc<Registry<Mind>>,
}

impl Level {
    /// The seed that the level's file gives.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    #[cfg(feature = "app")]
    pub(crate) fn player_start(&self) -> Option<crate::Point> {
        self.player.as_ref().map(|player| self.bodies[player.body as usize].at)
    }
}

#[derive(Clone)]
pub(crate) struct AgentSpawn {
    pub body: u32,
    pub tree: Arc<Tree<Mind>>,
    /// The archetype's values, then the agent's.
    pub blackboard: Vec<(Id, Value)>,
    pub patrol: Arc<PatrolPlan>,
}

/// What stays the same for the whole of a level, apart from its walls.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub name: String,
    pub objective: Option<String>,
    /// A body's team is an index into this.
    pub teams: Vec<Id>,
    /// Pairs of teams, in both orders.
    pub allies: BTreeSet<(u32, u32)>,
    pub sounds: Loudness,
    pub blueprints: Vec<Blueprint>,
    pub minions: Option<MinionRules>,
    /// In the order that they come.
    pub waves: Vec<Wave>,
    pub adventure: Arc<Adventure>,
    pub sensors: Sensors,
    /// Each with what it starts as.
    pub variables: Vec<(Id, Value)>,
    pub carry: Vec<Id>,
    /// All that any body has or may come to have.
    pub tags: Vec<Id>,
    pub spawn_limit: usize,
    pub has_director: bool,
    /// The nominal bodies of the agents that act with the player's.
    pub player_minds: Range<u32>,
    pub actions: Vec<Action>,
    /// The game's own controls that the window leaves out.
    pub lacking_controls: Vec<Id>,
}

impl Rules {
    /// Whether every blueprint that is named exists.
    pub(super) fn is_whole(&self) -> bool {
        let minions = self.minions.iter().flat_map(|minions| &minions.types).map(|kind| kind.blueprint);
        let parties = self.waves.iter().flat_map(|wave| &wave.parties).map(|(party, _)| party.blueprint);
        minions.chain(parties).all(|blueprint| blueprint < self.blueprints.len())
    }

    pub fn are_hostile(&self, a: &Body, b: &Body) -> bool {
        self.are_teams_hostile(a.team, b.team)
    }

    pub fn are_teams_hostile(&self, a: u32, b: u32) -> bool {
        a != b && (self.allies.is_empty() || !self.allies.contains(&(a, b)))
    }

    pub fn is_neutral(&self, team: u32) -> bool {
        self.teams.get(team as usize).is_some_and(|name| name.as_str() == NEUTRAL)
    }

    /// Call after teams are added.
    pub fn ally_the_neutral(&mut self) {
        let teams = 0..self.teams.len() as u32;
        if let Some(neutral) = teams.clone().find(|&team| self.is_neutral(team)) {
            self.allies.extend(teams.flat_map(|team| [(team, neutral), (neutral, team)]));
        }
    }

    pub fn add_tags(&mut self, tags: &[Id]) {
        for tag in tags {
            if !self.tags.contains(tag) {
                self.tags.push(tag.clone());
            }
        }
    }

    /// The index of the blueprint that a `spawn` node calls by this name.
    pub fn blueprint_named(&self, archetype: &str) -> Option<usize> {
        self.blueprints
            .iter()
            .position(|it| it.archetype.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(archetype)))
    }
}

impl std::fmt::Debug for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Level")
            .field("name", &self.rules.name)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
