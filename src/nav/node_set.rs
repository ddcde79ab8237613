//! Node sets: the loop of waypoints round one blocker, by default or as its author drew it.

use std::collections::BTreeSet;

#[cfg(feature = "app")]
use super::ring::{PREFERRED_CLEARANCE, Rings};
#[cfg(feature = "app")]
use crate::geometry::Rect;
use crate::geometry::{Gates, Outline, Point, Polygon, Segment};

/// The ring that paths take round a blocker that stands alone, counter-clockwise on the screen.
#[cfg(feature = "app")]
pub(crate) fn default_node_set(blocker: &Polygon) -> Vec<Point> {
    let (alone, no_gates) = (Gates::from_polygons(std::slice::from_ref(blocker)), Gates::new(Vec::new()));
    let ring = |outline: &Outline| Rings::new(outline, &no_gates, PREFERRED_CLEARANCE).around(outline);
    let rings: Vec<Outline> = alone.outlines().iter().map(ring).collect();
    // A hollow blocker also has loops inside it.
    let outer = rings.iter().flat_map(Outline::loops).max_by(|a, b| width(a).total_cmp(&width(b)));
    outer.unwrap_or_default().iter().map(|edge| (edge.a * 1000.0).round() / 1000.0).collect()
}

#[cfg(feature = "app")]
fn width(edges: &[Segment]) -> f64 {
    let bounds = Rect::around(edges.iter().map(|edge| edge.a));
    bounds.max.x - bounds.min.x
}

/// The sets that were drawn by hand. A body's centre keeps out of them, whatever its radius.
pub(crate) struct NodeSets {
    sets: Gates,
    /// Their blockers' corners. Paths may hug these, as the author has chosen the clearance.
    corners: BTreeSet<[i64; 2]>,
    /// No point in a set is further than this from its border.
    pub(super) depth: f64,
}

impl Default for NodeSets {
    fn default() -> Self {
        Self::new([])
    }
}

impl NodeSets {
    /// Takes each blocker's corners with its set.
    pub(crate) fn new<'a>(drawn: impl IntoIterator<Item = (&'a [Point], Polygon)>) -> Self {
        let (blockers, sets): (Vec<_>, Vec<_>) = drawn.into_iter().unzip();
        let diagonal = |set: &Polygon| set.bounds().min.distance(set.bounds().max);
        Self {
            corners: blockers.into_iter().flatten().copied().map(corner_key).collect(),
            depth: sets.iter().map(diagonal).fold(0.0, f64::max),
            sets: Gates::from_polygons(&sets),
        }
    }

    pub(super) fn has_corner(&self, corner: Point) -> bool {
        self.corners.contains(&corner_key(corner))
    }

    /// Adds the sets to the walls' rings.
    pub(super) fn stitched_into(&self, rings: Outline) -> Outline {
        if self.sets.outlines().is_empty() {
            return rings;
        }
        let loops = rings.loops().chain(self.sets.outlines().iter().flat_map(Outline::loops));
        let loops: Vec<Vec<Point>> = loops.map(|edges| edges.iter().map(|edge| edge.a).collect()).collect();
        Outline::stitched(&loops, rings.beyond())
    }

    /// Whether a line keeps out of every set but those that hold both its ends.
    pub(super) fn allow(&self, a: Point, b: Point) -> bool {
        let mut is_allowed = true;
        self.sets.along(Segment { a, b }, 0.0, |_, set| {
            is_allowed &= set.is_clear(a, b, 0.0) || (set.contains(a) && set.contains(b));
        });
        is_allowed
    }
}

/// Coarser than the rounding of fused walls.
fn corner_key(corner: Point) -> [i64; 2] {
    corner.to_array().map(|metres| (metres * 1e4).round() as i64)
}
