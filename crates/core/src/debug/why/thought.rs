//! One tick of one agent's tree, run again with tracing on.

use super::visit::{Extent, extents_of};
use crate::{
    debug::{AgentView, Recording, Simulation},
    expr::Value,
    id::Id,
    tree::{Evaluation, Happening, Host, HostKey, Tree, TreeEvent, value_of},
};

/// One tick of one agent's tree, run again with tracing on.
#[non_exhaustive]
pub struct Thought<S: Simulation> {
    /// The tick.
    pub tick: u64,
    /// The world with that tick's commands carried out: what there was to sense.
    pub before: S,
    /// The world after the step.
    pub after: S,
    /// The agent's, in `before` and in `after`.
    indices: [usize; 2],
    /// What its tree did.
    pub events: Vec<TreeEvent>,
    /// Of each visit, in the order that they began.
    pub(super) extents: Vec<Extent>,
    /// What the whole step reported.
    pub outcomes: Vec<S::Event>,
}

/// An evaluation, and its place among the thought's events.
pub(super) type Evaluated<'a> = (usize, &'a Evaluation);

impl<S: Simulation> Thought<S> {
    pub(super) fn new(recording: &Recording<S>, agent: &Id, tick: u64) -> Option<Self> {
        let mut before = recording.world_at(tick.checked_sub(1).filter(|&tick| tick >= recording.start())?);
        let mut after = before.clone();
        let (outcomes, mut traces) = recording.redo_step(&mut after, &|_, other| other.id == agent);
        // The tick's inputs take effect before anyone thinks.
        before.apply(recording.inputs_at(tick - 1));
        let trace = traces.pop()?;
        let indices = [before.agent_index(agent)?, trace.agent];
        let tree = after.agent_at(trace.agent).task.tree();
        let extents = extents_of(&trace.events, |node| tree.parent_of(node));
        Some(Self { tick, before, after, indices, extents, events: trace.events, outcomes })
    }

    /// The agent after the step.
    pub fn agent(&self) -> AgentView<'_, S::Host> {
        self.after.agent_at(self.indices[1])
    }

    /// The agent before it.
    pub fn agent_before(&self) -> AgentView<'_, S::Host> {
        self.before.agent_at(self.indices[0])
    }

    /// The value of a shared key after the step.
    pub fn shared_value(&self, key: &str) -> Value {
        let agent = self.agent();
        agent.host.read_shared(agent.world, &key.into())
    }

    pub(super) fn host_value(&self, key: &HostKey<S::Host>) -> Value {
        let agent = self.agent();
        let index = self.tree().host_keys().iter().position(|known| known.name == key.name);
        index.map_or(Value::Null, |index| value_of(index, agent.host, agent.world))
    }

    pub(super) fn tree(&self) -> &Tree<S::Host> {
        self.agent().task.tree()
    }

    /// The id of the node that an event is about.
    pub fn id(&self, node: u32) -> &Id {
        &self.tree().labels[node as usize].id
    }

    pub(super) fn type_of(&self, node: u32) -> &'static str {
        self.tree().labels[node as usize].type_name
    }

    pub(super) fn is_running(&self, node: u32) -> bool {
        self.agent().task.is_running(node)
    }

    /// Where among the events the node was last halted.
    pub(super) fn last_halt(&self, node: u32) -> Option<usize> {
        self.events.iter().rposition(|event| event.node == node && event.what == Happening::Halted)
    }
}

impl<S: Simulation> std::fmt::Debug for Thought<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Thought").field("tick", &self.tick).finish_non_exhaustive()
    }
}
