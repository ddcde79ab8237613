//! When each of one agent's nodes ran, and when each of its keys changed.

use std::collections::{HashMap, HashSet};

use crate::{
    expr::{Blackboard, Value},
    id::Id,
    tree::{Happening, Host, Status, TreeEvent},
    world::{Agent, Mind, Stage},
};

pub(super) const QUERIES: &str = "queries";

#[derive(Default)]
pub(crate) struct Biography {
    /// In order. Each lasts until the next.
    pub stints: Vec<Stint>,
    /// By node: it was running, or succeeded.
    pub runs: Tracks,
    /// By node.
    pub(super) starts: Tracks,
    /// By key, the engine's included.
    pub changes: Tracks,
    /// By key: a node wrote it, perhaps with the value that it had.
    pub(super) writes: Tracks,
    /// By entity: it ceased to know where that is.
    pub(super) losses: Tracks,
    /// Under [`QUERIES`]: it took a step in a spatial query.
    pub(super) steps: Tracks,
    /// Its keys on the last tick noted.
    values: Option<Values>,
}

struct Values {
    blackboard: Blackboard,
    /// One for each of the engine's keys.
    engine: Vec<Value>,
    shared: HashMap<Id, Value>,
    /// The entities whose places it knows.
    known: Vec<Id>,
}

/// A stretch of time in the same nodes.
pub(crate) struct Stint {
    pub start: u64,
    /// Parents first.
    pub running: Vec<Id>,
    /// The choice of the first selector, or else the step that the first sequence is at.
    pub branch: Option<Id>,
}

/// For each name, the stretches of ticks in which something was so: the first and the last, in order.
#[derive(Default)]
pub(crate) struct Tracks(HashMap<Id, Vec<[u64; 2]>>);

impl Tracks {
    pub(super) fn note(&mut self, name: &str, tick: u64) {
        let Some(spans) = self.0.get_mut(name) else {
            self.0.insert(name.into(), vec![[tick; 2]]);
            return;
        };
        match spans.last_mut() {
            Some([_, last]) if *last + 1 >= tick => *last = tick,
            _ => spans.push([tick; 2]),
        }
    }

    pub(super) fn forget_after(&mut self, tick: u64) {
        for spans in self.0.values_mut() {
            spans.retain(|[first, _]| *first <= tick);
            spans.last_mut().into_iter().for_each(|[_, last]| *last = tick.min(*last));
        }
    }

    /// The last tick noted, up to and with `tick`.
    pub(super) fn last_by(&self, name: &str, tick: u64) -> Option<u64> {
        self.latest(name, tick).map(|[_, last]| last)
    }

    pub fn spans(&self, name: &str) -> &[[u64; 2]] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// The last stretch that began by `tick`, cut off there.
    pub(super) fn latest(&self, name: &str, tick: u64) -> Option<[u64; 2]> {
        let spans = self.spans(name);
        let [first, last] = *spans[..spans.partition_point(|[first, _]| *first <= tick)].last()?;
        Some([first, last.min(tick)])
    }
}

fn values_of(agent: &Agent, stage: &Stage) -> Values {
    let shared = agent.task.tree().keys.shared_names().iter();
    Values {
        blackboard: agent.task.blackboard().clone(),
        engine: Mind::KEYS.iter().map(|key| (key.read)(&agent.mind, stage)).collect(),
        shared: shared.map(|key| (key.clone(), agent.mind.read_shared(stage, key))).collect(),
        known: known_to(agent, stage).cloned().collect(),
    }
}

fn known_to<'a>(agent: &'a Agent, stage: &'a Stage) -> impl Iterator<Item = &'a Id> {
    agent.mind.perception.percepts().iter().map(|percept| stage.id_of(percept.thing))
}

impl Biography {
    /// Call before each step.
    pub(super) fn resume(&mut self, agent: &Agent, stage: &Stage) {
        self.values.get_or_insert_with(|| values_of(agent, stage));
    }

    /// Call after each step, with what the agent's tree did in it.
    pub(super) fn note(&mut self, agent: &Agent, events: &[TreeEvent], stage: &Stage) {
        let (tree, tick) = (agent.task.tree(), stage.tick);
        let mut overruled = None;
        for event in events {
            let id = &tree.labels[event.node as usize].id;
            match event.what {
                Happening::Started => self.starts.note(id, tick),
                Happening::Overruled => overruled = Some(event.node),
                Happening::Returned(_) if overruled.take() == Some(event.node) => {}
                Happening::Query(_) => self.steps.note(QUERIES, tick),
                Happening::Returned(Status::Running | Status::Success) => self.runs.note(id, tick),
                Happening::Wrote { slot, .. } => {
                    let key = &tree.keys.names()[slot as usize];
                    self.writes.note(key, tick);
                    // With nothing to compare on its first tick, a write counts as a change.
                    self.values.is_none().then(|| self.changes.note(key, tick));
                }
                _ => {}
            }
        }
        if self.stints.last().is_none_or(|stint| !stint.running.iter().eq(agent.task.active())) {
            let under = |kind: &str| {
                let is_fork = |&parent: &u32| {
                    tree.children_of(parent).len() > 1
                        && tree.labels[parent as usize].type_name.ends_with(kind)
                };
                agent.task.running_nodes().find(|&node| tree.parent_of(node).as_ref().is_some_and(is_fork))
            };
            let branch =
                under("selector").or_else(|| under("")).or_else(|| agent.task.running_nodes().last());
            let branch = branch.map(|node| tree.labels[node as usize].id.clone());
            self.stints.push(Stint { start: tick, running: agent.task.active().cloned().collect(), branch });
        }
        self.note_keys(agent, stage);
    }

    fn note_keys(&mut self, agent: &Agent, stage: &Stage) {
        let Values { blackboard: old, engine, shared, known } =
            self.values.get_or_insert_with(|| values_of(agent, stage));
        if !known.iter().eq(known_to(agent, stage)) {
            let now: HashSet<&Id> = known_to(agent, stage).collect();
            for lost in known.iter().filter(|id| !now.contains(id)) {
                self.losses.note(lost, stage.tick);
            }
            *known = known_to(agent, stage).cloned().collect();
        }
        let new = agent.task.blackboard();
        if !old.iter().eq(new.iter()) {
            let changed = old.iter().chain(new.iter()).filter(|(key, _)| old.get(key) != new.get(key));
            changed.for_each(|(key, _)| self.changes.note(key, stage.tick));
            *old = new.clone();
        }
        for key in agent.task.tree().keys.shared_names() {
            let new = agent.mind.read_shared(stage, key);
            if shared.insert(key.clone(), new.clone()).is_some_and(|old| old != new) {
                self.changes.note(key, stage.tick);
            }
        }
        for (key, old) in Mind::KEYS.iter().zip(engine) {
            let new = (key.read)(&agent.mind, stage);
            if *old != new {
                self.changes.note(key.name, stage.tick);
                *old = new;
            }
        }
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
        ] {
            tracks.forget_after(tick);
        }
        self.values = None;
    }

    pub fn stint_at(&self, tick: u64) -> Option<&Stint> {
        self.stints[..self.stints.partition_point(|stint| stint.start <= tick)].last()
    }
}
