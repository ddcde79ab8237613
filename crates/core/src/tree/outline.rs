//! Trees, tasks and events as a trace holds them, to be looked at where the program's node types are only described.
//!
//! Events and tasks refer to nodes, keys and memory by number. So the tree that is rebuilt takes the numbers of the
//! first, and all that is read is held against it: a trace may come from anywhere.

use std::sync::Arc;

use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::{
    Evaluation, Happening, Host, Phase, Registry, Status, Task, Tree, TreeEvent, TreeSource,
    compiled::lay_out, message::Inbox,
};
use crate::{
    document::limits,
    expr::{Blackboard, KeyTable, Value, Variable},
    id::Id,
};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct TreeOutline {
    pub source: TreeSource,
    keys: Vec<Id>,
    shared_keys: Vec<Id>,
    /// Where each node's memory starts, and then where the last ends.
    memory: Vec<u32>,
}

impl TreeOutline {
    pub fn of<H: Host>(tree: &Tree<H>) -> Self {
        Self {
            source: tree.source.clone(),
            keys: tree.keys.names().to_vec(),
            shared_keys: tree.keys.shared_names().to_vec(),
            memory: tree.nodes.iter().map(|node| node.memory).chain([tree.memory_words as u32]).collect(),
        }
    }

    /// A tree to look at. It must not be ticked, as its nodes still have the numbers that they were compiled with.
    pub fn rebuild<H: Host>(&self, registry: &Registry<H>) -> Option<Arc<Tree<H>>> {
        let mut shared = registry.compile_source(&self.source).ok()?;
        let tree = Arc::get_mut(&mut shared)?;
        let (&memory_words, starts) = self.memory.split_last()?;
        if starts.len() != tree.nodes.len() || self.shared_keys.len() > limits::VALUE_ITEMS {
            return None;
        }
        for ((node, label), &start) in tree.nodes.iter_mut().zip(&tree.labels).zip(starts) {
            (u32::from(label.has_mark)..=memory_words).contains(&start).then_some(())?;
            node.memory = start;
        }
        tree.memory_words = memory_words as usize;
        tree.task_words = lay_out(&mut tree.nodes, tree.memory_words);

        let mut keys = KeyTable::default();
        for name in &self.keys {
            keys.intern(name);
        }
        for name in &self.shared_keys {
            keys.intern_shared(name);
        }
        for (_, key) in tree.labels.iter_mut().flat_map(|label| &mut label.shared_keys) {
            *key = match *key {
                Variable::Slot(slot) => Variable::Slot(keys.intern(&tree.keys.names()[slot as usize])),
                Variable::Shared(index) => Variable::Shared(keys.intern_shared(tree.keys.shared_name(index))),
                host => host,
            };
        }
        tree.keys = Arc::new(keys);
        tree.defaults.clear();
        tree.source = self.source.clone();
        Some(shared)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct TaskOutline {
    words: Box<[u64]>,
    forced: Vec<(u32, Status)>,
    phase: Phase,
    slots: Vec<Value>,
    /// The keys that its tree does not mention.
    spare: Vec<(Id, Value)>,
}

impl TaskOutline {
    pub fn of<H: Host>(task: &Task<H>) -> Self {
        let mut keys = task.blackboard.iter();
        let slots = keys.by_ref().take(task.tree.keys.names().len());
        Self {
            words: task.words.clone(),
            forced: task.forced().to_vec(),
            phase: task.phase,
            slots: slots.map(|(_, value)| value.clone()).collect(),
            spare: keys.map(|(key, value)| (key.clone(), value.clone())).collect(),
        }
    }

    /// `None` unless it fits the tree, which is from [`TreeOutline::rebuild`].
    pub fn rebuild<H: Host>(self, tree: Arc<Tree<H>>) -> Option<Task<H>> {
        let Self { words, forced, phase, slots, spare } = self;
        if words.len() != tree.task_words || slots.len() > tree.keys.names().len() {
            return None;
        }
        let mut blackboard = Blackboard::new(tree.keys.clone());
        for (slot, value) in (0..).zip(slots) {
            blackboard.set_slot(slot, value);
        }
        for (key, value) in spare {
            blackboard.set(&key, value);
        }
        let (random, inbox) = (Pcg32::new(0, 0), Inbox::default());
        let mut task = Task { tree, words, forced: None, random, phase, blackboard, inbox };
        task.set_forced(forced);
        Some(task)
    }
}

impl<H: Host> Tree<H> {
    /// Whether events that have been read can be of this tree. Planners' accounts are given back their domains.
    pub(crate) fn take_in(&self, events: &mut [TreeEvent]) -> bool {
        let mut entered = Vec::new();
        for TreeEvent { node, what } in events {
            let fits = self.has_node(*node)
                && match what {
                    Happening::Entered => {
                        entered.push(*node);
                        entered.len() <= 2 * limits::TREE_DEPTH
                    }
                    Happening::Returned(_) => entered.pop() == Some(*node),
                    Happening::Evaluated(evaluation) => self.has_keys_of(evaluation),
                    Happening::Wrote { slot, .. } => self.has_key(Variable::Slot(*slot)),
                    Happening::Considered(scoring) => {
                        let mut inputs = scoring.considerations.iter().flat_map(|it| &it.evaluation);
                        inputs.all(|input| self.has_keys_of(input))
                    }
                    Happening::Transition(test) => {
                        test.index < limits::NODE_RECORDS
                            && self.has_node(test.to)
                            && test.when.iter().all(|when| self.has_keys_of(when))
                    }
                    Happening::Deliberated(account) => {
                        entered.last() == Some(node)
                            && account.rejoin(&*self.nodes[*node as usize].behavior)
                            && account.evaluations().all(|test| self.has_keys_of(test))
                    }
                    _ => true,
                };
            if !fits {
                return false;
            }
        }
        entered.is_empty()
    }

    fn has_node(&self, node: u32) -> bool {
        (node as usize) < self.nodes.len()
    }

    fn has_keys_of(&self, evaluation: &Evaluation) -> bool {
        evaluation.reads.iter().all(|&(key, _)| self.has_key(key))
    }

    fn has_key(&self, key: Variable) -> bool {
        match key {
            Variable::Slot(slot) => (slot as usize) < self.keys.names().len(),
            Variable::Host(index) => (index as usize) < self.host_keys().len(),
            Variable::Shared(index) => (index as usize) < self.keys.shared_names().len(),
        }
    }
}
