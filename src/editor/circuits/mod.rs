//! The circuit on the canvas, in the level: `probe` reads it as it runs, `past` says why its signals are as they
//! are, and `links` draws what it is bound to in the world.

mod links;
mod past;
mod probe;

pub use self::{
    links::{draw_links, next_link, wired_prop_at},
    past::add_history,
    probe::{Bench, sources, watched},
};
