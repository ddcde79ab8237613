//! The same question about a line, asked tick after tick from a place that moves a little.

use super::{Blockers, Segment, TOUCH};

/// How far to each side a clear line is checked, in metres. A path keeps further than this from walls.
const LEEWAY: f64 = 0.3;

/// Remembers why a line was clear or was not, and asks the walls again only once that no longer shows it.
/// The answers are those of [`Blockers::is_clear`], as long as the blockers stay the same.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sightline {
    /// Nothing comes within [`LEEWAY`] of this.
    lane: Option<Segment>,
    /// An edge that was in the way.
    obstacle: Option<Segment>,
}

impl Sightline {
    /// For a line that mostly is.
    pub(crate) fn is_still_clear(&mut self, line: Segment, blockers: Blockers) -> bool {
        let is_in_lane = |lane: Segment| {
            lane.b == line.b && lane.closest_point(line.a).distance_squared(line.a) < 0.9 * LEEWAY * LEEWAY
        };
        if self.lane.is_some_and(is_in_lane) {
            return true;
        }
        self.lane = blockers.is_clear(line.a, line.b, LEEWAY).then_some(line);
        self.lane.is_some() || blockers.is_clear(line.a, line.b, 0.0)
    }

    /// For a disc that mostly does not get through.
    pub(crate) fn is_clear_at_last(&mut self, line: Segment, radius: f64, blockers: Blockers) -> bool {
        let stops = |edge: &Segment| edge.gap(&line) < radius - 2.0 * TOUCH;
        if self.obstacle.as_ref().is_some_and(stops) {
            return false;
        }
        self.obstacle = None;
        blockers.walls.outline().edges_along(line, radius, |edge| {
            if self.obstacle.is_none() && stops(edge) {
                self.obstacle = Some(*edge);
            }
        });
        self.obstacle.is_none() && blockers.is_clear(line.a, line.b, radius)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::geometry::{Gates, Grid, Point, Solid};

    #[test]
    fn remembering_changes_no_answer() {
        let rng = &mut Pcg32::seed_from_u64(1);
        let mut answers = [0; 2];
        for _ in 0..60 {
            let grid = Grid::new(1.0, 10, 10, (0..100).map(|_| rng.random_bool(0.06)).collect());
            let (walls, gates) =
                (Solid::new(Point::splat(10.0), Some(&grid), &[]), Gates::from_polygons(&[]));
            let blockers = Blockers { walls: &walls, gates: &gates, closed: &[] };
            let [mut a, b] = [(); 2].map(|()| Point::new(rng.random(), rng.random()) * 10.0);
            let mut memory = Sightline::default();
            for _ in 0..60 {
                a += (Point::new(rng.random(), rng.random()) - 0.5) * 0.3;
                let is_clear = memory.is_still_clear(Segment { a, b }, blockers);
                assert_eq!(is_clear, blockers.is_clear(a, b, 0.0));
                assert_eq!(
                    memory.is_clear_at_last(Segment { a, b }, 0.3, blockers),
                    blockers.is_clear(a, b, 0.3)
                );
                answers[usize::from(is_clear)] += 1;
            }
        }
        assert!(answers.iter().all(|&count| count > 500), "{answers:?}");
    }
}
