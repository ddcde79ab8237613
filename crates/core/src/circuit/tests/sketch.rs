//! Circuits in shorthand. The game's tests include this file too.

use serde_json::{Value as Plain, json};

/// `nodes` is written `"a:input g:and"`, and `wires` `"a>g g>out"`. `params` has parameters by node id.
pub(crate) fn sketch(nodes: &str, wires: &str, params: Plain) -> Plain {
    let node = |(id, kind): (&str, &str)| {
        let mut node = params.get(id).cloned().unwrap_or(json!({}));
        node["id"] = id.into();
        node["type"] = kind.into();
        node
    };
    let nodes: Vec<_> = nodes.split_whitespace().map(|text| node(text.split_once(':').unwrap())).collect();
    let wires: Vec<_> = wires.split_whitespace().map(|wire| wire.split_once('>').unwrap()).collect();
    json!({ "kind": "circuit", "nodes": nodes, "wires": wires })
}
