//! A slow path finder that works on the blockers as given, with no union, mesh or pruning.

use super::{Path, SIDE, rect};
use crate::geometry::{Point, Polygon, Segment, direction};

pub(super) struct BruteForce {
    blockers: Vec<Polygon>,
    edges: Vec<Segment>,
}

impl BruteForce {
    pub(super) fn new(blockers: Vec<Polygon>) -> BruteForce {
        let level = rect(0.0, 0.0, SIDE, SIDE);
        let edges = blockers.iter().chain([&level]).flat_map(|p| Segment::around(p.corners())).collect();
        BruteForce { blockers, edges }
    }

    /// The distance to the nearest blocker; 0 inside one.
    pub(super) fn clearance(&self, a: Point, b: Point) -> f64 {
        if a.min_element() < 0.0 || a.max_element() > SIDE || self.blockers.iter().any(|p| p.contains(a)) {
            return 0.0;
        }
        self.edges.iter().map(|edge| edge.gap(&Segment { a, b })).fold(f64::INFINITY, f64::min)
    }

    pub(super) fn clearance_of(&self, path: &Path) -> f64 {
        path.points.windows(2).map(|leg| self.clearance(leg[0], leg[1])).fold(f64::INFINITY, f64::min)
    }

    /// The length of the shortest path that keeps `radius`, bending on 16-gons round the corners.
    pub(super) fn shortest(&self, from: Point, to: Point, radius: f64) -> Option<f64> {
        let ring =
            |corner: Point| (0..16).map(move |i| corner + direction(f64::from(i) * 22.5) * radius * 1.02);
        let bends =
            self.edges.iter().flat_map(|edge| ring(edge.a)).filter(|&p| self.clearance(p, p) >= radius);
        let mut open: Vec<(Point, f64)> = bends.chain([to]).map(|p| (p, f64::INFINITY)).collect();
        let (mut here, mut walked) = (from, 0.0);
        while here != to {
            for (there, best) in &mut open {
                let line = Segment { a: here, b: *there };
                let (length, area) = (walked + here.distance(*there), line.bounds().grown(radius));
                let fits = |edge: &Segment| !edge.bounds().overlaps(area) || edge.gap(&line) >= radius;
                if length < *best && self.edges.iter().all(fits) {
                    *best = length;
                }
            }
            let cost = |i: usize| open[i].1 + open[i].0.distance(to);
            let next = (0..open.len()).min_by(|&a, &b| cost(a).total_cmp(&cost(b)))?;
            (here, walked) = Some(open.swap_remove(next)).filter(|(_, length)| length.is_finite())?;
        }
        Some(walked)
    }
}
