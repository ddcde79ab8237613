//! Lists and searches the agents.

use std::borrow::Cow;

use crate::{
    debug::{AgentView, Simulation},
    link::{AgentRow, Roster, RosterQuery},
    tree::{Host, Task},
};

/// A target's list may be a few ticks old.
pub(super) fn agent_at<S: Simulation>(world: &S, index: u32) -> Option<AgentView<'_, S::Host>> {
    ((index as usize) < world.agent_count()).then(|| world.agent_at(index as usize))
}

/// `wanted` is not empty.
fn is_found<H: Host>((id, task): (&str, &Task<H>), wanted: &str) -> bool {
    let has = |name: &str| {
        name.as_bytes().windows(wanted.len()).any(|part| part.eq_ignore_ascii_case(wanted.as_bytes()))
    };
    has(id) || has(task.tree().name()) || task.active().any(|id| has(id))
}

/// `agent_at` gives the id and the task of each of the `listed`.
pub fn roster<'a, H: Host>(
    listed: &[u32],
    agent_at: impl Fn(u32) -> Option<(&'a str, &'a Task<H>)>,
    query: &RosterQuery,
) -> Roster {
    let wanted = query.filter.trim();
    let mut found = Cow::Borrowed(listed);
    if !wanted.is_empty() {
        let found = found.to_mut();
        found.retain(|&index| agent_at(index).is_some_and(|agent| is_found(agent, wanted)));
        // So that blue_7 comes before blue_77.
        found.sort_by_key(|&index| agent_at(index).map(|(id, _)| id.len()));
    }
    let row = |&index: &u32| {
        let (id, task) = agent_at(index)?;
        Some(AgentRow { id: id.into(), leaf: task.active().last().cloned() })
    };
    Roster {
        total: listed.len(),
        found: found.len(),
        best: found.first().and_then(row).map(|row| row.id),
        first: query.rows.start,
        rows: found.iter().take(query.rows.end).skip(query.rows.start).filter_map(row).collect(),
    }
}
