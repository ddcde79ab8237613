//! Counts the edits that lead from a puzzle's graph to a version of it, and refuses those that it does not allow.

use std::collections::BTreeSet;

use serde_json::Value as Plain;

use super::{
    Outline, PuzzleGraph,
    outline::{Fields, Node, Parent, comparable, node_fields},
};
use crate::circuit::format::split_pin;

/// What has changed in one node's fields.
#[derive(Default)]
struct FieldEdits {
    values: usize,
    /// Of its lists, such as its transitions.
    entries: usize,
}

impl PuzzleGraph {
    pub fn edits(&self, new: &Outline) -> Result<usize, String> {
        let old = &self.original;
        if new.rest != old.rest {
            return Err("Only the nodes can be changed in this puzzle.".to_owned());
        }
        let removed: Vec<_> = old.nodes.keys().filter(|id| !new.nodes.contains_key(*id)).collect();
        if let Some(id) = removed.iter().find(|id| !self.is_loose(id)) {
            return Err(format!("{id} has to stay in this puzzle."));
        }
        let (mut edits, mut added) = (self.wire_edits(new)?, 0);
        for (id, node) in &new.nodes {
            if let Some(before) = old.nodes.get(id) {
                edits += self.node_edits(id, before, node)?;
                continue;
            }
            let piece = self.piece(id).ok_or_else(|| format!("{id} is not in this puzzle's palette."))?;
            self.check_parent(&node.parent)?;
            // Filling in a new node is part of adding it.
            edits += self.field_edits(id, &node_fields(piece), &node.fields)?.entries;
            added += 1;
        }
        // A node that takes another's place is one edit.
        Ok(edits + removed.len().max(added))
    }

    fn node_edits(&self, id: &str, before: &Node, node: &Node) -> Result<usize, String> {
        let is_moved = node.parent != before.parent;
        if is_moved && !self.is_loose(id) {
            return Err(format!("{id} has to stay where it is in this puzzle."));
        }
        if is_moved {
            self.check_parent(&node.parent)?;
        }
        let places =
            node.children.iter().filter_map(|child| before.children.iter().position(|it| it == child));
        let reordered = fewest_moves_to_sort(places);
        if reordered > 0 && !self.freedoms.reorder.iter().any(|it| it.as_str() == id) {
            return Err(format!("The order under {id} has to stay in this puzzle."));
        }
        let fields = self.field_edits(id, &before.fields, &node.fields)?;
        Ok(usize::from(is_moved) + reordered + fields.values + fields.entries)
    }

    fn check_parent(&self, parent: &Parent) -> Result<(), String> {
        match parent {
            Parent::Node(id) if !self.takes_children(id) => {
                Err(format!("Nothing can be added to {id} in this puzzle."))
            }
            _ => Ok(()),
        }
    }

    fn field_edits(&self, id: &str, old: &Fields, new: &Fields) -> Result<FieldEdits, String> {
        let (open, mut edits) = (self.open_fields(id), FieldEdits::default());
        let names: BTreeSet<_> = old.keys().chain(new.keys()).collect();
        for name in names.into_iter().filter(|name| old.get(*name) != new.get(*name)) {
            let inner = open.iter().filter_map(|path| path.split_once('.'));
            let inner: Vec<_> =
                inner.filter(|(it, _)| it.eq_ignore_ascii_case(name)).map(|it| it.1).collect();
            if open.iter().any(|it| it.eq_ignore_ascii_case(name)) {
                self.check_choice(name, new.get(name))?;
                edits.values += 1;
            } else if inner.is_empty() {
                return Err(format!("The {name} of {id} cannot be changed in this puzzle."));
            } else {
                let [old, new] = [old, new].map(|fields| entries(fields.get(name)));
                if fixed_parts(old, &inner) != fixed_parts(new, &inner) {
                    let open = inner.join(" and ");
                    return Err(format!("In the {name} of {id}, only {open} can be changed in this puzzle."));
                }
                edits.entries += self.entry_edits(old, new, &inner)?;
            }
        }
        Ok(edits)
    }

    fn entry_edits(&self, old: &[Plain], new: &[Plain], open: &[&str]) -> Result<usize, String> {
        let (mut gone, mut fresh) = (Vec::from_iter(old), 0);
        for entry in new {
            if let Some(place) = gone.iter().position(|it| *it == entry) {
                gone.remove(place);
                continue;
            }
            fresh += 1;
            for (name, value) in entry.as_object().into_iter().flatten().filter(|it| is_among(it.0, open)) {
                if old.iter().all(|it| it.get(name) != Some(value)) {
                    self.check_choice(name, Some(value))?;
                }
            }
        }
        // With the same entries, it is their order that has changed.
        Ok(gone.len().max(fresh).max(1))
    }

    fn check_choice(&self, field: &str, value: Option<&Plain>) -> Result<(), String> {
        let choices = self.choices(field);
        let is_offered = choices.iter().any(|choice| Some(&comparable(&choice.clone().into())) == value);
        match is_offered || choices.is_empty() {
            true => Ok(()),
            false => Err(format!("That is not one of this puzzle's choices for {field}.")),
        }
    }

    /// Wires to and from a new node are part of adding it.
    fn wire_edits(&self, new: &Outline) -> Result<usize, String> {
        let (none, old, mut edits) = (BTreeSet::new(), &self.original, 0);
        for id in old.nodes.keys().filter(|id| new.nodes.contains_key(*id)) {
            let [before, now] = [old, new].map(|outline| outline.wires.get(id).unwrap_or(&none));
            if before == now {
                continue;
            }
            if !self.freedoms.rewire.iter().any(|it| it.as_str() == id) {
                return Err(format!("The wires into {id} have to stay in this puzzle."));
            }
            let (between_old, from_new): (Vec<_>, Vec<_>) =
                now.difference(before).partition(|[from, _]| old.nodes.contains_key(split_pin(from).0));
            edits += between_old.len().max(before.difference(now).count().saturating_sub(from_new.len()));
        }
        Ok(edits)
    }
}

/// The items of a list, or else the value alone.
fn entries(value: Option<&Plain>) -> &[Plain] {
    match value {
        Some(Plain::Array(items)) => items,
        Some(other) => std::slice::from_ref(other),
        None => &[],
    }
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// What is left of the entries without their `open` fields, in no particular order.
fn fixed_parts(entries: &[Plain], open: &[&str]) -> Vec<String> {
    let mut parts = Vec::new();
    for mut entry in entries.iter().cloned() {
        if let Some(fields) = entry.as_object_mut() {
            fields.retain(|name, _| !is_among(name, open));
            fields.sort_keys();
        }
        parts.extend(Some(entry.to_string()).filter(|it| it != "{}"));
    }
    parts.sort();
    parts
}

/// All but a longest rising run have to move.
fn fewest_moves_to_sort(places: impl Iterator<Item = usize>) -> usize {
    let (mut ends, mut moves) = (Vec::new(), 0);
    for place in places {
        let length = ends.partition_point(|&end| end < place);
        if let Some(end) = ends.get_mut(length) {
            *end = place;
            moves += 1;
        } else {
            ends.push(place);
        }
    }
    moves
}
