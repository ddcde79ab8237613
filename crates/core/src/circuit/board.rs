//! Runs a circuit. Only the nodes that a change reaches are visited, each once, in the circuit's order.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
    sync::Arc,
};

use super::{
    Cause, Circuit, Inputs, Role,
    format::{OUT, split_pin},
    gate::Tally,
};
use crate::id::Id;

/// One running copy of a circuit.
///
/// The inputs of its first tick, and all that follows from them, are its starting state. That is no press:
/// see [`Inputs::rises`].
#[derive(Clone)]
pub struct Board {
    pub(super) circuit: Arc<Circuit>,
    pub(super) cells: Vec<Cell>,
    pub(super) pins: Vec<Tally>,
    pub(super) memory: Vec<u64>,
    /// The ranks of the nodes to update.
    pub(super) stirred: BinaryHeap<Reverse<u32>>,
    /// By tick and node.
    pub(super) wakes: BTreeSet<(u64, u32)>,
    /// What delaying nodes are going to give, by tick and node.
    pub(super) promises: BTreeMap<(u64, u32), bool>,
    /// The nodes whose listeners may have something to hear.
    pub(super) news: Vec<u32>,
    pub(super) has_run: bool,
    /// How inputs stood before the first tick, until then.
    pub(super) start_inputs: BTreeMap<Id, bool>,
    /// While the board settles from an edit, which must not count as a press of anything.
    pub(super) ignores_rises: bool,
}

/// One node's state.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub on: bool,
    /// What its last update gave. A delaying node has yet to show it.
    pub latest: bool,
    pub is_stirred: bool,
    /// Whether an event is among what has stirred it.
    pub is_disturbed: bool,
    /// The first tick on which its signal is more than the starting state.
    pub eventful_from: Option<u64>,
    pub has_listener: bool,
    pub heard: Option<bool>,
    pub wake: Option<u64>,
}

impl Board {
    /// Goes on exactly as it was, with a circuit that differs from its own in names alone.
    pub fn take_twin(&mut self, twin: Arc<Circuit>) {
        if twin.nodes.iter().map(|node| &node.id).eq(self.circuit.nodes.iter().map(|node| &node.id)) {
            self.circuit = twin;
        }
    }

    /// A board before its first tick. It listens to the outputs, and to each node that has `notify`.
    pub fn new(circuit: Arc<Circuit>) -> Self {
        let mut board = Self {
            cells: vec![Cell { is_stirred: true, ..Cell::default() }; circuit.nodes.len()],
            pins: circuit.pins.clone(),
            memory: vec![0; circuit.memory_words],
            stirred: (0..circuit.nodes.len() as u32).map(Reverse).collect(),
            wakes: BTreeSet::new(),
            promises: BTreeMap::new(),
            news: Vec::new(),
            has_run: false,
            start_inputs: BTreeMap::new(),
            ignores_rises: false,
            circuit: circuit.clone(),
        };
        let notifying = (0..circuit.nodes.len() as u32).filter(|&node| circuit.notifies(node));
        let outputs = circuit.ports_of(Role::Output).map(|port| port.node);
        for node in outputs.chain(notifying) {
            board.listen_to(node);
        }
        board
    }

    /// The circuit that it runs.
    #[inline]
    pub fn circuit(&self) -> &Arc<Circuit> {
        &self.circuit
    }

    /// Whether a node is on, or `None` if there is no such node. The start of a wire, such as
    /// `"lock.open"`, gives what that wire carries. A node in a nested circuit is `outer/inner`.
    pub fn is_on(&self, node: &str) -> Option<bool> {
        self.find(node).map(|node| self.value(node))
    }

    /// Sets an `input` node from the next tick. False if there is no such input.
    pub fn set_input(&mut self, input: &str, on: bool) -> bool {
        let node = self.circuit.port(input, Role::Input).map(|port| port.node);
        node.map(|node| self.give(node, on)).is_some()
    }

    /// Has [`tick`](Self::tick) tell of a node: its first settled value, and then each change.
    /// False if there is no such node.
    pub fn listen(&mut self, node: &str) -> bool {
        self.find(node).map(|node| self.listen_to(node)).is_some()
    }

    /// Settles the board at the tick `now`, and tells `hear` of the nodes that are listened to, in file
    /// order. Ticks on which the board [is idle](Self::is_idle) may be left out.
    pub fn tick(&mut self, now: u64, mut hear: impl FnMut(&Id, bool)) {
        let circuit = self.circuit.clone();
        self.settle(now, |node, on| hear(circuit.id_of(node), on));
    }

    /// Whether a tick at `now` would do nothing.
    #[inline]
    pub fn is_idle(&self, now: u64) -> bool {
        self.stirred.is_empty()
            && self.news.is_empty()
            && self.wakes.first().is_none_or(|&(tick, _)| tick > now)
            && self.promises.first_key_value().is_none_or(|(&(tick, _), _)| tick > now)
    }

