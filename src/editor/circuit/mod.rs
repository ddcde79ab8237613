//! Circuits on the canvas. Drafts, history, saving and most commands are those of trees.
//!
//! `graph` turns a circuit into cards, `wiring` gives gestures their meaning, `probe` reads the running
//! circuit, `uses` lists where the level uses it, `rebinding` follows its ports there, and `links`
//! draws them in the world.

pub mod graph;
mod links;
mod probe;
mod rebinding;
mod uses;
mod wiring;

pub use self::{
    links::{arrow, wired_prop_at},
    probe::Probe,
    wiring::Splice,
};
