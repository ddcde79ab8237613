//! Turns a tree's document into cards and wires.

use std::collections::{BTreeSet, HashMap};

use egui::{Color32, Pos2, Rect, pos2};

use super::{
    canvas::{Card, Graph, Pin, Wire, tidy},
    graph_edit::{self, branch, children, id_of, note_id, read_position},
    theme,
};
use crate::{
    document::{Json, JsonValue},
    tree::{NodeKind, Registry, format::top_nodes},
    world::Mind,
};

/// Characters to a line, where a condition or a note is wrapped.
const LINE_CHARS: usize = 30;
const LEAST_WIDTH: f32 = 140.0;
const MOST_LINES: usize = 9;
const PARAMETER: Color32 = Color32::from_rgb(0xc9, 0xd2, 0xe8);

pub fn badge(kind: NodeKind) -> &'static str {
    match kind {
        NodeKind::Composite => "Composite",
        NodeKind::Decorator => "Decorator",
        NodeKind::Leaf => "Leaf",
    }
}

pub fn build(tree: &Json, registry: &Registry<Mind>) -> Graph {
    let graph = Graph { flow: graph_edit::flow(tree), ..Graph::default() };
    let mut builder = Builder { registry, collapsed: graph_edit::collapsed(tree), graph };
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

pub fn add_notes(graph: &mut Graph, tree: &Json) {
    for (index, note) in tree.items_of("notes").iter().enumerate() {
        let lines =
            wrapped(note.text_of("text").unwrap_or(""), 40).into_iter().map(|line| (line, theme::GOLD));
        let mut card = Card { lines: lines.collect(), ..Card::blank(note_id(index)) };
        let at = note.get("at").and_then(read_position).unwrap_or(pos2(-400.0, 90.0 * index as f32));
        card.rect = Rect::from_min_size(at, card.natural_size(LEAST_WIDTH));
        graph.cards.push(card);
    }
}

/// The places that the file gives its nodes.
pub fn pinned(tree: &Json) -> HashMap<&str, Pos2> {
    let layout = tree.get("layout").map_or(&[][..], Json::members).iter();
    layout.filter_map(|member| Some((member.key.as_str(), read_position(&member.value)?))).collect()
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
    registry: &'a Registry<Mind>,
    collapsed: BTreeSet<&'a str>,
    graph: Graph,
}

impl Builder<'_> {
    fn add_branch(&mut self, node: &Json, is_dim: bool) -> usize {
        let (id, type_name) = (id_of(node), node.text_of("type").unwrap_or("no type"));
        let kind = self.registry.node_type(type_name).map(|known| known.info.kind);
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

pub fn lines(node: &Json, type_name: &str) -> Vec<(String, Color32)> {
    let mut lines = Vec::from_iter((id_of(node) != type_name).then(|| (type_name.to_owned(), theme::FAINT)));
    for member in node.members() {
        let key = member.key.to_ascii_lowercase();
        let (text, color) = match key.as_str() {
            "id" | "type" | "children" => continue,
            "while" | "if" => (format!("{key} {}", summary(&member.value)), theme::GOLD),
            "note" => (summary(&member.value), theme::FAINT),
            _ => (format!("{}: {}", member.key, summary(&member.value)), PARAMETER),
        };
        // Short parameters share a line: a tree is wider than it is tall, and so is the canvas.
        if let Some((last, PARAMETER)) = lines.last_mut().filter(|_| color == PARAMETER)
            && last.chars().count() + text.chars().count() + 3 <= LINE_CHARS
        {
            last.extend(["   ", &text]);
            continue;
        }
        lines.extend(wrapped(&text, if key == "note" { 1 } else { 2 }).into_iter().map(|line| (line, color)));
    }
    if lines.len() > MOST_LINES {
        lines.truncate(MOST_LINES - 1);
        lines.push(("…".to_owned(), theme::FAINT));
    }
    lines
}

/// A value in few characters.
pub fn summary(json: &Json) -> String {
    const MOST_ITEMS: usize = 12;
    match &json.value {
        JsonValue::Text(text) => text.clone(),
        JsonValue::List(items) => {
            format!("[{}]", items.iter().take(MOST_ITEMS).map(summary).collect::<Vec<_>>().join(", "))
        }
        JsonValue::Object(_) if json.get("root").or(json.get("nodes")).is_some() => "(inline)".to_owned(),
        JsonValue::Object(members) => match json.text_of("entity") {
            Some(id) => format!("@{id}"),
            None => members
                .iter()
                .take(MOST_ITEMS)
                .map(|member| member.key.as_str())
                .collect::<Vec<_>>()
                .join(", "),
        },
        _ => json.to_plain().to_string(),
    }
}

/// Broken at spaces into at most `most` lines, the last ending in an ellipsis if there is more.
fn wrapped(text: &str, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.split('\n') {
        lines.push(String::new());
        for word in paragraph.split_whitespace() {
            match lines.last_mut() {
                Some(line) if line.is_empty() => line.push_str(word),
                Some(line) if line.chars().count() + word.chars().count() < LINE_CHARS => {
                    line.extend([" ", word])
                }
                _ => lines.push(word.to_owned()),
            }
        }
    }
    if lines.len() > most {
        lines.truncate(most);
        lines[most - 1].push('…');
    }
    lines
}
