//! Behaviour trees: the format, the compiler and the runtime. Nothing here knows about the game.
//!
//! A [`Registry`] compiles JSON to a [`Tree`], which is immutable and shared. Each agent owns a [`Task`]
//! on it. Your program supplies a [`Host`], and adds node types by implementing [`Behavior`].
//! The repository's `examples/embed.rs` is a whole program.
//!
//! ```
//! use glassmind_core::tree::{Registry, Status, Task};
//!
//! let json = r#"{ "kind": "tree", "root": { "type": "sequence", "children": [
//!     { "id": "nap", "type": "wait", "seconds": 1 },
//!     { "type": "set", "key": "rested", "value": true } ] } }"#;
//! // `()` is the host that has nothing, and counts 60 ticks a second.
//! let mut task = Task::new(Registry::<()>::new().compile("cat", json)?, 0);
//! assert_eq!(task.tick(&mut (), &(), 0), Status::Running);
//! assert!(task.active().any(|node| node == "nap"));
//! assert_eq!(task.tick(&mut (), &(), 60), Status::Success);
//! assert_eq!(task.blackboard().get("rested").as_bool(), Some(true));
//! # Ok::<(), glassmind_core::Problems>(())
//! ```

mod abilities;
mod behavior;
mod compile;
mod compiled;
mod curve;
mod event;
pub mod format;
mod handover;
mod host;
mod keyed;
mod keys;
mod machine;
mod marks;
mod matching;
mod mention;
mod message;
mod migrate;
mod nodes;
mod opening;
#[cfg(feature = "link")]
mod outline;
mod param;
mod params;
mod planner;
mod probe;
pub mod reader;
mod registry;
mod result_bits;
mod run;
mod screen;
mod sleep;
mod stand_in;
mod status;
mod task;
mod tick;

pub use abilities::{Armed, Drawing, Embodied, Figure, Wired};
pub use behavior::{Behavior, NodeInfo, NodeKind};
pub use compile::{TreeFiles, compile};
pub use compiled::{NodeLabel, Tree, TreeSource};
pub use curve::Curve;
pub use event::{
    Considered, Entry, Evaluation, Finalist, Happening, PlaceMark, QueryStep, Scoring, Subject, TraceDepth,
    TransitionTest, TreeEvent,
};
pub use host::{Host, HostKey};
pub(crate) use host::{KeySet, refresh_values, value_of};
pub use keyed::KeyedTask;
pub use keys::SharedTypes;
pub use machine::STATE_MACHINE;
pub use mention::Naming;
pub use mention::{Mention, Mentioned, entities_of};
pub use message::Message;
pub use migrate::Migration;
pub use nodes::SUBTREE;
#[cfg(feature = "link")]
pub(crate) use outline::{TaskOutline, TreeOutline};
pub use param::{Condition, Key, Param, ParamType};
pub use params::{CANDIDATE, Declaration, Params};
pub(crate) use planner::{Cause, Offer, Trouble};
pub use planner::{Deliberation, PLANNER, Standing};
pub use registry::NodeType;
pub use registry::Registry;
pub use sleep::Sleep;
pub use status::{Ending, Phase, Status};
pub use task::{Task, TaskState};
pub use tick::Tick;

pub use crate::memory::Memory;

#[cfg(test)]
mod tests;
