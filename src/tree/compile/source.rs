//! Writes a tree as one text that compiles the same with no other file.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::json;

use crate::{
    document::{Document, Json},
    tree::{
        format::{EDITOR_FIELDS, visit_nodes},
        nodes::SUBTREE,
    },
};

type Included = BTreeMap<String, Arc<Document>>;

/// `tree` has compiled, so it has no cycle and its expansion is within the limits.
pub(super) fn self_contained(tree: &Json, included: &Included) -> String {
    let mut tree = tree.clone();
    tree.set("kind", "tree");
    inline_tree(&mut tree, included);
    tree.to_plain().to_string()
}

fn inline_tree(tree: &mut Json, included: &Included) {
    // Moving a node on the canvas is not an edit to what runs.
    for field in EDITOR_FIELDS {
        tree.remove(field);
    }
    // Of the detached nodes only the ids matter, because generated ids avoid them.
    let mut ids = Vec::new();
    for top in tree.remove("detached").iter().flat_map(Json::items) {
        visit_nodes(top, &mut |node| ids.extend(node.text_of("id").map(|id| json!({ "id": id }))));
    }
    tree.set("detached", json!(ids));
    if let Some(root) = tree.get_mut("root") {
        inline_node(root, included);
    }
}

fn inline_node(node: &mut Json, included: &Included) {
    if node.text_of("type").is_some_and(|name| name.trim().eq_ignore_ascii_case(SUBTREE))
        && let Some(reference) = node.get_mut("tree")
    {
        if let Some((name, document)) = reference.as_str().and_then(|name| included.get_key_value(name)) {
            *reference = document.root.clone();
            reference.set("name", name.as_str());
        }
        inline_tree(reference, included);
    }
    for child in node.get_mut("children").and_then(Json::items_mut).into_iter().flatten() {
        inline_node(child, included);
    }
}
