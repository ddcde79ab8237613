//! Adding, linking, ordering and deleting nodes.

use std::collections::{BTreeSet, HashSet};

use egui::Pos2;

use super::{
    Refusal, ancestors, branch, drop_if_empty, find, find_mut, id_of, list_mut, loose_list, nodes, parent_of,
    placement, put, states, unused_name, wires,
};
use crate::{document::Json, tree::format::EDITOR_FIELDS};

fn is_root(tree: &Json, id: &str) -> bool {
    tree.get("root").is_some_and(|root| id_of(root) == id)
}

/// Takes a node, and all below it, out of the document.
fn take(tree: &mut Json, id: &str) -> Result<Json, Refusal> {
    if is_root(tree, id) {
        return Ok(tree.remove("root").unwrap_or_default());
    }
    let (owner, field) = match parent_of(tree, id).map(|(parent, _)| id_of(parent).to_owned()) {
        Some(parent) => (find_mut(tree, &parent)?, "children"),
        None => (tree, "detached"),
    };
    let list = list_mut(owner, field)?;
    let index =
        list.iter().position(|node| id_of(node) == id).ok_or_else(|| format!("There is no node {id}."))?;
    let node = list.remove(index);
    drop_if_empty(owner, field);
    Ok(node)
}

/// Adds an unlinked branch. In a tree with no root, it becomes the root.
pub fn attach_top(tree: &mut Json, node: Json) -> Result<(), Refusal> {
    if tree.get("root").is_none() && !wires::is_circuit(tree) {
        put(tree, "root", node);
        return Ok(());
    }
    list_mut(tree, loose_list(tree)).map(|loose| loose.push(node))
}

fn with_new_id(tree: &Json, mut node: Json) -> (String, Json) {
    let taken: HashSet<&str> = nodes(tree).map(id_of).collect();
    let id =
        unused_name(node.text_of("id").or(node.text_of("type")).unwrap_or("node"), |id| taken.contains(id));
    put(&mut node, "id", id.as_str().into());
    (id, node)
}

/// Adds a node, and gives the id that it gets: its own or its type, with a number if that is taken.
pub fn add(tree: &mut Json, node: Json, at: Pos2) -> Result<String, Refusal> {
    let (id, node) = with_new_id(tree, node);
    attach_top(tree, node)?;
    placement::pin(tree, [(id.as_str(), at)])?;
    Ok(id)
}

/// Makes `child` the last child of `parent`. With `alone`, the parent's other children are unlinked.
pub fn link(tree: &mut Json, parent: &str, child: &str, alone: bool) -> Result<(), Refusal> {
    if parent == child || ancestors(tree, parent).any(|above| id_of(above) == child) {
        return Err(format!("{child} is above {parent}, so linking them would make a loop."));
    }
    if parent_of(tree, child).is_some_and(|(old, _)| id_of(old) == parent) {
        return Ok(());
    }
    let was_root = is_root(tree, child);
    let node = take(tree, child)?;
    let siblings = list_mut(find_mut(tree, parent)?, "children")?;
    let displaced = if alone { std::mem::take(siblings) } else { Vec::new() };
    siblings.push(node);
    if was_root {
        let top = ancestors(tree, parent).last().map_or(parent, id_of).to_owned();
        make_root(tree, &top)?;
    }
    for node in displaced {
        list_mut(tree, "detached")?.push(node);
    }
    Ok(())
}

/// Cuts a node from its parent. It stays in the file, and does not run.
pub fn unlink(tree: &mut Json, child: &str) -> Result<(), Refusal> {
    if parent_of(tree, child).is_some() {
        let node = take(tree, child)?;
        list_mut(tree, "detached")?.push(node);
    }
    Ok(())
}

/// The old root is unlinked.
pub fn make_root(tree: &mut Json, id: &str) -> Result<(), Refusal> {
    let node = take(tree, id)?;
    let old_root = tree.remove("root");
    attach_top(tree, node)?;
    old_root.map_or(Ok(()), |old_root| attach_top(tree, old_root))
}

/// Moves a child to this place among its siblings, or as near as there is.
pub fn reorder(tree: &mut Json, child: &str, place: usize) -> Result<(), Refusal> {
    let Some((parent, from)) = parent_of(tree, child).map(|(parent, from)| (id_of(parent).to_owned(), from))
    else {
        return Ok(());
    };
    let siblings = list_mut(find_mut(tree, &parent)?, "children")?;
    let node = siblings.remove(from);
    siblings.insert(place.min(siblings.len()), node);
    Ok(())
}

/// Puts `node` in the place of another, and gives that back. `inherited` are the fields that the
/// parent reads from its children, such as a weight: they belong to the place.
pub fn replace(tree: &mut Json, id: &str, mut node: Json, inherited: &[&str]) -> Result<Json, Refusal> {
    let old = find_mut(tree, id)?;
    for field in inherited {
        if let Some(value) = old.remove(field) {
            put(&mut node, field, value);
        }
    }
    Ok(std::mem::replace(old, node))
}

/// Puts a new node between `child` and its parent, and gives its id. `room` is how far the branch moves to make way.
pub fn wrap(
    tree: &mut Json,
    child: &str,
    node: Json,
    inherited: &[&str],
    room: egui::Vec2,
) -> Result<String, Refusal> {
    let (id, node) = with_new_id(tree, node);
    if let Some(at) = placement::position(tree, child) {
        let moved =
            find(tree, child).into_iter().flat_map(branch).map(|node| id_of(node).to_owned()).collect();
        placement::move_items(tree, &moved, room)?;
        placement::pin(tree, [(id.as_str(), at)])?;
    }
    let old = replace(tree, child, node, inherited)?;
    list_mut(find_mut(tree, &id)?, "children")?.push(old);
    Ok(id)
}

/// Deletes nodes, arrows and notes. An only child takes its parent's place, and other children are left unlinked.
pub fn delete(tree: &mut Json, ids: &BTreeSet<String>) -> Result<(), Refusal> {
    if wires::is_circuit(tree) {
        list_mut(tree, "nodes")?.retain(|node| !ids.contains(id_of(node)));
        wires::cut_from(tree, |id| ids.contains(id));
        placement::forget(tree, ids);
        return Ok(());
    }
    states::remove_arrows(tree, ids);
    let mut gone = ids.clone();
    let doomed: Vec<String> =
        nodes(tree).map(id_of).filter(|id| ids.contains(*id)).map(str::to_owned).collect();
    for id in doomed.iter().rev() {
        let is_state = states::is_state(tree, id);
        let node = find_mut(tree, id)?;
        let mut orphans =
            node.get_mut("children").and_then(Json::items_mut).map(std::mem::take).unwrap_or_default();
        if orphans.len() == 1 && is_state {
            gone.remove(id);
            gone.insert(id_of(&orphans[0]).to_owned());
            states::hand_over(node, orphans.remove(0));
        } else if orphans.len() == 1 {
            *node = orphans.remove(0);
        } else {
            take(tree, id)?;
            list_mut(tree, "detached")?.append(&mut orphans);
            drop_if_empty(tree, "detached");
        }
    }
    placement::forget(tree, &gone);
    Ok(())
}

/// Removes every node and note. The keys stay.
pub fn clear(tree: &mut Json) {
    for field in ["root", "detached"].into_iter().chain(EDITOR_FIELDS) {
        tree.remove(field);
    }
    for field in ["nodes", "wires"] {
        if let Some(items) = tree.get_mut(field).and_then(Json::items_mut) {
            items.clear();
        }
    }
}
