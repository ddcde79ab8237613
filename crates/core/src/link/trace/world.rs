//! A trace as a simulation. Its commands are frames, and its step takes in what one says.

use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::format::{FrameKind, Record, Recorded, State};
use crate::{
    debug::{AgentTrace, AgentView, Observer, Simulation, Watch},
    expr::Value,
    id::Id,
    tree::{Task, Tree, TreeEvent, TreeSource},
};

/// More are passed over.
const MOST_AGENTS: usize = 4096;

/// A record that has been found to fit its tree.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Checked {
    record: Record,
    #[serde(skip)]
    tree: Arc<Tree<Recorded>>,
}

impl Checked {
    pub fn new(record: Record, tree: Arc<Tree<Recorded>>) -> Option<Self> {
        let checked = Self { record, tree };
        (checked.state().is_some() && checked.events().is_some()).then_some(checked)
    }

    fn state(&self) -> Option<(Task<Recorded>, Recorded)> {
        let State { task, host } = postcard::from_bytes(&self.record.state.0).ok()?;
        Some((task.rebuild(self.tree.clone())?, host))
    }

    fn events(&self) -> Option<Vec<TreeEvent>> {
        let mut events: Vec<TreeEvent> = postcard::from_bytes(&self.record.events.0).ok()?;
        self.tree.take_in(&mut events).then_some(events)
    }
}

/// It serialises only so that a recording can weigh it.
#[derive(Clone, Debug, Serialize)]
pub(super) struct CheckedFrame {
    pub kind: FrameKind,
    pub agents: Vec<Checked>,
    pub gone: Vec<Id>,
    /// The trees that came with it, so that they count against the budget.
    pub new_trees: Vec<TreeSource>,
}

impl CheckedFrame {
    /// For a tick on which no traced agent thought.
    pub const IDLE: Self =
        Self { kind: FrameKind::Step, agents: Vec::new(), gone: Vec::new(), new_trees: Vec::new() };
}

#[derive(Clone)]
struct Agent {
    last: Checked,
    /// The tick from which it has been in the trace without a break.
    since: u64,
    state: OnceLock<Arc<(Task<Recorded>, Recorded)>>,
}

#[derive(Clone)]
pub(super) struct TracedWorld {
    tick: u64,
    ticks_per_second: f64,
    /// By id.
    agents: Vec<Agent>,
}

impl TracedWorld {
    pub fn new(tick: u64, ticks_per_second: f64) -> Self {
        Self { tick, ticks_per_second, agents: Vec::new() }
    }

    pub fn traced_since(&self, agent: &str) -> Option<u64> {
        Some(self.agents[self.agent_index(agent)?].since)
    }

    fn place_of(&self, id: &str) -> Result<usize, usize> {
        self.agents.binary_search_by(|agent| agent.last.record.id.as_str().cmp(id))
    }
}

impl Simulation for TracedWorld {
    type Host = Recorded;
    type Command = CheckedFrame;
    type Event = ();
    type Observer = SetKeys;

    fn tick(&self) -> u64 {
        self.tick
    }

    fn ticks_per_second(&self) -> f64 {
        self.ticks_per_second
    }

    fn apply(&mut self, frames: &[CheckedFrame]) -> Vec<()> {
        for frame in frames {
            for id in &frame.gone {
                if let Ok(index) = self.place_of(id) {
                    self.agents.remove(index);
                }
            }
            for checked in &frame.agents {
                let agent = |since| Agent { last: checked.clone(), since, state: OnceLock::new() };
                match self.place_of(&checked.record.id) {
                    Ok(index) => self.agents[index] = agent(self.agents[index].since),
                    Err(index) if self.agents.len() < MOST_AGENTS => {
                        self.agents.insert(index, agent(self.tick))
                    }
                    Err(_) => {}
                }
            }
        }
        Vec::new()
    }

    fn step_watched(
        &mut self,
        frames: &[CheckedFrame],
        is_watched: Watch<Recorded>,
    ) -> (Vec<()>, Vec<AgentTrace>) {
        self.tick += 1;
        self.apply(frames);
        let mut traces = Vec::new();
        for checked in frames.iter().flat_map(|frame| &frame.agents) {
            let Ok(agent) = self.place_of(&checked.record.id) else { continue };
            // Of an agent that was ticked twice, the later tick is the one that it now has the tree of.
            let is_last = Arc::ptr_eq(&self.agents[agent].last.record.events.0, &checked.record.events.0);
            if is_last && is_watched(agent, self.agent_at(agent)) {
                let id = checked.record.id.clone();
                traces.extend(checked.events().map(|events| AgentTrace { agent, id, events }));
            }
        }
        (Vec::new(), traces)
    }

    fn agent_count(&self) -> usize {
        self.agents.len()
    }

    fn agent_at(&self, index: usize) -> AgentView<'_, Recorded> {
        let Agent { last, state, .. } = &self.agents[index];
        let (task, host) = &**state.get_or_init(|| Arc::new(last.state().expect("it has been checked")));
        AgentView { id: &last.record.id, task, host, world: &() }
    }

    fn agent_index(&self, id: &str) -> Option<usize> {
        self.place_of(id).ok()
    }
}

/// Tells why of the keys that were set from the editor.
#[derive(Default)]
pub(super) struct SetKeys;

impl Observer<TracedWorld> for SetKeys {
    const WORLD: &str = "trace";

    fn value_set_by<'a>(frame: &'a CheckedFrame, agent: &Id, key: &str) -> Option<&'a Value> {
        match &frame.kind {
            FrameKind::Edit(Some((whose, which, value))) if whose == agent && which == key => Some(value),
            _ => None,
        }
    }
}
