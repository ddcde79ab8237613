//! What an edit does to the nodes of a task, which depends only on which of them are running.

use super::{Host, Tree, result_bits::ResultBits};

pub(super) struct Handover {
    /// The old nodes that exit, deepest first.
    pub leaving: Vec<u32>,
    /// The results that are kept: where each was, and where it goes.
    pub results: Vec<(ResultBits, ResultBits)>,
    /// The new nodes that start because they are above a running one, parents first.
    pub adopting: Vec<u32>,
    /// The new nodes that run as states of a machine.
    pub states: Vec<u32>,
    pub root_runs: bool,
}

/// What was running in a part of the new tree. A running leaf is what is most worth keeping.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Activity {
    None,
    Branch,
    Leaf,
}

impl Handover {
    /// `origins` gives the old node that each new one continues, and `running` lists old nodes in order.
    pub fn new<H: Host>(old: &Tree<H>, new: &Tree<H>, origins: &[Option<u32>], running: &[u32]) -> Self {
        let mut ran = vec![false; old.nodes.len()];
        for &node in running {
            ran[node as usize] = true;
        }
        let runs = running_after(new, origins, &ran);
        let (mut stays, mut adopting) = (vec![false; old.nodes.len()], Vec::new());
        for node in (0..new.nodes.len()).filter(|&node| runs[node]) {
            match origins[node].filter(|&origin| ran[origin as usize]) {
                Some(origin) => stays[origin as usize] = true,
                None => adopting.push(node as u32),
            }
        }
        let results = new.nodes.iter().zip(origins).filter_map(|(to, origin)| {
            let from = &old.nodes[(*origin)? as usize];
            // A finished result means something only to the parent that asked for it.
            let has_same_parent =
                origins[to.parent as usize] == Some(from.parent) && stays[from.parent as usize];
            (stays[from.index as usize] || has_same_parent).then_some((from.result, to.result))
        });
        let leaving = running.iter().rev().copied().filter(|&node| !stays[node as usize]).collect();
        let states =
            (0..new.nodes.len() as u32).filter(|&node| runs[node as usize] && new.is_state(node)).collect();
        Self { leaving, results: results.collect(), adopting, states, root_runs: runs[0] }
    }
}

/// Which new nodes run: those that ran and all above them, but only one child of a node that runs one at a time.
fn running_after<H: Host>(new: &Tree<H>, origins: &[Option<u32>], ran: &[bool]) -> Vec<bool> {
    let nodes = &new.nodes;
    let mut activity = vec![Activity::None; nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        if origins[index].is_some_and(|origin| ran[origin as usize]) {
            activity[index] =
                activity[index].max(if node.children.is_empty() { Activity::Leaf } else { Activity::Branch });
        }
        activity[node.parent as usize] = activity[node.parent as usize].max(activity[index]);
    }
    let mut running = vec![false; nodes.len()];
    running[0] = activity[0] != Activity::None;
    for (index, node) in nodes.iter().enumerate() {
        if !running[index] {
            continue;
        }
        let children = new.children_of(index as u32).iter().map(|&child| child as usize);
        let active = children.filter(|&child| activity[child] != Activity::None);
        if node.concurrent {
            for child in active {
                running[child] = true;
            }
        } else if let Some(child) = active.rev().max_by_key(|&child| activity[child]) {
            running[child] = true;
        }
    }
    running
}
