//! The editor, in egui alone.

pub mod theme;
