//! What the cards of every kind of graph have in common: their lines of text, their places, and notes.

use std::collections::HashMap;

use egui::{Color32, Pos2, Rect, pos2};

use crate::{
    canvas::{Card, Graph},
    document::{Json, JsonValue},
    graph_edit::{id_of, note_id, read_position},
    theme,
};

/// Characters to a line, where a condition or a note is wrapped.
const LINE_CHARS: usize = 30;
pub const LEAST_WIDTH: f32 = 140.0;
const MOST_LINES: usize = 9;
const PARAMETER: Color32 = Color32::from_rgb(0xc9, 0xd2, 0xe8);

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
