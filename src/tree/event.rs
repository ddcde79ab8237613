//! What a tick did, for whoever is watching. Unwatched ticks record nothing.

use super::Status;
use crate::{
    expr::{Value, Variable},
    geometry::Point,
    id::Id,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TreeEvent {
    /// The node's index in its compiled tree.
    pub node: u32,
    pub what: Happening,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Happening {
    /// It is about to be ticked. All up to its `Returned` is of that one turn, of which a tick may hold several.
    Entered,
    Started,
    Returned(Status),
    Halted,
    /// Why the node is about to give its result.
    Reason(String),
    /// Its `while` or a debugger is about to give a result in place of its own.
    Overruled,
    Evaluated(Box<Evaluation>),
    /// What its parent makes of it, unless that is no number.
    Scored(Option<f64>),
    Wrote {
        slot: u32,
        value: Value,
    },
    /// By a name that is a parameter's value, as a signal's is.
    ReadShared {
        key: Id,
        value: Value,
    },
    WroteShared {
        key: Id,
        value: Value,
    },
    /// It dismissed what was sensed, by the keyword of `forget`.
    Forgot(std::sync::Arc<str>),
    Query(Box<QueryStep>),
}

/// One step in choosing among places, which are known by their index.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum QueryStep {
    Generated,
    Scored {
        measure: &'static str,
        marks: Vec<PlaceMark>,
    },
    /// The winner, and then any runner-up.
    Picked {
        among: usize,
        best: Vec<Finalist>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlaceMark {
    pub place: usize,
    pub measured: f64,
    /// What that added to its score.
    pub gain: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Finalist {
    pub place: usize,
    pub at: Point,
    pub score: f64,
}

/// An expression that a node worked out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Evaluation {
    pub subject: Subject,
    /// The keys that decided it.
    pub reads: Vec<(Variable, Value)>,
    /// Each function that gave null for want of an entity's place, and that entity.
    pub unplaced: Vec<(&'static str, Id)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    Condition { text: Box<str>, holds: bool, has_one_key: bool },
    Parameter { name: &'static str, value: Value },
}
