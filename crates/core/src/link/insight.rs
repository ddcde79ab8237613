//! What state machines, planners and utility selectors show of the chosen agent's mind.

use serde::{Deserialize, Serialize};

use crate::{id::Id, tree::Standing};

/// The transition that last led out of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fired {
    /// Its place among that state's.
    pub index: usize,
    /// When.
    pub tick: u64,
}

/// How an option of a utility selector last scored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScoreState {
    /// When.
    pub tick: u64,
    /// `None` if that was no number.
    pub value: Option<f64>,
    /// Its `score`, which the considerations multiply.
    pub weight: Option<f64>,
    /// In file order.
    pub considerations: Vec<ConsiderationState>,
}

impl ScoreState {
    /// The consideration with the lowest output, if any is below 1.
    pub fn held_down_by(&self) -> Option<&ConsiderationState> {
        self.considerations.iter().filter(|it| it.output < 1.0).min_by(|a, b| a.output.total_cmp(&b.output))
    }
}

/// One input, through its curve.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConsiderationState {
    /// What its author calls it.
    pub name: Id,
    /// `None` if that was no number.
    pub input: Option<f64>,
    /// From 0 to 1.
    pub output: f64,
}

/// How a planner last stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanState {
    /// When.
    pub tick: u64,
    /// By priority, the highest first.
    pub goals: Vec<GoalState>,
    /// The plan, with the steps that are done. Empty if there is none.
    pub steps: Vec<StepState>,
    /// The step that it is at, which is past the last once all are done.
    pub step: usize,
    /// Whether the plan goes on past these steps.
    pub has_more: bool,
    /// Each fact, and whether it is true.
    pub facts: Vec<(Id, bool)>,
    /// The actions that are left out because they have failed, by their ids in the planner's file.
    pub resting: Vec<Id>,
    /// Whether it waits for its turn to search.
    pub is_queued: bool,
}

/// One goal of a planner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoalState {
    /// Its id.
    pub id: Id,
    /// `None` if that is no number.
    pub priority: Option<f64>,
    /// How it stands.
    pub standing: Standing,
    /// Why it has no plan, with names in backticks.
    pub trouble: Option<String>,
}

/// One step of a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepState {
    /// The action's id in the planner's file.
    pub action: Id,
    /// What it costs now. `None` if it could not be planned with now.
    pub cost: Option<f64>,
}
