//! What passes between a running program and the editor. All of it is plain data that serialises.
//!
//! The editor sends [`Request`]s, one of which says what it is [interested in](Interest). The program answers
//! each frame with a [`Snapshot`], and describes its nodes once in a [`Vocabulary`].
//!
//! An [`Inspector`] does the program's part for any [`Target`]. [`Run`] is the target for a
//! [`Simulation`](crate::debug::Simulation) whose commands [carry edits](CarriesEdits).
//!
//! The feature `link` puts a socket between the two. `Link` is the program's end, for `glassmind attach`, and it
//! keeps a trace for a program that is no simulation. `Client` is the editor's end.

mod circuit;
mod clock;
mod edit;
mod history;
mod insight;
mod inspector;
mod plot;
#[cfg(feature = "link")]
mod remote;
mod request;
mod run;
mod snapshot;
mod source;
mod target;
#[cfg(feature = "link")]
mod trace;
mod vocabulary;

pub use self::{
    circuit::{Binding, CircuitState, LostBinding, Scope},
    clock::Clock,
    edit::{CarriesEdits, Edit},
    history::{Answer, Heat, History, Lane, Moment, MomentKind, Track},
    insight::{ConsiderationState, Fired, GoalState, PlanState, ScoreState, StepState},
    inspector::{
        Inspector,
        inquest::{Job, Worker},
    },
    plot::{Plot, PlotLine, Plotted},
    request::{Breakpoint, Interest, Request, RosterQuery},
    run::Run,
    snapshot::{
        AgentRow, AgentState, Fact, KeyState, LastResult, NodeState, Outcome, Roster, Section, Snapshot, Stop,
    },
    source::{GraphSource, Renames},
    target::Target,
    vocabulary::{KeyDescription, NodeDescription, Vocabulary},
};
#[cfg(feature = "link")]
pub use self::{
    remote::{Client, Link, LinkError, News, PROTOCOL_VERSION, socket_address},
    trace::{TRACE_VERSION, TracePlayer},
};
pub use crate::tree::Standing;

#[cfg(test)]
mod tests;
