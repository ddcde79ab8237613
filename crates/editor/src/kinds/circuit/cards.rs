//! Turns a circuit's document into cards and wires.

use std::collections::HashMap;

use crate::{
    canvas::{Card, Flow, Graph, Icon, Look, Outline, Pin, Route, Wire, layers},
    circuit::format::{INPUT, NESTED, OUT, OUTPUT, split_pin},
    document::{FileKind, Json},
    graph_edit::{self, id_of, wires},
    kinds::{cards, kind::Library, names::full_name},
    theme::{self, kind},
};

/// A node's pins by name. Each input says whether it takes only one wire.
#[derive(Default)]
pub struct Pins {
    pub inputs: Vec<(String, bool)>,
    pub outputs: Vec<String>,
}

fn is_a(node: &Json, type_name: &str) -> bool {
    node.text_of("type").is_some_and(|written| written.trim().eq_ignore_ascii_case(type_name))
}

/// `None` if its type, or the circuit that it stands for, is unknown.
pub fn pins_of(node: &Json, library: &dyn Library) -> Option<Pins> {
    if is_a(node, NESTED) {
        let named = |name| library.graph(&full_name(FileKind::Circuit, name));
        let reference = node.get("graph")?;
        let inner = reference.as_str().map_or(Some(reference), named)?.items_of("nodes");
        let ports =
            |role| inner.iter().filter(move |node| is_a(node, role)).map(|node| id_of(node).to_owned());
        let inputs = ports(INPUT).map(|name| (name, false)).collect();
        return Some(Pins { inputs, outputs: ports(OUTPUT).collect() });
    }
    let pins = library.pins_of(node)?;
    let inputs = pins.iter().map(|pin| (pin.name.to_string(), pin.takes_one)).collect();
    Some(Pins { inputs, outputs: vec![OUT.to_owned()] })
}

pub fn build(circuit: &Json, library: &dyn Library) -> Graph {
    let mut graph = Graph { flow: Flow::Right, ..Graph::default() };
    let nodes: Vec<_> = graph_edit::nodes(circuit).collect();
    let pins: Vec<_> = nodes.iter().map(|node| pins_of(node, library)).collect();
    let places: HashMap<&str, usize> = nodes.iter().map(|node| id_of(node)).zip(0..).collect();
    let find = |end: &str, is_output: bool| {
        let (id, name) = split_pin(end);
        let card = *places.get(id)?;
        let index = match &pins[card] {
            // Its wires stay in sight while its type is being mended.
            None => 0,
            Some(pins) if is_output => index_of(name, pins.outputs.iter())?,
            Some(pins) => index_of(name, pins.inputs.iter().map(|(name, _)| name))?,
        };
        Some(Pin { card, is_output, index })
    };
    for (entry, wire) in circuit.items_of("wires").iter().enumerate() {
        let ends = wires::ends(wire).and_then(|[from, to]| find(from, true).zip(find(to, false)));
        graph.wires.extend(ends.map(|(from, to)| Wire {
            from,
            to,
            label: None,
            entry,
            route: Route::Curve(0.0),
        }));
    }
    let mut is_last: Vec<_> = nodes.iter().map(|node| is_a(node, OUTPUT)).collect();
    for wire in graph.wires.iter() {
        is_last[wire.from.card] = false;
    }
    let parts = nodes.iter().zip(pins).zip(&is_last);
    graph.cards = parts.map(|((node, pins), &is_last)| card(node, pins, is_last)).collect();

    let pinned = cards::pinned(circuit);
    let automatic = layers(&graph, |card| is_last[card]);
    for (card, anchor) in automatic.into_iter().enumerate() {
        graph.place(card, pinned.get(graph.cards[card].id.as_str()).copied().unwrap_or(anchor));
    }
    graph.bow_wires();
    cards::add_notes(&mut graph, circuit);
    graph
}

/// As the compiler finds it: with no name the first, and in any letter case if none is exact.
fn index_of<'a>(name: Option<&str>, mut names: impl Iterator<Item = &'a String> + Clone) -> Option<usize> {
    let Some(name) = name else { return names.next().map(|_| 0) };
    names
        .clone()
        .position(|known| known == name)
        .or_else(|| names.position(|known| known.eq_ignore_ascii_case(name)))
}

fn card(node: &Json, pins: Option<Pins>, is_last: bool) -> Card {
    let (outline, icon, color) = match () {
        () if is_a(node, INPUT) => (Outline::Pointed, Icon::Enter, kind::SEQUENCE),
        () if is_a(node, OUTPUT) => (Outline::Pill, Icon::Leave, kind::SELECTOR),
        () if is_a(node, NESTED) => (Outline::Sheets, Icon::Branches, kind::SUBTREE),
        () if pins.is_some() => (Outline::Rounded, Icon::AndGate, kind::ACTION),
        () => (Outline::Square, Icon::Question, theme::DANGER),
    };
    let type_name = node.text_of("type").unwrap_or("no type");
    let mut card = Card {
        look: Some(Look { outline, icon, color }),
        title: id_of(node).to_owned(),
        subtitle: if type_name == id_of(node) { String::new() } else { type_name.to_owned() },
        rows: cards::parameter_rows(node, cards::NARROW, &[]),
        inputs: pins.as_ref().map_or(1, |pins| pins.inputs.len()),
        outputs: if is_last { 0 } else { pins.as_ref().map_or(1, |pins| pins.outputs.len()) },
        has_switch: is_a(node, INPUT),
        ..Card::blank(id_of(node).to_owned())
    };
    let (Pins { inputs, outputs }, is_nested) = (pins.unwrap_or_default(), is_a(node, NESTED));
    if is_nested || inputs.len() > 1 {
        card.pin_names[0] = inputs.into_iter().map(|(name, _)| name).collect();
    }
    if is_nested {
        card.pin_names[1] = outputs;
    }
    card.size_to_fit([110.0, cards::NARROW]);
    card
}

/// A pin as a wire's end is written.
pub fn end_of(graph: &Graph, pin: Pin) -> String {
    let card = &graph.cards[pin.card];
    let name = card.pin_names[usize::from(pin.is_output)].get(pin.index);
    name.map_or_else(|| card.id.clone(), |name| format!("{}.{name}", card.id))
}
