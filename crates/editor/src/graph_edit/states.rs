//! Edits to state machines. They keep every `to` and `initial` naming a state that it may name.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::json;

use super::{
    Refusal, children, drop_if_empty, find, find_mut, id_of, list_mut, nodes, parent_of, put, replace,
    unused_name,
};
use crate::{document::Json, tree::STATE_MACHINE};

/// The fields that a node has for being a state.
const STATE_FIELDS: [&str; 2] = ["final", "transitions"];

/// Whether a node is a `state_machine`.
pub fn is_machine(node: &Json) -> bool {
    node.text_of("type").is_some_and(|name| name.trim().eq_ignore_ascii_case(STATE_MACHINE))
}

/// Whether the node with this id is a machine's child.
pub fn is_state(tree: &Json, id: &str) -> bool {
    parent_of(tree, id).is_some_and(|(parent, _)| is_machine(parent))
}

/// For each state, the id of its outermost machine. A transition stays within that.
pub fn charts(tree: &Json) -> HashMap<&str, &str> {
    let mut charts = HashMap::new();
    for machine in nodes(tree).filter(|node| is_machine(node)) {
        let chart = charts.get(id_of(machine)).copied().unwrap_or(id_of(machine));
        charts.extend(children(machine).map(|state| (id_of(state), chart)));
    }
    charts
}

/// What the canvas calls one of a state's transitions. No valid node id has a dot.
pub fn arrow_id(state: &str, index: usize) -> String {
    format!("{state}.{index}")
}

/// The reverse of [`arrow_id`].
pub fn split_arrow(id: &str) -> Option<(&str, usize)> {
    let (state, index) = id.rsplit_once('.')?;
    Some((state, index.parse().ok()?))
}

/// Adds a transition that waits for nothing yet, and gives its arrow's id.
pub fn connect(tree: &mut Json, from: &str, to: &str) -> Result<String, Refusal> {
    let transitions = list_mut(find_mut(tree, from)?, "transitions")?;
    transitions.push(json!({ "to": to }).into());
    Ok(arrow_id(from, transitions.len() - 1))
}

/// Has a transition lead to another state.
pub fn retarget(tree: &mut Json, from: &str, index: usize, to: &str) -> Result<(), Refusal> {
    let transition = list_mut(find_mut(tree, from)?, "transitions")?.get_mut(index);
    transition.map(|it| it.set("to", to)).ok_or_else(|| "That transition is gone.".to_owned())
}

/// Has a state's machine start in it.
pub fn make_initial(tree: &mut Json, id: &str) -> Result<(), Refusal> {
    let machine = parent_of(tree, id).map(|(machine, _)| id_of(machine).to_owned());
    put(find_mut(tree, &machine.ok_or_else(|| format!("{id} is not a state."))?)?, "initial", id.into());
    Ok(())
}

fn retain_transitions(state: &mut Json, mut keeps: impl FnMut(usize, &Json) -> bool) {
    let Some(transitions) = state.get_mut("transitions").and_then(Json::items_mut) else { return };
    let (count, mut indices) = (transitions.len(), 0..);
    transitions.retain(|transition| indices.next().is_some_and(|index| keeps(index, transition)));
    if transitions.len() < count {
        drop_if_empty(state, "transitions");
    }
}

/// Removes the transitions whose arrows' ids are among these.
pub(super) fn remove_arrows(tree: &mut Json, ids: &BTreeSet<String>) {
    let owners: BTreeSet<&str> = ids.iter().filter_map(|id| Some(split_arrow(id)?.0)).collect();
    for owner in owners {
        if let Ok(state) = find_mut(tree, owner) {
            retain_transitions(state, |index, _| !ids.contains(&arrow_id(owner, index)));
        }
    }
}

/// Makes the names in one node follow states that have new ids.
pub(super) fn follow_in(node: &mut Json, new_ids: &HashMap<String, String>) {
    let follow = |owner: &mut Json, field: &str| {
        if let Some(new) = owner.text_of(field).and_then(|old| new_ids.get(old)) {
            owner.set(field, new.as_str());
        }
    };
    if is_machine(node) {
        follow(node, "initial");
    }
    for transition in node.get_mut("transitions").and_then(Json::items_mut).into_iter().flatten() {
        follow(transition, "to");
    }
}

/// The same, in every node.
pub fn follow_ids(tree: &mut Json, new_ids: &HashMap<String, String>) {
    super::visit_all_mut(tree, &mut |node| follow_in(node, new_ids));
}

/// Puts a new node over a state's own. The state keeps its name and its arrows, so the old node gets another id.
pub fn wrap(tree: &mut Json, id: &str, mut node: Json, inherited: &[&str]) -> Result<(), Refusal> {
    let type_name = find(tree, id).and_then(|old| old.text_of("type")).unwrap_or("node");
    let spare = unused_name(type_name, |name| find(tree, name).is_some());
    put(&mut node, "id", id.into());
    let mut old = replace(tree, id, node, inherited)?;
    old.set("id", spare.as_str());
    list_mut(find_mut(tree, id)?, "children").map(|children| children.push(old))
}

/// The reverse: `heir`, a state's only child, becomes that state.
pub(super) fn hand_over(state: &mut Json, mut heir: Json) {
    heir.set("id", id_of(state));
    for field in STATE_FIELDS {
        if let Some(value) = state.remove(field) {
            put(&mut heir, field, value);
        }
    }
    *state = heir;
}

/// Call after an edit that may have added, moved or removed nodes. Takes out what that edit has left naming no
/// state, and what a node that is no longer a state cannot have. A mistake that was there before stays, to be seen.
pub fn mend(before: &Json, tree: &mut Json) {
    let owned = |(state, chart): (&str, &str)| (state.to_owned(), chart.to_owned());
    let (old_charts, new_charts) =
        (charts(before), HashMap::<_, _>::from_iter(charts(tree).into_iter().map(owned)));
    let old_nodes: HashMap<&str, &Json> = nodes(before).map(|node| (id_of(node), node)).collect();
    super::visit_all_mut(tree, &mut |node| {
        let id = id_of(node).to_owned();
        let old = old_nodes.get(id.as_str());
        let has_lost_initial = |machine: &Json| {
            machine.text_of("initial").is_some_and(|name| children(machine).all(|state| id_of(state) != name))
        };
        if is_machine(node) && has_lost_initial(node) && !old.is_some_and(|old| has_lost_initial(old)) {
            node.remove("initial");
        }
        let Some(chart) = new_charts.get(&id) else {
            if old_charts.contains_key(id.as_str()) || (old.is_none() && node.get("transitions").is_some()) {
                for field in STATE_FIELDS {
                    node.remove(field);
                }
            }
            return;
        };
        let old_targets =
            old.into_iter().flat_map(|old| old.items_of("transitions")).filter_map(|it| it.text_of("to"));
        let mistakes: HashSet<&str> =
            old_targets.filter(|to| old_charts.get(to) != old_charts.get(id.as_str())).collect();
        retain_transitions(node, |_, transition| {
            transition
                .text_of("to")
                .is_none_or(|to| new_charts.get(to) == Some(chart) || mistakes.contains(to))
        });
    });
}
