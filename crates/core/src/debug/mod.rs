//! Traces, recording, rewind, what-ifs, why and heat, for any program's trees.
//!
//! A [`Trace`] needs only a task:
//!
//! ```
//! use glassmind_core::tree::{Registry, Task};
//!
//! let json = r#"{ "kind": "tree", "blackboard": { "coins": 2 },
//!     "root": { "id": "can_pay", "type": "check", "if": "coins >= 5" } }"#;
//! let mut task = Task::new(Registry::<()>::new().compile("shopper", json)?, 0);
//! let (_, trace) = task.tick_traced(&mut (), &(), 0);
//! assert_eq!(trace.failures().next(), Some((&"can_pay".into(), "`coins >= 5` was false (coins = 2)")));
//! # Ok::<(), glassmind_core::Problems>(())
//! ```
//!
//! The rest needs a [`Simulation`]: a world that can be cloned and stepped. Step it through a [`Timeline`],
//! which can then [seek](Timeline::seek) any tick, [edit](Timeline::edit) the past, say [why](Timeline::why)
//! and give a [heat map](Chronicle::heat). `examples/rewind.rs` is a whole program.
//!
//! Play pays only for the [`Recording`]: the commands, and a copy of the world now and then. All else comes of
//! running that again with tracing on. Every answer is plain data that serialises.

mod agent_log;
mod chronicle;
mod divergence;
mod heat;
mod keyframes;
mod numbers;
mod observer;
mod recording;
mod simulation;
mod timeline;
mod trace;
pub mod why;
pub mod words;

pub use agent_log::{AgentLog, Stint, Tracks};
pub use chronicle::Chronicle;
pub use divergence::{Difference, Digest};
pub use heat::Tally;
pub use numbers::{NumberLog, Series};
pub use observer::Observer;
pub use recording::{Recording, Replayable, Rewrite, Turn};
pub use simulation::{AgentTrace, AgentView, Simulation, Watch};
pub use timeline::Timeline;
pub use trace::{Trace, TraceEntry, Traced};
pub use why::{Explanation, Line, Question, explain};
