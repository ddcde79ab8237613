//! What the document keeps for the canvas alone: positions, collapsed and stacked nodes, notes and the direction.
//!
//! A position is that of a node's input pin. A node with none is laid out automatically.

use std::collections::{BTreeSet, HashMap};

use egui::{Pos2, Vec2, pos2};
use serde_json::json;

use super::{Refusal, drop_if_empty, list_mut, map_mut, put};
use crate::{
    canvas::Flow,
    document::{Json, Member},
};

/// No valid node id has a slash.
pub fn note_id(index: usize) -> String {
    format!("note/{index}")
}

/// The place in `notes` that a card's id stands for, if it is a note's.
pub fn note_index(id: &str) -> Option<usize> {
    id.strip_prefix("note/")?.parse().ok()
}

const REACH: f32 = 1e7;

/// A place, written `[x, y]`.
pub fn read_position(json: &Json) -> Option<Pos2> {
    let [x, y] = json.items() else { return None };
    Some(pos2(x.as_f64()? as f32, y.as_f64()? as f32).clamp(pos2(-REACH, -REACH), pos2(REACH, REACH)))
}

/// In whole units, which keeps diffs short.
pub(super) fn written(at: Pos2) -> Json {
    json!([at.x, at.y].map(|coordinate| coordinate.clamp(-REACH, REACH).round() as i32)).into()
}

pub fn position(tree: &Json, id: &str) -> Option<Pos2> {
    read_position(&tree.get("layout")?.members().iter().find(|member| member.key == id)?.value)
}

/// Fixes these nodes at these positions.
pub fn pin<'a>(tree: &mut Json, positions: impl IntoIterator<Item = (&'a str, Pos2)>) -> Result<(), Refusal> {
    let layout = map_mut(tree, "layout")?;
    let places: HashMap<String, usize> = layout.iter().map(|member| member.key.clone()).zip(0..).collect();
    for (id, at) in positions {
        match places.get(id).map(|&place| &mut layout[place].value) {
            Some(old) if read_position(old) == Some(at) => {}
            Some(old) => old.value = written(at).value,
            None => layout.push(Member::new(id, written(at))),
        }
    }
    drop_if_empty(tree, "layout");
    Ok(())
}

/// Lets these nodes be laid out automatically.
pub fn unpin(tree: &mut Json, is_freed: impl Fn(&str) -> bool) {
    if let Some(layout) = tree.get_mut("layout").and_then(Json::members_mut) {
        layout.retain(|member| !is_freed(&member.key));
    }
    drop_if_empty(tree, "layout");
}

/// Moves notes, and nodes that are pinned.
pub fn move_items(tree: &mut Json, ids: &BTreeSet<String>, by: Vec2) -> Result<(), Refusal> {
    let shift = |json: &mut Json| json.value = written(read_position(json).unwrap_or_default() + by).value;
    let layout = tree.get_mut("layout").and_then(Json::members_mut).into_iter().flatten();
    for member in layout.filter(|member| ids.contains(&member.key)) {
        shift(&mut member.value);
    }
    for index in ids.iter().filter_map(|id| note_index(id)) {
        if let Some(note) = list_mut(tree, "notes")?.get_mut(index) {
            let mut at = note.get("at").cloned().unwrap_or_default();
            shift(&mut at);
            note.set("at", at);
        }
    }
    Ok(())
}

/// Returns to automatic layout.
pub fn tidy(tree: &mut Json) {
    tree.remove("layout");
    tree.remove("stacked");
}

/// The way that a file is laid out, if it says.
pub fn flow(tree: &Json) -> Option<Flow> {
    tree.text_of("flow").map(|flow| if flow.eq_ignore_ascii_case("right") { Flow::Right } else { Flow::Down })
}

/// Says which way it is laid out.
pub fn set_flow(tree: &mut Json, way: Flow) {
    if flow(tree) != Some(way) {
        put(tree, "flow", if way == Flow::Down { "down" } else { "right" }.into());
    }
}

/// The ids of the nodes whose children are listed under them, where nodes are placed by hand.
pub fn stacked(tree: &Json) -> BTreeSet<&str> {
    tree.items_of("stacked").iter().filter_map(Json::as_str).collect()
}

/// Adds to those.
pub fn set_stacked<'a>(tree: &mut Json, ids: impl Iterator<Item = &'a str>) -> Result<(), Refusal> {
    let known = stacked(tree);
    let new: Vec<Json> = ids.filter(|id| !known.contains(id)).map(Json::from).collect();
    if !new.is_empty() {
        list_mut(tree, "stacked")?.extend(new);
    }
    Ok(())
}

/// The ids of the nodes that are drawn without their children.
pub fn collapsed(tree: &Json) -> BTreeSet<&str> {
    tree.items_of("collapsed").iter().filter_map(Json::as_str).collect()
}

/// Hides a node's children, or shows them.
pub fn set_collapsed(tree: &mut Json, id: &str, is_collapsed: bool) -> Result<(), Refusal> {
    let list = list_mut(tree, "collapsed")?;
    list.retain(|entry| entry.as_str() != Some(id));
    list.extend(is_collapsed.then(|| id.into()));
    drop_if_empty(tree, "collapsed");
    Ok(())
}

/// Gives the note's id on the canvas.
pub fn add_note(tree: &mut Json, text: &str, at: Pos2) -> Result<String, Refusal> {
    let notes = list_mut(tree, "notes")?;
    notes.push(json!({ "text": text, "at": written(at).to_plain() }).into());
    Ok(note_id(notes.len() - 1))
}

/// Removes these notes, and all mention of these nodes.
pub(super) fn forget(tree: &mut Json, ids: &BTreeSet<String>) {
    unpin(tree, |id| ids.contains(id));
    for field in ["collapsed", "stacked"] {
        if let Some(listed) = tree.get_mut(field).and_then(Json::items_mut) {
            listed.retain(|id| !id.as_str().is_some_and(|id| ids.contains(id)));
        }
    }
    if let Some(notes) = tree.get_mut("notes").and_then(Json::items_mut) {
        let mut indices = 0..;
        notes.retain(|_| indices.next().is_some_and(|index| !ids.contains(&note_id(index))));
    }
    for field in ["collapsed", "stacked", "notes"] {
        drop_if_empty(tree, field);
    }
}
