//! The simulation: a pure function from a world and one tick's commands to the next world.

mod body;
mod combat;
mod command;
pub(crate) mod format;
pub(crate) mod input;
mod level;
mod map;
mod mind;
mod motion;
mod neighbours;
mod perception;
mod physics;
mod signals;
mod snapshot;
mod state_line;
mod steering;
mod step;

use std::{collections::BTreeMap, sync::Arc};

pub(crate) use body::{Body, Player};
pub use command::{Command, Event, Outcome, Stance};
pub use level::Level;
pub(crate) use level::{AgentSpawn, Rules};
pub(crate) use map::{GridPlan, Map, Terrain, WallPlan};
pub use mind::{Mind, Stage};
pub(crate) use signals::Goal;
pub use snapshot::Snapshot;
pub(crate) use steering::{Journey, Stride};
pub(crate) use step::AgentTrace;

use crate::{
    id::Id,
    profile::{self, Component},
    tree::{Registry, Task, Tree},
};

/// Ticks in a second of simulation time.
pub const TICKS_PER_SECOND: f64 = 60.0;

/// The id and the team of the player.
pub(crate) const PLAYER: &str = "player";

/// A level being played. A clone continues exactly as the original does.
#[derive(Clone)]
pub struct World {
    pub(crate) stage: Stage,
    pub(crate) player: Option<Player>,
    pub(crate) agents: Vec<Agent>,
    /// The one current version of each tree that has been in use.
    pub(crate) trees: BTreeMap<Id, Arc<Tree<Mind>>>,
    registry: Arc<Registry<Mind>>,
    seed: u64,
    win: Option<Arc<Goal>>,
    lose: Option<Arc<Goal>>,
    outcome: Option<Outcome>,
}

/// The dead stay in the list, so an agent's index never changes.
#[derive(Clone)]
pub(crate) struct Agent {
    pub mind: Mind,
    pub task: Task<Mind>,
}

impl World {
    /// The level at tick 0. `seed` decides every random choice.
    pub fn new(level: &Level, seed: u64) -> Self {
        let _scope = profile::scope(Component::Agents);
        let agent = |spawn: &AgentSpawn| {
            // By id, so that adding an agent to a level does not change what the others do.
            let id = &level.bodies[spawn.body as usize].id;
            let mut task = Task::new(spawn.tree.clone(), crate::hash::of(&(seed, id)));
            spawn.blackboard.iter().for_each(|(key, value)| task.blackboard_mut().set(key, value.clone()));
            Agent { mind: Mind::new(spawn.body, spawn.route.clone()), task }
        };
        Self {
            stage: Stage {
                tick: 0,
                bodies: level.bodies.clone(),
                map: level.map.clone(),
                rules: level.rules.clone(),
            },
            player: level.player.clone(),
            agents: level.agents.iter().map(agent).collect(),
            trees: level.agents.iter().map(|spawn| (spawn.tree.name().clone(), spawn.tree.clone())).collect(),
            registry: level.registry.clone(),
            seed,
            win: level.win.clone(),
            lose: level.lose.clone(),
            outcome: None,
        }
    }

    /// How many steps have been taken.
    pub fn tick(&self) -> u64 {
        self.stage.tick
    }

    /// Set once, by the first step on which the level is won or lost. The world runs on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The task of the agent with this id.
    pub fn task(&self, agent: &str) -> Option<&Task<Mind>> {
        self.agent(agent).map(|agent| &agent.task)
    }

    pub(crate) fn agent(&self, id: &str) -> Option<&Agent> {
        self.agents.iter().find(|agent| self.body_of(agent).id.as_str() == id)
    }

    pub(crate) fn body_of(&self, agent: &Agent) -> &Body {
        agent.mind.body(&self.stage)
    }

    pub(crate) fn living_agents(&self) -> impl Iterator<Item = (&Agent, &Body)> {
        self.agents.iter().map(|agent| (agent, self.body_of(agent))).filter(|(_, body)| body.is_alive())
    }

    pub(crate) fn player_body(&self) -> Option<&Body> {
        self.player.as_ref().map(|player| &self.stage.bodies[player.body as usize])
    }
}

#[cfg(test)]
mod tests;
