//! Lower bounds on path lengths that know about walls, to aim the search.
//!
//! Two places are at least as far apart as their distances from any third place differ. Distances
//! are measured with every gate open, and closing one only lengthens paths, so the bound holds.

use std::collections::BinaryHeap;

use super::chart::Chart;
use super::graph::Graph;
use super::search::Queued;
use crate::geometry::Point;

const COUNT: usize = 16;

/// The true walking distance from each landmark of a place's own component.
pub(super) type Distances = [f64; COUNT];

pub(super) struct Landmarks {
    of_waypoint: Vec<Distances>,
}

impl Landmarks {
    pub(super) fn new(chart: &Chart, graph: &Graph) -> Landmarks {
        let count = chart.waypoints.len();
        let mut of_waypoint = vec![[f64::INFINITY; COUNT]; count];
        // Each landmark is as far as can be from the earlier ones, the first from an arbitrary waypoint.
        let mut remoteness = measure_from(chart, graph, &most_remote(chart, &vec![0.0; count]));
        for landmark in 0..COUNT {
            let distances = measure_from(chart, graph, &most_remote(chart, &remoteness));
            for ((all, least), distance) in of_waypoint.iter_mut().zip(&mut remoteness).zip(distances) {
                all[landmark] = distance;
                *least = if landmark == 0 { distance } else { least.min(distance) };
            }
        }
        // The last leg to a waypoint need not graze it, and so may be missing from the graph.
        for (waypoint, from) in chart.waypoints.iter().zip(0..) {
            let known = of_waypoint[from as usize];
            chart.look_past(from, |to| {
                shorten(&mut of_waypoint[to as usize], &known, waypoint.at.distance(chart.waypoint(to).at));
            });
        }
        Landmarks { of_waypoint }
    }

    /// The distances to a point, given every waypoint that it sees.
    pub(super) fn distances_to(&self, chart: &Chart, at: Point, seen: &[u32]) -> Distances {
        let mut distances = [f64::INFINITY; COUNT];
        for &id in seen {
            shorten(&mut distances, &self.of_waypoint[id as usize], at.distance(chart.waypoint(id).at));
        }
        distances
    }

    pub(super) fn lower_bound(&self, waypoint: u32, goal: &Distances) -> f64 {
        let differences = self.of_waypoint[waypoint as usize].iter().zip(goal).map(|(a, b)| (a - b).abs());
        differences.fold(0.0, |most, gap| if gap > most && gap < f64::INFINITY { gap } else { most })
    }
}

fn shorten(distances: &mut Distances, via: &Distances, leg: f64) {
    for (distance, via) in distances.iter_mut().zip(via) {
        *distance = if via + leg < *distance { via + leg } else { *distance };
    }
}

/// The wall waypoint with the greatest `remoteness` in each component.
fn most_remote(chart: &Chart, remoteness: &[f64]) -> Vec<u32> {
    let mut best: Vec<Option<usize>> = vec![None; chart.mesh.component_count()];
    for (id, spot) in chart.spots.iter().enumerate().filter(|(id, _)| chart.waypoints[*id].gate.is_none()) {
        let score = |id: usize| if remoteness[id].is_finite() { remoteness[id] } else { 0.0 };
        if let Some(component) = chart.mesh.components(spot).next()
            && best[component as usize].is_none_or(|other| score(id) > score(other))
        {
            best[component as usize] = Some(id);
        }
    }
    best.into_iter().flatten().map(|id| id as u32).collect()
}

/// The distance to each waypoint from the nearest source: one free leg, then links.
fn measure_from(chart: &Chart, graph: &Graph, sources: &[u32]) -> Vec<f64> {
    let mut distances = vec![f64::INFINITY; chart.waypoints.len()];
    let mut queue = BinaryHeap::new();
    for &source in sources {
        let spot = &chart.spots[source as usize];
        for id in chart.seen_from(spot) {
            distances[id as usize] = spot.at.distance(chart.waypoint(id).at);
            queue.push(Queued::new(distances[id as usize], id));
        }
    }
    while let Some(next) = queue.pop() {
        let (at, so_far) = (chart.waypoint(next.waypoint()).at, distances[next.waypoint() as usize]);
        if next.cost() > so_far {
            continue;
        }
        for (to, _) in graph.links(next.waypoint()) {
            let distance = so_far + at.distance(chart.waypoint(to).at);
            if distance < distances[to as usize] {
                distances[to as usize] = distance;
                queue.push(Queued::new(distance, to));
            }
        }
    }
    distances
}
