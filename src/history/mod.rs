//! The past of a run. A [`Recording`] gives back the world at any tick, and a [`Timeline`](crate::debug::Timeline)
//! of one answers questions about it.
//!
//! ```
//! use glassmind::{Project, history::Recording, world::{Command, World}};
//!
//! let level = Project::built_in(glassmind::registry()).load_level("wilds")?;
//! let mut world = World::new(&level, level.seed());
//! let mut recording = Recording::new(&world);
//! recording.step(&mut world, &[Command::Move([1.0, 0.0].into())]);
//! let then = world.hash();
//! recording.step(&mut world, &[]);
//! assert_eq!(recording.world_at(1).hash(), then);
//! # Ok::<(), glassmind::Problems>(())
//! ```

// Recording, rewind, why and heat are core's. `simulation` and `observer` fit the world to them, `why` adds the
// game's own causes, `stored` files a run, and `scenario` judges one.
#[cfg(not(target_arch = "wasm32"))]
mod background;
mod divergence;
mod marks;
mod observer;
mod scenario;
mod signal_log;
mod simulation;
mod stored;
#[cfg(feature = "app")]
mod trouble;
mod why;
pub(crate) mod words;

#[cfg(not(target_arch = "wasm32"))]
pub use background::in_background;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use divergence::digest;
use glassmind_core::debug;
#[cfg(feature = "app")]
pub(crate) use glassmind_core::debug::AgentLog;
pub(crate) use glassmind_core::debug::{Explanation, Line, Question};
pub(crate) use marks::{Mark, MarkKind};
pub use observer::LevelObserver;
pub(crate) use scenario::Scenario;
#[cfg(feature = "app")]
pub(crate) use scenario::capture;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use scenario::{MOST_SEEDS, scenario_shape};
#[cfg(feature = "app")]
pub(crate) use stored::{Bookmark, GuidePart, Headway, as_test_run, save_text};
#[cfg(feature = "app")]
pub(crate) use stored::{Elsewhere, LeftLevel, Summary};
pub(crate) use stored::{RunFile, StoredRun, replay_text};
#[cfg(feature = "app")]
pub(crate) use trouble::trouble;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use why::explain;
#[cfg(feature = "app")]
pub(crate) use why::explain_signal;

use crate::world::{Mind, World};

/// A run of a level, from which the world at any of its ticks can be had again.
pub type Recording = debug::Recording<World>;
pub(crate) type Chronicle = debug::Chronicle<World>;
pub(crate) type Timeline = debug::Timeline<World>;
pub(crate) type Watch<'a> = debug::Watch<'a, Mind>;

#[cfg(feature = "app")]
const NOBODY: Watch = &|_, _| false;

#[cfg(test)]
mod tests;
