//! Everything round the canvas. Each panel owns its state, reads the rest, and asks for changes through intents.
//!
//! [`FileBar`] is for a program's own tabs, whose files are in the same store.

pub(crate) mod agents;
pub(crate) mod banners;
pub(crate) mod bindings;
mod curve;
pub(crate) mod dialogs;
pub(crate) mod dock;
mod field;
mod file_bar;
pub(crate) mod graph;
mod heat;
mod keys;
mod lesson;
pub(crate) mod live;
mod nested;
mod node;
pub(crate) mod picker;
mod problems;
pub(crate) mod toolbar;
mod transition;
mod why;

pub use self::file_bar::{FileBar, whereabouts};
