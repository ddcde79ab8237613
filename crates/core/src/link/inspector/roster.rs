//! Lists and searches the agents.

use std::borrow::Cow;

use crate::{
    debug::{AgentView, Simulation},
    link::{AgentRow, Roster, RosterQuery},
    tree::Host,
};

/// A target's list may be a few ticks old.
pub(super) fn agent_at<S: Simulation>(world: &S, index: u32) -> Option<AgentView<'_, S::Host>> {
    ((index as usize) < world.agent_count()).then(|| world.agent_at(index as usize))
}

/// `wanted` is not empty.
fn is_found<H: Host>(agent: AgentView<H>, wanted: &str) -> bool {
    let has = |name: &str| {
        name.as_bytes().windows(wanted.len()).any(|part| part.eq_ignore_ascii_case(wanted.as_bytes()))
    };
    has(agent.id) || has(agent.task.tree().name()) || agent.task.active().any(|id| has(id))
}

pub(super) fn roster(world: &impl Simulation, listed: &[u32], query: &RosterQuery) -> Roster {
    let wanted = query.filter.trim();
    let mut found = Cow::Borrowed(listed);
    if !wanted.is_empty() {
        let found = found.to_mut();
        found.retain(|&index| agent_at(world, index).is_some_and(|agent| is_found(agent, wanted)));
        // So that blue_7 comes before blue_77.
        found.sort_by_key(|&index| world.agent_at(index as usize).id.len());
    }
    let row = |&index: &u32| {
        let agent = agent_at(world, index)?;
        Some(AgentRow { id: agent.id.clone(), leaf: agent.task.active().last().cloned() })
    };
    Roster {
        total: listed.len(),
        found: found.len(),
        best: found.first().and_then(row).map(|row| row.id),
        first: query.rows.start,
        rows: found.iter().take(query.rows.end).skip(query.rows.start).filter_map(row).collect(),
    }
}
