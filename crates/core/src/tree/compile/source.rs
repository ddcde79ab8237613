//! Writes a tree as one text that compiles the same with no other file.

use serde_json::json;

use super::size::is_subtree;
use crate::{
    document::{Json, limits::expansion::Expansion},
    tree::format::{EDITOR_FIELDS, visit_nodes},
};

/// `tree` has compiled, so it has no cycle and its expansion is within the limits.
pub(super) fn self_contained(tree: &Json, expansion: &Expansion) -> String {
    let mut tree = tree.clone();
    tree.set("kind", "tree");
    inline_tree(&mut tree, expansion);
    tree.to_plain().to_string()
}

fn inline_tree(tree: &mut Json, expansion: &Expansion) {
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
        inline_node(root, expansion);
    }
}

fn inline_node(node: &mut Json, expansion: &Expansion) {
    if is_subtree(node)
        && let Some(reference) = node.get_mut("tree")
    {
        if let Some(name) = reference.as_str().map(str::to_owned)
            && let Some(document) = expansion.document(&name)
        {
            *reference = document.root.clone();
            reference.set("name", name.as_str());
        }
        inline_tree(reference, expansion);
    }
    for child in node.get_mut("children").and_then(Json::items_mut).into_iter().flatten() {
        inline_node(child, expansion);
    }
}
