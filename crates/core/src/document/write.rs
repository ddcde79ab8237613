//! [`Json`] to text, in the one layout that the editor saves and `fmt` writes.
//!
//! A value goes on one line if it fits, and otherwise has an entry to a line, so that a small
//! edit makes a small diff.

use super::{Json, JsonValue};

const WIDTH: usize = 110;
const INDENT: usize = 2;
/// These read as a picture or a table, or change an entry at a time.
const ONE_ENTRY_A_LINE: [&str; 2] = ["rows", "layout"];

impl Json {
    /// The text of a whole file.
    pub fn to_file_text(&self) -> String {
        let mut out = String::new();
        let comments = self.comments.as_deref();
        write_comment_lines(comments.map_or(&[], |c| &c.before), 0, &mut out);
        write_block(self, 0, &mut out);
        out.push('\n');
        write_comment_lines(comments.map_or(&[], |c| &c.after), 0, &mut out);
        out
    }
}

fn entries(json: &Json) -> impl Iterator<Item = (Option<&str>, &Json)> {
    let items = json.items().iter().map(|item| (None, item));
    items.chain(json.members().iter().map(|member| (Some(member.key.as_str()), &member.value)))
}

pub(super) fn brackets(json: &Json) -> Option<(char, char)> {
    match json.value {
        JsonValue::List(_) => Some(('[', ']')),
        JsonValue::Object(_) => Some(('{', '}')),
        _ => None,
    }
}

pub(super) fn closing_comments(json: &Json) -> &[String] {
    json.comments.as_deref().map_or(&[], |comments| &comments.closing)
}

fn write_block(json: &Json, indent: usize, out: &mut String) {
    let is_empty = entries(json).next().is_none() && closing_comments(json).is_empty();
    let Some((open, close)) = brackets(json).filter(|_| !is_empty) else {
        write_line(json, usize::MAX, out);
        return;
    };
    out.extend([open, '\n']);
    let inner = indent + INDENT;
    let mut entries = entries(json).peekable();
    while let Some((key, entry)) = entries.next() {
        let comments = entry.comments.as_deref();
        write_comment_lines(comments.map_or(&[], |c| &c.before), inner, out);
        let line_start = out.len();
        write_indent(inner, out);
        write_key(key, out);
        write_entry(key, entry, inner, out.len() - line_start, out);
        if entries.peek().is_some() {
            out.push(',');
        }
        for comment in comments.iter().flat_map(|c| &c.after) {
            out.extend([" ", comment]);
        }
        out.push('\n');
    }
    write_comment_lines(closing_comments(json), inner, out);
    write_indent(indent, out);
    out.push(close);
}

/// Writes a value that starts at `column`, on a line with this `indent`.
pub(super) fn write_entry(key: Option<&str>, json: &Json, indent: usize, column: usize, out: &mut String) {
    let start = out.len();
    let is_table = key.is_some_and(|key| ONE_ENTRY_A_LINE.iter().any(|name| name.eq_ignore_ascii_case(key)));
    if is_table || !write_line(json, start + WIDTH.saturating_sub(column), out) {
        out.truncate(start);
        write_block(json, indent, out);
    }
}

/// Writes `json` on one line; false if that would pass `end` or hide a comment or a list of objects.
fn write_line(json: &Json, end: usize, out: &mut String) -> bool {
    let Some((open, close)) = brackets(json) else {
        out.push_str(&json.to_plain().to_string());
        return out.len() <= end;
    };
    if !closing_comments(json).is_empty() || json.items().iter().any(Json::is_object) {
        return false;
    }
    let padding = if json.members().is_empty() { "" } else { " " };
    out.push(open);
    for (index, (key, entry)) in entries(json).enumerate() {
        out.push_str(if index == 0 { padding } else { ", " });
        write_key(key, out);
        if entry.comments.is_some() || key == Some("rows") || !write_line(entry, end, out) {
            return false;
        }
    }
    out.push_str(padding);
    out.push(close);
    out.len() <= end
}

pub(super) fn write_key(key: Option<&str>, out: &mut String) {
    if let Some(key) = key {
        out.extend([&serde_json::Value::from(key).to_string(), ": "]);
    }
}

fn write_comment_lines(comments: &[String], indent: usize, out: &mut String) {
    for comment in comments {
        write_indent(indent, out);
        out.extend([comment, "\n"]);
    }
}

fn write_indent(indent: usize, out: &mut String) {
    out.extend(std::iter::repeat_n(' ', indent));
}
