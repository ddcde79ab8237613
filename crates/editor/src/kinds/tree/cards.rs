//! Turns a tree's document into cards and wires.

use std::collections::{BTreeSet, HashMap};

use egui::{Pos2, Rect};

use crate::{
    canvas::{Card, Graph, Pin, Wire, tidy},
    document::Json,
    graph_edit::{self, branch, children, id_of},
    kinds::cards::{LEAST_WIDTH, add_notes, lines, pinned},
    link::NodeDescription,
    tree::{NodeKind, format::top_nodes},
};

pub fn badge(kind: NodeKind) -> &'static str {
    match kind {
        NodeKind::Composite => "Composite",
        NodeKind::Decorator => "Decorator",
        NodeKind::Leaf => "Leaf",
    }
}

pub fn build(tree: &Json, types: &[NodeDescription]) -> Graph {
    let graph = Graph { flow: graph_edit::flow(tree), ..Graph::default() };
    let mut builder = Builder { types, collapsed: graph_edit::collapsed(tree), graph };
    for top in top_nodes(tree).filter(|top| top.is_object()) {
        let is_root = tree.get("root").is_some_and(|root| std::ptr::eq(root, top));
        let card = builder.add_branch(top, !is_root);
        builder.graph.cards[card].prefix = Some(if is_root { "root" } else { "not linked" });
    }
    let mut graph = builder.graph;
    place(&mut graph, tree);
    add_notes(&mut graph, tree);
    graph
}

/// A node with no place of its own keeps the offset from its parent that a tidy layout would give it.
fn place(graph: &mut Graph, tree: &Json) {
    let pinned = pinned(tree);
    let parents: HashMap<usize, usize> =
        graph.wires.iter().map(|wire| (wire.to.card, wire.from.card)).collect();
    let tidy = tidy(graph);
    let mut anchors: Vec<Pos2> = Vec::new();
    for (index, card) in graph.cards.iter_mut().enumerate() {
        let automatic =
            parents.get(&index).map_or(tidy[index], |&parent| anchors[parent] + (tidy[index] - tidy[parent]));
        anchors.push(pinned.get(card.id.as_str()).copied().unwrap_or(automatic));
        card.rect = graph.flow.rect(anchors[index], card.rect.size());
    }
    let along = |card: usize| anchors[card].to_vec2().dot(graph.flow.vector(0.0, 1.0));
    let mut nearest = vec![f32::MAX; anchors.len()];
    for Wire { from, to, .. } in graph.wires.iter().filter(|wire| along(wire.to.card) > along(wire.from.card))
    {
        nearest[from.card] = nearest[from.card].min(along(to.card));
    }
    for wire in &mut graph.wires {
        wire.tail = (along(wire.to.card) - nearest[wire.from.card]).max(0.0);
    }
}

struct Builder<'a> {
    types: &'a [NodeDescription],
    collapsed: BTreeSet<&'a str>,
    graph: Graph,
}

impl Builder<'_> {
    fn add_branch(&mut self, node: &Json, is_dim: bool) -> usize {
        let (id, type_name) = (id_of(node), node.text_of("type").unwrap_or("no type"));
        let kind = NodeDescription::find(self.types, type_name).and_then(|known| known.kind);
        let child_count = children(node).count();
        let is_collapsed = child_count > 0 && self.collapsed.contains(id);
        let mut card = Card {
            badge: Some(kind.map_or("Unknown", badge)),
            title: id.to_owned(),
            lines: lines(node, type_name),
            inputs: 1,
            // A leaf that a file gave children needs the pin, for them to be cut from.
            outputs: usize::from(kind != Some(NodeKind::Leaf) || child_count > 0),
            suffix: is_collapsed.then(|| format!("{} hidden", branch(node).len() - 1)),
            is_dim,
            ..Card::blank(id.to_owned())
        };
        card.rect = Rect::from_min_size(Pos2::ZERO, card.natural_size(LEAST_WIDTH));
        let index = self.graph.cards.len();
        self.graph.cards.push(card);
        for (child, number) in children(node).zip(1..).filter(|_| !is_collapsed) {
            let to = Pin { card: self.add_branch(child, is_dim), is_output: false, index: 0 };
            let label = (child_count > 1 || kind == Some(NodeKind::Composite)).then(|| format!("{number}"));
            self.graph.wires.push(Wire {
                from: Pin { card: index, is_output: true, index: 0 },
                to,
                label,
                entry: number - 1,
                bow: 0.0,
                tail: 0.0,
            });
        }
        index
    }
}
