//! Many lines from one point, tested against the few edges that face it.

use super::{Blockers, Point, Rect};

/// With more edges than this about, the walls' own index does better.
const MOST_EDGES: usize = 24;
/// A line that passes a corner or ends at an edge by less than this, in metres, needs the exact test.
const CLOSE_CALL: f64 = 1e-4;

/// An edge, from the origin.
struct Face {
    a: Point,
    b: Point,
    /// Out of its wall.
    normal: Point,
    /// How far the origin is in front of it.
    height: f64,
    /// To `a` and to `b`.
    distances: [f64; 2],
}

/// Gives the answers of [`Blockers::is_clear`] at radius 0, for lines within an area.
pub(crate) struct Outlook<'a> {
    origin: Point,
    blockers: Blockers<'a>,
    /// `None` if they cannot decide.
    faces: Option<Vec<Face>>,
}

impl<'a> Outlook<'a> {
    /// `matters` is given an edge's ends, from the origin, and may refuse one that no line will meet.
    pub(crate) fn new(
        origin: Point,
        area: Rect,
        blockers: Blockers<'a>,
        matters: impl Fn(Point, Point) -> bool,
    ) -> Self {
        let mut faces = Vec::new();
        blockers.edges_near(area.grown(CLOSE_CALL), |edge| {
            let (a, b) = (edge.a - origin, edge.b - origin);
            // A line meets the back of a wall only after its front.
            let is_facing = a.perp_dot(b) > -CLOSE_CALL * (b - a).abs().element_sum();
            if is_facing && faces.len() <= MOST_EDGES && matters(a, b) {
                let normal = edge.direction().perp();
                faces.push(Face {
                    a,
                    b,
                    normal,
                    height: -normal.dot(a),
                    distances: [a.length(), b.length()],
                });
            }
        });
        let can_decide = faces.len() <= MOST_EDGES && !blockers.contains(origin);
        Self { origin, blockers, faces: can_decide.then_some(faces) }
    }

    /// One that leaves every line to the walls' own index, for an area with too many edges to sift.
    pub(crate) fn undecided(origin: Point, blockers: Blockers<'a>) -> Self {
        Self { origin, blockers, faces: None }
    }

    pub(crate) fn is_undecided(&self) -> bool {
        self.faces.is_none()
    }

    /// True only if all of a disc is in the shadow of one edge.
    pub(crate) fn surely_hides(&self, centre: Point, radius: f64) -> bool {
        let (line, margin) = (centre - self.origin, radius + CLOSE_CALL);
        self.faces.iter().flatten().any(|face| {
            face.height > CLOSE_CALL
                && face.height + face.normal.dot(line) < -margin
                && face.a.perp_dot(line) > margin * face.distances[0]
                && line.perp_dot(face.b) > margin * face.distances[1]
        })
    }

    #[inline]
    pub(crate) fn is_clear_to(&self, to: Point) -> bool {
        self.plain_answer(to - self.origin).unwrap_or_else(|| self.blockers.is_clear(self.origin, to, 0.0))
    }

    #[inline]
    fn plain_answer(&self, line: Point) -> Option<bool> {
        let margin = CLOSE_CALL * (line.x.abs() + line.y.abs());
        let mut is_close_call = false;
        for face in self.faces.as_ref()? {
            let (is_ahead, end_height) = (face.height > CLOSE_CALL, face.height + face.normal.dot(line));
            if is_ahead && end_height > CLOSE_CALL {
                continue;
            }
            let sides = [line.perp_dot(face.a), line.perp_dot(face.b)];
            let (least, most) = if sides[0] < sides[1] { (sides[0], sides[1]) } else { (sides[1], sides[0]) };
            if least > margin || most < -margin {
                continue;
            }
            if least < -margin && most > margin && is_ahead && end_height < -CLOSE_CALL {
                return Some(false);
            }
            is_close_call = true;
        }
        (!is_close_call).then_some(true)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::geometry::{Gates, Grid, Polygon, Solid};

    /// Places on a half-metre lattice meet every corner, seam and edge; the rest are anywhere.
    #[test]
    fn an_outlook_agrees_with_the_exact_test() {
        let rng = &mut Pcg32::seed_from_u64(1);
        let (mut plain_answers, mut hidden) = ([0; 2], 0);
        for _ in 0..40 {
            let grid = Grid::new(1.0, 8, 8, (0..64).map(|_| rng.random_bool(0.12)).collect());
            let walls = Solid::new(Point::splat(8.0), Some(&grid), &[]);
            let gate =
                |x: f64| Polygon::rect(Rect { min: Point::new(x, 3.0), max: Point::new(x + 1.0, 3.5) });
            let gates = Gates::from_polygons(&[gate(2.0), gate(5.0)]);
            let blockers = Blockers { walls: &walls, gates: &gates, closed: &[true, false] };
            let mut place = || {
                let anywhere = Point::new(rng.random(), rng.random()) * 8.0;
                if rng.random() { (anywhere * 2.0).round() / 2.0 } else { anywhere }
            };
            for _ in 0..12 {
                let (origin, ends) = (place(), [(); 12].map(|()| place()));
                let outlook =
                    Outlook::new(origin, Rect::around(ends.into_iter().chain([origin])), blockers, |_, _| {
                        true
                    });
                for to in ends {
                    assert_eq!(
                        outlook.is_clear_to(to),
                        blockers.is_clear(origin, to, 0.0),
                        "{origin} to {to}"
                    );
                    if outlook.surely_hides(to, 0.2) {
                        assert!(
                            [Point::X, Point::Y, -Point::X, -Point::Y].iter().all(|&way| !blockers.is_clear(
                                origin,
                                to + way * 0.2,
                                0.0
                            ))
                        );
                        hidden += 1;
                    }
                    if let Some(is) = outlook.plain_answer(to - origin) {
                        plain_answers[usize::from(is)] += 1;
                    }
                }
            }
        }
        assert!(
            plain_answers.iter().all(|&count| count > 500) && hidden > 100,
            "{plain_answers:?}, {hidden}"
        );
    }
}
