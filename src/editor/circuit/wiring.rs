//! What gestures mean in a circuit.

use std::collections::BTreeSet;

use egui::{Button, Pos2, Ui, Vec2};

use super::graph::{end_of, pins_of};
use crate::{
    circuit::format::split_pin,
    document::{FileKind, Json},
    editor::{
        Editor,
        canvas::{Graph, Hit, Pin, Request},
        editing::Attachment,
        graph_edit::{self, wires},
    },
    playback::Playback,
};

/// What the widest card needs, with a wire to it.
const ROOM: f32 = 266.0;

/// How a new node joins a circuit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Splice {
    pub from: Option<String>,
    pub to: Option<String>,
    /// The places of the wires that make way for it.
    replaces: BTreeSet<usize>,
}

impl Editor {
    pub(in crate::editor) fn shows_circuit(&self) -> bool {
        self.kind() == FileKind::Circuit
    }

    /// Gives back a request that means the same as in a tree.
    pub(in crate::editor) fn grant_in_circuit(
        &mut self,
        request: Request,
        graph: &Graph,
        playback: &mut Playback,
    ) -> Option<Request> {
        match request {
            Request::Link { from, to } => {
                let displaced = self.displaced_at(graph, to);
                if !graph.wires.iter().any(|wire| (wire.from, wire.to) == (from, to)) {
                    self.rearrange(|circuit| {
                        wires::cut(circuit, &displaced);
                        wires::connect(circuit, &end_of(graph, from), &end_of(graph, to))
                    });
                }
            }
            Request::Grow(pin, at) if pin.is_output => {
                let splice = Splice { from: Some(end_of(graph, pin)), ..Splice::default() };
                self.pick_node_type(Attachment::Wired(splice), at);
            }
            Request::Grow(pin, at) => {
                let (to, replaces) = (Some(end_of(graph, pin)), self.displaced_at(graph, pin));
                self.pick_node_type(
                    Attachment::Wired(Splice { from: None, to, replaces }),
                    at - Vec2::X * 110.0,
                );
            }
            Request::Disconnect(pin) => self.cut_wires(&wires_at(graph, pin)),
            Request::Cut(wire) => self.cut_wires(&[graph.wires[wire].entry].into()),
            Request::Open(Hit::Wire(wire)) => self.pick_gate_for(graph, wire, self.view.canvas.pointer),
            Request::Switch(card) => self.switch_input(&graph.cards[card].id, playback),
            other => return Some(other),
        }
        None
    }

    pub(in crate::editor) fn wire_menu(&mut self, ui: &mut Ui, wire: usize) {
        let graph = self.view.graph.clone();
        // The file may have changed under the open menu.
        let Some(entry) = graph.wires.get(wire).map(|wire| wire.entry) else { return ui.close_menu() };
        if ui.button("Insert a node…").clicked() {
            self.pick_gate_for(&graph, wire, self.creation_point());
            ui.close_menu();
        }
        if ui.add(Button::new("Cut the wire").shortcut_text("Alt+click")).clicked() {
            self.cut_wires(&[entry].into());
            ui.close_menu();
        }
    }

    fn pick_gate_for(&mut self, graph: &Graph, wire: usize, at: Pos2) {
        let wire = &graph.wires[wire];
        let (from, to) = (Some(end_of(graph, wire.from)), Some(end_of(graph, wire.to)));
        let splice = Splice { from, to, replaces: [wire.entry].into() };
        self.pick_node_type(Attachment::Wired(splice), at - Vec2::X * 55.0);
    }

    pub(in crate::editor) fn cut_wires(&mut self, places: &BTreeSet<usize>) {
        self.rearrange(|circuit| {
            wires::cut(circuit, places);
            Ok(())
        });
    }

    /// A pin that takes one wire lets go of its old one.
    fn displaced_at(&self, graph: &Graph, pin: Pin) -> BTreeSet<usize> {
        let node = self.draft().and_then(|draft| graph_edit::find(draft.tree(), &graph.cards[pin.card].id));
        let pins = node.and_then(|node| pins_of(node, &self.workspace)).unwrap_or_default();
        let takes_one = pins.inputs.get(pin.index).is_some_and(|(_, takes_one)| *takes_one);
        if takes_one { wires_at(graph, pin) } else { BTreeSet::new() }
    }

    /// Gives the new node's id.
    pub(in crate::editor) fn splice(&mut self, node: Json, splice: &Splice, at: Pos2) -> Option<String> {
        let has_inputs = pins_of(&node, &self.workspace).is_none_or(|pins| !pins.inputs.is_empty());
        let graph = self.view.graph.clone();
        let start = splice.from.as_ref().filter(|_| splice.to.is_some());
        let start =
            start.and_then(|from| graph.index_of(split_pin(from).0)).map(|card| graph.cards[card].rect);
        let is_tidy = self.draft().is_some_and(|draft| draft.tree().get("layout").is_none());
        self.rearrange(|circuit| {
            // On a wire there is seldom room for it, so all that lies beyond makes way.
            let beyond =
                graph.cards.iter().filter(|card| start.is_some_and(|start| card.rect.min.x > start.max.x));
            graph_edit::move_items(circuit, &beyond.map(|card| card.id.clone()).collect(), Vec2::X * ROOM)?;
            let at = start.map_or(at, |start| Pos2::new(start.max.x + 50.0, at.y));
            let id = graph_edit::add(circuit, node, at)?;
            wires::cut(circuit, &splice.replaces);
            let feeders = splice.from.iter().filter(|_| has_inputs);
            for from in feeders {
                wires::connect(circuit, from, &id)?;
            }
            for to in splice.to.iter() {
                wires::connect(circuit, &id, to)?;
            }
            if is_tidy && start.is_some() {
                graph_edit::tidy(circuit);
            }
            Ok(id)
        })
        .inspect(|_| self.view.canvas.keeps_fitting = start.is_some())
    }

    /// The places of the wires that name a node or a pin that is not there, and so cannot be drawn.
    pub(in crate::editor) fn broken_wires(&self) -> BTreeSet<usize> {
        let count = self
            .draft()
            .filter(|_| self.shows_circuit())
            .map_or(0, |draft| draft.tree().items_of("wires").len());
        let drawn: BTreeSet<_> = self.view.graph.wires.iter().map(|wire| wire.entry).collect();
        (0..count).filter(|place| !drawn.contains(place)).collect()
    }
}

fn wires_at(graph: &Graph, pin: Pin) -> BTreeSet<usize> {
    graph.wires.iter().filter(|wire| wire.from == pin || wire.to == pin).map(|wire| wire.entry).collect()
}
