//! What a tick did, for whoever is watching. Unwatched ticks record nothing.

use super::Status;
use crate::expr::Value;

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
    Wrote {
        slot: u32,
        value: Value,
    },
}
