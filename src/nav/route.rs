//! Everything prepared for one radius, and the ways between points that are clear of the rings.

use std::sync::OnceLock;

use super::chart::Chart;
use super::districts::{District, Districts, Reachable};
use super::graph::Graph;
use super::landmarks::Landmarks;
use super::mesh::Spot;
use super::search::{Search, Terminal};
use super::shore::{Landing, Shores};
use crate::geometry::Point;
use crate::geometry::is_closed;

pub(super) struct Router {
    pub chart: Chart,
    pub shores: Shores,
    network: Option<Network>,
}

/// The stored graph and what is derived from it.
struct Network {
    graph: Graph,
    districts: Districts,
    landmarks: Landmarks,
    /// For each stretch of shore, the districts in sight of its sample; filled in when needed.
    districts_in_sight: Vec<OnceLock<Vec<District>>>,
}

impl Router {
    pub(super) fn new(chart: Chart, graph: Option<Graph>) -> Router {
        let shores = Shores::new(&chart);
        let network = graph.map(|graph| Network {
            districts: Districts::new(&graph, chart.waypoints.len()),
            landmarks: Landmarks::new(&chart, &graph),
            districts_in_sight: vec![OnceLock::new(); shores.stretch_samples.len()],
            graph,
        });
        Router { chart, shores, network }
    }

    /// None if it is too large to store.
    pub(super) fn graph(&self) -> Option<&Graph> {
        self.network.as_ref().map(|network| &network.graph)
    }

    /// The bends of the shortest way between two spots.
    pub(super) fn route(&self, from: &Spot, to: &Spot, closed: &[bool]) -> Option<Vec<Point>> {
        let (chart, mesh) = (&self.chart, &self.chart.mesh);
        if !mesh.components(from).any(|a| mesh.components(to).any(|b| a == b)) {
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
        let search = Search { chart, graph: self.graph(), closed };
        // A goal on a seam is near both sides of it, which are not near each other: no bound holds.
        match self.network.as_ref().filter(|_| !mesh.is_on_seam(to)) {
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
        let mut verdicts = vec![None; if any_closed { self.shores.stretch_samples.len() } else { 0 }];
        let mut accept = |Landing { stretch, .. }| {
            !any_closed
                || *verdicts[stretch]
                    .get_or_insert_with(|| self.reaches_stretch(from, reachable.as_ref(), stretch, closed))
        };
        let mut components: Vec<u32> = chart.mesh.components(from).collect();
        components.dedup();
        let nearest = components.iter().filter_map(|&component| {
            self.shores.by_component[component as usize].nearest(
                chart,
                target,
                f64::INFINITY,
                closed,
                &mut accept,
            )
        });
        chart.mesh.locate(nearest.min_by(|a, b| a.distance(target).total_cmp(&b.distance(target)))?)
    }

    fn reaches_stretch(
        &self,
        from: &Spot,
        reachable: Option<&Reachable>,
        stretch: usize,
        closed: &[bool],
    ) -> bool {
        let (chart, sample) = (&self.chart, self.shores.stretch_samples[stretch]);
        let Some((network, reachable)) = self.network.as_ref().zip(reachable) else {
            return chart.mesh.locate(sample).is_some_and(|spot| self.route(from, &spot, closed).is_some());
        };
        let seen = || chart.mesh.locate(sample).map(|spot| chart.seen_from(&spot)).unwrap_or_default();
        let in_sight = network.districts_in_sight[stretch].get_or_init(|| network.districts.of(&seen()));
        let leads_there = |id: u32| reachable.includes(id) && self.is_usable_from(sample, id, closed);
        chart.is_clear(from.at, sample, closed)
            || (reachable.includes_any(in_sight) && seen().into_iter().any(leads_there))
    }

    /// Whether a first or last leg can join `at` to a waypoint that it sees.
    fn is_usable_from(&self, at: Point, id: u32, closed: &[bool]) -> bool {
        let waypoint = self.chart.waypoint(id);
        waypoint.is_tangent(at)
            && waypoint.gate.is_none_or(|gate| is_closed(closed, gate))
            && self.chart.gates.is_clear(at, waypoint.at, 0.0, closed)
    }

    fn terminal(&self, at: Point, seen: &[u32], closed: &[bool]) -> Terminal {
        let mut waypoints: Vec<u32> =
            seen.iter().copied().filter(|&id| self.is_usable_from(at, id, closed)).collect();
        waypoints.sort_unstable();
        waypoints.dedup();
        Terminal { at, waypoints }
    }

    /// None if there is no stored graph to ask, or if the components already tell.
    fn reachable(&self, start: &Terminal, closed: &[bool]) -> Option<Reachable<'_>> {
        let network = self.network.as_ref().filter(|_| closed.contains(&true))?;
        Some(network.districts.reachable_from(&start.waypoints, &network.graph, closed))
    }
}
