//! A top-down 2D game and engine whose agents' minds are JSON graphs.
//!
//! - To run behaviour trees or circuits in a game of your own, see [`tree`] and [`circuit`]. Both come from
//!   the small crate `glassmind-core`, which is all that such a game needs.
//! - To simulate levels, load one through [`Project`] and step a [`world::World`].
//! - To rewind one, step it through a [`history::Recording`].
//! - To see what uses memory, install the allocator in [`profile`].
//! - To add nodes to the game itself, add them to [`registry()`] and pass that to [`main()`].
//!
//! `docs/library.md` is a short guide, and says what later releases keep. [`Point`] is glam's `DVec2`, so
//! moving to an incompatible glam is a breaking release.
//!
//! ```
//! use glassmind::{Project, world::{Command, World}};
//!
//! let level = Project::built_in(glassmind::registry()).load_level("wilds")?;
//! let mut world = World::new(&level, level.seed());
//! world.step(&[Command::Move([1.0, 0.0].into())]);
//! assert_eq!(world.tick(), 1);
//! # Ok::<(), glassmind::Problems>(())
//! ```

// A module uses only those listed before it; the blank lines keep rustfmt from sorting them.
pub use glassmind_core::{circuit, debug, link, tree};
use glassmind_core::{expr, hash};

mod id {
    pub use glassmind_core::Id;
}
pub mod profile;

mod geometry;

#[cfg(feature = "app")]
mod debug_draw;

mod document;

mod assets;

mod nav;
mod sense;

mod crossword;
mod fonts;
#[cfg_attr(
    not(feature = "app"),
    expect(dead_code, reason = "they are checked everywhere, but only the window draws them")
)]
mod images;
mod osc;
mod particles;
mod sounds;
#[cfg_attr(
    not(feature = "app"),
    expect(dead_code, reason = "it is checked everywhere, but only the window draws it")
)]
mod tilemap;

pub mod world;

mod behaviors;

mod puzzle;

mod project;

pub mod history;

#[cfg(not(target_arch = "wasm32"))]
mod schema;

#[cfg(not(target_arch = "wasm32"))]
mod import;

#[cfg(feature = "app")]
mod playback;

#[cfg(feature = "app")]
mod ui;

#[cfg(feature = "app")]
mod workspace;

#[cfg(feature = "app")]
mod level_editor;

#[cfg(feature = "app")]
mod editor;

#[cfg(feature = "app")]
mod app;

#[cfg(all(feature = "app", target_arch = "wasm32"))]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod cli;

#[cfg(all(feature = "app", target_arch = "wasm32"))]
pub use browser::main;
#[cfg(not(target_arch = "wasm32"))]
pub use cli::main;
pub use document::{Problem, Problems, Severity};
pub use expr::{Blackboard, BlackboardType, Custom, Value, ValueType};
pub use geometry::Point;
pub use id::Id;
pub use project::{Project, registry};

#[cfg(test)]
#[path = "../crates/core/src/circuit/tests/sketch.rs"]
mod test_circuits;

/// Property tests give the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
