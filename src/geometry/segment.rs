//! Line segments, and the exact test of which side a point is on.

use super::{Point, Rect};

/// Positive if `c` is left of the line from `a` to `b`, negative if right. The sign is exact.
#[inline]
pub(crate) fn turn(a: Point, b: Point, c: Point) -> f64 {
    let coord = |p: Point| robust::Coord { x: p.x, y: p.y };
    robust::orient2d(coord(a), coord(b), coord(c))
}

/// The straight line from `a` to `b`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub a: Point,
    pub b: Point,
}

impl Segment {
    /// The edges of the closed loop through `corners`; edge `i` starts at corner `i`.
    pub(crate) fn around(corners: &[Point]) -> impl Iterator<Item = Segment> + '_ {
        corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| Segment { a, b })
    }

    pub(crate) fn closest_point(&self, p: Point) -> Point {
        let span = self.b - self.a;
        let fraction = (p - self.a).dot(span) / span.length_squared();
        if fraction >= 1.0 {
            self.b
        } else if fraction > 0.0 {
            self.a + span * fraction
        } else {
            self.a
        }
    }

    pub(crate) fn distance(&self, p: Point) -> f64 {
        self.closest_point(p).distance(p)
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect { min: self.a.min(self.b), max: self.a.max(self.b) }
    }

    /// The unit vector from `a` to `b`; zero if they coincide.
    pub(crate) fn direction(&self) -> Point {
        (self.b - self.a).normalize_or_zero()
    }

    /// A point that the two segments share, if they cross, touch or overlap.
    pub(crate) fn meeting(&self, other: &Segment) -> Option<Point> {
        if !self.bounds().overlaps(other.bounds()) {
            return None;
        }
        let ends = [(other, self.a), (other, self.b), (self, other.a), (self, other.b)];
        let sides = ends.map(|(line, end)| turn(line.a, line.b, end));
        let opposite = |p: f64, q: f64| (p < 0.0 && q > 0.0) || (p > 0.0 && q < 0.0);
        if opposite(sides[0], sides[1]) && opposite(sides[2], sides[3]) {
            return Some(self.a + (self.b - self.a) * (sides[0] / (sides[0] - sides[1])));
        }
        let mut ends = ends.into_iter().zip(sides);
        ends.find(|((line, end), side)| *side == 0.0 && line.bounds().contains(*end)).map(|((_, end), _)| end)
    }

    /// The least distance between the two segments.
    pub(crate) fn gap(&self, other: &Segment) -> f64 {
        if self.meeting(other).is_some() {
            return 0.0;
        }
        let from_self = self.distance(other.a).min(self.distance(other.b));
        from_self.min(other.distance(self.a)).min(other.distance(self.b))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn segment(ax: f64, ay: f64, bx: f64, by: f64) -> Segment {
        Segment { a: Point::new(ax, ay), b: Point::new(bx, by) }
    }

    #[test]
    fn the_closest_point_stays_on_the_segment() {
        let line = segment(1.0, 1.0, 5.0, 1.0);
        assert_eq!(line.closest_point(Point::new(2.0, 7.0)), Point::new(2.0, 1.0));
        assert_eq!(line.closest_point(Point::new(9.0, 7.0)), line.b);
        assert_eq!(segment(1.0, 1.0, 1.0, 1.0).closest_point(Point::ZERO), Point::ONE);
    }

    #[test]
    fn segments_meet_where_they_cross_or_touch() {
        let line = segment(0.0, 0.0, 4.0, 4.0);
        assert_eq!(line.meeting(&segment(0.0, 2.0, 2.0, 0.0)), Some(Point::ONE));
        assert_eq!(line.meeting(&segment(3.0, 3.0, 9.0, 0.0)), Some(Point::splat(3.0)));
        assert_eq!(line.meeting(&segment(5.0, 5.0, 6.0, 6.0)), None);
        assert_eq!(line.gap(&segment(7.0, 8.0, 9.0, 9.0)), 5.0);
    }
}
