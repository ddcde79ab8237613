//! One tick of one agent's tree, run again with tracing on.

use super::visit::{Extent, extents_of};
use crate::{
    history::Recording,
    id::Id,
    tree::{Evaluation, Happening, Tree, TreeEvent},
    world::{Agent, Event, Mind, World},
};

pub(super) struct Thought {
    pub tick: u64,
    /// What there was to sense.
    pub before: World,
    pub after: World,
    pub index: usize,
    pub events: Vec<TreeEvent>,
    /// Of each visit, in the order that they began.
    pub extents: Vec<Extent>,
    /// What the whole step reported.
    pub outcomes: Vec<Event>,
}

/// An evaluation, and its place among the thought's events.
pub(super) type Evaluated<'a> = (usize, &'a Evaluation);

impl Thought {
    pub fn new(recording: &Recording, agent: &Id, tick: u64) -> Option<Self> {
        let mut before = recording.world_at(tick.checked_sub(1).filter(|&tick| tick >= recording.start())?);
        let mut after = before.clone();
        let index = before.agents.iter().position(|known| before.body_of(known).id == *agent)?;
        let (outcomes, mut traces) = recording.redo_step(&mut after, &|other, _| other == index);
        // The tick's inputs take effect before anyone thinks.
        before.apply(recording.inputs_at(tick - 1));
        let events = traces.pop()?.events;
        Some(Self { tick, before, after, index, extents: extents_of(&events), events, outcomes })
    }

    pub fn agent(&self) -> &Agent {
        &self.after.agents[self.index]
    }

    pub fn tree(&self) -> &Tree<Mind> {
        self.agent().task.tree()
    }

    pub fn id(&self, node: u32) -> &Id {
        &self.tree().labels[node as usize].id
    }

    pub fn type_of(&self, node: u32) -> &'static str {
        self.tree().labels[node as usize].type_name
    }

    pub fn is_running(&self, node: u32) -> bool {
        self.agent().task.running_nodes().any(|running| running == node)
    }

    /// Where among the events the node was last halted.
    pub fn last_halt(&self, node: u32) -> Option<usize> {
        self.events.iter().rposition(|event| event.node == node && event.what == Happening::Halted)
    }
}
