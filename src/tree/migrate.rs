//! Moves running tasks from one tree to an edited one.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
};

use super::{Host, Phase, Status, Task, Tick, Tree};
use crate::expr::Value;

/// How the nodes of two trees correspond. It is worked out once and applied to every agent.
pub(crate) struct Migration<H: Host> {
    old: Arc<Tree<H>>,
    new: Arc<Tree<H>>,
    /// For each new node, the old node that it continues.
    origins: Vec<Option<u32>>,
    /// Each old slot's default. A key that still holds it takes the new default.
    old_defaults: Vec<Value>,
}

/// What was running in a part of the new tree. A running leaf is what is most worth keeping.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Activity {
    None,
    Branch,
    Leaf,
}

impl<H: Host> Migration<H> {
    /// To another version of the same tree.
    pub fn edit(old: Arc<Tree<H>>, new: Arc<Tree<H>>) -> Self {
        let mut old_defaults = vec![Value::Null; old.keys.names().len()];
        old.defaults.iter().for_each(|(slot, value)| old_defaults[*slot as usize] = value.clone());
        Self { origins: match_nodes(&old, &new), old, new, old_defaults }
    }

    /// To an unrelated tree: everything exits, and only the blackboard stays.
    pub fn replacement(old: Arc<Tree<H>>, new: Arc<Tree<H>>) -> Self {
        Self { origins: vec![None; new.nodes.len()], old, new, old_defaults: Vec::new() }
    }

    /// `task` must be on the old tree.
    pub fn apply(&self, task: &mut Task<H>, host: &mut H, world: &H::World, now: u64) {
        let running = self.running_after(task);
        let mut stays = vec![false; self.old.nodes.len()];
        for (origin, _) in self.origins.iter().zip(&running).filter(|(_, runs)| **runs) {
            origin.iter().for_each(|&origin| stays[origin as usize] = true);
        }
        let leaving: Vec<u32> = task.running_nodes().filter(|&node| !stays[node as usize]).collect();
        let mut tick = Tick::new(task, host, world, now, None);
        leaving.into_iter().rev().for_each(|node| tick.exit_alone(node));

        let old = std::mem::replace(task, Task::new(self.new.clone(), 0));
        self.copy_nodes(&old, task);
        self.copy_keys(&old, task);
        task.progress.random = old.progress.random;
        task.progress.phase = if running[0] { old.progress.phase } else { Phase::Starting };

        let is_new_parent =
            |&node: &usize| running[node] && task.progress.results[node] != Some(Status::Running);
        let new_parents: Vec<usize> = (0..running.len()).filter(is_new_parent).collect();
        let mut tick = Tick::new(task, host, world, now, None);
        new_parents.into_iter().for_each(|node| tick.adopt(node as u32));
    }

    /// Which new nodes run: those that ran and all above them, but only one child of a node that runs one at a time.
    fn running_after(&self, task: &Task<H>) -> Vec<bool> {
        let nodes = &self.new.nodes;
        let mut activity = vec![Activity::None; nodes.len()];
        for (index, node) in nodes.iter().enumerate().rev() {
            if self.origins[index]
                .is_some_and(|origin| task.progress.results[origin as usize] == Some(Status::Running))
            {
                activity[index] = activity[index].max(if node.children.is_empty() {
                    Activity::Leaf
                } else {
                    Activity::Branch
                });
            }
            activity[node.parent as usize] = activity[node.parent as usize].max(activity[index]);
        }
        let mut running = vec![false; nodes.len()];
        running[0] = activity[0] != Activity::None;
        for (index, node) in nodes.iter().enumerate() {
            if !running[index] {
                continue;
            }
            let children = self.new.children_of(index as u32).iter().map(|&child| child as usize);
            let active = children.filter(|&child| activity[child] != Activity::None);
            if node.concurrent {
                active.for_each(|child| running[child] = true);
            } else if let Some(child) = active.rev().max_by_key(|&child| activity[child]) {
                running[child] = true;
            }
        }
        running
    }

