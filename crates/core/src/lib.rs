//! Behaviour trees and circuits as JSON graphs, which can be edited while they run.
//!
//! This is the part of Glassmind that another game embeds. It opens no window, and only [`document::disk`] touches
//! files. It has no socket without the feature `link`, and only the editor's end of that starts a thread.
//!
//! - To run behaviour trees, see [`tree`].
//! - To run circuits of gates and wires, see [`circuit`].
//! - To trace, record and rewind a simulation of your own, and to ask an agent why, see [`debug`].
//! - To show it in the editor, see [`link`].
//! - [`document`] and [`expr`] are what both are built on. Use them for a loader, a checker or an editor of your own.
//!
//! [`Point`] is glam's `DVec2`, so moving to an incompatible glam is a breaking release.

// A module uses only those listed before it; the blank lines keep rustfmt from sorting them.
pub mod geometry;
pub mod hash;
mod id;

mod memory;

pub mod document;

pub mod expr;

pub mod circuit;

pub mod tree;

pub mod debug;

pub mod link;

pub use document::{Problem, Problems, Severity};
pub use expr::{Blackboard, BlackboardType, Custom, Value, ValueType};
pub use geometry::Point;
pub use id::Id;

/// Property tests give the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
