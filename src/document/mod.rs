//! Core's documents, with what the game adds to them: access to files, and the limits of a level.

pub(crate) mod files;
pub(crate) mod limits;
pub(crate) mod replacing;

pub use glassmind_core::document::{Problem, Problems, Severity};
pub(crate) use glassmind_core::{document::*, record};
