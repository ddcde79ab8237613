//! Finds the breakpoint that a step has hit.

use std::sync::Arc;

use crate::{
    debug::{AgentTrace, Simulation},
    link::{Interest, Stop, Target},
    tree::Happening,
};

/// The chosen agent goes first, so that a breakpoint for any agent does not take the view from it.
pub(super) fn find_stop(interest: &Interest, target: &impl Target, traces: &[AgentTrace]) -> Option<Stop> {
    if interest.breakpoints.is_empty() {
        return None;
    }
    let (world, trees) = (target.world(), target.trees());
    let mut stops = Vec::new();
    for breakpoint in &interest.breakpoints {
        for &tree in &trees {
            let nodes = tree.nodes_from(&breakpoint.tree).filter(|(_, id)| *id == breakpoint.node);
            let nodes: Vec<u32> = nodes.map(|(node, _)| node).collect();
            for trace in traces.iter().filter(|_| !nodes.is_empty()) {
                let agent = world.agent_at(trace.agent);
                if Arc::ptr_eq(agent.task.tree(), tree)
                    && breakpoint.agent.as_ref().is_none_or(|only| only == agent.id)
                    && trace
                        .events
                        .iter()
                        .any(|event| event.what == Happening::Started && nodes.contains(&event.node))
                {
                    stops.push((agent.id, breakpoint));
                }
            }
        }
    }
    let (agent, hit) = stops.into_iter().min_by_key(|(id, _)| Some(*id) != interest.agent.as_ref())?;
    Some(Stop { agent: agent.clone(), tree: hit.tree.clone(), node: hit.node.clone() })
}
