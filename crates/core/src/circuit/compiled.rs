//! A circuit compiled to flat arrays, with the circuits in it expanded.

use std::{collections::HashMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    format::INPUT,
    gate::{Runnable, Tally},
};
use crate::id::Id;

/// A circuit as one text that needs no other file: what commands and snapshots carry.
///
/// [`Circuit::source`] gives one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Eq, Hash)]
pub struct CircuitSource {
    /// The name that levels know it by.
    pub name: Id,
    /// Its file's text, with the circuits that it uses inline.
    pub json: Arc<str>,
}

impl CircuitSource {
    /// The name that levels know it by.
    pub fn name(&self) -> &Id {
        &self.name
    }

    /// The text, which [`Registry::compile`](super::Registry::compile) accepts.
    pub fn json(&self) -> &str {
        &self.json
    }
}

/// A compiled circuit. It has no state: see [`Board`](super::Board).
pub struct Circuit {
    pub(super) nodes: Vec<Node>,
    /// Each node after all that it depends on within a tick.
    pub(super) order: Vec<u32>,
    /// Every node's pins, with nothing on.
    pub(super) pins: Vec<Tally>,
    /// Sorted by the node that they leave.
    pub(super) wires: Vec<Wire>,
    pub(super) memory_words: usize,
    pub(super) indices: HashMap<Id, u32>,
    /// In file order.
    pub ports: Vec<Port>,
    /// The channels that its nodes send on and listen to.
    pub channels: Vec<Channel>,
    pub(super) source: CircuitSource,
}

pub(super) struct Node {
    /// `outer/inner` within a nested circuit.
    pub id: Id,
    pub gate: Box<dyn Runnable>,
    pub pins: Run,
    pub memory: Run,
    /// Those that leave it.
    pub wires: Run,
    /// Its place in the order.
    pub rank: u32,
    pub notifies: bool,
    /// Whether it is on only while all of its wires are.
    pub needs_all: bool,
}

/// Neighbouring items of one of the circuit's arrays.
#[derive(Clone, Copy, Default)]
pub(super) struct Run(pub u32, pub u32);

impl Run {
    pub fn new(start: usize, count: usize) -> Self {
        Self(start as u32, (start + count) as u32)
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Wire {
    pub from: u32,
    pub to: u32,
    /// Among all the circuit's pins.
    pub pin: u32,
}

/// A node that the outside can name.
#[derive(Clone, Debug)]
pub struct Port {
    /// What bindings call it.
    pub name: Id,
    /// The node's index.
    pub node: u32,
    /// Which way its signal goes.
    pub role: Role,
}

/// Which way a signal passes through a [`Port`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// Into the circuit.
    Input,
    /// Out of it.
    Output,
    /// Any other node that has `notify`.
    Tap,
}

/// The two unseen nodes behind all of a circuit's loops of one channel.
#[derive(Clone, Debug)]
pub struct Channel {
    /// What its senders and listeners call it.
    pub name: Id,
    /// What the loops' wires carried on the tick before.
    pub sent: u32,
    /// An input for what other circuits have sent.
    pub received: u32,
}

impl Circuit {
    /// The name that it was compiled under.
    pub fn name(&self) -> &Id {
        &self.source.name
    }

    /// The circuit as text.
    pub fn source(&self) -> &CircuitSource {
        &self.source
    }

    /// The ids of its `input` nodes, in file order.
    pub fn inputs(&self) -> impl Iterator<Item = &Id> {
        self.ports_of(Role::Input).map(|port| &port.name)
    }

    /// The ids of its `output` nodes, in file order.
    pub fn outputs(&self) -> impl Iterator<Item = &Id> {
        self.ports_of(Role::Output).map(|port| &port.name)
    }

    /// Its ports in one direction, in file order.
    pub fn ports_of(&self, role: Role) -> impl Iterator<Item = &Port> {
        self.ports.iter().filter(move |port| port.role == role)
    }

    /// One port, by its name.
    pub fn port(&self, name: &str, role: Role) -> Option<&Port> {
        let index = self.ports.binary_search_by_key(&self.index_of(name)?, |port| port.node).ok()?;
        Some(&self.ports[index]).filter(|port| port.role == role)
    }

    /// With nested circuits expanded.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The index of the node with this id.
    pub fn index_of(&self, id: &str) -> Option<u32> {
        self.indices.get(id).copied()
    }

    /// The id of the node with this index.
    pub fn id_of(&self, node: u32) -> &Id {
        &self.nodes[node as usize].id
    }

    /// Whether its file gives it `notify`.
    #[inline]
    pub fn notifies(&self, node: u32) -> bool {
        self.nodes[node as usize].notifies
    }

    /// Whether a wire enters one of its loops of this channel.
    pub fn sends_on(&self, channel: &Channel) -> bool {
        self.pins[self.nodes[channel.sent as usize].pins.range()].iter().any(|pin| pin.wires > 0)
    }

    /// Whether a wire leaves one of its loops of this channel, or one of them notifies.
    pub fn listens_to(&self, channel: &Channel) -> bool {
        let to_loops = &self.wires[self.nodes[channel.received as usize].wires.range()];
        let mut loops = to_loops.iter().map(|wire| &self.nodes[wire.to as usize]);
        loops.any(|node| node.notifies || !node.wires.range().is_empty())
    }

    /// The inputs from which a path of wires leads to a node.
    pub fn inputs_behind(&self, node: u32) -> Vec<&Port> {
        let is_behind = self.behind(node);
        self.ports_of(Role::Input).filter(|port| is_behind[port.node as usize]).collect()
    }

    /// The nodes behind a node whose signal also depends on the past, each with its type.
    pub fn memories_behind(&self, node: u32) -> Vec<(u32, &'static str)> {
        let gates = (0..).zip(&self.nodes).zip(self.behind(node)).filter(|(_, is_behind)| *is_behind);
        let gates = gates.map(|((index, node), _)| (index, &node.gate));
        let keeping =
            gates.filter(|(_, gate)| gate.name() != INPUT && (gate.words() > 0 || gate.delay() > 0));
        keeping.map(|(index, gate)| (index, gate.name())).collect()
    }

    /// For each node, whether a path of wires leads from it to this one.
    fn behind(&self, node: u32) -> Vec<bool> {
        let mut wires = self.wires.clone();
        wires.sort_unstable_by_key(|wire| wire.to);
        let (mut is_behind, mut pending) = (vec![false; self.nodes.len()], vec![node]);
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_behind[node as usize], true) {
                let entering = &wires[wires.partition_point(|wire| wire.to < node)..];
                pending.extend(entering.iter().take_while(|wire| wire.to == node).map(|wire| wire.from));
            }
        }
        is_behind
    }
}

impl std::fmt::Debug for Circuit {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Circuit")
            .field("name", self.name())
            .field("nodes", &self.nodes.len())
            .finish_non_exhaustive()
    }
}
