//! What the cards of every kind of graph have in common: their lines of text, their places, and notes.

use std::collections::HashMap;

use egui::{Color32, Pos2, Rect, pos2};

use crate::{
    canvas::{Card, Graph, Row},
    document::{Json, JsonValue},
    graph_edit::{note_id, read_position},
    theme,
};

pub const LEAST_WIDTH: f32 = 130.0;
/// The widest that a card usually gets.
pub const NARROW: f32 = 216.0;
const MOST_LINES: usize = 9;
const PARAMETER: Color32 = Color32::from_rgb(0xc9, 0xd2, 0xe8);

pub fn add_notes(graph: &mut Graph, tree: &Json) {
    for (index, note) in tree.items_of("notes").iter().enumerate() {
        let lines = wrapped(note.text_of("text").unwrap_or(""), chars_in(NARROW), 40);
        let rows = lines.into_iter().map(|line| Row::Text(line, theme::GOLD)).collect();
        let mut card = Card { rows, ..Card::blank(note_id(index)) };
        let at = note.get("at").and_then(read_position).unwrap_or(pos2(-400.0, 90.0 * index as f32));
        card.size_to_fit([LEAST_WIDTH, NARROW]);
        card.rect = Rect::from_min_size(at, card.rect.size());
        graph.cards.push(card);
    }
}

/// The places that the file gives its nodes.
pub fn pinned(tree: &Json) -> HashMap<&str, Pos2> {
    let layout = tree.get("layout").map_or(&[][..], Json::members).iter();
    layout.filter_map(|member| Some((member.key.as_str(), read_position(&member.value)?))).collect()
}

/// How many characters make a line of a card this wide.
pub fn chars_in(width: f32) -> usize {
    ((width - 16.0) / 6.4) as usize
}

/// A node's `while`, for a card of at most this width.
pub fn gate_rows(node: &Json, width: f32) -> Vec<Row> {
    let text = node.get("while").map(|gate| format!("while {}", summary(gate)));
    text.into_iter().flat_map(|text| wrapped(&text, chars_in(width) - 2, 3)).map(Row::Gate).collect()
}

/// Its other fields, but for those that are `left_out`.
pub fn parameter_rows(node: &Json, width: f32, left_out: &[&str]) -> Vec<Row> {
    let (mut rows, chars) = (Vec::new(), chars_in(width));
    for member in node.members() {
        let key = member.key.to_ascii_lowercase();
        let (text, color) = match key.as_str() {
            "id" | "type" | "children" | "while" => continue,
            key if left_out.contains(&key) => continue,
            "if" => (format!("{key} {}", summary(&member.value)), theme::GOLD),
            "note" => (summary(&member.value), theme::FAINT),
            _ => (format!("{}: {}", member.key, summary(&member.value)), PARAMETER),
        };
        // Short parameters share a line.
        if let Some(Row::Text(last, PARAMETER)) = rows.last_mut().filter(|_| color == PARAMETER)
            && last.chars().count() + text.chars().count() + 3 <= chars
        {
            last.extend(["   ", &text]);
            continue;
        }
        let lines = wrapped(&text, chars, if key == "note" { 1 } else { 2 });
        rows.extend(lines.into_iter().map(|line| Row::Text(line, color)));
    }
    if rows.len() > MOST_LINES {
        rows.truncate(MOST_LINES - 1);
        rows.push(Row::Text("…".to_owned(), theme::FAINT));
    }
    rows
}

/// A live number in few digits.
pub fn figure(number: Option<f64>) -> String {
    let Some(number) = number else { return "null".to_owned() };
    let scale = if number.abs() < 10.0 { 100.0 } else { 10.0 };
    crate::widgets::number((number * scale).round() / scale).to_string()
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

/// Broken at spaces into at most `most` lines of about `chars`, the last ending in an ellipsis if there is more.
pub fn wrapped(text: &str, chars: usize, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.split('\n') {
        lines.push(String::new());
        for word in paragraph.split_whitespace() {
            match lines.last_mut() {
                Some(line) if line.is_empty() => line.push_str(word),
                Some(line) if line.chars().count() + word.chars().count() < chars => line.extend([" ", word]),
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
