//! One agent's progress through a shared tree.

use std::sync::Arc;

use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::{
    Host, Message, Migration, Phase, Status, Tick, TraceDepth, Tree, TreeEvent, message::Inbox, sleep::Vigil,
};
use crate::{
    expr::{Blackboard, Value},
    id::Id,
};

/// One agent's progress through a [`Tree`], with its blackboard and its own random stream.
pub struct Task<H: Host> {
    pub(super) tree: Arc<Tree<H>>,
    /// What its nodes remember, and then their results.
    pub(super) words: Box<[u64]>,
    /// Nodes that a debugger has pinned to a result. Never empty.
    pub(super) forced: Option<Arc<Vec<(u32, Status)>>>,
    pub(super) random: Pcg32,
    pub(super) phase: Phase,
    pub(super) blackboard: Blackboard,
    pub(super) inbox: Inbox,
}

/// As it is saved and hashed, which does not depend on how results are packed.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Progress {
    /// Each node's result since its parent started; `None` if it has not run or was halted.
    results: Box<[Option<Status>]>,
    memory: Box<[u64]>,
    forced: Vec<(u32, Status)>,
    random: Pcg32,
    phase: Phase,
}

/// All of a task but its tree, to serialise. See [`Task::save`].
///
/// Its layout follows the runtime's, so restore it with the same version that saved it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TaskState {
    progress: Progress,
    blackboard: Vec<(Id, Value)>,
    #[serde(default)]
    inbox: Vec<Message>,
}

impl<H: Host> Clone for Task<H> {
    fn clone(&self) -> Self {
        Self {
            tree: self.tree.clone(),
            words: self.words.clone(),
            forced: self.forced.clone(),
            random: self.random.clone(),
            phase: self.phase,
            blackboard: self.blackboard.clone(),
            inbox: self.inbox.clone(),
        }
    }
}

impl<H: Host> Task<H> {
    /// A task that has not started. The same `seed` gives the same random choices.
    pub fn new(tree: Arc<Tree<H>>, seed: u64) -> Self {
        let mut blackboard = Blackboard::new(tree.keys.clone());
        for (slot, value) in &tree.defaults {
            blackboard.set_slot(*slot, value.clone());
        }
        // Hashed, because neighbouring seeds give PCG streams that resemble each other.
        let random = Pcg32::new(crate::hash::of(&(seed, 0u8)), crate::hash::of(&(seed, 1u8)));
        let words = vec![0; tree.task_words].into();
        Self {
            tree,
            words,
            forced: None,
            random,
            phase: Phase::Starting,
            blackboard,
            inbox: Inbox::default(),
        }
    }

    /// Ticks the tree once. `now` is the simulation's time in ticks, which all timers follow.
    pub fn tick(&mut self, host: &mut H, world: &H::World, now: u64) -> Status {
        self.tick_with(host, world, now, TraceDepth::Off, None, None)
    }

    /// As [`tick`](Self::tick), adding what happens to `events` if that is given. Watching changes no result.
    pub fn tick_watched(
        &mut self,
        host: &mut H,
        world: &H::World,
        now: u64,
        events: Option<&mut Vec<TreeEvent>>,
    ) -> Status {
        let depth = if events.is_some() { TraceDepth::Full } else { TraceDepth::Off };
        self.tick_with(host, world, now, depth, events, None)
    }

    /// As [`tick_watched`](Self::tick_watched), adding only so much to `events`.
    pub fn tick_to_depth(
        &mut self,
        host: &mut H,
        world: &H::World,
        now: u64,
        depth: TraceDepth,
        events: &mut Vec<TreeEvent>,
    ) -> Status {
        self.tick_with(host, world, now, depth, Some(events), None)
    }

    #[inline(always)]
    pub(super) fn tick_with(
        &mut self,
        host: &mut H,
        world: &H::World,
        now: u64,
        depth: TraceDepth,
        events: Option<&mut Vec<TreeEvent>>,
        vigil: Option<&Vigil>,
    ) -> Status {
        let arrived = std::mem::take(&mut self.inbox);
        let mut tick = Tick::new(self, host, world, now, events);
        tick.limit_depth(depth);
        tick.is_debugged |= vigil.is_some();
        tick.vigil = vigil;
        tick.arrived = arrived.messages();
        let (status, phase) = tick.run_root();
        self.phase = phase;
        status
    }

    /// Exits every running node. The next tick starts from the root.
    pub fn halt(&mut self, host: &mut H, world: &H::World, now: u64) {
        self.halt_watched(host, world, now, None);
    }

    /// As [`halt`](Self::halt), adding what happens to `events` if that is given.
    pub fn halt_watched(
        &mut self,
        host: &mut H,
        world: &H::World,
        now: u64,
        events: Option<&mut Vec<TreeEvent>>,
    ) {
        let mut tick = Tick::new(self, host, world, now, events);
        tick.halt(tick.node);
        self.phase = Phase::Starting;
    }

