//! What a tick did, for whoever is watching. Unwatched ticks record nothing.

use super::Status;
use crate::{
    expr::{Value, Variable},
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
    Started,
    Returned(Status),
    Halted,
    /// Why the node is about to give its result.
    Reason(String),
    /// Its `while` or a debugger is about to give a result in place of its own.
    Overruled,
    Evaluated(Box<Evaluation>),
    /// What its parent makes of it.
    Scored(f64),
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
}

/// An expression that a node worked out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Evaluation {
    pub subject: Subject,
    /// The keys that decided it.
    pub reads: Vec<(Variable, Value)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    Condition { text: Box<str>, holds: bool, has_one_key: bool },
    Parameter { name: &'static str, value: Value },
}
