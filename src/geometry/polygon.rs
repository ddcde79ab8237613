//! Simple polygons, checked when they are made.

use super::{BoxTree, Point, Rect, Segment, TOUCH, turn, within_range};

/// Why a list of points is not a polygon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PolygonFault {
    /// Fewer than three different corners.
    TooFewCorners,
    /// All corners lie on one line.
    NoArea,
    /// Two edges cross or touch. Edge `i` starts at the caller's point `i`.
    Crossing { first_edge: usize, second_edge: usize, at: Point },
}

/// A polygon whose edges neither cross nor touch.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Polygon {
    corners: Vec<Point>,
    bounds: Rect,
}

impl Polygon {
    /// Accepts either winding, repeated neighbouring points and a repeated closing point.
    pub(crate) fn new(points: Vec<Point>) -> Result<Polygon, PolygonFault> {
        let points: Vec<Point> = points.into_iter().map(within_range).collect();
        let (numbers, edges): (Vec<usize>, Vec<Segment>) =
            Segment::around(&points).enumerate().filter(|(_, edge)| edge.a != edge.b).unzip();
        if edges.len() < 3 {
            return Err(PolygonFault::TooFewCorners);
        }
        let mut corners: Vec<Point> = edges.iter().map(|edge| edge.a).collect();
        if is_flat(&corners) {
            return Err(PolygonFault::NoArea);
        }
        if let Some((first, second, at)) = first_crossing(&edges) {
            return Err(PolygonFault::Crossing {
                first_edge: numbers[first],
                second_edge: numbers[second],
                at,
            });
        }
        let area: f64 = edges.iter().map(|edge| turn(corners[0], edge.a, edge.b)).sum();
        if area < 0.0 {
            corners[1..].reverse();
        }
        Ok(Polygon { bounds: Rect::around(corners.iter().copied()), corners })
    }

    /// Takes back what [`Self::corners`] and [`Self::bounds`] gave, with no checks.
    pub(crate) fn from_parts(corners: Vec<Point>, bounds: Rect) -> Polygon {
        Polygon { corners, bounds }
    }

    pub(crate) fn rect(rect: Rect) -> Polygon {
        let bounds = Rect::around([rect.min, rect.max].map(within_range));
        Polygon { corners: bounds.corners().to_vec(), bounds }
    }

    /// The corners without repeats, with the inside on the left (clockwise on the screen).
    pub(crate) fn corners(&self) -> &[Point] {
        &self.corners
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether `p` is inside or on the border.
    pub(crate) fn contains(&self, p: Point) -> bool {
        if !self.bounds.contains(p) {
            return false;
        }
        let mut inside = false;
        for edge in Segment::around(&self.corners) {
            let side = turn(edge.a, edge.b, p);
            if side == 0.0 && edge.bounds().contains(p) {
                return true;
            }
            inside ^= (edge.a.y > p.y) != (edge.b.y > p.y) && (side > 0.0) == (edge.b.y > p.y);
        }
        inside
    }

    /// Whether a line crosses or touches the border.
    pub(crate) fn is_met_by(&self, line: &Segment) -> bool {
        self.bounds.overlaps(line.bounds())
            && Segment::around(&self.corners).any(|edge| edge.meeting(line).is_some())
    }

    /// The point of the border that is nearest `p`.
    pub(crate) fn closest_point(&self, p: Point) -> Point {
        let points = Segment::around(&self.corners).map(|edge| edge.closest_point(p));
        points.min_by(|a, b| a.distance_squared(p).total_cmp(&b.distance_squared(p))).unwrap_or(p)
    }

    /// Triangles that cover the polygon, for drawing.
    pub(crate) fn triangles(&self) -> Vec<[Point; 3]> {
        let mut indices: Vec<usize> = Vec::new();
        earcut::Earcut::new().earcut(self.corners.iter().map(|p| p.to_array()), &[], &mut indices);
        indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(|i| self.corners[i])).collect()
    }
}

/// Decimal points on one line are rarely on it in binary, hence the tolerance.
fn is_flat(corners: &[Point]) -> bool {
    let first = corners[0];
    let offsets = || corners.iter().map(|&p| p - first);
    let longest = offsets().max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let axis = longest.unwrap_or_default().normalize_or_zero();
    offsets().all(|offset| axis.perp_dot(offset).abs() < 1e-9)
}

/// The lowest-numbered pair of edges that meet although they are not neighbours.
/// An edge that doubles back is caught too: it ends on, or runs over, a third edge's end.
fn first_crossing(edges: &[Segment]) -> Option<(usize, usize, Point)> {
    let tree = BoxTree::new(edges.iter().map(Segment::bounds));
    edges.iter().enumerate().find_map(|(first, edge)| {
        let mut found: Option<(usize, usize, Point)> = None;
        tree.along(*edge, TOUCH, |second, _| {
            let apart = second > first + 1 && second - first < edges.len() - 1;
            if apart
                && found.is_none_or(|(_, lowest, _)| second < lowest)
                && let Some(at) = edge.meeting(&edges[second])
            {
                found = Some((first, second, at));
            }
        });
        found
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::direction;

    fn polygon(points: &[[f64; 2]]) -> Result<Polygon, PolygonFault> {
        Polygon::new(points.iter().copied().map(Point::from).collect())
    }

    #[test]
    fn either_winding_and_repeated_points_give_the_same_polygon() {
        let plain = polygon(&[[0., 0.], [4., 0.], [0., 3.]]).unwrap();
        assert_eq!(polygon(&[[0., 0.], [0., 3.], [0., 3.], [4., 0.], [0., 0.]]), Ok(plain));
    }

    #[test]
    fn degenerate_polygons_are_refused() {
        assert_eq!(polygon(&[]), Err(PolygonFault::TooFewCorners));
        assert_eq!(polygon(&[[0., 0.], [1., 1.], [0., 0.]]), Err(PolygonFault::TooFewCorners));
        assert_eq!(polygon(&[[0.1, 0.3], [0.2, 0.6], [0.7, 2.1]]), Err(PolygonFault::NoArea));
        let doubles_back = polygon(&[[0., 0.], [4., 0.], [2., 0.], [2., 2.]]);
        assert!(matches!(doubles_back, Err(PolygonFault::Crossing { .. })));
    }

    #[test]
    fn a_crossing_names_the_callers_edges() {
        let bow_tie = polygon(&[[0., 0.], [0., 0.], [2., 2.], [2., 0.], [0., 2.]]);
        assert_eq!(bow_tie, Err(PolygonFault::Crossing { first_edge: 1, second_edge: 3, at: Point::ONE }));
    }

    #[test]
    fn a_concave_polygon_contains_and_covers_only_its_inside() {
        let ell = polygon(&[[0., 0.], [3., 0.], [3., 1.], [1., 1.], [1., 3.], [0., 3.]]).unwrap();
        assert!(ell.contains(Point::new(0.5, 1.0)) && ell.contains(Point::new(2.0, 1.0)));
        assert!(!ell.contains(Point::new(2.0, 2.0)));
        assert_eq!(ell.triangles().iter().map(|&[a, b, c]| turn(a, b, c).abs() / 2.0).sum::<f64>(), 5.0);
    }

    #[test]
    fn a_hundred_thousand_corners_are_accepted() {
        let circle = (0..100_000).map(|i| direction(f64::from(i) * 0.0036) * 500.0).collect();
        assert_eq!(Polygon::new(circle).unwrap().corners().len(), 100_000);
    }
}
