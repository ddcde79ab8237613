//! A board as plain data, by node id, so that it can also move to an edited circuit.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Board, Cause, Circuit};
use crate::id::Id;

/// The state of a board that has settled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoardState {
    has_run: bool,
    #[serde(default)]
    start_inputs: BTreeMap<Id, bool>,
    /// Only those that are not as they start.
    nodes: Vec<NodeState>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct NodeState {
    id: Id,
    on: bool,
    memory: Vec<u64>,
    wake: Option<u64>,
    /// What it is going to give, and when.
    promises: Vec<(u64, bool)>,
    #[serde(default = "from_the_first")]
    eventful_from: Option<u64>,
}

/// In a file that does not say, every change that a node has promised is a press.
fn from_the_first() -> Option<u64> {
    Some(0)
}

impl Board {
    /// Its state, by the ids of its nodes.
    pub fn save(&self) -> BoardState {
        let mut promises: BTreeMap<u32, Vec<_>> = BTreeMap::new();
        for (&(tick, node), &on) in &self.promises {
            promises.entry(node).or_default().push((tick, on));
        }
        let nodes =
            self.circuit.nodes.iter().zip(&self.cells).zip(0..).filter_map(|((node, cell), index)| {
                let (memory, promises) = (&self.memory[node.memory.range()], promises.remove(&index));
                let has_state = cell.on
                    || cell.wake.is_some()
                    || cell.eventful_from.is_some()
                    || promises.is_some()
                    || memory.iter().any(|&word| word != 0);
                has_state.then(|| NodeState {
                    id: node.id.clone(),
                    on: cell.on,
                    memory: memory.to_vec(),
                    wake: cell.wake,
                    promises: promises.unwrap_or_default(),
                    eventful_from: cell.eventful_from,
                })
            });
        BoardState { has_run: self.has_run, start_inputs: self.start_inputs.clone(), nodes: nodes.collect() }
    }

    /// `None` if the state is not of this circuit.
    pub fn restore(circuit: Arc<Circuit>, state: BoardState) -> Option<Self> {
        let mut board = Self::new(circuit);
        board.start_inputs = state.start_inputs;
        for node in state.nodes {
            let index = board.circuit.index_of(&node.id)?;
            (board.circuit.nodes[index as usize].gate.words() == node.memory.len()).then_some(())?;
            board.load(index, node);
        }
        board.has_run = state.has_run;
        if state.has_run {
            board.stirred.clear();
            board.news.clear();
            for cell in &mut board.cells {
                cell.is_stirred = false;
                cell.heard = cell.has_listener.then_some(cell.on);
            }
        }
        Some(board)
    }

    /// This board on another version of its circuit, at the tick `now`. A node whose id and type are the
    /// same keeps its state, and what the edit itself turns on does not count as a press.
    pub fn migrated(&self, circuit: Arc<Circuit>, now: u64) -> Self {
        let mut board = Self::new(circuit.clone());
        board.start_inputs = self.start_inputs.clone();
        let gate_of = |circuit: &Circuit, id: &Id| {
            let index = circuit.index_of(id).filter(|&index| circuit.id_of(index) == id)?;
            let gate = &circuit.nodes[index as usize].gate;
            Some((index, gate.name(), gate.delay()))
        };
        for mut node in self.save().nodes {
            if let Some(((_, old_type, _), (index, new_type, delay))) =
                gate_of(&self.circuit, &node.id).zip(gate_of(&circuit, &node.id))
                && old_type == new_type
            {
                let last = now.saturating_add(delay);
                if node.promises.last().is_some_and(|&(tick, _)| tick > last) {
                    node.eventful_from = node.eventful_from.map(|from| from.min(last));
                }
                // What a longer delay promised must not arrive after what a shorter one will.
                for (tick, _) in &mut node.promises {
                    *tick = last.min(*tick);
                }
                board.load(index, node);
            }
        }
        for (node, cell) in self.circuit.nodes.iter().zip(&self.cells).filter(|(_, cell)| cell.has_listener) {
            let Some(index) = circuit.index_of(&node.id) else { continue };
            // Only the caller's own listening outlasts the file's.
            if !node.notifies && self.circuit.port(&node.id, super::Role::Output).is_none() {
                board.listen_to(index);
            }
            let new = &mut board.cells[index as usize];
            new.heard = cell.heard.filter(|_| new.has_listener);
        }
        board.has_run = self.has_run;
        board.ignores_rises = self.has_run;
        board
    }

    fn load(&mut self, index: u32, state: NodeState) {
        self.memory[self.circuit.nodes[index as usize].memory.range()].copy_from_slice(&state.memory);
        self.show(index, state.on, Cause::Start);
        let cell = &mut self.cells[index as usize];
        cell.eventful_from = state.eventful_from;
        cell.latest = state.promises.last().map_or(state.on, |&(_, on)| on);
        cell.wake = state.wake;
        self.wakes.extend(state.wake.map(|tick| (tick, index)));
        self.promises.extend(state.promises.into_iter().map(|(tick, on)| ((tick, index), on)));
    }
}
