//! Axis-aligned rectangles.

use serde::{Deserialize, Serialize};

use super::Point;

/// An axis-aligned rectangle that includes its border.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    /// The smallest rectangle that holds the points. With none, it contains and overlaps nothing.
    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Rect {
        let empty = Rect { min: Point::INFINITY, max: Point::NEG_INFINITY };
        points.into_iter().fold(empty, |rect, p| Rect { min: rect.min.min(p), max: rect.max.max(p) })
    }

    pub(crate) fn contains(&self, p: Point) -> bool {
        self.overlaps(Rect { min: p, max: p })
    }

    /// Whether the two share a point; touching counts.
    pub(crate) fn overlaps(&self, other: Rect) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// The smallest that holds both.
    pub(crate) fn joined(self, other: Rect) -> Rect {
        Rect { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Moved outwards on every side.
    pub(crate) fn grown(&self, by: f64) -> Rect {
        Rect { min: self.min - by, max: self.max + by }
    }

    /// The corners in order, with the inside on the left.
    pub(crate) fn corners(&self) -> [Point; 4] {
        [self.min, Point::new(self.max.x, self.min.y), self.max, Point::new(self.min.x, self.max.y)]
    }

    /// Zero for a point inside.
    pub(crate) fn distance(&self, p: Point) -> f64 {
        (self.min - p).max(p - self.max).max(Point::ZERO).length()
    }
}
