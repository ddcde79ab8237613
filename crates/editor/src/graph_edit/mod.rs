//! Edits to the document of a tree or a circuit. They keep all that they do not understand, comments included.
//!
//! Nodes are named by id, which [`give_ids`] makes unique when a file is opened.

mod clipboard;
pub mod facts;
mod fields;
mod placement;
pub mod states;
mod structure;
pub mod wires;

use std::collections::{BTreeSet, HashSet};

pub use clipboard::{copy, paste};
pub use fields::{field, field_mut, rename_node, set_field, set_tree_field};
pub use placement::{
    add_note, collapsed, flow, move_items, note_id, note_index, pin, read_position, set_collapsed, set_flow,
    set_stacked, stacked, tidy, unpin,
};
pub use structure::{add, attach_top, clear, delete, link, make_root, reorder, replace, unlink, wrap};

use crate::{
    document::{Json, JsonValue, Member},
    tree::{
        self,
        format::{IdGenerator, visit_nodes},
    },
};

/// Why an edit cannot be made, in words for the user.
pub type Refusal = String;

/// The nodes that have no parent: in a circuit, all.
fn top_nodes(graph: &Json) -> impl Iterator<Item = &Json> {
    let is_circuit = wires::is_circuit(graph);
    let gates = if is_circuit { graph.items_of("nodes") } else { &[] };
    tree::format::top_nodes(graph).filter(move |_| !is_circuit).chain(gates)
}

/// The list that holds nodes that nothing links.
fn loose_list(graph: &Json) -> &'static str {
    if wires::is_circuit(graph) { "nodes" } else { "detached" }
}

/// Empty if it has none.
pub fn id_of(node: &Json) -> &str {
    node.text_of("id").unwrap_or("")
}

/// The entries of `children` that are nodes. A damaged file may have others.
pub fn children(node: &Json) -> impl Iterator<Item = &Json> {
    node.items_of("children").iter().filter(|child| child.is_object())
}

/// `top` and all below it, parents first.
pub fn branch(top: &Json) -> Vec<&Json> {
    let mut nodes = Vec::new();
    visit_nodes(top, &mut |node| nodes.extend(Some(node).filter(|node| node.is_object())));
    nodes
}

/// Every node, linked or not.
pub fn nodes(tree: &Json) -> impl Iterator<Item = &Json> {
    top_nodes(tree).flat_map(branch)
}

/// The node with this id.
pub fn find<'a>(tree: &'a Json, id: &str) -> Option<&'a Json> {
    nodes(tree).find(|node| id_of(node) == id)
}

/// A node's parent, and its place among that parent's children.
pub fn parent_of<'a>(tree: &'a Json, id: &str) -> Option<(&'a Json, usize)> {
    nodes(tree)
        .find_map(|node| Some((node, node.items_of("children").iter().position(|child| id_of(child) == id)?)))
}

/// From a node's parent up to the top of its branch.
pub fn ancestors<'a>(tree: &'a Json, id: &str) -> impl Iterator<Item = &'a Json> {
    std::iter::successors(parent_of(tree, id), |(node, _)| parent_of(tree, id_of(node))).map(|(node, _)| node)
}

/// The graphs that this one's nodes name in `field`.
pub fn references(tree: &Json, field: &str) -> BTreeSet<String> {
    let written = nodes(tree).filter_map(|node| node.get(field));
    written
        .flat_map(|reference| {
            reference.as_str().map_or_else(|| references(reference, field), |name| [name.to_owned()].into())
        })
        .collect()
}

/// Gives each node that lacks an id of its own the one that the compiler would.
pub fn give_ids(tree: &mut Json) {
    if wires::is_circuit(tree) {
        return wires::give_ids(tree);
    }
    let (mut generator, mut seen) = (IdGenerator::new(tree), HashSet::new());
    let mut give = |node: &mut Json| {
        if !node.text_of("id").is_some_and(|id| !id.is_empty() && seen.insert(id.to_owned())) {
            let id = generator.id_for(node);
            put(node, "id", id.as_str().into());
        }
    };
    visit_all_mut(tree, &mut give);
}

