//! Why a node never ran. One tick's explanation may miss the cause, so this goes over them all.

#[cfg(not(target_arch = "wasm32"))]
use std::{collections::BTreeMap, ops::RangeInclusive};

#[cfg(not(target_arch = "wasm32"))]
use crate::{
    history::Recording,
    id::Id,
    tree::{Happening, Status, Tree, TreeEvent},
    world::Mind,
};

#[cfg(not(target_arch = "wasm32"))]
const MOST_CAUSES: usize = 3;

/// On how many ticks one thing kept the node from running, and what was said of it on the last.
#[cfg(not(target_arch = "wasm32"))]
struct Cause {
    ticks: usize,
    last: u64,
    reason: Option<String>,
    /// How many nodes lie between the wanted one and the last of its ancestors that was reached.
    depth: usize,
}

/// Nothing, if the node did run in the agent on one of the ticks.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn account(
    recording: &Recording,
    agent: &Id,
    node: &str,
    ticks: RangeInclusive<u64>,
) -> Vec<String> {
    let (mut world, mut causes) = (recording.world_at(ticks.start().saturating_sub(1)), BTreeMap::new());
    while world.tick() < *ticks.end() {
        let (_, traces) = recording.redo_step(&mut world, &|_, other| other.id == agent);
        for trace in &traces {
            let tree = world.agents[trace.agent].task.tree();
            let Some(&wanted) = tree.nodes_named(node).first() else { continue };
            let Some((text, reason, depth)) = obstacle(tree, wanted, &trace.events) else {
                return Vec::new();
            };
            let cause = causes.entry(text).or_insert(Cause { ticks: 0, last: 0, reason: None, depth });
            *cause = Cause { ticks: cause.ticks + 1, last: world.tick(), reason, depth };
        }
        recording.redo_edits(&mut world);
    }
    let mut causes: Vec<_> = causes.into_iter().collect();
    causes.sort_by_key(|(_, cause)| (cause.depth, std::cmp::Reverse(cause.ticks)));
    let line = |(text, Cause { ticks, last, reason, .. }): (String, Cause)| {
        let reason = reason.map_or(String::new(), |reason| format!(": {reason}"));
        let count = if ticks == 1 { "1 tick".to_owned() } else { format!("{ticks} ticks") };
        format!("  On {count}, {text}. The last was tick {last}{reason}.")
    };
    let head = match causes.is_empty() {
        true => format!("`{node}` never ran in {agent}, whose tree was not ticked."),
        false => format!("`{node}` never ran in {agent}. What stopped it, the nearest first:"),
    };
    std::iter::once(head).chain(causes.into_iter().take(MOST_CAUSES).map(line)).collect()
}

/// What kept a node from running on one tick, the reason given, and how far above it that was.
#[cfg(not(target_arch = "wasm32"))]
fn obstacle(tree: &Tree<Mind>, wanted: u32, events: &[TreeEvent]) -> Option<(String, Option<String>, usize)> {
    let id = |node: u32| &tree.labels[node as usize].id;
    let results = || {
        events.iter().filter_map(|event| {
            if let Happening::Returned(status) = event.what { Some((event.node, status)) } else { None }
        })
    };
    let (depth, (reached, status)) = tree
        .ancestry(wanted)
        .enumerate()
        .find_map(|(depth, above)| Some((depth, results().rfind(|(node, _)| *node == above)?)))?;
    if reached == wanted && status != Status::Failure {
        return None;
    }
    // The answer that stood is the last of a child's, and so on down.
    let last_child = |parent: u32| results().rfind(|(node, _)| tree.parent_of(*node) == Some(parent));
    let (culprit, status) = last_child(reached).filter(|_| reached != wanted).unwrap_or((reached, status));
    let below = std::iter::successors(Some(culprit), |&node| Some(last_child(node)?.0));
    let said = |node: u32| {
        events.iter().rev().find_map(|event| match &event.what {
            Happening::Reason(reason) if event.node == node => Some(reason.clone()),
            _ => None,
        })
    };
    let text = match status {
        Status::Failure => format!("`{}` failed", id(culprit)),
        Status::Running => format!("`{}` was running", id(culprit)),
        Status::Success => format!("`{}` succeeded in its place", id(culprit)),
    };
    Some((text, below.filter_map(said).last().filter(|_| status == Status::Failure), depth))
}
