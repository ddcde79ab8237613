//! What a circuit's document has that a tree's has not: a flat list of nodes, and wires between them.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::json;

use super::{Refusal, id_of, list_mut, put, unused_name};
use crate::{
    circuit::format::split_pin,
    document::{FileKind, Json, JsonValue},
};

/// Whether a document is a circuit's, even if it does not say its kind.
pub fn is_circuit(graph: &Json) -> bool {
    FileKind::of(graph).map_or_else(|| graph.get("nodes").is_some(), |kind| kind == FileKind::Circuit)
}

/// A wire's start and end, each `id` or `id.pin`.
pub fn ends(wire: &Json) -> Option<[&str; 2]> {
    let [from, to] = wire.items() else { return None };
    Some([from.as_str()?, to.as_str()?])
}

/// Adds a wire, unless it is there.
pub fn connect(circuit: &mut Json, from: &str, to: &str) -> Result<(), Refusal> {
    let wires = list_mut(circuit, "wires")?;
    if !wires.iter().any(|wire| ends(wire) == Some([from, to])) {
        wires.push(json!([from, to]).into());
    }
    Ok(())
}

/// Removes the wires at these places in the list.
pub fn cut(circuit: &mut Json, places: &BTreeSet<usize>) {
    let mut all = 0..;
    retain(circuit, |_| all.next().is_some_and(|place| !places.contains(&place)));
}

/// Removes the wires that have an end on a node that `is_gone` picks.
pub fn cut_from(circuit: &mut Json, is_gone: impl Fn(&str) -> bool) {
    retain(circuit, |wire| !ends(wire).into_iter().flatten().any(|end| is_gone(split_pin(end).0)));
}

fn retain(circuit: &mut Json, is_kept: impl FnMut(&Json) -> bool) {
    if let Some(wires) = circuit.get_mut("wires").and_then(Json::items_mut) {
        wires.retain(is_kept);
    }
}

/// Moves the ends of wires to the nodes' new ids.
pub(super) fn follow_ids(circuit: &mut Json, new_ids: &HashMap<String, String>) {
    let wires = circuit.get_mut("wires").and_then(Json::items_mut).into_iter().flatten();
    for end in wires.filter_map(Json::items_mut).flatten() {
        let (id, pin) = split_pin(end.as_str().unwrap_or(""));
        if let Some(id) = new_ids.get(id) {
            end.value = JsonValue::Text(pin.map_or_else(|| id.clone(), |pin| format!("{id}.{pin}")));
        }
    }
}

/// The canvas cannot show a node that has no id of its own. Wires stay with the first of an id.
pub(super) fn give_ids(circuit: &mut Json) {
    let mut taken: HashSet<_> = circuit.items_of("nodes").iter().map(|node| id_of(node).to_owned()).collect();
    let mut seen = HashSet::from([String::new()]);
    let nodes = circuit.get_mut("nodes").and_then(Json::items_mut).into_iter().flatten();
    for node in nodes.filter(|node| node.is_object()) {
        if !seen.insert(id_of(node).to_owned()) {
            let id = unused_name("node", |id| taken.contains(id));
            put(node, "id", id.as_str().into());
            taken.insert(id);
        }
    }
}
