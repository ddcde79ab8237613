//! When each of one agent's nodes ran, and when each of its keys changed.

use std::collections::{HashMap, HashSet};

use foldhash::fast::RandomState;
use serde::{Deserialize, Serialize};

use super::{AgentView, Observer, Simulation};
use crate::{
    expr::{Blackboard, Value},
    id::Id,
    tree::{Happening, Host, PLANNER, STATE_MACHINE, Status, Task, TreeEvent, refresh_values},
};

pub(super) const QUERIES: &str = "queries";

pub(super) fn unused_event(state: &str, transition: usize) -> String {
    format!("{state}.{transition}")
}

/// When each of one agent's nodes ran, and when each of its keys changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AgentLog {
    /// In order. Each lasts until the next.
    pub stints: Vec<Stint>,
    /// By node: it was running, or succeeded.
    pub runs: Tracks,
    /// By node.
    pub(super) starts: Tracks,
    /// By key, the host's included.
    pub changes: Tracks,
    /// By key: a node wrote it, perhaps with the value that it had.
    pub(super) writes: Tracks,
    /// By entity: it ceased to know where that is.
    pub losses: Tracks,
    /// Under [`QUERIES`]: it took a step in a spatial query. By [`unused_event`]: a transition's event came in vain.
    pub(super) steps: Tracks,
    /// The stretches of ticks on which its tree was ticked.
    #[serde(default)]
    thoughts: Tracks,
    /// Its keys on the last tick noted.
    #[serde(skip)]
    values: Option<Values>,
    /// The last tick on which it was there.
    #[serde(skip)]
    seen_on: u64,
}

#[derive(Clone, Debug)]
struct Values {
    blackboard: Blackboard,
    /// One for each of the host's keys.
    host: Vec<Value>,
    shared: HashMap<Id, Value, RandomState>,
    /// The entities whose places it knows.
    known: Vec<Id>,
}

/// A stretch of time in the same nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stint {
    /// Its first tick.
    pub start: u64,
    /// Parents first.
    pub running: Vec<Id>,
    /// The choice of the first selector, state machine or planner, or else the step that the first sequence is at.
    pub branch: Option<Id>,
    /// That branch's place among its siblings.
    pub place: usize,
}

/// For each name, the stretches of ticks in which something was so: the first and the last, in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tracks(HashMap<Id, Vec<[u64; 2]>, RandomState>);

fn extend(spans: &mut Vec<[u64; 2]>, tick: u64) {
    match spans.last_mut() {
        Some([_, last]) if *last + 1 >= tick => *last = tick,
        _ => spans.push([tick; 2]),
    }
}

impl Tracks {
    /// Notes a tick, which is no earlier than any noted before.
    pub fn note(&mut self, name: &str, tick: u64) {
        match self.0.get_mut(name) {
            Some(spans) => extend(spans, tick),
            None => _ = self.0.insert(name.into(), vec![[tick; 2]]),
        }
    }

    /// The same for an id that is noted again and again, and so is found without reading its text twice.
    fn note_id(&mut self, id: &Id, tick: u64) {
        match self.0.get_mut(id) {
            Some(spans) => extend(spans, tick),
            None => _ = self.0.insert(id.clone(), vec![[tick; 2]]),
        }
    }

    /// Drops the later ticks.
    pub fn forget_after(&mut self, tick: u64) {
        for spans in self.0.values_mut() {
            spans.retain(|[first, _]| *first <= tick);
            if let Some([_, last]) = spans.last_mut() {
                *last = tick.min(*last);
            }
        }
    }

    /// The last tick noted, up to and with `tick`.
    pub fn last_by(&self, name: &str, tick: u64) -> Option<u64> {
        self.latest(name, tick).map(|[_, last]| last)
    }

    /// All the stretches of one name.
    pub fn spans(&self, name: &str) -> &[[u64; 2]] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// The last stretch that began by `tick`, cut off there.
    pub fn latest(&self, name: &str, tick: u64) -> Option<[u64; 2]> {
        let spans = self.spans(name);
        let [first, last] = *spans[..spans.partition_point(|[first, _]| *first <= tick)].last()?;
        Some([first, last.min(tick)])
    }
}

fn values_of<S: Simulation>(agent: AgentView<S::Host>) -> Values {
    let shared = agent.task.tree().keys.shared_names().iter();
    Values {
        blackboard: agent.task.blackboard().clone(),
        host: agent.host_values().map(|(_, value)| value).collect(),
        shared: shared.map(|key| (key.clone(), agent.host.read_shared(agent.world, key))).collect(),
        known: S::Observer::known_entities(agent).cloned().collect(),
    }
}

/// See [`Stint::branch`].
fn branch_of<H: Host>(task: &Task<H>) -> Option<u32> {
    let tree = task.tree();
    let under = |is_kind: fn(&str) -> bool| {
        let is_fork = |parent: u32| {
            tree.children_of(parent).len() > 1 && is_kind(tree.labels[parent as usize].type_name)
        };
        let active = task.running_nodes().chain(task.active_states().map(|(state, _)| state));
        active.filter(|&node| tree.parent_of(node).is_some_and(is_fork)).min()
    };
    under(|kind| kind.ends_with("selector") || kind == STATE_MACHINE || kind == PLANNER)
        .or_else(|| under(|_| true))
        .or_else(|| task.running_nodes().last())
}

impl AgentLog {
    /// The last tick, up to this one, on which it took up other nodes.
    pub(super) fn last_start_by(&self, tick: u64) -> Option<u64> {
        self.stints.iter().rev().map(|stint| stint.start).find(|&start| start <= tick)
    }

