//! What gestures mean in a circuit.

use std::collections::BTreeSet;

use egui::{Pos2, Vec2};

use super::cards::{end_of, pins_of};
use crate::{
    Attachment, Intent, Layout, Plan, Splice,
    canvas::{Gesture, Graph, Hit, Pin},
    circuit::format::split_pin,
    document::Json,
    graph_edit::{self, wires},
    kinds::kind::Shown,
    link::Request,
};

/// What the widest card needs, with a wire to it.
const ROOM: f32 = 266.0;

pub fn interpret(shown: Shown, gesture: Gesture, pointer: Pos2) -> Option<Intent> {
    let graph = shown.graph;
    let end = |pin| Some(end_of(graph, pin));
    let palette =
        |from, to, replaces, at| Intent::Palette(Attachment::Wired(Splice { from, to, replaces }), at);
    Some(match gesture {
        Gesture::Link { from, to } if graph.wires.iter().any(|wire| (wire.from, wire.to) == (from, to)) => {
            return None;
        }
        Gesture::Link { from, to } => {
            let (displaced, from, to) = (displaced_at(shown, to), end_of(graph, from), end_of(graph, to));
            Intent::Apply(Plan::new(Layout::Kept, move |circuit| {
                wires::cut(circuit, &displaced);
                wires::connect(circuit, &from, &to)
            }))
        }
        Gesture::Grow(pin, at) if pin.is_output => palette(end(pin), None, BTreeSet::new(), at),
        Gesture::Grow(pin, at) => palette(None, end(pin), displaced_at(shown, pin), at - Vec2::X * 110.0),
        Gesture::Disconnect(pin) => Intent::Apply(cut(wires_at(graph, pin))),
        Gesture::Cut(wire) => Intent::Apply(cut([graph.wires[wire].entry].into())),
        Gesture::Open(Hit::Wire(wire)) => {
            let wire = &graph.wires[wire];
            palette(end(wire.from), end(wire.to), [wire.entry].into(), pointer - Vec2::X * 55.0)
        }
        Gesture::Switch(card) => Intent::Ask(Request::Switch(graph.cards[card].id.as_str().into())),
        _ => return None,
    })
}

pub fn cut(places: BTreeSet<usize>) -> Plan {
    Plan::new(Layout::Kept, move |circuit| {
        wires::cut(circuit, &places);
        Ok(())
    })
}

fn wires_at(graph: &Graph, pin: Pin) -> BTreeSet<usize> {
    graph.wires.iter().filter(|wire| wire.from == pin || wire.to == pin).map(|wire| wire.entry).collect()
}

/// A pin that takes one wire lets go of its old one.
fn displaced_at(shown: Shown, pin: Pin) -> BTreeSet<usize> {
    let node = graph_edit::find(shown.root, &shown.graph.cards[pin.card].id);
    let pins = node.and_then(|node| pins_of(node, shown.library)).unwrap_or_default();
    let takes_one = pins.inputs.get(pin.index).is_some_and(|(_, takes_one)| *takes_one);
    if takes_one { wires_at(shown.graph, pin) } else { BTreeSet::new() }
}

pub fn splice(shown: Shown, node: Json, splice: Splice, at: Pos2) -> Plan {
    let has_inputs = pins_of(&node, shown.library).is_none_or(|pins| !pins.inputs.is_empty());
    let graph = shown.graph.clone();
    let start = splice.from.as_ref().filter(|_| splice.to.is_some());
    let start = start.and_then(|from| graph.index_of(split_pin(from).0)).map(|card| graph.cards[card].rect);
    let is_tidy = shown.root.get("layout").is_none();
    Plan::creating(if start.is_some() { Layout::KeptInView } else { Layout::Kept }, move |circuit| {
        // On a wire there is seldom room for it, so all that lies beyond makes way.
        let beyond =
            graph.cards.iter().filter(|card| start.is_some_and(|start| card.rect.min.x > start.max.x));
        graph_edit::move_items(circuit, &beyond.map(|card| card.id.clone()).collect(), Vec2::X * ROOM)?;
        let at = start.map_or(at, |start| Pos2::new(start.max.x + 50.0, at.y));
        let id = graph_edit::add(circuit, node, at)?;
        wires::cut(circuit, &splice.replaces);
        if let Some(from) = splice.from.filter(|_| has_inputs) {
            wires::connect(circuit, &from, &id)?;
        }
        if let Some(to) = splice.to {
            wires::connect(circuit, &id, &to)?;
        }
        if is_tidy && start.is_some() {
            graph_edit::tidy(circuit);
        }
        Ok(id)
    })
}
