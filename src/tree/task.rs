//! One agent's progress through a shared tree.

use std::sync::Arc;

use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::{Host, Migration, Phase, Status, Tick, Tree, TreeEvent};
use crate::{
    expr::{Blackboard, Value},
    id::Id,
};

/// One agent's progress through a [`Tree`], with its blackboard and its own random stream.
pub struct Task<H: Host> {
    pub(super) tree: Arc<Tree<H>>,
    pub(super) progress: Progress,
    pub(super) blackboard: Blackboard,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Progress {
    /// Each node's result since its parent started; `None` if it has not run or was halted.
    pub results: Box<[Option<Status>]>,
    pub memory: Box<[u64]>,
    /// Nodes that a debugger has pinned to a result.
    pub forced: Vec<(u32, Status)>,
    pub random: Pcg32,
    pub phase: Phase,
}

/// All of a task but its tree, to serialise. See [`Task::save`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TaskState {
    progress: Progress,
    blackboard: Vec<(Id, Value)>,
}

impl<H: Host> Clone for Task<H> {
    fn clone(&self) -> Self {
        Self { tree: self.tree.clone(), progress: self.progress.clone(), blackboard: self.blackboard.clone() }
    }
}

impl<H: Host> Task<H> {
    /// A task that has not started. The same `seed` gives the same random choices.
    pub fn new(tree: Arc<Tree<H>>, seed: u64) -> Self {
        let mut blackboard = Blackboard::new(tree.keys.clone());
        for (slot, value) in &tree.defaults {
            blackboard.set_slot(*slot, value.clone());
        }
        let progress = Progress {
            results: vec![None; tree.nodes.len()].into(),
            memory: vec![0; tree.memory_words].into(),
            forced: Vec::new(),
            // Hashed, because neighbouring seeds give PCG streams that resemble each other.
            random: Pcg32::new(crate::hash::of(&(seed, 0u8)), crate::hash::of(&(seed, 1u8))),
            phase: Phase::Starting,
        };
        Self { tree, progress, blackboard }
    }

    /// Ticks the tree once. `now` is the simulation's time in ticks, which all timers follow.
    pub fn tick(&mut self, host: &mut H, world: &H::World, now: u64) -> Status {
        self.tick_watched(host, world, now, None)
    }

    pub(crate) fn tick_watched(
        &mut self,
        host: &mut H,
        world: &H::World,
        now: u64,
        events: Option<&mut Vec<TreeEvent>>,
    ) -> Status {
        Tick::new(self, host, world, now, events).run_root()
    }

    /// Exits every running node. The next tick starts from the root.
    pub fn halt(&mut self, host: &mut H, world: &H::World, now: u64) {
        Tick::new(self, host, world, now, None).halt(0);
        self.progress.phase = Phase::Starting;
    }

    /// Moves to an edited version of the tree. Nodes that remain keep their state, removed ones
    /// exit, and the blackboard stays.
    pub fn change_tree(&mut self, tree: Arc<Tree<H>>, host: &mut H, world: &H::World, now: u64) {
        Migration::edit(self.tree.clone(), tree).apply(self, host, world, now);
    }

    /// The tree that it runs.
    pub fn tree(&self) -> &Arc<Tree<H>> {
        &self.tree
    }

    /// Where it stands.
    pub fn phase(&self) -> Phase {
        self.progress.phase
    }

    /// Its blackboard.
    pub fn blackboard(&self) -> &Blackboard {
        &self.blackboard
    }

    /// Its blackboard, to change between ticks.
    pub fn blackboard_mut(&mut self) -> &mut Blackboard {
        &mut self.blackboard
    }

    /// The ids of the running nodes, parents first.
    pub fn active(&self) -> impl Iterator<Item = &Id> {
        self.running_nodes().map(|node| &self.tree.labels[node as usize].id)
    }

    pub(crate) fn running_nodes(&self) -> impl Iterator<Item = u32> {
        (0..)
            .zip(&self.progress.results)
            .filter(|(_, result)| **result == Some(Status::Running))
            .map(|(node, _)| node)
    }

    /// Makes a node give `result` whenever it is reached, in place of running; `None` frees it.
    pub(crate) fn force(&mut self, node: u32, result: Option<Status>) {
        self.progress.forced.retain(|(forced, _)| *forced != node);
        self.progress.forced.extend(result.map(|result| (node, result)));
    }

    pub(crate) fn forced(&self) -> &[(u32, Status)] {
        &self.progress.forced
    }

    /// Its state, from which [`restore`](Self::restore) continues exactly.
    pub fn save(&self) -> TaskState {
        let blackboard = self.blackboard.iter().map(|(key, value)| (key.clone(), value.clone())).collect();
        TaskState { progress: self.progress.clone(), blackboard }
    }

    /// `None` if `state` does not fit `tree`, which should be the tree that it was saved on.
    pub fn restore(tree: Arc<Tree<H>>, state: TaskState) -> Option<Self> {
        let TaskState { progress, blackboard: values } = state;
        let fits = progress.results.len() == tree.nodes.len()
            && progress.memory.len() == tree.memory_words
            && progress.forced.iter().all(|&(node, _)| (node as usize) < tree.nodes.len());
        let mut blackboard = Blackboard::new(tree.keys.clone());
        values.into_iter().for_each(|(key, value)| blackboard.set(&key, value));
        fits.then_some(Self { tree, progress, blackboard })
    }
}
