//! Finds the signals that a level's trees and its adventure set.

use std::collections::BTreeSet;

use serde_json::Value as Plain;

use crate::{
    document::{Document, Problems},
    world::{Level, SIGNAL_PREFIX},
};

/// `None` is a signal whose name is computed, and may be any.
pub(super) fn set_by_scripts(level: &Level) -> Vec<Option<String>> {
    let (mut names, mut seen) = (Vec::new(), BTreeSet::new());
    let trees = level.agents.iter().map(|agent| &agent.tree).chain(&level.spawnable_trees);
    for tree in trees.filter(|tree| seen.insert(tree.name())) {
        if let Some(document) = Document::from_text("", &tree.source().json, &mut Problems::default()) {
            gather(&document.root.to_plain(), &mut names);
        }
    }
    gather(&serde_json::to_value(&level.rules.adventure).unwrap_or_default(), &mut names);
    names
}

fn gather(json: &Plain, names: &mut Vec<Option<String>>) {
    json.as_array().into_iter().flatten().for_each(|item| gather(item, names));
    let Plain::Object(members) = json else { return };
    let field =
        |name: &str| members.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value);
    let without_prefix = |key: &str| {
        let (start, name) = key.split_at_checked(SIGNAL_PREFIX.len())?;
        start.eq_ignore_ascii_case(SIGNAL_PREFIX).then(|| name.to_owned())
    };
    if field("type")
        .and_then(Plain::as_str)
        .is_some_and(|name| name.trim().eq_ignore_ascii_case("set_signal"))
    {
        let name = field("signal").and_then(|signal| signal.as_str().or(signal["entity"].as_str()));
        let name = name.filter(|name| !name.starts_with(['$', '=']));
        names.push(name.map(|name| without_prefix(name).unwrap_or_else(|| name.to_owned())));
    }
    let shared = field("with").and_then(Plain::as_object).into_iter().flat_map(|with| with.values());
    let keys = field("key").into_iter().chain(field("into")).chain(shared).filter_map(Plain::as_str);
    names.extend(keys.filter_map(|key| without_prefix(key.trim_start_matches('$'))).map(Some));
    names.extend(
        field("set").and_then(Plain::as_object).into_iter().flat_map(|set| set.keys().cloned().map(Some)),
    );
    let pressed = field("press").and_then(Plain::as_array).into_iter().flatten().filter_map(Plain::as_str);
    names.extend(pressed.map(|name| Some(name.to_owned())));
    members.values().for_each(|value| gather(value, names));
}
