//! What a program shows the editor on one frame.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Answer, CircuitState, Fired, GraphSource, Heat, History, PlanState, ScoreState, Track};
use crate::{id::Id, tree::Status};

/// A program on one frame, as far as the editor's [`Interest`](super::Interest) goes.
///
/// A program may add to what its [`Inspector`](super::Inspector) gives, such as facts about the chosen agent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Snapshot {
    /// The tick on show.
    pub tick: u64,
    /// How many of those make a second.
    pub ticks_per_second: f64,
    /// Whether time stands still.
    pub paused: bool,
    /// 1 is real time.
    pub speed: f64,
    /// How many agents there are.
    pub agent_count: usize,
    /// The graph that `nodes`, `heat` and `circuit` are about.
    pub graph: String,
    /// Its nodes that are running, forced or have a result, by their ids in its file.
    pub nodes: BTreeMap<Id, NodeState>,
    /// The same for the nodes of the subtrees that it calls, as `call/node`.
    pub inner: BTreeMap<Id, NodeState>,
    /// The chosen agent, if it is there on this tick.
    pub agent: Option<AgentState>,
    /// What each [expression in sight](super::Interest::expressions) gives for that agent, in words.
    pub values: BTreeMap<String, String>,
    /// A part of the list of agents.
    pub roster: Option<Roster>,
    /// The version of each graph that the world has.
    pub sources: Vec<GraphSource>,
    /// Those of the [broken graphs](super::Interest::broken) that something runs.
    pub in_use: BTreeSet<String>,
    /// Where this tick lies in the run.
    pub history: History,
    /// What the timeline shows.
    pub track: Option<Track>,
    /// Why the chosen agent does what it does.
    pub why: Option<Answer>,
    /// The heat map.
    pub heat: Option<Heat>,
    /// If the graph is a circuit, how it runs.
    pub circuit: Option<CircuitState>,
    /// A breakpoint that was hit since the last snapshot.
    pub stop: Option<Stop>,
}

/// Seconds for which a node's result, or a key's change, stays in sight.
pub(super) const FADE_SECONDS: f64 = 1.25;

impl Snapshot {
    /// For when no program is running: it has no agents, and time stands still.
    pub fn still() -> Self {
        Self { ticks_per_second: 60.0, paused: true, speed: 1.0, ..Self::default() }
    }

    /// How fresh something is that happened on `tick`, from 1 down to 0. A pause holds it.
    pub fn freshness(&self, tick: u64) -> f32 {
        (1.0 - self.tick.saturating_sub(tick) as f64 / (FADE_SECONDS * self.ticks_per_second)).max(0.0) as f32
    }

    /// Whether the run has gone further than this tick.
    pub fn is_past(&self) -> bool {
        self.tick < self.history.end
    }

    /// A number of ticks, as "0.8 s".
    pub fn seconds(&self, ticks: u64) -> String {
        format!("{:.1} s", ticks as f64 / self.ticks_per_second)
    }
}

/// One node of the tree on the canvas.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NodeState {
    /// How many of the agents looked at are in it. They are in an active state also between two runs of its node.
    pub running: usize,
    /// How it last ended for the chosen agent.
    pub result: Option<LastResult>,
    /// The result that it is made to give.
    pub forced: Option<Status>,
    /// If it is an active state of the chosen agent, the tick on which it was entered.
    pub active_since: Option<u64>,
    /// If it is a state, the transition that last led out of it.
    pub fired: Option<Fired>,
    /// If it is an option of a utility selector.
    pub score: Option<ScoreState>,
    /// If it is a planner.
    pub plan: Option<PlanState>,
}

/// How and when a node last ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LastResult {
    /// How.
    pub outcome: Outcome,
    /// When.
    pub tick: u64,
    /// Why, if it said.
    pub reason: Option<String>,
}

/// How a node ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// It returned success.
    Succeeded,
    /// It returned failure.
    Failed,
    /// It was stopped (aborted).
    Halted,
    /// Its `while` was false. The reason gives the values that decided that.
    Closed,
}

/// The chosen agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgentState {
    /// Its id.
    pub id: Id,
    /// The name of its tree.
    pub tree: Id,
    /// Where it stands, in a word.
    pub phase: String,
    /// For each `subtree` node by its id, the tree that it runs.
    pub calls: BTreeMap<Id, Id>,
    /// The selected node's ids in its tree: one for each use of the file on the canvas.
    pub selected: Vec<Id>,
    /// Its blackboard.
    pub blackboard: Vec<KeyState>,
    /// The shared keys that its tree uses.
    pub shared_keys: Vec<Id>,
    /// What else there is to know of it.
    pub sections: Vec<Section>,
}

impl AgentState {
    /// Whether this file is its tree, or a subtree of that.
    pub fn runs(&self, file: &str) -> bool {
        self.calls.values().chain([&self.tree]).any(|name| name.eq_ignore_ascii_case(file))
    }
}

/// One key of a blackboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeyState {
    /// Its name.
    pub name: Id,
    /// Its value as a file would write it, or else in words.
    pub value: Result<serde_json::Value, String>,
    /// The tick on which it was last seen to change.
    pub changed: Option<u64>,
}

/// Facts under a heading.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    /// The heading.
    pub title: String,
    /// The facts.
    pub facts: Vec<Fact>,
}

/// A value that can be seen and not edited.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    /// What it is called.
    pub name: String,
    /// What it means.
    pub help: String,
    /// In words.
    pub value: String,
}

/// A part of the list of agents.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// How many there are to list.
    pub total: usize,
    /// How many of those match the filter.
    pub found: usize,
    /// The best match.
    pub best: Option<Id>,
    /// The place of the first of `rows` among those that match.
    pub first: usize,
    /// Those that were asked for.
    pub rows: Vec<AgentRow>,
}

/// One agent in the list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgentRow {
    /// Its id.
    pub id: Id,
    /// The last of its running nodes.
    pub leaf: Option<Id>,
}

/// A breakpoint that was hit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    /// By whom.
    pub agent: Id,
    /// The file that it is in.
    pub tree: String,
    /// Its node's id there.
    pub node: String,
}
