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

mod keyframes;
#[expect(dead_code, reason = "the timeline will use the rest")]
mod recording;

pub use recording::Recording;
