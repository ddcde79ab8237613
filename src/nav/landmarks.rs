//! Lower bounds on path lengths that know about walls, to aim the search.
//!
//! Two places are at least as far apart as their distances from any third place differ. Distances
//! are measured with every gate open, and closing one only lengthens paths, so the bound holds.

use super::chart::Chart;
use super::graph::{Graph, Sights};
use super::ruler::Ruler;
use crate::geometry::{Point, Rect};

const COUNT: usize = 16;

/// The true walking distance from each landmark of a place's own component; NaN if there is no way.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Distances([f32; COUNT]);

pub(super) struct Landmarks {
    of_waypoint: Vec<Distances>,
    /// More than rounding can add to a difference of two distances.
    rounding: f64,
}

impl Landmarks {
    pub(super) fn new(chart: &Chart, graph: &Graph, sights: Vec<Sights>) -> Landmarks {
        let mut ruler = Ruler::new(chart, graph);
        let count = chart.waypoints.len();
        let mut of_waypoint = vec![Distances([f32::INFINITY; COUNT]); count];
        let of_walls = chart.spots.iter().enumerate().filter(|(id, _)| chart.waypoints[*id].gate.is_none());
        let candidates: Vec<_> =
            of_walls.filter_map(|(id, spot)| Some((id, chart.mesh.components(spot).next()?))).collect();
        // Each landmark is as far as can be from the earlier ones, the first from an arbitrary waypoint.
        let mut remoteness = ruler.measure_from(&most_remote(chart, &candidates, &vec![0.0; count]));
        for landmark in 0..COUNT {
            let distances = ruler.measure_from(&most_remote(chart, &candidates, &remoteness));
            for ((all, least), distance) in of_waypoint.iter_mut().zip(&mut remoteness).zip(distances) {
                all.0[landmark] = distance as f32;
                *least = if landmark == 0 { distance } else { least.min(distance) };
            }
        }
        drop(ruler);
        // The last leg to a waypoint need not graze it, and so may be missing from the graph.
        let by_links = of_waypoint.clone();
        for (from, seen) in sights.iter().flat_map(Sights::iter) {
            let (at, known) = (chart.place(from), &by_links[from as usize]);
            for &to in seen {
                of_waypoint[to as usize].shorten(known, at.distance(chart.place(to)));
            }
        }
        for distances in &mut of_waypoint {
            distances.mark_unknown();
        }
        let longest = of_waypoint.iter().flat_map(|distances| distances.0).fold(0.0, f32::max);
        let bounds = Rect::around(chart.walls.edges().iter().map(|edge| edge.a));
        let rounding = (f64::from(longest) + bounds.min.distance(bounds.max)) * 8.0 * f64::from(f32::EPSILON);
        Landmarks { of_waypoint, rounding }
    }

    /// The distances to a point, by way of the waypoints that a last leg can join it to.
    pub(super) fn distances_to(&self, chart: &Chart, at: Point, last: &[u32]) -> Distances {
        let mut distances = Distances([f32::INFINITY; COUNT]);
        for &id in last {
            distances.shorten(&self.of_waypoint[id as usize], at.distance(chart.place(id)));
        }
        distances.mark_unknown();
        distances
    }

    pub(super) fn lower_bound(&self, waypoint: u32, goal: &Distances) -> f64 {
        let greater = |most: f32, gap: f32| if gap > most { gap } else { most };
        let here = &self.of_waypoint[waypoint as usize];
        // Four at a time, as the processor can.
        let mut most = [0.0; 4];
        for (here, goal) in here.0.as_chunks::<4>().0.iter().zip(goal.0.as_chunks::<4>().0) {
            most = std::array::from_fn(|lane| greater(most[lane], (here[lane] - goal[lane]).abs()));
        }
        f64::from(greater(greater(most[0], most[2]), greater(most[1], most[3]))) - self.rounding
    }
}

impl Distances {
    fn shorten(&mut self, via: &Distances, leg: f64) {
        for (distance, via) in self.0.iter_mut().zip(via.0.map(|via| via + leg as f32)) {
            *distance = if via < *distance { via } else { *distance };
        }
    }

    /// NaN loses every comparison, where infinity would need a test.
    fn mark_unknown(&mut self) {
        self.0 = self.0.map(|distance| if distance == f32::INFINITY { f32::NAN } else { distance });
    }
}

/// Of the `candidates`, each a waypoint and its component, the one with the greatest `remoteness` in each component.
fn most_remote(chart: &Chart, candidates: &[(usize, u32)], remoteness: &[f64]) -> Vec<u32> {
    let mut best: Vec<Option<usize>> = vec![None; chart.mesh.component_count()];
    let score = |id: usize| if remoteness[id].is_finite() { remoteness[id] } else { 0.0 };
    for &(id, component) in candidates {
        if best[component as usize].is_none_or(|other| score(id) > score(other)) {
            best[component as usize] = Some(id);
        }
    }
    best.into_iter().flatten().map(|id| id as u32).collect()
}
