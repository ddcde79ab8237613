//! Notes what agents do, a frame to each tick.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Weak},
};

use super::{
    format::{Bytes, Entry, Frame, FrameKind, Record, Recorded, State},
    log::{Log, TreeEntry},
};
use crate::{
    id::Id,
    tree::{
        Happening, Host, Mentioned, Subject, Task, TaskOutline, Tree, TreeEvent, TreeOutline, entities_of,
        value_of,
    },
};

/// In a program that never says who has left, agents past this many are taken to have.
const MOST_PRESENT: usize = 1024;

pub struct Recorder<H: Host> {
    pub log: Log,
    /// Of the frame that is being filled, or else of the last.
    tick: u64,
    records: Vec<Record>,
    used: Vec<Arc<TreeEntry>>,
    gone: Vec<Id>,
    /// The agents that a reader has, each with the tick on which it was last noted.
    present: BTreeMap<Id, u64>,
    /// By address, which the weak pointer keeps from coming to mean another tree.
    trees: HashMap<usize, (Weak<Tree<H>>, Arc<TreeEntry>)>,
    tree_count: u64,
}

impl<H: Host> Default for Recorder<H> {
    fn default() -> Self {
        Self {
            log: Log::default(),
            tick: 0,
            records: Vec::new(),
            used: Vec::new(),
            gone: Vec::new(),
            present: BTreeMap::new(),
            trees: HashMap::new(),
            tree_count: 0,
        }
    }
}

impl<H: Host> Recorder<H> {
    /// Forgets all but its budget.
    pub fn clear(&mut self) {
        let budget = self.log.budget;
        *self = Self::default();
        self.log.budget = budget;
    }

    /// Ends the frame that is being filled, unless that is the step to this tick.
    pub fn begin_step(&mut self, tick: u64) {
        if tick != self.tick {
            self.end_step();
            self.tick = tick;
        }
    }

    pub fn end_step(&mut self) {
        if !self.records.is_empty() {
            self.end_frame(FrameKind::Step);
        }
    }

    /// For a frame between two steps, which is at the last that was noted. Programs differ in whether `now` is that
    /// or the next.
    pub fn begin_look(&mut self, now: u64) {
        // Those that left are usually told of with the next step, and there has been none.
        if !self.gone.is_empty() && now.saturating_sub(self.tick) > 1 {
            self.tick += 1;
            self.end_frame(FrameKind::Step);
        }
        if self.present.is_empty() && self.gone.is_empty() {
            self.tick = now;
        }
    }

    pub fn end_look(&mut self, kind: FrameKind) {
        if !self.records.is_empty() {
            // They are still there on this tick.
            let gone = std::mem::take(&mut self.gone);
            self.end_frame(kind);
            self.gone = gone;
        }
    }

    /// How many agents the frame has so far.
    pub fn count(&self) -> usize {
        self.records.len()
    }

    pub fn has(&self, agent: &str) -> bool {
        self.present.contains_key(agent)
    }

    /// Takes all other agents out of the trace, from the next step on.
    pub fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        self.records.retain(|record| is_kept(&record.id));
        self.gone.extend(self.present.extract_if(.., |id, _| !is_kept(id)).map(|(id, _)| id));
    }

    pub fn note(&mut self, agent: &str, task: &Task<H>, host: &H, world: &H::World, events: &[TreeEvent]) {
        let id = self.present.get_key_value(agent).map_or_else(|| agent.into(), |(id, _)| id.clone());
        self.gone.retain(|gone| *gone != id);
        self.present.insert(id.clone(), self.tick);
        let state = State { task: TaskOutline::of(task), host: recorded(task.tree(), host, world, events) };
        let tree = self.number_of(task.tree());
        self.records.push(Record { id, tree, state: Bytes::of(&state), events: Bytes::of(events) });
    }

    fn number_of(&mut self, tree: &Arc<Tree<H>>) -> u64 {
        let address = Arc::as_ptr(tree).addr();
        if !self.trees.contains_key(&address) {
            self.trees.retain(|_, (old, _)| old.strong_count() > 0);
        }
        let (_, entry) = self.trees.entry(address).or_insert_with(|| {
            self.tree_count += 1;
            let bytes = Bytes::of(&Entry::Tree(self.tree_count, TreeOutline::of(tree)));
            (Arc::downgrade(tree), Arc::new(TreeEntry { number: self.tree_count, bytes }))
        });
        if self.used.iter().all(|used| used.number != entry.number) {
            self.used.push(entry.clone());
        }
        entry.number
    }

    fn end_frame(&mut self, kind: FrameKind) {
        if self.present.len() > MOST_PRESENT {
            self.gone.extend(self.present.extract_if(.., |_, seen| *seen != self.tick).map(|(id, _)| id));
        }
        let (agents, gone) = (std::mem::take(&mut self.records), std::mem::take(&mut self.gone));
        let frame = Entry::Frame(Frame { tick: self.tick, kind, agents, gone });
        self.log.push(Bytes::of(&frame), std::mem::take(&mut self.used));
    }
}

fn recorded<H: Host>(tree: &Tree<H>, host: &H, world: &H::World, events: &[TreeEvent]) -> Recorded {
    let constants = tree.mentions.iter().filter(|mention| mention.what == Mentioned::Entity);
    let mut entities: Vec<&Id> = constants.filter_map(|mention| mention.name.as_ref()).collect();
    for event in events {
        if let Happening::Evaluated(evaluation) = &event.what
            && let Subject::Parameter { value, .. } = &evaluation.subject
        {
            entities.extend(entities_of(value));
        }
    }
    let shared = tree.keys.shared_names().iter();
    Recorded {
        keys: (0..tree.host_keys().len()).map(|index| value_of(index, host, world)).collect(),
        shared: shared.map(|key| (key.clone(), host.read_shared(world, key))).collect(),
        places: entities.into_iter().filter_map(|id| Some((id.clone(), host.locate(world, id)?))).collect(),
    }
}
