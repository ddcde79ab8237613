//! Everything prepared for one radius, and the ways between points that are clear of the rings.

use std::collections::BTreeMap;

use super::chart::Chart;
use super::districts::{Districts, Reachable};
use super::gates::is_closed;
use super::graph::Graph;
use super::landmarks::Landmarks;
use super::mesh::Spot;
use super::search::{Search, Terminal};
use super::shore::{Landing, Shore};
use crate::geometry::Point;

pub(super) struct Router {
    pub chart: Chart,
    pub shore: Shore,
    shores_by_component: Vec<Shore>,
    network: Option<Network>,
}

/// The stored graph and what is derived from it.
struct Network {
    graph: Graph,
    districts: Districts,
    landmarks: Landmarks,
}

impl Router {
    pub(super) fn new(chart: Chart, graph: Option<Graph>) -> Router {
        let (shore, shores_by_component) = Shore::whole_and_by_component(&chart);
        let network = graph.map(|graph| Network {
            districts: Districts::new(&graph, chart.waypoints.len()),
            landmarks: Landmarks::new(&chart, &graph),
            graph,
        });
        Router { chart, shore, shores_by_component, network }
    }

    /// The bends of the shortest way between two spots.
    pub(super) fn route(&self, from: &Spot, to: &Spot, closed: &[bool]) -> Option<Vec<Point>> {
        let (chart, mesh) = (&self.chart, &self.chart.mesh);
        let shared = mesh.components(from).filter(|&a| mesh.components(to).any(|b| a == b));
        let mut shared: Vec<u32> = shared.collect();
        shared.sort_unstable();
        shared.dedup();
        if shared.is_empty() {
            return None;
        }
        if chart.is_clear(from.at, to.at, closed) {
            return Some(Vec::new());
        }
        let seen_from_goal = chart.seen_from(to);
        let start = self.terminal(from.at, &chart.seen_from(from), closed);
        let goal = self.terminal(to.at, &seen_from_goal, closed);
        if self.reachable(&start, closed).is_some_and(|r| !goal.waypoints.iter().any(|&id| r.includes(id))) {
            return None;
        }
        let search = Search { chart, graph: self.network.as_ref().map(|network| &network.graph), closed };
        // A goal on a seam sees into several components, and each has its own landmarks.
        match self.network.as_ref().filter(|_| mesh.components(to).all(|c| c == shared[0])) {
            Some(Network { landmarks, .. }) => {
                let distances = landmarks.distances_to(chart, to.at, &seen_from_goal);
                search.run(&start, &goal, |id| landmarks.lower_bound(id, &distances))
            }
            None => search.run(&start, &goal, |_| 0.0),
        }
    }

    /// The place on the shore nearest `target` that can be reached from `from`.
    pub(super) fn nearest_reachable(&self, from: &Spot, target: Point, closed: &[bool]) -> Option<Spot> {
        let chart = &self.chart;
        let any_closed = closed.contains(&true);
        let start = any_closed.then(|| self.terminal(from.at, &chart.seen_from(from), closed));
        let reachable = start.and_then(|start| self.reachable(&start, closed));
        let can_reach = |spot: Spot| match &reachable {
            Some(reachable) => {
                let goal = self.terminal(spot.at, &chart.seen_from(&spot), closed);
                goal.waypoints.iter().any(|&id| reachable.includes(id))
                    || chart.is_clear(from.at, spot.at, closed)
            }
            None => self.route(from, &spot, closed).is_some(),
        };
        let mut verdicts = BTreeMap::new();
        let mut accept = |Landing { at, stretch }| {
            !any_closed
                || *verdicts.entry(stretch).or_insert_with(|| chart.mesh.locate(at).is_some_and(can_reach))
        };
        let mut components: Vec<u32> = chart.mesh.components(from).collect();
        components.dedup();
        let nearest = components.iter().filter_map(|&component| {
            self.shores_by_component[component as usize].nearest(
                chart,
                target,
                f64::INFINITY,
                closed,
                &mut accept,
            )
        });
        chart.mesh.locate(nearest.min_by(|a, b| a.distance(target).total_cmp(&b.distance(target)))?)
    }

    fn terminal(&self, at: Point, seen: &[u32], closed: &[bool]) -> Terminal {
        let is_usable = |&id: &u32| {
            let waypoint = self.chart.waypoint(id);
            waypoint.is_tangent(at)
                && waypoint.gate.is_none_or(|gate| is_closed(closed, gate))
                && self.chart.gates.is_clear(at, waypoint.at, 0.0, closed)
        };
        let mut waypoints: Vec<u32> = seen.iter().copied().filter(is_usable).collect();
        waypoints.sort_unstable();
        waypoints.dedup();
        Terminal { at, waypoints }
    }

    /// None if there is no stored graph to ask, or if the components already tell.
    fn reachable(&self, start: &Terminal, closed: &[bool]) -> Option<Reachable<'_>> {
        let network = self.network.as_ref().filter(|_| closed.contains(&true))?;
        Some(network.districts.reachable_from(start.waypoints.iter().copied(), &network.graph, closed))
    }
}
