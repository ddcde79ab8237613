//! What a snapshot says of the past.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    debug::{Difference, Explanation, Tally},
    id::Id,
};

/// The run as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// The earliest tick that is held.
    pub start: u64,
    /// The latest.
    pub end: u64,
    /// The last that has been looked into.
    pub studied: u64,
    /// Whether the past has been changed, and the first run is kept beside it.
    pub is_what_if: bool,
    /// Whether the search for a difference between the two has further to go.
    pub is_comparing: bool,
    /// Where they first part.
    pub difference: Option<Difference>,
    /// The first tick that does not go as its replay's file says.
    pub broken_promise: Option<u64>,
    /// Whether the past is a trace, which can be looked at and not changed, and may hold only some of the agents.
    pub is_trace: bool,
}

/// What the timeline shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Track {
    /// What the chosen agent did when, in order.
    pub lanes: Vec<Lane>,
    /// When the selected node ran, or else when the chosen key changed: the first and last tick of each stretch.
    pub spans: Vec<[u64; 2]>,
    /// One for each that [was asked for](super::Interest::plots).
    pub plots: Vec<super::Plot>,
    /// What is marked, in any order.
    pub moments: Vec<Moment>,
    /// Whether there are so many agents that the run is looked into only in a pause.
    pub waits_for_a_pause: bool,
}

/// A stretch of time in the same nodes. It lasts until the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lane {
    /// Its first tick.
    pub start: u64,
    /// The branch that the agent was in.
    pub branch: Option<Id>,
    /// That branch's place among its siblings.
    pub place: usize,
    /// The leaf that it was in.
    pub leaf: Option<Id>,
}

/// Something that the timeline marks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// When.
    pub tick: u64,
    /// What sort of thing.
    pub kind: MomentKind,
    /// The agent that saw or heard it.
    pub witness: Option<Id>,
    /// What, in words.
    pub text: Arc<str>,
}

/// From the least notable to the most. Each has its own sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum MomentKind {
    /// A sound was made or heard.
    Sound,
    /// Something was switched.
    Signal,
    /// An agent saw something.
    Sighting,
    /// Someone died.
    Death,
    /// The run was won or lost.
    Ending,
    /// The user changed the world.
    Edit,
    /// The run parts from another.
    Difference,
}

/// The answer to why, or the reason that there is none yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// The run is being read, and this share of it is done.
    Reading(f32),
    /// There are too many agents to answer in play.
    NeedsAPause,
    /// What is wrong with the question.
    Refused(String),
    /// The answer.
    Given {
        /// The tick that it is about.
        tick: u64,
        /// Its lines.
        explanation: Explanation,
    },
}

/// What each node of the tree on the canvas has come to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heat {
    /// Over this many ticks.
    pub ticks: u64,
    /// By id in its file.
    pub tallies: BTreeMap<Id, Tally>,
}
