//! One wall as it is drawn: its shape, its height and what it is built of.

use crate::geometry::{Point, Polygon, Segment};

/// From where a wall stands to where its top and its foot are drawn. The top hides no more than a body's radius.
pub(in crate::app::scene) const TOP: Point = Point::new(0.0, -0.36);
pub(in crate::app::scene) const FOOT: Point = Point::new(0.0, 0.2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Build {
    /// A rectangle or another even shape: plaster under a tiled roof.
    Roofed,
    /// A squat rectangle indoors.
    Chest,
    /// An uneven shape whose middle sees all of it.
    Boulder,
    /// Anything else: rock with a flat top.
    Crag,
    Lattice,
    /// In a colour or an image, by its place among the coatings.
    Painted(usize),
}

pub(super) struct Piece {
    pub shape: Polygon,
    pub build: Build,
    /// Its top, unless it is roofed or a boulder.
    pub triangles: Vec<[Point; 3]>,
}

impl Piece {
    pub fn edges(&self) -> impl Iterator<Item = Segment> {
        Segment::around(self.shape.corners())
    }

    /// The edges whose faces can be seen.
    pub fn fronts(&self) -> impl Iterator<Item = Segment> {
        self.edges().filter(|edge| edge.b.x < edge.a.x)
    }
}
