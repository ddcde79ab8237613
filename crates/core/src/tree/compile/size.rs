//! How a tree counts against the limits.

use crate::{
    document::{
        FileKind, Json,
        limits::{
            self,
            expansion::{Content, Rules, Size},
        },
    },
    tree::nodes::SUBTREE,
};

pub(super) const RULES: Rules = Rules {
    kind: FileKind::Tree,
    most: Size { nodes: limits::TREE_NODES, wires: 0, bytes: limits::FILE_BYTES, depth: limits::TREE_DEPTH },
    content,
    parts: "its subtrees",
    levels: "nodes",
    cycle_remedy: "remove one of these subtree nodes; to loop, use repeat",
    size_remedy: "make it smaller: each use of a subtree counts in full",
};

pub(super) fn is_subtree(node: &Json) -> bool {
    node.text_of("type").is_some_and(|name| name.trim().eq_ignore_ascii_case(SUBTREE))
}

/// The part of a tree that runs.
pub(super) fn content(tree: &Json) -> Content<'_> {
    let mut content = Content::default();
    content.size.bytes = tree.span.len();
    if let Some(root) = tree.get("root") {
        count(root, 1, &mut content);
    }
    content
}

pub(super) fn detached(tree: &Json) -> Content<'_> {
    let mut content = Content::default();
    for top in tree.items_of("detached") {
        count(top, 1, &mut content);
    }
    content
}

fn count<'a>(node: &'a Json, depth: usize, content: &mut Content<'a>) {
    content.size.nodes += 1;
    content.size.depth = content.size.depth.max(depth);
    for child in node.items_of("children") {
        count(child, depth + 1, content);
    }
    if let Some(tree) = node.get("tree").filter(|_| is_subtree(node)) {
        match tree.get("root") {
            Some(root) => count(root, depth + 1, content),
            None => content.uses.push((tree, depth)),
        }
    }
}