/// Visits every node of a tree, linked or not.
fn visit_all_mut(tree: &mut Json, visit: &mut impl FnMut(&mut Json)) {
    for field in ["root", "detached"] {
        if let Some(tops) = tree.get_mut(field) {
            visit_mut(tops, visit);
        }
    }
}

/// Visits a node, or each of a list of nodes, and all below, parents first.
fn visit_mut(json: &mut Json, visit: &mut impl FnMut(&mut Json)) {
    let below = if json.is_object() {
        visit(json);
        json.get_mut("children")
    } else {
        Some(json)
    };
    for node in below.and_then(Json::items_mut).into_iter().flatten().filter(|node| node.is_object()) {
        visit_mut(node, visit);
    }
}

pub(crate) fn find_mut<'a>(tree: &'a mut Json, id: &str) -> Result<&'a mut Json, Refusal> {
    fn search<'a>(node: &'a mut Json, id: &str) -> Option<&'a mut Json> {
        if id_of(node) == id {
            return Some(node);
        }
        node.get_mut("children")?.items_mut()?.iter_mut().find_map(|child| search(child, id))
    }
    let mut members = tree.members_mut().into_iter().flatten();
    let found = members.find_map(|member| match member.key.to_ascii_lowercase().as_str() {
        "root" => search(&mut member.value, id),
        "detached" | "nodes" => member.value.items_mut()?.iter_mut().find_map(|top| search(top, id)),
        _ => None,
    });
    found.ok_or_else(|| format!("There is no node {id}."))
}

/// Sets a field. A new one goes where a person would write it.
fn put(object: &mut Json, field: &str, value: Json) {
    /// The empty name stands for all others, such as a node's parameters.
    const ORDER: [&str; 17] = [
        "$schema",
        "version",
        "kind",
        "id",
        "type",
        "while",
        "",
        "keys",
        "children",
        "root",
        "detached",
        "nodes",
        "wires",
        "collapsed",
        "stacked",
        "notes",
        "layout",
    ];
    let rank = |key: &str| {
        ORDER
            .iter()
            .position(|known| known.eq_ignore_ascii_case(key))
            .or(ORDER.iter().position(|known| known.is_empty()))
    };
    if object.get(field).is_some() {
        object.set(field, value);
    } else if let Some(members) = object.members_mut() {
        let place =
            members.iter().position(|member| rank(&member.key) > rank(field)).unwrap_or(members.len());
        members.insert(place, Member::new(field, value));
    }
}

/// The list in `field`, which is made if it is missing.
fn list_mut<'a>(object: &'a mut Json, field: &str) -> Result<&'a mut Vec<Json>, Refusal> {
    if object.get(field).is_none() {
        put(object, field, JsonValue::List(Vec::new()).into());
    }
    object
        .get_mut(field)
        .and_then(Json::items_mut)
        .ok_or_else(|| format!("\"{field}\" is not a list. Mend it in a text editor."))
}

/// The object in `field`, which is made if it is missing.
fn map_mut<'a>(object: &'a mut Json, field: &str) -> Result<&'a mut Vec<Member>, Refusal> {
    if object.get(field).is_none() {
        put(object, field, JsonValue::Object(Vec::new()).into());
    }
    object
        .get_mut(field)
        .and_then(Json::members_mut)
        .ok_or_else(|| format!("\"{field}\" is not an object. Mend it in a text editor."))
}

/// Removes a list or object that has nothing left in it, not even a comment.
fn drop_if_empty(object: &mut Json, field: &str) {
    let is_empty = |json: &Json| {
        json.comments.is_none()
            && [JsonValue::List(Vec::new()), JsonValue::Object(Vec::new())].contains(&json.value)
    };
    if object.get(field).is_some_and(is_empty) {
        object.remove(field);
    }
}

/// `wanted` if it is free, and otherwise with a number that makes it so.
pub fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = wanted
        .rsplit_once('_')
        .filter(|(_, number)| number.parse::<u32>().is_ok())
        .map_or(wanted, |(stem, _)| stem);
    let numbered = (2..u32::MAX).map(|number| format!("{stem}_{number}"));
    std::iter::once(wanted.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}