    fn copy_nodes(&self, old: &Task<H>, task: &mut Task<H>) {
        for (index, origin) in self.origins.iter().enumerate() {
            let Some(origin) = origin.map(|origin| origin as usize) else { continue };
            let (from, to) = (&self.old.nodes[origin], &self.new.nodes[index]);
            let words = self.new.labels[index].memory_words;
            let memory = &old.progress.memory[from.memory as usize..][..words];
            task.progress.memory[to.memory as usize..][..words].copy_from_slice(memory);
            // A finished result means something only to the parent that asked for it.
            let has_same_parent = self.origins[to.parent as usize] == Some(from.parent)
                && old.progress.results[from.parent as usize] == Some(Status::Running);
            task.progress.results[index] =
                old.progress.results[origin].filter(|&result| result == Status::Running || has_same_parent);
            let forced = old.progress.forced.iter().filter(|(node, _)| *node as usize == origin);
            task.progress.forced.extend(forced.map(|&(_, result)| (index as u32, result)));
        }
    }

    fn copy_keys(&self, old: &Task<H>, task: &mut Task<H>) {
        for (slot, (key, value)) in old.blackboard.iter().enumerate() {
            let is_untouched = value == self.old_defaults.get(slot).unwrap_or(&Value::Null);
            if !is_untouched || *task.blackboard.get(key) == Value::Null {
                task.blackboard.set(key, value.clone());
            }
        }
    }
}

/// Nodes correspond by id. Generated ids shift when a node is inserted in a text editor, so those
/// are matched within their parent first: by parameters, and then by type alone.
fn match_nodes<H: Host>(old: &Tree<H>, new: &Tree<H>) -> Vec<Option<u32>> {
    let by_id: HashMap<&str, u32> = old.labels.iter().map(|label| label.id.as_str()).zip(0..).collect();
    let mut matcher =
        Matcher { old, new, origins: vec![None; new.nodes.len()], taken: vec![false; old.nodes.len()] };
    for (label, node) in new.labels.iter().zip(0..) {
        let is_named =
            |&&origin: &&u32| !(label.id_is_generated && old.labels[origin as usize].id_is_generated);
        if let Some(&origin) = by_id.get(label.id.as_str()).filter(is_named) {
            matcher.pair(node, origin);
        }
    }
    matcher.pair_siblings(&[0], &[0]);
    for (label, node) in new.labels.iter().zip(0..) {
        let is_alike = |&&origin: &&u32| old.labels[origin as usize].signature == label.signature;
        if let Some(&origin) = by_id.get(label.id.as_str()).filter(is_alike) {
            matcher.pair(node, origin);
        }
        if let Some(origin) = matcher.origins[node as usize] {
            matcher.pair_siblings(new.children_of(node), old.children_of(origin));
        }
    }
    matcher.origins
}

struct Matcher<'a, H: Host> {
    old: &'a Tree<H>,
    new: &'a Tree<H>,
    origins: Vec<Option<u32>>,
    taken: Vec<bool>,
}

impl<H: Host> Matcher<'_, H> {
    /// Does nothing if either is spoken for, or they differ in type.
    fn pair(&mut self, node: u32, origin: u32) {
        let (to, from) = (&self.new.labels[node as usize], &self.old.labels[origin as usize]);
        let is_free = self.origins[node as usize].is_none() && !self.taken[origin as usize];
        if is_free && (to.type_name, to.memory_words) == (from.type_name, from.memory_words) {
            self.origins[node as usize] = Some(origin);
            self.taken[origin as usize] = true;
        }
    }

    fn pair_siblings(&mut self, nodes: &[u32], origins: &[u32]) {
        let (old, new) = (self.old, self.new);
        for by_parameters in [true, false] {
            let likeness = |tree: &Tree<H>, node: u32| {
                let label = &tree.labels[node as usize];
                (label.type_name, by_parameters.then_some(label.signature))
            };
            // A node whose id was renamed is still the same node if all else about it is.
            let may_match =
                |tree: &Tree<H>, node: u32| by_parameters || tree.labels[node as usize].id_is_generated;
            let mut free: HashMap<_, VecDeque<u32>> = HashMap::new();
            for &origin in
                origins.iter().filter(|&&origin| !self.taken[origin as usize] && may_match(old, origin))
            {
                free.entry(likeness(old, origin)).or_default().push_back(origin);
            }
            for &node in nodes {
                if self.origins[node as usize].is_none()
                    && may_match(new, node)
                    && let Some(origin) = free.get_mut(&likeness(new, node)).and_then(VecDeque::pop_front)
                {
                    self.pair(node, origin);
                }
            }
        }
    }
}
