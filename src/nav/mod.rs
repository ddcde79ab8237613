//! Shortest paths for round bodies. `docs/paths.md` has the guarantees and the method.

mod chart;
mod components;
mod detour;
mod ellipse;
mod fans;
mod frontier;
mod graph;
mod landmarks;
mod mesh;
mod navigator;
mod node_set;
mod obstacle;
mod ring;
mod rooms;
mod route;
mod ruler;
mod scaffold;
mod search;
mod shore;
mod size_class;
#[cfg(feature = "app")]
mod survey;
mod view;
mod waypoint;

#[cfg(test)]
mod tests;

pub(crate) use navigator::Navigator;
pub use navigator::Path;
pub(crate) use node_set::NodeSets;
#[cfg(feature = "app")]
pub(crate) use node_set::default_node_set;
pub(crate) use obstacle::{Obstacle, Trip};
pub(crate) use rooms::{Room, Rooms};
#[cfg(feature = "app")]
pub(crate) use survey::{GraphSize, Survey};

/// The radius, in metres, of a body that names none.
pub(crate) const USUAL_RADIUS: f64 = 0.4;
