//! Moves running tasks from one tree to an edited one.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, Mutex, PoisonError},
};

use super::{Host, Phase, Task, Tick, Tree, handover::Handover, machine, matching::match_nodes};
use crate::expr::{Blackboard, Rekeying, Value};

/// How two versions of a tree correspond. It is worked out once, and applied to any number of tasks.
pub struct Migration<H: Host> {
    old: Arc<Tree<H>>,
    new: Arc<Tree<H>>,
    /// For each new node, the old node that it continues.
    origins: Vec<Option<u32>>,
    /// Stretches of the old memory, each with where it starts in the new.
    memory: Vec<(Range<usize>, usize)>,
    /// The new nodes that have come to call `random`.
    undrawn: Vec<u32>,
    keys: Rekeying,
    /// A slot, its old default and its new one. A key that still holds the first takes the second.
    defaults: Vec<(u32, Value, Value)>,
    /// By the nodes that are running. A crowd is doing only a few different things.
    handovers: Mutex<BTreeMap<Vec<u32>, Arc<Handover>>>,
}

impl<H: Host> Migration<H> {
    /// To another version of the same tree.
    pub fn edit(old: Arc<Tree<H>>, new: Arc<Tree<H>>) -> Self {
        Self::new(match_nodes(&old, &new), &defaults_of(&old), old, new)
    }

    /// To an unrelated tree: everything exits, and only the blackboard stays.
    pub fn replacement(old: Arc<Tree<H>>, new: Arc<Tree<H>>) -> Self {
        Self::new(vec![None; new.nodes.len()], &[], old, new)
    }

    fn new(origins: Vec<Option<u32>>, old_defaults: &[Value], old: Arc<Tree<H>>, new: Arc<Tree<H>>) -> Self {
        let keys = Rekeying::new(&old.keys, new.keys.clone());
        let old_default = |slot| old_defaults.get(keys.origin_of(slot)? as usize).cloned();
        let defaults = (0..)
            .zip(defaults_of(&new))
            .filter(|(_, value)| *value != Value::Null)
            .map(|(slot, value)| (slot, old_default(slot).unwrap_or_default(), value))
            .collect();
        let memory = memory_moves(&old, &new, &origins);
        let had_no_dice =
            |node: u32| origins[node as usize].is_some_and(|origin| !old.nodes[origin as usize].has_dice);
        let undrawn = new
            .nodes
            .iter()
            .filter(|node| node.has_dice && had_no_dice(node.index))
            .map(|node| node.index)
            .collect();
        Self { old, new, origins, memory, undrawn, keys, defaults, handovers: Mutex::default() }
    }

    /// Does what [`Task::change_tree`] does. It is fast for a task that is on the old tree.
    pub fn apply(&self, task: &mut Task<H>, host: &mut H, world: &H::World, now: u64) {
        if !Arc::ptr_eq(&task.tree, &self.old) {
            return task.change_tree(self.new.clone(), host, world, now);
        }
        let handover = self.handover_for(task);
        let mut tick = Tick::new(task, host, world, now, None);
        for &node in &handover.leaving {
            tick.exit_alone(&self.old.nodes[node as usize]);
        }

        task.tree = self.new.clone();
        let old = std::mem::replace(&mut task.words, vec![0; self.new.task_words].into());
        for (from, to) in &self.memory {
            task.words[*to..][..from.len()].copy_from_slice(&old[from.clone()]);
        }
        for (from, to) in &handover.results {
            to.set(&mut task.words, from.get(&old));
        }
        self.move_forced(task);
        self.move_keys(&mut task.blackboard);
        if !handover.root_runs {
            task.phase = Phase::Starting;
        }

        let mut tick = Tick::new(task, host, world, now, None);
        for &node in &self.undrawn {
            tick.node = &self.new.nodes[node as usize];
            if tick.node.result.is_running(tick.words) {
                tick.draw_for_dice(self.new.labels[node as usize].memory_words - 1);
            }
        }
        for &node in &handover.adopting {
            tick.adopt(&self.new.nodes[node as usize]);
        }
        for &state in &handover.states {
            machine::take_over(state, &mut tick);
        }
    }

    fn handover_for(&self, task: &Task<H>) -> Arc<Handover> {
        let mut running = Vec::with_capacity(32);
        running.extend(task.running_nodes());
        let mut known = self.handovers.lock().unwrap_or_else(PoisonError::into_inner);
        let work_out =
            |running: &Vec<u32>| Arc::new(Handover::new(&self.old, &self.new, &self.origins, running));
        known.entry(running).or_insert_with_key(work_out).clone()
    }

    fn move_forced(&self, task: &mut Task<H>) {
        let Some(old) = task.forced.take() else { return };
        let forced = (0..).zip(&self.origins).flat_map(|(node, &origin)| {
            old.iter()
                .filter(move |(forced, _)| Some(*forced) == origin)
                .map(move |&(_, result)| (node, result))
        });
        task.set_forced(forced.collect());
    }

    fn move_keys(&self, blackboard: &mut Blackboard) {
        blackboard.rekey(&self.keys);
        for (slot, old, new) in &self.defaults {
            if blackboard.slot(*slot) == old {
                blackboard.set_slot(*slot, new.clone());
            }
        }
    }
}

/// Each slot's starting value.
fn defaults_of<H: Host>(tree: &Tree<H>) -> Vec<Value> {
    let mut defaults = vec![Value::Null; tree.keys.names().len()];
    for (slot, value) in &tree.defaults {
        defaults[*slot as usize] = value.clone();
    }
    defaults
}

/// Nodes that are neighbours in both trees move as one stretch.
fn memory_moves<H: Host>(
    old: &Tree<H>,
    new: &Tree<H>,
    origins: &[Option<u32>],
) -> Vec<(Range<usize>, usize)> {
    let mut moves: Vec<(Range<usize>, usize)> = Vec::new();
    let mut add = |from: usize, words: usize, to: usize| match moves.last_mut() {
        _ if words == 0 => {}
        Some((last, start)) if last.end == from && *start + last.len() == to => last.end += words,
        _ => moves.push((from..from + words, to)),
    };
    for ((node, label), origin) in new.nodes.iter().zip(&new.labels).zip(origins) {
        let Some(origin) = *origin else { continue };
        let (old_node, old_label) = (&old.nodes[origin as usize], &old.labels[origin as usize]);
        // A mark means something only to the parent that made it.
        if label.has_mark && old_label.has_mark && origins[node.parent as usize] == Some(old_node.parent) {
            add(old_node.mark_word(), 1, node.mark_word());
        }
        // An edit may have given it the word for `random`, or taken that away.
        add(old_node.memory as usize, label.memory_words.min(old_label.memory_words), node.memory as usize);
    }
    moves
}

impl<H: Host> std::fmt::Debug for Migration<H> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Migration").field("old", &self.old).field("new", &self.new).finish_non_exhaustive()
    }
}
