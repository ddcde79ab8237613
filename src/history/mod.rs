//! The past of a run. A [`Recording`] gives back the world at any tick.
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

// Play pays only for `recording` and its `keyframes`. All else comes of running it again: the `chronicle`
// indexes it, `why` questions it, `timeline` forks it, `stored` files it, and `scenario` judges it.
mod biography;
mod chronicle;
mod heat;
mod keyframes;
mod likeness;
mod marks;
mod recording;
mod scenario;
mod signal_log;
mod stored;
mod timeline;
mod trouble;
mod why;
pub(crate) mod words;

pub(crate) use biography::{Biography, Stint};
pub(crate) use chronicle::Chronicle;
pub(crate) use heat::{Heat, Tally};
pub(crate) use likeness::digest;
pub(crate) use marks::{Mark, MarkKind};
pub use recording::Recording;
pub(crate) use recording::Watch;
pub(crate) use scenario::{MOST_SEEDS, Scenario, capture, scenario_shape};
pub(crate) use stored::{
    Bookmark, GuidePart, Headway, RunFile, StoredRun, Summary, as_test_run, replay_text, save_text,
};
pub(crate) use timeline::Timeline;
pub(crate) use trouble::trouble;
pub(crate) use why::{Explanation, Line, Question, explain, explain_signal};

#[cfg(test)]
mod tests;
