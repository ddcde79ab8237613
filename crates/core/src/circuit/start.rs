//! Tells a board's starting state from what happens to it, since only the latter is a press.
//!
//! On the first tick each node is compared with what it would give had nothing happened. The starting state
//! may reach a node later, through delays or other circuits, so each change after that carries its cause.

use super::{Board, Gate, Role, board::Cell, gates::Constant};
use crate::id::Id;

/// Why a signal has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The starting state has reached it.
    Start,
    /// Something happened.
    Event,
}

impl Cause {
    /// The cause of what several changes bring about together.
    pub fn of_all(causes: impl IntoIterator<Item = Self>) -> Self {
        if causes.into_iter().any(|cause| cause == Self::Event) { Self::Event } else { Self::Start }
    }
}

impl Cell {
    /// For an update that gives `on`, to be shown on the tick `due`. `at_start` is for the first tick only.
    pub(super) fn note_cause(&mut self, on: bool, at_start: Option<bool>, due: u64) {
        let is_disturbed = std::mem::take(&mut self.is_disturbed);
        let is_event = at_start.map_or(is_disturbed, |at_start| at_start != on);
        // The start ends with a node's first fall, or a cycle would pass it round for ever.
        let has_fallen = self.latest && !on;
        if is_event || is_disturbed || has_fallen {
            let from = due.saturating_add(u64::from(!is_event));
            self.eventful_from = Some(self.eventful_from.map_or(from, |earlier| earlier.min(from)));
        }
    }
}

impl Board {
    /// Why a node gives what it does on the tick `now`.
    pub fn cause_of(&self, node: u32, now: u64) -> Cause {
        let is_eventful = self.cells[node as usize].eventful_from.is_some_and(|from| from <= now);
        if is_eventful { Cause::Event } else { Cause::Start }
    }

    /// Says how an input stood before the first tick, so that a change on that very tick is a press.
    /// Any other input starts as the first tick finds it.
    pub fn start_input(&mut self, input: Id, on: bool) {
        self.start_inputs.insert(input, on);
    }

    /// Whether the first tick is still to come, and may be more than the starting state.
    pub(super) fn may_press_at_once(&self) -> bool {
        let has_changed = |(input, &on): (&Id, &bool)| {
            self.circuit.port(input, Role::Input).is_some_and(|port| self.given(port.node) != on)
        };
        !self.has_run
            && (self.start_inputs.iter().any(has_changed)
                || self.circuit.nodes.iter().any(|node| node.gate.name() == Constant::INFO.name))
    }

    /// A copy of a board that has not run, settled with its inputs as they start, no `constant` and no press.
    pub fn at_start(&self, now: u64) -> Self {
        let mut board = self.clone();
        for (input, &on) in &self.start_inputs {
            if let Some(port) = self.circuit.port(input, Role::Input) {
                board.give(port.node, on);
            }
        }
        board.ignores_rises = true;
        while let Some(node) = board.next_stirred() {
            let (on, _) = board.run_gate(node, now, true);
            board.cells[node as usize].latest = on;
            if self.circuit.nodes[node as usize].gate.delay() == 0 {
                board.show(node, on, Cause::Start);
            }
        }
        board
    }
}
