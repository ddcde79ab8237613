//! Shows on a tree's cards how it runs.

use super::{chart, planner, utility};
use crate::{
    canvas::{Card, Graph, Marks, Symbol},
    link::{NodeState, Outcome, Snapshot},
    theme,
    tree::Status,
};

/// By a card's id, which for a node of an opened subtree is `call/node`.
pub fn state_of<'a>(snapshot: &'a Snapshot, id: &str) -> Option<&'a NodeState> {
    snapshot.nodes.get(id).or_else(|| snapshot.inner.get(id))
}

pub fn mark(graph: &Graph, snapshot: &Snapshot, has_agent: bool, marks: &mut [Marks]) {
    for (card, marks) in graph.cards.iter().zip(&mut *marks) {
        if let Some(state) = state_of(snapshot, &card.id) {
            result(state, snapshot, has_agent, marks);
            reasoning(card, state, snapshot, marks);
        }
    }
    for wire in &graph.wires {
        let plan = state_of(snapshot, &graph.cards[wire.from.card].id).and_then(|state| state.plan.as_ref());
        if let Some(plan) = plan.filter(|_| marks[wire.from.card].glows && marks[wire.to.card].tag.is_none())
        {
            marks[wire.to.card].tag = planner::tag(plan, &graph.cards[wire.to.card].title);
        }
    }
    forget_untested_gates(graph, snapshot, marks);
    chart::mark(graph, snapshot, marks);
}

/// A gate after the branch that runs is no longer tested, so the values that last closed it may be out of date.
fn forget_untested_gates(graph: &Graph, snapshot: &Snapshot, marks: &mut [Marks]) {
    let mut has_running_child = vec![false; marks.len()];
    for wire in &graph.wires {
        let last = state_of(snapshot, &graph.cards[wire.to.card].id).and_then(|state| state.result.as_ref());
        if has_running_child[wire.from.card] && last.is_some_and(|result| result.tick < snapshot.tick) {
            marks[wire.to.card].closed = None;
        }
        has_running_child[wire.from.card] |= marks[wire.to.card].glows;
    }
}

fn result(state: &NodeState, snapshot: &Snapshot, has_agent: bool, marks: &mut Marks) {
    let is_running = state.running > 0;
    marks.glows = is_running && has_agent;
    marks.tag = match state.forced {
        Some(Status::Success) => Some(("forced".to_owned(), theme::SUCCESS)),
        Some(_) => Some(("forced".to_owned(), theme::DANGER)),
        None => (is_running && !has_agent).then(|| (format!("{} here", state.running), theme::RUNNING)),
    };
    if is_running {
        marks.symbol = has_agent.then_some((Symbol::Running, 1.0));
    } else if let Some(result) = state.result.as_ref().filter(|result| snapshot.freshness(result.tick) > 0.0)
    {
        let freshness = snapshot.freshness(result.tick);
        match result.outcome {
            Outcome::Succeeded => marks.symbol = Some((Symbol::Succeeded, freshness)),
            Outcome::Failed => marks.symbol = Some((Symbol::Failed, freshness)),
            Outcome::Halted => marks.symbol = Some((Symbol::Halted, freshness)),
            Outcome::Closed => {
                marks.closed = Some(result.reason.clone().unwrap_or_else(|| "false".to_owned()))
            }
        }
    }
}

/// Scores and plans, for as long as they are being worked out.
fn reasoning(card: &Card, state: &NodeState, snapshot: &Snapshot, marks: &mut Marks) {
    let is_current = |tick: u64| state.running > 0 || snapshot.freshness(tick) > 0.0;
    if let Some(score) = state.score.as_ref().filter(|score| is_current(score.tick)) {
        utility::live_option_rows(marks.rows.get_or_insert_with(|| card.rows.clone()), score);
    }
    if let Some(plan) = state.plan.as_ref().filter(|plan| is_current(plan.tick)) {
        planner::live_rows(marks.rows.get_or_insert_with(|| card.rows.clone()), plan);
    }
    if utility::has_scores(&card.rows) {
        let prefix = card.id.strip_suffix(&card.title).unwrap_or("");
        let option = |id: &str| {
            let option = state_of(snapshot, &format!("{prefix}{id}"))?;
            is_current(option.score.as_ref()?.tick).then_some(option)
        };
        utility::live_rows(marks.rows.get_or_insert_with(|| card.rows.clone()), snapshot.paused, option);
    }
}
