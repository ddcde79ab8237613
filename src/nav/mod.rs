//! Shortest paths for round bodies. `docs/paths.md` has the guarantees and the method.

mod chart;
mod districts;
mod graph;
mod landmarks;
mod mesh;
mod navigator;
mod ring;
mod route;
mod scaffold;
mod search;
mod shore;
mod view;
mod waypoint;

#[cfg(test)]
mod tests;

pub(crate) use navigator::{Navigator, Path};