    /// About how many bytes it takes, apart from its circuit.
    pub fn footprint(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.cells[..])
            + size_of_val(&self.pins[..])
            + size_of_val(&self.memory[..])
    }

    /// Whether the node with this index is on.
    #[inline]
    pub fn value(&self, node: u32) -> bool {
        self.cells[node as usize].on
    }

    /// What an input was last given.
    #[inline]
    pub fn given(&self, input: u32) -> bool {
        self.memory[self.circuit.nodes[input as usize].memory.range().start] != 0
    }

    /// Sets the input with this index.
    #[inline]
    pub fn give(&mut self, input: u32, on: bool) {
        self.give_with_cause(input, on, Cause::Event);
    }

    /// As [`give`](Self::give), for a value that may be part of how the world starts.
    #[inline]
    pub fn give_with_cause(&mut self, input: u32, on: bool, cause: Cause) {
        if self.given(input) != on {
            self.memory[self.circuit.nodes[input as usize].memory.range().start] = on.into();
            // The first tick has its own test of what is an event.
            self.stir(input, if self.has_run { cause } else { Cause::Start });
        }
    }

    /// Lets time pass, so that delaying nodes show what they will for the whole of this tick.
    pub fn advance(&mut self, now: u64) {
        while let Some(promise) = self.promises.first_entry().filter(|promise| promise.key().0 <= now) {
            let ((due, node), on) = promise.remove_entry();
            self.show(node, on, self.cause_of(node, due));
        }
        while let Some(&(_, node)) = self.wakes.first().filter(|&&(tick, _)| tick <= now) {
            self.wakes.pop_first();
            self.cells[node as usize].wake = None;
            self.stir(node, Cause::Event);
        }
    }

    /// Works out all that follows on the tick `now`, and tells `hear` of the nodes that are listened to.
    pub fn settle(&mut self, now: u64, mut hear: impl FnMut(u32, bool)) {
        self.advance(now);
        let start = self.may_press_at_once().then(|| self.at_start(now).cells);
        while let Some(node) = self.next_stirred() {
            self.update(node, now, start.as_ref().map(|cells| cells[node as usize].latest));
        }
        self.start_inputs.clear();
        self.has_run = true;
        self.ignores_rises = false;
        self.news.sort_unstable();
        for node in self.news.drain(..) {
            let cell = &mut self.cells[node as usize];
            if cell.heard.replace(cell.on) != Some(cell.on) {
                hear(node, cell.on);
            }
        }
    }

    fn find(&self, end: &str) -> Option<u32> {
        match split_pin(end) {
            (id, None) => self.circuit.index_of(id),
            (id, Some(pin)) => {
                let own = || self.circuit.index_of(id).filter(|_| pin.eq_ignore_ascii_case(OUT));
                self.circuit.index_of(&format!("{id}/{pin}")).or_else(own)
            }
        }
    }

    pub(super) fn listen_to(&mut self, node: u32) {
        if !std::mem::replace(&mut self.cells[node as usize].has_listener, true) {
            self.news.push(node);
        }
    }

    fn stir(&mut self, node: u32, cause: Cause) {
        self.cells[node as usize].is_disturbed |= cause == Cause::Event;
        if !std::mem::replace(&mut self.cells[node as usize].is_stirred, true) {
            self.stirred.push(Reverse(self.circuit.nodes[node as usize].rank));
        }
    }

    pub(super) fn next_stirred(&mut self) -> Option<u32> {
        let Reverse(rank) = self.stirred.pop()?;
        let node = self.circuit.order[rank as usize];
        self.cells[node as usize].is_stirred = false;
        Some(node)
    }

    /// What a node gives, and when it asks to be woken.
    pub(super) fn run_gate(&mut self, index: u32, now: u64, is_before_start: bool) -> (bool, Option<u64>) {
        let node = &self.circuit.nodes[index as usize];
        let pins = &mut self.pins[node.pins.range()];
        let mut inputs = Inputs { pins, now, wake: None, is_before_start };
        let on = node.gate.update(&mut self.memory[node.memory.range()], &mut inputs);
        let wake = inputs.wake;
        for pin in pins {
            pin.rises = 0;
        }
        (on, wake)
    }

    /// `at_start` is what the node gives in the starting state, on a first tick that may differ from that.
    fn update(&mut self, index: u32, now: u64, at_start: Option<bool>) {
        let (on, wake) = self.run_gate(index, now, false);
        let delay = self.circuit.nodes[index as usize].gate.delay();
        let cell = &mut self.cells[index as usize];
        cell.note_cause(on, at_start, now.saturating_add(delay));
        if let Some(tick) = std::mem::replace(&mut cell.wake, wake) {
            self.wakes.remove(&(tick, index));
        }
        self.wakes.extend(wake.map(|tick| (tick, index)));
        let has_changed = std::mem::replace(&mut cell.latest, on) != on;
        if delay == 0 {
            self.show(index, on, self.cause_of(index, now));
        } else if has_changed {
            self.promises.insert((now.saturating_add(delay), index), on);
        }
    }

    /// Changes a node's signal, and tells those that it is wired to.
    pub(super) fn show(&mut self, node: u32, on: bool, cause: Cause) {
        let cell = &mut self.cells[node as usize];
        if std::mem::replace(&mut cell.on, on) == on {
            return;
        }
        self.news.extend(cell.has_listener.then_some(node));
        for wire in self.circuit.nodes[node as usize].wires.range() {
            let wire = self.circuit.wires[wire];
            let pin = &mut self.pins[wire.pin as usize];
            pin.on = if on { pin.on + 1 } else { pin.on - 1 };
            pin.rises += u32::from(on && cause == Cause::Event && !self.ignores_rises);
            self.stir(wire.to, cause);
        }
    }
}

impl std::fmt::Debug for Board {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Board").field("circuit", self.circuit.name()).finish_non_exhaustive()
    }
}
