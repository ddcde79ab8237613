//! Copy and paste. The clipboard holds a tree file whose nodes are all detached, or a circuit file.

use std::collections::{BTreeSet, HashMap, HashSet};

use egui::Pos2;
use serde_json::json;

use super::{
    Refusal, delete, give_ids, id_of, list_mut, loose_list, nodes, placement, put, states,
    structure::attach_top, top_nodes, unused_name, visit_mut, wires,
};
use crate::document::{Document, Json, JsonValue, Problems};

/// These nodes and notes, with the links among them. Pin them first, for their positions to come along.
pub fn copy(tree: &Json, ids: &BTreeSet<String>) -> Result<String, Refusal> {
    let mut copied = Json::from(json!({ "kind": if wires::is_circuit(tree) { "circuit" } else { "tree" } }));
    let mut tops = Vec::new();
    for top in top_nodes(tree) {
        let kept = chosen_part(top, ids, &mut tops);
        tops.extend(kept);
    }
    *list_mut(&mut copied, loose_list(tree))? = tops;
    for field in ["wires", "layout", "collapsed", "stacked", "notes"] {
        if let Some(value) = tree.get(field) {
            put(&mut copied, field, value.value.clone().into());
        }
    }
    let placed = tree.get("layout").map_or(&[][..], Json::members).iter().map(|member| member.key.clone());
    let others = placed
        .chain(placement::collapsed(tree).into_iter().chain(placement::stacked(tree)).map(str::to_owned))
        .chain((0..tree.items_of("notes").len()).map(placement::note_id))
        .filter(|id| !ids.contains(id));
    delete(&mut copied, &others.collect())?;
    wires::cut_from(&mut copied, |id| !ids.contains(id));
    Ok(copied.to_file_text())
}

/// `node` with only its chosen children, if it is chosen. Chosen nodes whose parent is not go to `tops`.
fn chosen_part(node: &Json, ids: &BTreeSet<String>, tops: &mut Vec<Json>) -> Option<Json> {
    let mut children: Vec<Json> =
        node.items_of("children").iter().filter_map(|child| chosen_part(child, ids, tops)).collect();
    if !ids.contains(id_of(node)) {
        tops.append(&mut children);
        return None;
    }
    let mut part = node.clone();
    match children.is_empty() {
        true => drop(part.remove("children")),
        false => part.set("children", JsonValue::List(children)),
    }
    Some(part)
}

/// Adds independent copies of a node, a list of nodes or a tree file, with the first at `at`. Gives their ids.
pub fn paste(tree: &mut Json, text: &str, at: Pos2) -> Result<BTreeSet<String>, Refusal> {
    let mut pasted = read(text, loose_list(tree)).ok_or("The clipboard holds no nodes.")?;
    if top_nodes(&pasted).next().is_some() && wires::is_circuit(&pasted) != wires::is_circuit(tree) {
        return Err("A tree and a circuit cannot take each other's nodes.".to_owned());
    }
    let mut new_ids = HashMap::new();
    give_ids(&mut pasted);
    let position = |id: &str| placement::position(&pasted, id);
    let notes: Vec<_> = pasted
        .items_of("notes")
        .iter()
        .filter_map(|note| {
            Some((note.text_of("text")?.to_owned(), placement::read_position(note.get("at")?)?))
        })
        .collect();
    let first =
        top_nodes(&pasted).next().and_then(|top| position(id_of(top))).or(notes.first().map(|(_, at)| *at));
    let shift = at - first.unwrap_or_default();

    let mut taken: HashSet<String> = nodes(tree).map(|node| id_of(node).to_owned()).collect();
    let (mut ids, mut positions, mut folded) = (BTreeSet::new(), HashMap::new(), Vec::new());
    let collapsed = placement::collapsed(&pasted);
    let mut tops = Vec::new();
    for (top, index) in top_nodes(&pasted).filter(|top| top.is_object()).zip(0u16..) {
        let mut top = top.clone();
        let mut spare_position = Some(at + egui::Vec2::X * 220.0 * f32::from(index));
        visit_mut(&mut top, &mut |node| {
            let id = unused_name(id_of(node), |id| taken.contains(id));
            let spare_position = spare_position.take();
            positions.extend(
                position(id_of(node)).map(|at| at + shift).or(spare_position).map(|at| (id.clone(), at)),
            );
            folded.extend(collapsed.contains(id_of(node)).then(|| id.clone()));
            new_ids.insert(id_of(node).to_owned(), id.clone());
            node.set("id", id.as_str());
            taken.insert(id.clone());
            ids.insert(id);
        });
        tops.push(top);
    }
    for mut top in tops {
        visit_mut(&mut top, &mut |node| states::follow_in(node, &new_ids));
        attach_top(tree, top)?;
    }
    let stacked = placement::stacked(&pasted).into_iter().filter_map(|id| new_ids.get(id));
    placement::set_stacked(tree, stacked.map(String::as_str))?;
    placement::pin(tree, ids.iter().filter_map(|id| Some((id.as_str(), *positions.get(id)?))))?;
    for id in folded.iter() {
        placement::set_collapsed(tree, id, true)?;
    }
    for (text, at) in notes {
        ids.insert(placement::add_note(tree, &text, at + shift)?);
    }
    wires::follow_ids(&mut pasted, &new_ids);
    if let Some(copies) =
        pasted.get_mut("wires").and_then(Json::items_mut).filter(|copies| !copies.is_empty())
    {
        list_mut(tree, "wires")?.append(copies);
    }
    if ids.is_empty() { Err("The clipboard holds no nodes.".to_owned()) } else { Ok(ids) }
}

/// Bare nodes are put in the field `list` of a file.
fn read(text: &str, list: &str) -> Option<Json> {
    let mut problems = Problems::default();
    // A node cut from a list in a text editor often brings its comma.
    let document = Document::from_text("clipboard", text.trim_end().trim_end_matches(','), &mut problems);
    let json = document.filter(|_| !problems.has_errors())?.root;
    let is_node = |json: &Json| json.get("type").is_some();
    let nodes = match json.items() {
        [] if is_node(&json) => vec![json],
        [] => return Some(json),
        items => items.iter().filter(|item| is_node(item)).cloned().collect(),
    };
    let mut file = Json::from(json!({}));
    put(&mut file, list, JsonValue::List(nodes).into());
    Some(file)
}
