//! The simulation: a pure function from a world and one tick's commands to the next world.
//!
//! ```
//! use glassmind::{Project, world::{Command, Event, Outcome, World}};
//!
//! let level = Project::built_in(glassmind::registry()).load_level("wilds")?;
//! let mut world = World::new(&level, level.seed());
//! let spared = world.clone();
//! let events = world.step(&[Command::Kill("player".into())]);
//! assert!(events.iter().any(|event| matches!(event, Event::Died { id, .. } if id == "player")));
//! assert_eq!((world.outcome(), spared.outcome()), (Some(Outcome::Lost), None));
//! # Ok::<(), glassmind::Problems>(())
//! ```

mod adventure;
mod agents;
mod archetypes;
#[cfg(feature = "app")]
mod carry_over;
mod combat;
mod command;
mod debug_draw;
mod deeds;
pub(crate) mod format;
#[cfg_attr(
    not(feature = "app"),
    expect(dead_code, reason = "it is checked everywhere, but only the window shows it")
)]
pub(crate) mod guide;
pub(crate) mod input;
mod level;
mod movement;
mod obeying;
mod opening;
mod perception;
mod prefetch;
mod props;
#[cfg(feature = "app")]
mod renaming;
mod sensors;
mod sharing;
mod signals;
mod sleep;
mod snapshot;
mod squads;
mod stage;
mod state_line;
mod step;
mod stored;
mod terrain;
mod thinking;
mod tracked;
#[cfg(feature = "app")]
mod travel;
mod wiring;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

pub(crate) use adventure::{Conditions, Focus, News, QuestState, Standing};
#[cfg(feature = "app")]
pub(crate) use adventure::{Offer, Terminal};
pub use agents::mind::Mind;
pub(crate) use agents::{
    body::{Animating, Body, Swing},
    knowledge::FIELDS,
    mind::OwnBody,
    notes::{AreaReading, Candidate, Cue, PatrolPlan, Speech},
    player::{Action, Player},
    scatter::Scatter,
    spawning::{Blueprint, Party, Wave},
};
pub use archetypes::ArchetypeSource;
pub(crate) use combat::{blasts::Blast, harm::ENGINE_EVENTS, shots::Shot};
pub use command::{Command, Event, Outcome, Stance};
pub(crate) use deeds::{Change, Deed, Performance, births::Birth};
pub(crate) use glassmind_core::debug::AgentTrace;
pub use level::Level;
pub(crate) use level::{AgentSpawn, Rules};
pub use movement::{
    path_finder::{Path, PathFinder},
    steering::{Journey, PathFollower, Stride},
};
pub use perception::perceiver::{Perceived, Perceiver};
#[cfg(feature = "app")]
pub(crate) use perception::sounds::SOUND_TICKS;
pub(crate) use perception::{
    Percept,
    sounds::{Sound, SoundKind},
};
#[cfg(feature = "app")]
pub(crate) use props::kind::SwitchSound;
pub(crate) use props::{
    Detects, Prop, PropPlan,
    handling::Handling,
    kind::{Footprint, SwitchedBy},
    kinds::PropKind,
    linking,
    stones::Stone,
};
#[cfg(feature = "app")]
pub(crate) use renaming::Renaming;
pub(crate) use sharing::{
    claims::Answer,
    mail::Letter,
    variables::{VARIABLE_PREFIX, variable_key},
};
pub(crate) use signals::{Goal, Signal};
pub use snapshot::Snapshot;
pub(crate) use squads::{
    Squad, Squads,
    minions::{Army, Group, MinionRules, MinionType, Order},
};
pub use stage::Stage;
pub(crate) use stage::Thing;
pub(crate) use step::AGENTS_PER_THREAD;
pub(crate) use stored::rows::{AgentRow, RestoredAgent};
pub use terrain::walls::Wall;
pub(crate) use terrain::{
    map::{GridPlan, Map, Terrain},
    walls::excess_of_corners,
};
#[cfg(feature = "app")]
pub(crate) use travel::Traveller;
pub use wiring::Bindings;
pub(crate) use wiring::{Circuits, Instance};

use self::tracked::{Sleeper, Tracked};
use crate::{
    id::Id,
    profile::{self, Component},
    tree::{Registry, Task, Tree},
};

/// Ticks in a second of simulation time.
pub const TICKS_PER_SECOND: f64 = 60.0;

/// The whole number of ticks that is nearest a time.
pub(crate) fn ticks_in(seconds: f64) -> u64 {
    (seconds * TICKS_PER_SECOND).round() as u64
}

/// The id and the team of the player.
pub(crate) const PLAYER: &str = "player";

/// The id of the level's own mind.
pub(crate) const DIRECTOR: &str = "director";

/// The team that is hostile to none.
pub(crate) const NEUTRAL: &str = "neutral";

/// What a tree writes before a signal's name to use it as a key.
pub(crate) const SIGNAL_PREFIX: &str = "signal.";

/// A level being played. A clone continues exactly as the original does.
#[derive(Clone)]
pub struct World {
    pub(crate) stage: Stage,
    pub(crate) player: Option<Player>,
    pub(crate) agents: Tracked<Agent>,
    aftermath: deeds::Aftermath,
    sleep: sleep::SleepCache,
    /// The one current version of each tree that has been in use, or that a newcomer would use.
    pub(crate) trees: BTreeMap<Id, Arc<Tree<Mind>>>,
    registry: Arc<Registry<Mind>>,
    seed: u64,
    win: Option<Arc<Goal>>,
    lose: Option<Arc<Goal>>,
    conditions: Arc<Conditions>,
    outcome: Option<Outcome>,
}

