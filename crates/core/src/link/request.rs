//! What the editor asks of a program.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Edit, GraphSource, Plotted, Renames, Scope};
use crate::id::Id;

/// Something that the editor asks for. Carry them out in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Snapshots are to be about this from now on.
    Watch(Box<Interest>),
    /// Pause, or with `false` go on.
    Pause(bool),
    /// Pause, and take one tick.
    Step,
    /// Run at this many times real time.
    Speed(f64),
    /// Pause on this tick, or on the nearest that is held.
    Seek(u64),
    /// Forget what followed this tick, and play on.
    TakeOver,
    /// End the what-if.
    EndWhatIf {
        /// Whether it is kept, or the first run.
        keeps_it: bool,
    },
    /// Change the world. In the past, that starts a what-if.
    Edit(Edit),
    /// Give the world this version of a graph, if it runs another.
    Offer(GraphSource),
    /// Graphs have other names.
    Rename(Renames),
    /// Force this input of the watched circuit the other way, or free it.
    Switch(Id),
    /// Move a [lost binding](super::LostBinding) of the watched circuit.
    Rebind {
        /// The port that is gone.
        port: Id,
        /// `None` removes the binding.
        to: Option<Id>,
    },
}

/// What the editor is looking at. A snapshot holds no more than this calls for, so a closed editor costs little.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Interest {
    /// Whether the canvas is in sight.
    pub is_open: bool,
    /// The graph on it.
    pub graph: String,
    /// The node that is selected there, by its id in that file.
    pub node: Option<String>,
    /// The chosen agent. With none, each node counts the agents in it.
    pub agent: Option<Id>,
    /// The key that the timeline and why are about, unless a node is selected.
    pub key: Option<Id>,
    /// The expressions in sight, whose [values](super::Snapshot::values) are wanted.
    pub expressions: Vec<String>,
    /// Where to stop.
    pub breakpoints: Vec<Breakpoint>,
    /// The part of the list of agents that is in sight.
    pub roster: Option<RosterQuery>,
    /// The graphs that have errors, of which it matters whether anything runs them.
    pub broken: Vec<String>,
    /// Whether the timeline is in sight.
    pub track: bool,
    /// What it plots.
    pub plots: Vec<Plotted>,
    /// The first and last tick that it shows, unless it shows all.
    pub ticks_in_view: Option<[u64; 2]>,
    /// Whether an explanation is in sight.
    pub why: bool,
    /// Whether the heat map is.
    pub heat: bool,
    /// Whether the pointer is down, so that a costly answer can wait.
    pub is_dragging: bool,
    /// For a circuit, the copy to show.
    pub scope: Option<Scope>,
    /// For a circuit, the pins that are drawn, as wires name them.
    pub pins: Vec<String>,
}

/// A node that pauses the world when it starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakpoint {
    /// The file that it is in.
    pub tree: String,
    /// Its id there.
    pub node: String,
    /// The agent that it stops for, or `None` for any.
    pub agent: Option<Id>,
}

/// A part of the list of agents.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RosterQuery {
    /// A part of an id, of a tree's name, or of a running node's id. Empty for all.
    pub filter: String,
    /// Which of those that match.
    pub rows: Range<usize>,
}
