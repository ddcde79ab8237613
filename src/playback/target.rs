//! A playback, as the editor's inspector works it.

use std::{borrow::Cow, sync::Arc};

use super::Playback;
use crate::{
    history::{Timeline, Watch},
    link::{Clock, Edit, GraphSource, Renames, Target},
    tree::Tree,
    world::{AgentTrace, Command, Mind, Renaming, World},
};

impl Target for Playback {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }

    fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    fn timeline_mut(&mut self) -> &mut Timeline {
        &mut self.timeline
    }

    fn clock_mut(&mut self) -> &mut Clock {
        &mut self.clock
    }

    fn seek(&mut self, tick: u64) {
        Playback::seek(self, tick);
    }

    fn replay_step(&mut self, is_watched: Watch) -> Vec<AgentTrace> {
        self.step(&[], is_watched).1
    }

    fn take_over(&mut self) {
        Playback::take_over(self);
    }

    fn end_what_if(&mut self, keeps_it: bool) {
        Playback::end_what_if(self, keeps_it);
    }

    fn rename(&mut self, renames: Renames) {
        Playback::rename(self, &mut Renaming::new(renames));
    }

    fn edit(&mut self, edit: Edit) {
        self.command(match edit {
            Edit::Rename(renames) => return Target::rename(self, renames),
            Edit::Graph(GraphSource::Tree(source)) => Command::EditTree(source),
            Edit::Graph(GraphSource::Circuit(source)) => Command::EditCircuit(source),
            Edit::Assign { agent, tree } => Command::AssignTree { agent, tree },
            Edit::SetKey { agent, key, value } => Command::SetKey { agent, key, value },
            Edit::Force { agent, node, succeeds } => Command::Force { agent, node, succeeds },
        });
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn worker(&self) -> Option<crate::link::Worker<World>> {
        Some(crate::link::Worker::new(crate::history::in_background))
    }

    fn listed(&self) -> Cow<'_, [u32]> {
        Cow::Borrowed(&self.census.living)
    }

    fn trees(&self) -> Vec<&Arc<Tree<Mind>>> {
        self.world.trees.values().collect()
    }
}
