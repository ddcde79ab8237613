//! The part of a snapshot that is about all agents, or needs the real world. The editor has the rest from the trace.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use crate::{
    debug::AgentView,
    id::Id,
    link::{
        GraphSource, Interest, NodeState, Snapshot,
        inspector::{chosen::count_in, roster::roster, selected_in, values},
    },
    tree::{Host, Task, Tree},
};

/// An agent's id, task and host.
pub(super) type Agent<'a, H> = (&'a str, &'a mut Task<H>, &'a mut H);

/// Each tree that the agents run, once.
pub(super) fn trees_of<H: Host>(agents: &[Agent<H>]) -> Vec<Arc<Tree<H>>> {
    let (mut seen, mut last) = (HashSet::new(), std::ptr::null());
    let mut trees = Vec::new();
    for (_, task, _) in agents {
        let address = Arc::as_ptr(task.tree());
        // Neighbours mostly run the same one.
        if std::mem::replace(&mut last, address) != address && seen.insert(address) {
            trees.push(task.tree().clone());
        }
    }
    trees
}

/// `chosen` is the place of the agent that the editor watches.
pub(super) fn survey<H: Host>(
    agents: &[Agent<H>],
    trees: &[Arc<Tree<H>>],
    chosen: Option<usize>,
    world: &H::World,
    interest: &Interest,
) -> Snapshot {
    let mut snapshot =
        Snapshot { agent_count: agents.len(), graph: interest.graph.clone(), ..Snapshot::default() };
    for tree in trees {
        let source = GraphSource::Tree(tree.source().clone());
        if !snapshot.sources.contains(&source) {
            snapshot.sources.push(source);
            let used = interest.broken.iter().filter(|name| tree.nodes_from(name).next().is_some());
            snapshot.in_use.extend(used.cloned());
        }
    }
    if let Some(query) = &interest.roster {
        let agent_at = |index: u32| agents.get(index as usize).map(|(id, task, _)| (*id, &**task));
        snapshot.roster = Some(roster(&Vec::from_iter(0..agents.len() as u32), agent_at, query));
    }
    if let Some((id, (_, task, host))) = interest.agent.as_ref().zip(chosen.map(|index| &agents[index])) {
        let agent = AgentView { id, task, host: &**host, world };
        snapshot.values = values::of(agent, interest, &selected_in(agent, interest));
    }
    if interest.agent.is_none() && interest.is_open {
        let counts = counts(agents, trees, &interest.graph).into_iter();
        (snapshot.inner, snapshot.nodes) = counts.partition(|(id, _)| id.contains('/'));
    }
    snapshot
}

/// How many agents are in each node of the file `name`.
fn counts<H: Host>(agents: &[Agent<H>], trees: &[Arc<Tree<H>>], name: &str) -> BTreeMap<Id, NodeState> {
    let users = || trees.iter().filter(|tree| tree.nodes_from(name).next().is_some());
    let mut counts: HashMap<_, _> =
        users().map(|tree| (Arc::as_ptr(tree), vec![0; tree.labels.len()])).collect();
    for alike in agents.chunk_by(|a, b| Arc::ptr_eq(a.1.tree(), b.1.tree())) {
        let Some(counts) = counts.get_mut(&Arc::as_ptr(alike[0].1.tree())) else { continue };
        for (_, task, _) in alike {
            count_in(task, counts);
        }
    }
    let mut states = BTreeMap::<Id, NodeState>::new();
    for tree in users() {
        for (node, id) in tree.nodes_within(name) {
            states.entry(id.into()).or_default().running += counts[&Arc::as_ptr(tree)][node as usize];
        }
    }
    states.retain(|_, state| state.running > 0);
    states
}
