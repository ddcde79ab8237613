//! What a tick did, for whoever is watching. Unwatched ticks record nothing.
//!
//! Trace files hold these by position, so a change to any of them needs a new `link::TRACE_VERSION`.

use serde::{Deserialize, Serialize};

use super::{Deliberation, Status};
use crate::{
    document::interning::{self, Word},
    expr::{Value, Variable},
    geometry::Point,
    id::Id,
};

/// How much of a tick is traced. Each holds all that those before it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TraceDepth {
    /// Nothing.
    Off,
    /// Writes and adds to shared keys. The tick takes no longer for it.
    SharedWrites,
    /// What each node did, without the reasons and the values behind that, which are most of a trace's cost.
    Outline,
    /// All that there is to tell.
    Full,
}

/// One entry in the trace of a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TreeEvent {
    /// The node's index in its compiled tree.
    pub node: u32,
    /// What befell that node.
    pub what: Happening,
}

/// What can befall a node in a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Happening {
    /// It is about to be ticked. All up to its `Returned` is of that one turn, of which a tick may hold several.
    Entered,
    /// It was not running, and begins.
    Started,
    /// Its turn ends with this result.
    Returned(Status),
    /// It was running, and has been stopped (aborted).
    Halted,
    /// Why the node is about to give its result.
    Reason(String),
    /// Its `while` or a debugger is about to give a result in place of its own.
    Overruled,
    /// It worked out an expression.
    Evaluated(Box<Evaluation>),
    /// What its parent makes of it, unless that is no number.
    Scored(Option<f64>),
    /// It wrote a key on the blackboard.
    Wrote {
        /// The key's slot.
        slot: u32,
        /// What it wrote.
        value: Value,
    },
    /// By a name that is a parameter's value, as a signal's is.
    ReadShared {
        /// The key's whole name.
        key: Id,
        /// What it read.
        value: Value,
    },
    /// It wrote a shared key.
    WroteShared {
        /// The key's whole name.
        key: Id,
        /// What it wrote.
        value: Value,
    },
    /// It added to a shared key.
    AddedShared {
        /// The key's whole name.
        key: Id,
        /// How much.
        by: f64,
    },
    /// It dismissed what was sensed, by the keyword of `forget`.
    Forgot(std::sync::Arc<str>),
    /// It took a step in a spatial query.
    Query(Box<QueryStep>),
    /// It is an option, and this is what its score was made of.
    Considered(Box<Scoring>),
    /// It is an active state, and one of its transitions was tested.
    Transition(Box<TransitionTest>),
    /// It is a state, and became active.
    StateEntered(Entry),
    /// It is a planner, and this is how it stands.
    Deliberated(Box<Deliberation>),
}

/// What an option's score was made of: its weight, times the output of each consideration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scoring {
    /// Its `score`.
    pub weight: Option<f64>,
    /// In file order.
    pub considerations: Vec<Considered>,
}

/// One input, through its curve.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Considered {
    /// What its author calls it.
    pub name: Id,
    /// `None` if that was no number.
    pub input: Option<f64>,
    /// From 0 to 1.
    pub output: f64,
    /// Where the input came from, unless it is a constant.
    pub evaluation: Option<Evaluation>,
}

/// One test of one transition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TransitionTest {
    /// Its place among its state's.
    pub index: usize,
    /// The state that it leads to.
    pub to: u32,
    /// Whether it fired.
    pub fired: bool,
    /// Whether it waits for an event, and that had arrived.
    pub has_event: bool,
    /// If it fired, each thing that held; or else the first that did not. Its `when` is not among them.
    pub clauses: Vec<String>,
    /// Whether it fired on the result that its state's node gave on the tick before.
    pub awaited_result: bool,
    /// Its `when`, if the test came to that.
    pub when: Option<Evaluation>,
}

/// How a state became active.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entry {
    /// Its machine starts there.
    Initial,
    /// It was the last to be active when its machine was left.
    History,
    /// A transition led to it, or to a state inside it.
    Transition,
}

/// One step in choosing among places, which are known by their index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum QueryStep {
    /// The candidates were made.
    Generated,
    /// They were rated.
    Scored {
        /// By what.
        #[serde(deserialize_with = "interning::word")]
        measure: Word,
        /// For each.
        marks: Vec<PlaceMark>,
    },
    /// The winner, and then any runner-up.
    Picked {
        /// How many were left.
        among: usize,
        /// At most two.
        best: Vec<Finalist>,
    },
}

/// How one place was rated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaceMark {
    /// Its index.
    pub place: usize,
    /// What was measured of it.
    pub measured: f64,
    /// What that added to its score.
    pub gain: f64,
}

/// One of the best places.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finalist {
    /// Its index.
    pub place: usize,
    /// Where it is.
    pub at: Point,
    /// Its whole score.
    pub score: f64,
}

/// An expression that a node worked out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    /// What it was for, and what it came to.
    pub subject: Subject,
    /// The keys that decided it.
    pub reads: Vec<(Variable, Value)>,
    /// Each function that gave null for want of an entity's place, and that entity.
    #[serde(deserialize_with = "interning::tagged")]
    pub unplaced: Vec<(Word, Id)>,
}

/// What an expression was for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    /// A test.
    Condition {
        /// As its author wrote it.
        text: Box<str>,
        /// Its result.
        holds: bool,
        /// Whether it reads no more than one key.
        has_one_key: bool,
        /// If it compares something that it computes with a constant: what it computed.
        measured: Option<Value>,
    },
    /// A parameter's value.
    Parameter {
        /// The parameter.
        #[serde(deserialize_with = "interning::word")]
        name: Word,
        /// Its result.
        value: Value,
    },
}
