//! Puts each node after those that it depends on, or reports the cycles that prevent it.

use std::collections::{HashMap, HashSet};

use petgraph::{
    algo::{kosaraju_scc, toposort},
    graph::{DiGraph, NodeIndex},
};

use crate::{
    circuit::compiled::{Node, Wire},
    document::{Report, Span},
};

/// The most nodes of a cycle that a message names.
const LISTED: usize = 60;

pub(super) fn of(nodes: &[Node], wires: &[Wire], spans: &[Span], report: &mut Report) -> Option<Vec<u32>> {
    let mut graph = DiGraph::<(), ()>::with_capacity(nodes.len(), wires.len());
    for _ in nodes {
        graph.add_node(());
    }
    // What a delaying node shows is fixed before the tick begins, so nothing has to wait for it.
    let at_once = wires.iter().filter(|wire| nodes[wire.from as usize].gate.delay() == 0);
    graph.extend_with_edges(at_once.map(|wire| (wire.from, wire.to)));
    if let Ok(order) = toposort(&graph, None) {
        return Some(order.into_iter().map(|node| node.index() as u32).collect());
    }
    // Kosaraju's, as petgraph's Tarjan recurses once for each node of a chain.
    for cycle in kosaraju_scc(&graph).iter().filter_map(|tangle| cycle_in(&graph, tangle)) {
        let id = |node: &NodeIndex| nodes[node.index()].id.as_str();
        let mut listed: Vec<_> = cycle.iter().take(LISTED).map(id).collect();
        let rest = format!("… {} more", cycle.len().saturating_sub(LISTED));
        listed.extend((cycle.len() > LISTED).then_some(rest.as_str()).into_iter().chain([id(&cycle[0])]));
        report.error(
            spans[cycle[0].index()],
            format!("these nodes form a cycle with no delay in it: {}", listed.join(" > ")),
            "put a `loop` or a `delay` node on one of its wires",
        );
    }
    None
}

/// One cycle among nodes that can all reach each other.
fn cycle_in(graph: &DiGraph<(), ()>, tangle: &[NodeIndex]) -> Option<Vec<NodeIndex>> {
    let members: HashSet<_> = tangle.iter().copied().collect();
    let (mut path, mut places, mut node) = (Vec::new(), HashMap::new(), *tangle.iter().min()?);
    while !places.contains_key(&node) {
        places.insert(node, path.len());
        path.push(node);
        node = graph.neighbors(node).filter(|next| members.contains(next)).min()?;
    }
    Some(path.split_off(places[&node]))
}
