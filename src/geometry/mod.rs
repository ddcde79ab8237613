//! Shapes, the union of a level's walls, and the questions asked of it.
//!
//! "Left" and "right" are meant as in mathematics: `b` is left of `a` when `a.perp_dot(b) > 0`.
//! Since y grows downwards, the screen shows them mirrored.

mod blockers;
mod box_tree;
mod clearance_grid;
mod cone;
mod crossings;
mod fuse;
mod gates;
mod grid;
mod horizon;
mod line_cast;
mod outline;
mod outlook;
mod polygon;
mod rect;
mod segment;
mod sightline;
mod solid;
mod stripes;
pub(crate) mod threads;

pub use glassmind_core::Point;
pub(crate) use glassmind_core::geometry::{direction, heading, turn_between, within_turn};
pub(crate) use {
    blockers::Blockers,
    box_tree::BoxTree,
    cone::Cone,
    crossings::count_crossings,
    gates::{Gates, is_closed},
    grid::Grid,
    horizon::Horizon,
    outline::{Beyond, Outline},
    outlook::Outlook,
    polygon::{Polygon, PolygonFault},
    rect::Rect,
    segment::{Segment, turn},
    sightline::Sightline,
    solid::Solid,
};

/// Things nearer than this, in metres, touch. It covers the rounding of walls to the lattice.
pub(crate) const TOUCH: f64 = 4e-7;

/// Coordinates are clamped to this many metres, far outside any level, so that nothing overflows.
pub(crate) const FAR: f64 = 1e9;

/// The nearest point whose coordinates are within [`FAR`].
pub(crate) fn within_range(point: Point) -> Point {
    point.clamp(Point::splat(-FAR), Point::splat(FAR))
}
