//! The live values of the expressions that the editor shows.

use std::collections::BTreeMap;

use crate::{debug::AgentView, id::Id, link::Interest, tree::Host};

/// Those that have one. They are read as the selected node would read them, or else the file on the canvas.
pub fn of<H: Host>(agent: AgentView<H>, interest: &Interest, selected: &[Id]) -> BTreeMap<String, String> {
    if interest.expressions.is_empty() {
        return BTreeMap::new();
    }
    let tree = agent.task.tree();
    let mut nodes: Vec<u32> =
        (0..).zip(&tree.labels).filter(|(_, it)| selected.contains(&it.id)).map(|it| it.0).collect();
    if nodes.is_empty() {
        nodes.extend(tree.nodes_from(&interest.graph).map(|(node, _)| node));
    }
    // Of several uses of a subtree, the one that is running.
    let running = agent.task.running_nodes().find(|node| nodes.contains(node));
    let node = running.or(nodes.first().copied()).unwrap_or(0);
    let value = |text: &String| {
        Some((text.clone(), agent.task.evaluate(text, node, agent.host, agent.world)?.to_string()))
    };
    interest.expressions.iter().filter_map(value).collect()
}
