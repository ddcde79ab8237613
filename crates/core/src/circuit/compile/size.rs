//! How a circuit counts against the limits.

use crate::{
    circuit::format::NESTED,
    document::{
        FileKind, Json,
        limits::{
            self,
            expansion::{Content, Rules, Size},
        },
    },
};

pub(super) const RULES: Rules = Rules {
    kind: FileKind::Circuit,
    most: Size {
        nodes: limits::CIRCUIT_NODES,
        wires: limits::CIRCUIT_WIRES,
        bytes: limits::FILE_BYTES,
        depth: limits::CIRCUIT_NESTING,
    },
    content,
    parts: "the circuits in it",
    levels: "circuits",
    cycle_remedy: "remove one of these circuit nodes; to feed a signal back, use loop",
    size_remedy: "split it into several circuits of the level: each use of a circuit counts in full",
};

pub(super) fn is_nested(node: &Json) -> bool {
    node.text_of("type").is_some_and(|name| name.trim().eq_ignore_ascii_case(NESTED))
}

pub(super) fn content(circuit: &Json) -> Content<'_> {
    let mut content = Content::default();
    content.size.bytes = circuit.span.len();
    count(circuit, 0, &mut content);
    content
}

fn count<'a>(circuit: &'a Json, depth: usize, content: &mut Content<'a>) {
    content.size.wires += circuit.items_of("wires").len();
    content.size.depth = content.size.depth.max(depth);
    for node in circuit.items_of("nodes") {
        match node.get("graph").filter(|_| is_nested(node)) {
            Some(inline) if inline.is_object() => count(inline, depth + 1, content),
            Some(name) => content.uses.push((name, depth + 1)),
            None => content.size.nodes += 1,
        }
    }
}