    /// Moves to an edited version of the tree. Nodes that remain keep their state, removed ones
    /// exit, and the blackboard stays. For many tasks, one [`Migration`] is much faster.
    pub fn change_tree(&mut self, tree: Arc<Tree<H>>, host: &mut H, world: &H::World, now: u64) {
        Migration::edit(self.tree.clone(), tree).apply(self, host, world, now);
    }

    /// The tree that it runs.
    pub fn tree(&self) -> &Arc<Tree<H>> {
        &self.tree
    }

    /// Where it stands.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Its blackboard.
    pub fn blackboard(&self) -> &Blackboard {
        &self.blackboard
    }

    /// Its blackboard, to change between ticks.
    pub fn blackboard_mut(&mut self) -> &mut Blackboard {
        &mut self.blackboard
    }

    /// What a tick reads that lies on the heap, for a program that fetches it ahead of time.
    #[inline]
    pub fn heap(&self) -> (&[u64], &[Value]) {
        (&self.words, self.blackboard.slots())
    }

    /// The ids of the running nodes, parents first.
    pub fn active(&self) -> impl Iterator<Item = &Id> {
        self.running_nodes().map(|node| &self.tree.labels[node as usize].id)
    }

    /// The ids from the root down to one running node. Of branches that run side by side, it takes the last.
    pub fn active_branch(&self) -> Vec<&Id> {
        let deepest = self.running_nodes().last();
        let nodes = deepest.into_iter().flat_map(|node| self.tree.ancestry(node));
        let mut ids: Vec<_> = nodes.map(|node| &self.tree.labels[node as usize].id).collect();
        ids.reverse();
        ids
    }

    /// The indices of the running nodes, parents first.
    pub fn running_nodes(&self) -> impl Iterator<Item = u32> {
        let mut next = 0;
        std::iter::from_fn(move || {
            loop {
                let node = self.tree.nodes.get(next)?;
                if node.result.is_running(&self.words) {
                    next += 1;
                    return Some(node.index);
                }
                // Nothing runs below a node that does not.
                next = node.end as usize;
            }
        })
    }

    /// Whether this node is running.
    pub fn is_running(&self, node: u32) -> bool {
        self.tree.nodes[node as usize].result.is_running(&self.words)
    }

    /// Makes a node give `result` whenever it is reached, in place of running; `None` frees it.
    pub fn force(&mut self, node: u32, result: Option<Status>) {
        let others = self.forced().iter().copied().filter(|(forced, _)| *forced != node);
        self.set_forced(others.chain(result.map(|result| (node, result))).collect());
    }

    pub(super) fn set_forced(&mut self, forced: Vec<(u32, Status)>) {
        self.forced = (!forced.is_empty()).then(|| Arc::new(forced));
    }

    /// The nodes whose results are [forced](Self::force).
    pub fn forced(&self) -> &[(u32, Status)] {
        self.forced.as_deref().map_or(&[], Vec::as_slice)
    }

    /// Its state, from which [`restore`](Self::restore) continues exactly.
    pub fn save(&self) -> TaskState {
        let progress = Progress {
            results: self.tree.nodes.iter().map(|node| node.result.get(&self.words)).collect(),
            memory: self.words[..self.tree.memory_words].into(),
            forced: self.forced().to_vec(),
            random: self.random.clone(),
            phase: self.phase,
        };
        let blackboard = self.blackboard.iter().map(|(key, value)| (key.clone(), value.clone())).collect();
        TaskState { progress, blackboard, inbox: self.inbox.messages().to_vec() }
    }

    /// `None` if `state` does not fit `tree`, which should be the tree that it was saved on.
    pub fn restore(tree: Arc<Tree<H>>, state: TaskState) -> Option<Self> {
        let Progress { results, memory, forced, random, phase } = state.progress;
        let fits = results.len() == tree.nodes.len()
            && memory.len() == tree.memory_words
            && forced.iter().all(|&(node, _)| (node as usize) < tree.nodes.len());
        fits.then_some(())?;
        let mut words: Box<[u64]> = vec![0; tree.task_words].into();
        words[..memory.len()].copy_from_slice(&memory);
        for (node, result) in tree.nodes.iter().zip(results) {
            node.result.set(&mut words, result);
        }
        let mut blackboard = Blackboard::new(tree.keys.clone());
        for (key, value) in state.blackboard {
            blackboard.set(&key, value);
        }
        let mut task =
            Self { tree, words, forced: None, random, phase, blackboard, inbox: state.inbox.into() };
        task.set_forced(forced);
        Some(task)
    }
}

impl<H: Host> std::fmt::Debug for Task<H> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Task")
            .field("tree", self.tree.name())
            .field("phase", &self.phase)
            .field("active", &Vec::from_iter(self.active()))
            .finish_non_exhaustive()
    }
}
