//! What the debugger needs of a world.

use std::collections::HashMap;

use serde::Serialize;

use super::{
    Digest, Observer, divergence,
    why::{HostReading, Inquiry},
};
use crate::{
    expr::Value,
    id::Id,
    tree::{Host, HostKey, Task, TreeEvent, value_of},
};

/// Bytes: a guess at what a task keeps on the heap.
const TASK_BYTES: usize = 512;

/// A world whose agents run trees.
///
/// Its step must depend on nothing but itself and the commands, so that a clone continues exactly as the
/// original does: no clock, no global random source, and no order of a hash map.
pub trait Simulation: Clone {
    /// What its agents' trees run on.
    type Host: Host;
    /// Every change from outside: the player's input, and an editor's edits.
    type Command: Clone + Serialize;
    /// What a step reports. `()` if nothing.
    type Event;
    /// What adds this world's own rules to the debugger's answers. `()` if nothing does.
    type Observer: Observer<Self>;

    /// How many steps it has taken.
    fn tick(&self) -> u64;

    /// How many of those make a second.
    fn ticks_per_second(&self) -> f64 {
        Self::Host::TICKS_PER_SECOND
    }

    /// Carries out commands, with no time passing.
    fn apply(&mut self, commands: &[Self::Command]) -> Vec<Self::Event>;

    /// Carries out commands as [`apply`](Self::apply) does, and then advances one tick.
    ///
    /// Each agent that thinks and that `is_watched` picks is ticked with [`Task::tick_watched`], and has a trace.
    /// Agents may be added and removed at any point of it.
    fn step_watched(
        &mut self,
        commands: &[Self::Command],
        is_watched: Watch<Self::Host>,
    ) -> (Vec<Self::Event>, Vec<AgentTrace>);

    /// As [`step_watched`](Self::step_watched), for when a whole run is read and less will do. An agent that
    /// `is_outlined` picks needs a trace of [`TraceDepth::Outline`](crate::tree::TraceDepth), and any other that
    /// writes a shared key needs one with those writes. The default traces every agent in full, which takes
    /// several times as long as a plain step.
    fn step_outlined(
        &mut self,
        commands: &[Self::Command],
        _is_outlined: Watch<Self::Host>,
    ) -> (Vec<Self::Event>, Vec<AgentTrace>) {
        self.step_watched(commands, &|_, _| true)
    }

    /// How many agents it has. They may come and go.
    fn agent_count(&self) -> usize;

    /// One of them.
    fn agent_at(&self, index: usize) -> AgentView<'_, Self::Host>;

    /// Says how one of the host's keys came by the value that a tree read. By default, only when it last changed.
    fn explain_host_key(why: &mut Inquiry<Self>, depth: usize, reading: &HostReading<Self>) {
        why.say_last_change(depth, reading);
    }

    /// Every agent, in order.
    fn agents(&self) -> impl Iterator<Item = AgentView<'_, Self::Host>> {
        (0..self.agent_count()).map(|index| self.agent_at(index))
    }

    /// The index of the agent with this id.
    fn agent_index(&self, id: &str) -> Option<usize> {
        self.agents().position(|agent| agent.id.as_str() == id)
    }

    /// The first thing, in words, that a what-if has otherwise than the `first` run had on the same tick.
    /// It is asked only if every agent is in the same leaves in both.
    fn difference(&self, _first: &Self) -> Option<String> {
        None
    }

    /// What a replay notes of each tick, to tell whether it still goes as it did. By default, the agents' leaves.
    fn digest(&self) -> Digest {
        divergence::digest_of_leaves(self)
    }

    /// Whether a `later` edit stays when `edit` is made before it in a what-if. It may be changed to suit.
    /// One that would bring back an older version of what is being edited should go.
    fn outlives(_later: &mut Self::Command, _edit: &Self::Command) -> bool {
        true
    }

    /// About how many bytes a clone takes, which decides how many copies a recording keeps. The default counts
    /// the agents alone.
    fn footprint(&self) -> usize {
        let agent = size_of::<Self::Host>() + size_of::<Task<Self::Host>>() + TASK_BYTES;
        size_of::<Self>() + self.agent_count() * agent
    }

    /// The bytes of what clones share, and so is not in the [footprint](Self::footprint), that this world has
    /// replaced since the `earlier` one.
    fn replaced_bytes(&self, _earlier: &Self) -> usize {
        0
    }

    /// A guard that is held while the debugger allocates, for a profiler that tells whose memory is whose.
    fn profile_scope() -> impl Sized {}
}

/// Picks the agents whose trees a step traces, given the index of each.
pub type Watch<'a, H> = &'a (dyn Fn(usize, AgentView<H>) -> bool + Sync);

/// One agent, as the debugger sees it.
pub struct AgentView<'a, H: Host> {
    /// Its own for the whole run.
    pub id: &'a Id,
    /// Its progress through its tree.
    pub task: &'a Task<H>,
    /// What its leaves change.
    pub host: &'a H,
    /// What its leaves read.
    pub world: &'a H::World,
}

impl<'a, H: Host> AgentView<'a, H> {
    /// Each key that its host supplies, with its value.
    pub fn host_values(self) -> impl Iterator<Item = (&'a HostKey<H>, Value)> {
        let keys = self.task.tree().host_keys().iter().enumerate();
        keys.map(move |(index, key)| (key, value_of(index, self.host, self.world)))
    }

    /// The ids of its running leaves.
    pub fn leaves(self) -> impl Iterator<Item = &'a Id> {
        let tree = self.task.tree();
        let leaves = self.task.running_nodes().filter(|&node| tree.children_of(node).is_empty());
        leaves.map(|node| &tree.labels[node as usize].id)
    }
}

impl<H: Host> Clone for AgentView<'_, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H: Host> Copy for AgentView<'_, H> {}

impl<H: Host> std::fmt::Debug for AgentView<'_, H> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("AgentView").field("id", self.id).field("task", self.task).finish_non_exhaustive()
    }
}

/// What one watched agent's tree did in a step. [`Trace::new`](super::Trace::new) puts it by name.
#[derive(Clone, Debug)]
pub struct AgentTrace {
    /// Its index. A [`Recording`](super::Recording) mends this if agents have come or gone later in the step.
    pub agent: usize,
    /// Its id.
    pub id: Id,
    /// From [`Task::tick_watched`].
    pub events: Vec<TreeEvent>,
}

/// Puts the traces of a step in the order of the agents, with the indices that those have after it.
pub(super) fn in_order<S: Simulation>(
    (events, mut traces): (Vec<S::Event>, Vec<AgentTrace>),
    world: &S,
) -> (Vec<S::Event>, Vec<AgentTrace>) {
    let is_in_place =
        |trace: &AgentTrace| trace.agent < world.agent_count() && *world.agent_at(trace.agent).id == trace.id;
    if !traces.iter().all(is_in_place) {
        let indices: HashMap<_, _> = world.agents().map(|agent| agent.id).zip(0..).collect();
        traces.retain_mut(|trace| indices.get(&trace.id).map(|&index| trace.agent = index).is_some());
    }
    traces.sort_by_key(|trace| trace.agent);
    (events, traces)
}
