//! How nodes and tasks stand.

use serde::{Deserialize, Serialize};

/// The result of ticking a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Hash)]
pub enum Status {
    /// It needs more ticks.
    Running,
    /// It did what it was for.
    Success,
    /// It could not.
    Failure,
}

impl Status {
    /// Success for true and failure for false.
    #[inline]
    pub const fn from_bool(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }

    /// `R`, `S` or `F`.
    pub const fn letter(self) -> char {
        match self {
            Self::Running => 'R',
            Self::Success => 'S',
            Self::Failure => 'F',
        }
    }
}

/// Why a node exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// It returned [`Status::Success`].
    Succeeded,
    /// It returned [`Status::Failure`].
    Failed,
    /// It was running, and something above it stopped it or an edit removed it.
    Halted,
}

/// Where a task stands between ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// The root has not been ticked since the task was made or halted.
    Starting,
    /// A leaf is at work.
    Progressing,
    /// The root is running, but all that runs under it is waiting to resume.
    Waiting,
    /// The root finished. It starts again on the next tick.
    Done,
}