    /// The last tick, up to this one, on which it thought.
    pub fn last_thought_by(&self, tick: u64) -> Option<u64> {
        self.thoughts.last_by("", tick)
    }

    /// The last tick, up to this one, on which a node that is not running now had its turn.
    pub fn last_turn_of(&self, node: &str, tick: u64) -> Option<u64> {
        self.starts.last_by(node, tick).max(self.runs.last_by(node, tick))
    }

    pub(super) fn is_resumed(&self) -> bool {
        self.values.is_some()
    }

    /// Call before each step.
    pub(super) fn resume<S: Simulation>(&mut self, agent: AgentView<S::Host>) {
        self.values.get_or_insert_with(|| values_of::<S>(agent));
    }

    /// Call after each step, with what the agent's tree did in it.
    pub(super) fn note<S: Simulation>(&mut self, agent: AgentView<S::Host>, events: &[TreeEvent], tick: u64) {
        let tree = agent.task.tree();
        let mut overruled = None;
        for event in events {
            let id = &tree.labels[event.node as usize].id;
            match event.what {
                Happening::Started => self.starts.note_id(id, tick),
                Happening::Overruled => overruled = Some(event.node),
                Happening::Returned(_) if overruled.take() == Some(event.node) => {}
                Happening::Transition(ref test) if test.has_event && !test.fired => {
                    self.steps.note(&unused_event(id, test.index), tick)
                }
                Happening::Query(_) => self.steps.note(QUERIES, tick),
                Happening::Returned(Status::Running | Status::Success) => self.runs.note_id(id, tick),
                Happening::Wrote { slot, .. } => {
                    let key = &tree.keys.names()[slot as usize];
                    self.writes.note_id(key, tick);
                    // With nothing to compare on its first tick, a write counts as a change.
                    if self.values.is_none() {
                        self.changes.note(key, tick);
                    }
                }
                _ => {}
            }
        }
        // An agent need not think on every tick, and is in its nodes all the same.
        if events.is_empty() {
            for id in agent.task.active() {
                self.runs.note_id(id, tick);
            }
        } else {
            self.thoughts.note("", tick);
        }
        let has_switched = events.iter().any(|event| matches!(event.what, Happening::StateEntered(_)));
        let is_same = |stint: &Stint| {
            let branch = || branch_of(agent.task).map(|node| &tree.labels[node as usize].id);
            stint.running.iter().eq(agent.task.active())
                && (!has_switched || stint.branch.as_ref() == branch())
        };
        if !self.stints.last().is_some_and(is_same) {
            let branch = branch_of(agent.task);
            let place = branch
                .and_then(|node| tree.children_of(tree.parent_of(node)?).iter().position(|&it| it == node));
            let branch = branch.map(|node| tree.labels[node as usize].id.clone());
            self.stints.push(Stint {
                start: tick,
                running: agent.task.active().cloned().collect(),
                branch,
                place: place.unwrap_or(0),
            });
        }
        self.note_keys::<S>(agent, tick);
        self.seen_on = tick;
    }

    /// Call after each step, once those that are there have been noted. Ends the last stint of one that has left.
    pub(super) fn note_if_gone(&mut self, tick: u64) {
        if self.seen_on != tick && self.stints.last().is_some_and(|stint| !stint.running.is_empty()) {
            self.stints.push(Stint { start: tick, running: Vec::new(), branch: None, place: 0 });
        }
    }

    fn note_keys<S: Simulation>(&mut self, agent: AgentView<S::Host>, tick: u64) {
        let Values { blackboard: old, host, shared, known } =
            self.values.get_or_insert_with(|| values_of::<S>(agent));
        if !known.iter().eq(S::Observer::known_entities(agent)) {
            let now: HashSet<&Id> = S::Observer::known_entities(agent).collect();
            for lost in known.iter().filter(|id| !now.contains(id)) {
                self.losses.note(lost, tick);
            }
            *known = S::Observer::known_entities(agent).cloned().collect();
        }
        let new = agent.task.blackboard();
        if !old.iter().eq(new.iter()) {
            let changed = old.iter().chain(new.iter()).filter(|(key, _)| old.get(key) != new.get(key));
            // A name with a dot is the host's, whatever a program puts on the blackboard under it.
            for (key, _) in changed.filter(|(key, _)| !key.contains('.')) {
                self.changes.note(key, tick);
            }
            *old = new.clone();
        }
        for key in agent.task.tree().keys.shared_names() {
            let new = agent.host.read_shared(agent.world, key);
            match shared.get_mut(key) {
                Some(old) if *old == new => {}
                Some(old) => {
                    self.changes.note_id(key, tick);
                    *old = new;
                }
                None => _ = shared.insert(key.clone(), new),
            }
        }
        let keys = agent.task.tree().host_keys();
        let count = keys.len().min(host.len());
        refresh_values(&mut host[..count], agent.host, agent.world, |index| {
            self.changes.note(keys[index].name, tick)
        });
    }

    pub(super) fn forget_after(&mut self, tick: u64) {
        self.stints.retain(|stint| stint.start <= tick);
        for tracks in [
            &mut self.runs,
            &mut self.starts,
            &mut self.changes,
            &mut self.writes,
            &mut self.losses,
            &mut self.steps,
            &mut self.thoughts,
        ] {
            tracks.forget_after(tick);
        }
        self.values = None;
        self.seen_on = 0;
    }

    /// The stint that a tick is in.
    pub fn stint_at(&self, tick: u64) -> Option<&Stint> {
        self.stints[..self.stints.partition_point(|stint| stint.start <= tick)].last()
    }
}
