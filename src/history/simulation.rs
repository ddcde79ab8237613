//! The world as a simulation that core can record, rewind and question.

use std::sync::Arc;

#[cfg(feature = "app")]
use glassmind_core::debug::Rewrite;
use glassmind_core::debug::{AgentTrace, AgentView, Digest, Simulation, why::HostReading};

use super::{LevelObserver, Watch, divergence, why};
#[cfg(feature = "app")]
use crate::world::Renaming;
use crate::{
    profile::{self, Component},
    world::{Command, Event, Mind, World},
};

/// A rough allowance for the indexes and waypoint graphs that an edit to the walls leaves a copy holding.
const MAP_PER_TERRAIN: usize = 100;

impl Simulation for World {
    type Host = Mind;
    type Command = Command;
    type Event = Event;
    type Observer = LevelObserver;

    fn tick(&self) -> u64 {
        World::tick(self)
    }

    fn apply(&mut self, commands: &[Command]) -> Vec<Event> {
        World::apply(self, commands)
    }

    fn step_watched(&mut self, commands: &[Command], is_watched: Watch) -> (Vec<Event>, Vec<AgentTrace>) {
        World::step_watched(self, commands, is_watched)
    }

    fn step_outlined(&mut self, commands: &[Command], is_outlined: Watch) -> (Vec<Event>, Vec<AgentTrace>) {
        World::step_outlined(self, commands, is_outlined)
    }

    fn agent_count(&self) -> usize {
        self.agents.len()
    }

    fn agent_at(&self, index: usize) -> AgentView<'_, Mind> {
        self.agents[index].view(&self.stage)
    }

    fn explain_host_key(why: &mut why::Inquiry, depth: usize, reading: &HostReading<Self>) {
        why::host_key(why, depth, reading);
    }

    fn difference(&self, first: &Self) -> Option<String> {
        divergence::difference(self, first)
    }

    fn digest(&self) -> Digest {
        divergence::digest(self)
    }

    fn outlives(later: &mut Command, edit: &Command) -> bool {
        match (later, edit) {
            (Command::EditTree(old), Command::EditTree(new)) => old.name != new.name,
            (
                Command::AssignTree { tree, .. } | Command::AssignTreeToKind { tree, .. },
                Command::EditTree(new),
            ) if tree.name == new.name => {
                *tree = new.clone();
                true
            }
            (Command::AddArchetype(old), Command::EditTree(new)) if old.tree.name == new.name => {
                old.tree = new.clone();
                true
            }
            (Command::EditCircuit(old), Command::EditCircuit(new)) => old.name != new.name,
            (Command::BindCircuit { graph: Some(old), .. }, Command::EditCircuit(new))
                if old.name == new.name =>
            {
                *old = new.clone();
                true
            }
            (Command::BindCircuit { instance: old, .. }, Command::BindCircuit { instance: new, .. }) => {
                old != new
            }
            (Command::SetWalls(_), Command::SetWalls(_)) => false,
            _ => true,
        }
    }

    fn footprint(&self) -> usize {
        World::footprint(self)
    }

    fn replaced_bytes(&self, earlier: &Self) -> usize {
        let map = &self.stage.map;
        let has_new_walls = !Arc::ptr_eq(map, &earlier.stage.map);
        if has_new_walls { MAP_PER_TERRAIN * crate::hash::size_of_data(&map.terrain) } else { 0 }
    }

    fn profile_scope() -> impl Sized {
        profile::scope(Component::History)
    }
}

#[cfg(feature = "app")]
impl Rewrite<World> for Renaming {
    fn world(&mut self, world: &mut World) {
        Renaming::world(self, world);
    }

    fn command(&mut self, command: &mut Command) {
        Renaming::command(self, command);
    }
}
