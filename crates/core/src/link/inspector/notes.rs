//! What the chosen agent's nodes were last seen to do.

use std::collections::HashMap;

use crate::{
    id::Id,
    link::{
        ConsiderationState, Fired, GoalState, LastResult, NodeState, Outcome, PlanState, ScoreState,
        StepState,
    },
    tree::{Deliberation, Evaluation, Happening, Host, Offer, Standing, Status, Subject, Tree, TreeEvent},
};

/// By a node's id in the compiled tree.
#[derive(Debug, Default)]
pub(super) struct Notes(HashMap<Id, NodeState>);

impl Notes {
    /// Call after each step, with what the agent's tree did in it.
    pub fn note<H: Host>(&mut self, tree: &Tree<H>, events: &[TreeEvent], tick: u64) {
        let mut reasons = HashMap::new();
        // The node that is being tested on its way in, and the values that closed it.
        let (mut closed, mut is_overruled) = (None, false);
        for (place, TreeEvent { node, what }) in events.iter().enumerate() {
            let state = self.0.entry(tree.labels[*node as usize].id.clone()).or_default();
            match what {
                Happening::Reason(reason) => _ = reasons.entry(*node).or_insert(reason),
                Happening::Evaluated(test)
                    if tree.is_guarded(*node)
                        && place > 0
                        && events[place - 1].what == Happening::Entered =>
                {
                    closed = deciding_values(tree, test).map(|values| (*node, values)).or(closed);
                }
                Happening::Overruled => is_overruled = true,
                Happening::Returned(status) => {
                    let reason = reasons.remove(node).cloned();
                    let gate = closed.take_if(|(gate, _)| gate == node && is_overruled);
                    is_overruled = false;
                    let (outcome, reason) = match (gate, status) {
                        (Some((_, values)), _) => (Outcome::Closed, Some(values).filter(|it| !it.is_empty())),
                        (None, Status::Success) => (Outcome::Succeeded, reason),
                        (None, Status::Failure) => (Outcome::Failed, reason),
                        (None, Status::Running) => continue,
                    };
                    state.result = Some(LastResult { outcome, tick, reason });
                }
                Happening::Halted => {
                    state.result = Some(LastResult { outcome: Outcome::Halted, tick, reason: None })
                }
                Happening::Transition(test) if test.fired => {
                    state.fired = Some(Fired { index: test.index, tick })
                }
                &Happening::Scored(value) => {
                    state.score = Some(ScoreState { tick, value, weight: value, considerations: Vec::new() });
                }
                Happening::Considered(scoring) => {
                    let Some(score) = &mut state.score else { continue };
                    score.weight = scoring.weight;
                    for part in &scoring.considerations {
                        score.considerations.push(ConsiderationState {
                            name: part.name.clone(),
                            input: part.input,
                            output: part.output,
                        });
                    }
                }
                Happening::Deliberated(account) => state.plan = Some(plan_state(tree, *node, account, tick)),
                _ => {}
            }
        }
    }

    /// Adds what is known of a node to `state`, which other uses of the same file may have filled in: the later wins.
    pub fn add_to(&self, state: &mut NodeState, id: &Id) {
        fn keep_later<T: Clone>(old: &mut Option<T>, new: &Option<T>, tick_of: fn(&T) -> u64) {
            if new.as_ref().map(tick_of) > old.as_ref().map(tick_of) {
                old.clone_from(new);
            }
        }
        let Some(noted) = self.0.get(id) else { return };
        keep_later(&mut state.result, &noted.result, |it| it.tick);
        keep_later(&mut state.fired, &noted.fired, |it| it.tick);
        keep_later(&mut state.score, &noted.score, |it| it.tick);
        keep_later(&mut state.plan, &noted.plan, |it| it.tick);
    }
}

/// "health = 80", if the test was false.
fn deciding_values<H: Host>(tree: &Tree<H>, test: &Evaluation) -> Option<String> {
    let Subject::Condition { holds: false, measured, .. } = &test.subject else { return None };
    let named = test.reads.iter().map(|(key, value)| format!("{} = {value}", in_file(tree.key_name(*key))));
    Some(measured.as_ref().map_or_else(|| Vec::from_iter(named).join(", "), |value| format!("it is {value}")))
}

fn in_file(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

fn plan_state<H: Host>(tree: &Tree<H>, planner: u32, account: &Deliberation, tick: u64) -> PlanState {
    let id_of = |action: usize| in_file(&tree.labels[tree.children_of(planner)[action] as usize].id);
    let goals = account.goals.iter().map(|goal| GoalState {
        id: account.goal_id(goal.index).clone(),
        priority: goal.priority,
        standing: goal.standing,
        trouble: (goal.standing == Standing::NoPlan)
            .then(|| account.words_for_trouble(&account.trouble(goal.index), id_of)),
    });
    let steps = account.plan.iter().flat_map(|plan| plan.steps());
    let resting = account.offers.iter().enumerate().filter(|(_, offer)| **offer == Offer::Resting);
    PlanState {
        tick,
        goals: goals.collect(),
        steps: steps
            .map(|&action| StepState { action: id_of(action.into()).into(), cost: account.cost(&[action]) })
            .collect(),
        step: account.plan.map_or(0, |plan| plan.step),
        has_more: account.plan.is_some_and(|plan| !plan.is_whole),
        facts: account.facts().map(|(name, value)| (name.clone(), value)).collect(),
        resting: resting.map(|(action, _)| id_of(action).into()).collect(),
        is_queued: account.is_queued,
    }
}
