//! The border between free and solid space, indexed by place.

use std::ops::Range;

use super::{BoxTree, Point, Rect, Segment, TOUCH, fuse::fuse, line_cast::LineCast, within_range};

/// What lies outside all of an outline's loops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Beyond {
    /// As around a level.
    Solid,
    /// As around a single blocker.
    Free,
}

/// Closed loops of edges that do not cross, each with the free space on its left.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    edges: Vec<Segment>,
    loops: Vec<Range<usize>>,
    tree: BoxTree,
    beyond: Beyond,
}

impl Outline {
    /// Stitches loops that may overlap, each with its free side on the left, into one outline.
    pub(crate) fn stitched<L: AsRef<[Point]>>(loops: &[L], beyond: Beyond) -> Outline {
        let mut edges = Vec::new();
        let mut ranges = Vec::new();
        for corners in fuse(loops, beyond) {
            ranges.push(edges.len()..edges.len() + corners.len());
            edges.extend(Segment::around(&corners));
        }
        Outline { tree: BoxTree::new(edges.iter().map(Segment::bounds)), edges, loops: ranges, beyond }
    }

    pub(crate) fn beyond(&self) -> Beyond {
        self.beyond
    }

    pub(crate) fn edges(&self) -> &[Segment] {
        &self.edges
    }

    /// Each loop's edges in order.
    pub(crate) fn loops(&self) -> impl Iterator<Item = &[Segment]> {
        self.loops.iter().map(|range| &self.edges[range.clone()])
    }

    /// Visits each edge whose bounds overlap `area`, once.
    pub(crate) fn edges_near(&self, area: Rect, mut visit: impl FnMut(&Segment)) {
        self.tree.within(area, |index| {
            if self.edges[index].bounds().overlaps(area) {
                visit(&self.edges[index]);
            }
        });
    }

    /// Visits at least the edges within `margin` of `line`.
    pub(crate) fn edges_along(&self, line: Segment, margin: f64, mut visit: impl FnMut(&Segment)) {
        self.tree.along(line, margin, |index, _| visit(&self.edges[index]));
    }

    /// The distance to the nearest edge, from either side, but at most `up_to`.
    pub(crate) fn distance(&self, p: Point, up_to: f64) -> f64 {
        let mut least = up_to;
        self.tree.nearest(p, up_to, |index, limit| {
            least = least.min(self.edges[index].distance(p));
            *limit = least;
        });
        least
    }

    /// Whether `p` is in solid space and does not touch an edge.
    pub(crate) fn contains(&self, p: Point) -> bool {
        self.is_on_solid_side(p) && self.distance(p, 2.0 * TOUCH) > TOUCH
    }

    /// Asks the first edge that a ray towards +x meets which way it faces.
    fn is_on_solid_side(&self, p: Point) -> bool {
        let mut solid = self.beyond == Beyond::Solid;
        let mut first = (f64::INFINITY, 0.0);
        let ahead = |b: &Rect| (b.min.y <= p.y && p.y < b.max.y && p.x <= b.max.x).then_some(b.min.x);
        self.tree.search(f64::INFINITY, ahead, |index, limit| {
            let Segment { a, b } = self.edges[index];
            if (a.y > p.y) == (b.y > p.y) {
                return;
            }
            // Edges that share a corner level with `p` tie exactly, and are ordered by how they leave it.
            let (near, far) = if (a.y - p.y).abs() < (b.y - p.y).abs() { (a, b) } else { (b, a) };
            let lean = (far.x - near.x) / (far.y - near.y).abs();
            let crossing = (near.x + lean * (p.y - near.y).abs(), lean);
            if crossing.0 >= p.x && crossing < first {
                first = crossing;
                solid = b.y < a.y;
                *limit = crossing.0;
            }
        });
        solid
    }

    /// Whether a disc gets from `a` to `b`, touching allowed. With radius 0, see [`Self::ray`].
    pub(crate) fn is_clear(&self, a: Point, b: Point, radius: f64) -> bool {
        if radius <= 2.0 * TOUCH {
            return self.ray(a, b).is_none();
        }
        self.misses_edges(a, b, radius) && !self.is_on_solid_side(a)
    }

    /// Visits the edges in the boxes that have a `cost`, cheaper boxes first.
    pub(super) fn search_edges(&self, cost: impl Fn(&Rect) -> Option<f64>, mut visit: impl FnMut(&Segment)) {
        self.tree.search(f64::INFINITY, cost, |index, _| visit(&self.edges[index]));
    }

    /// As [`Self::is_clear`], for a disc that starts in free space.
    pub(super) fn misses_edges(&self, a: Point, b: Point, radius: f64) -> bool {
        let line = Segment { a: within_range(a), b: within_range(b) };
        let mut clear = true;
        self.tree.along(line, radius, |index, limit| {
            if clear && self.edges[index].gap(&line) < radius - TOUCH {
                clear = false;
                *limit = -1.0;
            }
        });
        clear
    }

    /// The fraction of the way at which a line enters solid space or a seam; 0 if it starts inside.
    /// It may start on, end on, graze or run along an edge.
    pub(crate) fn ray(&self, from: Point, to: Point) -> Option<f64> {
        self.ray_with(from, to, |p| self.contains(p))
    }

    /// `is_solid` is asked of a point that the line reaches before any edge.
    pub(super) fn ray_with(&self, from: Point, to: Point, is_solid: impl Fn(Point) -> bool) -> Option<f64> {
        let length = from.distance(to);
        if length <= TOUCH || !length.is_finite() {
            return (is_solid(from) || length > TOUCH).then_some(0.0);
        }
        let line = Segment { a: from, b: to };
        let mut cast = LineCast::new(line);
        self.tree.along(line, TOUCH, |index, limit| {
            cast.meet(&self.edges[index]);
            *limit = cast.open_fraction();
        });
        if is_solid(cast.point_before_any_edge()) { Some(0.0) } else { cast.first_hit() }
    }
}