/// The dead stay in the list, and the removed until a newcomer takes their place, so an agent's index never changes.
#[derive(Clone)]
pub(crate) struct Agent {
    pub mind: Mind,
    pub task: Task<Mind>,
}

impl Sleeper for Agent {
    #[inline]
    fn catch_up(&mut self) {
        self.mind.perception.catch_up();
    }
}

impl Agent {
    fn new(spawn: &AgentSpawn, id: &Id, seed: u64) -> Self {
        // By id, so that adding an agent to a level does not change what the others do.
        let mut task = Task::new(spawn.tree.clone(), crate::hash::of(&(seed, id)));
        for (key, value) in spawn.blackboard.iter() {
            task.blackboard_mut().set(key, value.clone());
        }
        Self { mind: Mind::new(spawn.body, spawn.patrol.clone()), task }
    }
}

impl World {
    /// The level at tick 0. `seed` decides every random choice.
    pub fn new(level: &Level, seed: u64) -> Self {
        let _scope = profile::scope(Component::Agents);
        let agent = |spawn: &AgentSpawn| Agent::new(spawn, &level.bodies[spawn.body as usize].id, seed);
        let trees = level.agents.iter().map(|spawn| &spawn.tree).chain(&level.spawnable_trees);
        let mut world = Self {
            stage: Stage::new(level.bodies.clone(), level.map.clone(), level.rules.clone()),
            player: level.player.clone(),
            agents: level.agents.iter().map(agent).collect::<Vec<_>>().into(),
            sleep: Default::default(),
            aftermath: deeds::Aftermath::default(),
            trees: trees.map(|tree| (tree.name().clone(), tree.clone())).collect(),
            registry: level.registry.clone(),
            seed,
            win: level.win.clone(),
            lose: level.lose.clone(),
            conditions: level.conditions.clone(),
            outcome: None,
        };
        for index in world.player_minds() {
            world.agents[index].mind.acts_as = 0;
        }
        // Backwards, so that the first of the player's minds has the last word.
        for Agent { mind, task } in world.agents.iter().rev() {
            world.stage.bodies[mind.acts_as as usize].show(task.blackboard());
        }
        world.scatter(level);
        world.stage.set_instances(level.instances.clone());
        world.regroup();
        world.stage.note_starting_inputs();
        world
    }

    /// Builds the waypoint graphs and colliders that play will need, so that no step has to.
    pub fn prepare(&self) {
        let bodies = || self.living_agents().map(|(_, body)| body);
        // Sound goes round corners as a body of no size would.
        let sound = bodies().any(|body| body.traits.hearing.acuity > 0.0).then_some(0.0);
        let newcomers = self.stage.rules.blueprints.iter().map(|blueprint| blueprint.traits.radius);
        let radii =
            bodies().filter(|body| !body.traits.fixed).map(Body::radius).chain(newcomers).chain(sound);
        for radius in radii.map(f64::to_bits).collect::<BTreeSet<_>>() {
            self.stage.map.navigator.prepare(f64::from_bits(radius));
        }
        self.stage.map.colliders();
        self.stage.map.solid.prepare_for(self.stage.bodies.len());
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

    /// The ids of the living agents.
    pub fn agent_ids(&self) -> impl Iterator<Item = &str> {
        self.living_agents().map(|(_, body)| body.id.as_str())
    }

    /// Where the agent with this id, or `"player"`, stands or has fallen. `None` once it is removed.
    ///
    /// ```
    /// # use glassmind::{Project, world::World};
    /// let world = World::new(&Project::built_in(glassmind::registry()).load_level("first_night")?, 1);
    /// assert_eq!(world.position("player"), Some([3.0, 11.0].into()));
    /// assert_eq!(world.agent_ids().filter_map(|id| world.position(id)).count(), 3);
    /// # Ok::<(), glassmind::Problems>(())
    /// ```
    pub fn position(&self, id: &str) -> Option<crate::Point> {
        let body =
            if id == PLAYER { self.player_body() } else { self.agent(id).map(|agent| self.body_of(agent)) };
        body.filter(|body| body.is_present()).map(|body| body.at)
    }

    #[cfg(feature = "app")]
    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn registry(&self) -> &Arc<Registry<Mind>> {
        &self.registry
    }

    /// What wins, and what loses.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.win.iter().chain(&self.lose).map(|goal| &**goal)
    }

    pub(crate) fn agent(&self, id: &str) -> Option<&Agent> {
        self.agents.iter().find(|agent| self.body_of(agent).id.as_str() == id)
    }

    pub(crate) fn body_of(&self, agent: &Agent) -> &Body {
        &self.stage.bodies[agent.mind.body as usize]
    }

    /// The player's body comes first, and then the agents', in their order.
    fn first_agents_body(&self) -> usize {
        usize::from(self.player.is_some())
    }

    fn agent_of_body(&self, body: usize) -> Option<usize> {
        let agent = body.checked_sub(self.first_agents_body())?;
        (agent < self.agents.len()).then_some(agent)
    }

    /// The agents that act with a body.
    fn minds_of(&self, body: u32) -> std::ops::Range<usize> {
        self.agent_of_body(body as usize).map_or_else(|| self.player_minds(), |agent| agent..agent + 1)
    }

    pub(crate) fn living_agents(&self) -> impl Iterator<Item = (&Agent, &Body)> {
        self.agents.iter().map(|agent| (agent, self.body_of(agent))).filter(|(_, body)| body.is_alive())
    }

    pub(crate) fn player_body(&self) -> Option<&Body> {
        self.player.as_ref().map(|player| &self.stage.bodies[player.body as usize])
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World")
            .field("level", &self.stage.rules.name)
            .field("tick", &self.tick())
            .field("outcome", &self.outcome)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
