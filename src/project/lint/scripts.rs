//! Finds the signals that a level's trees and its adventure set.

use std::collections::BTreeSet;

use serde_json::Value as Plain;

use crate::{project::tree_signals::signals_of, world::Level};

/// `None` is a signal whose name is computed, and may be any.
pub(super) fn set_by_scripts(level: &Level) -> Vec<Option<String>> {
    let mut names = Vec::new();
    let mut seen = BTreeSet::new();
    let trees = level.agents.iter().map(|agent| &agent.tree).chain(&level.spawnable_trees);
    for tree in trees.filter(|tree| seen.insert(tree.name())) {
        let set = signals_of(tree).into_iter().filter(|signal| signal.sets);
        names.extend(set.map(|signal| signal.name.map(str::to_owned)));
    }
    gather_effects(&serde_json::to_value(&level.rules.adventure).unwrap_or_default(), &mut names);
    names
}

/// Every `set` and `press` of an adventure.
fn gather_effects(json: &Plain, names: &mut Vec<Option<String>>) {
    if let Some(set) = json["set"].as_object() {
        names.extend(set.keys().cloned().map(Some));
    }
    if let Some(pressed) = json["press"].as_array() {
        names.extend(pressed.iter().filter_map(Plain::as_str).map(|name| Some(name.to_owned())));
    }
    let members = json.as_object().into_iter().flat_map(|members| members.values());
    for part in json.as_array().into_iter().flatten().chain(members) {
        gather_effects(part, names);
    }
}
