//! Behaviour trees: the format, the compiler and the runtime. Nothing here knows about the game.
//!
//! A [`Registry`] compiles JSON to a [`Tree`], which is immutable and shared. Each agent owns a [`Task`]
//! on it. Your program supplies a [`Host`], and adds node types by implementing [`Behavior`].
//! `examples/embed.rs` is a whole program.

mod behavior;
mod compile;
mod compiled;
mod event;
pub(crate) mod format;
mod handover;
mod host;
mod keyed;
mod keys;
mod matching;
mod migrate;
mod nodes;
mod opening;
mod param;
mod params;
pub(crate) mod reader;
mod registry;
mod run;
mod seats;
mod status;
mod task;
mod tick;

pub use behavior::{Behavior, NodeInfo, NodeKind};
pub(crate) use compile::{TreeFiles, compile};
pub use compiled::{Tree, TreeSource};
pub(crate) use event::{Evaluation, Happening, Subject, TreeEvent};
pub use host::{Host, HostKey};
pub use migrate::Migration;
pub(crate) use nodes::SUBTREE;
pub use param::{Condition, Key, Param, ParamType};
pub use params::{Declaration, Params};
pub(crate) use registry::NodeType;
pub use registry::Registry;
pub use status::{Ending, Phase, Status};
pub use task::{Task, TaskState};
pub use tick::Tick;

pub use crate::memory::Memory;

#[cfg(test)]
mod tests;
