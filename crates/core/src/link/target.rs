//! What an inspector needs of a program.

use std::{borrow::Cow, collections::HashSet, sync::Arc};

use super::{Clock, Edit, Renames, Worker};
use crate::{
    debug::{AgentTrace, Simulation, Timeline, Watch},
    tree::Tree,
};

/// A world that is being played, with its timeline and its clock.
///
/// [`Run`](super::Run) is one. Implement it if your program keeps more that has to follow a rewind.
pub trait Target {
    /// What is played.
    type World: Simulation;

    /// The world on show.
    fn world(&self) -> &Self::World;

    /// Its run.
    fn timeline(&self) -> &Timeline<Self::World>;

    /// The same, to study.
    fn timeline_mut(&mut self) -> &mut Timeline<Self::World>;

    /// Its pace.
    fn clock_mut(&mut self) -> &mut Clock;

    /// Does [`Timeline::seek`], and stops the clock.
    fn seek(&mut self, tick: u64);

    /// Takes one of the recorded steps.
    fn replay_step(&mut self, is_watched: Watch<<Self::World as Simulation>::Host>) -> Vec<AgentTrace>;

    /// Does [`Timeline::take_over`].
    fn take_over(&mut self);

    /// Does [`Timeline::end_what_if`].
    fn end_what_if(&mut self, keeps_it: bool);

    /// Makes an edit through the timeline.
    fn edit(&mut self, edit: Edit);

    /// Gives graphs other names on every tick of the run, with [`Timeline::rewrite`].
    fn rename(&mut self, renames: Renames);

    /// What answers why on another thread, among more than [`Inspector::CROWD`](super::Inspector::CROWD) agents.
    /// With none, the default, an answer waits until the frames have read the whole run.
    fn worker(&self) -> Option<Worker<Self::World>> {
        None
    }

    /// The indices of the agents to list. By default, all.
    fn listed(&self) -> Cow<'_, [u32]> {
        (0..self.world().agent_count() as u32).collect()
    }

    /// Each tree of the world, once. By default, those that its agents run.
    fn trees(&self) -> Vec<&Arc<Tree<<Self::World as Simulation>::Host>>> {
        let mut seen = HashSet::new();
        let trees = self.world().agents().map(|agent| agent.task.tree());
        trees.filter(|tree| seen.insert(Arc::as_ptr(tree))).collect()
    }
}
