//! Finds mistakes of design in files that load: what can never be reached, opened, read or run.
//!
//! Where it cannot tell, it takes a thing to be possible. So it misses some mistakes, and raises few false alarms.

mod branches;
mod exits;
mod inference;
mod keys;
mod level;
mod possible;
mod routes;
mod scripts;
mod trees;
pub(super) mod wiring;

pub(super) use self::{exits::check_exits, level::check_level, trees::check_trees};

#[cfg(test)]
mod tests;
