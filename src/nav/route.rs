//! Everything prepared for one radius, and the ways between points that are clear of the rings.

use std::sync::OnceLock;

use super::chart::Chart;
use super::components::{GraphComponent, GraphComponents, Reachable};
use super::ellipse::Ellipse;
use super::fans::Fans;
use super::graph::{Graph, Sights};
use super::landmarks::{Distances, Landmarks};
use super::mesh::Spot;
use super::search::{Search, Terminal};
use super::shore::{Landing, Shores};
use crate::geometry::Point;
use crate::geometry::{is_closed, threads};

/// Ends that are at most this many spacings apart are first joined by looking only near them.
const NEAR: f64 = 16.0;

/// The detours, in spacings, that those searches allow in turn.
const DETOURS: [f64; 2] = [0.75, 4.0];

pub(super) struct Router {
    pub chart: Chart,
    pub shores: Shores,
    network: Option<Network>,
    /// How far apart the waypoints would be if they were spread evenly, in metres.
    spacing: f64,
}

/// The stored graph and what is derived from it.
struct Network {
    graph: Graph,
    fans: Fans,
    components: GraphComponents,
    landmarks: Landmarks,
    /// For each stretch of shore, the components in sight of its sample; filled in when needed.
    components_in_sight: Vec<OnceLock<Vec<GraphComponent>>>,
}

impl Router {
    pub(super) fn new(chart: Chart, linked: Option<(Graph, Vec<Sights>)>) -> Router {
        let ((graph, sights), count) = (linked.unzip(), chart.waypoints.len());
        // Each landmark is chosen by the ones before it, so they keep one thread busy while another does the rest.
        let (landmarks, (shores, fans, components)) = threads::both(
            count,
            || Some(Landmarks::new(&chart, graph.as_ref()?, sights?)),
            || {
                let fans = graph.as_ref().map(|graph| Fans::new(&chart, graph));
                (Shores::new(&chart), fans, graph.as_ref().map(|graph| GraphComponents::new(graph, count)))
            },
        );
        let components_in_sight = vec![OnceLock::new(); shores.stretch_samples.len()];
        let network = (graph.zip(fans).zip(components.zip(landmarks))).map(
            |((graph, fans), (components, landmarks))| Network {
                graph,
                fans,
                components,
                landmarks,
                components_in_sight,
            },
        );
        let spacing = (chart.mesh.area() / chart.waypoints.len().max(1) as f64).sqrt();
        Router { chart, shores, network, spacing }
    }

    /// None if it is too large to store.
    pub(super) fn graph(&self) -> Option<&Graph> {
        self.network.as_ref().map(|network| &network.graph)
    }

    /// The bends of the shortest way between two spots.
    pub(super) fn route(&self, from: &Spot, to: &Spot, closed: &[bool]) -> Option<Vec<Point>> {
        if self.are_connected(from, to) && self.chart.is_clear(from.at, to.at, closed) {
            return Some(Vec::new());
        }
        self.route_round(from, to, closed)
    }

    /// The same where the straight line is known to be blocked.
    pub(super) fn route_round(&self, from: &Spot, to: &Spot, closed: &[bool]) -> Option<Vec<Point>> {
        if !self.are_connected(from, to) {
            return None;
        }
        let within = |detour: f64| Ellipse::new(from.at, to.at, detour * self.spacing);
        let detours = if from.at.distance(to.at) <= NEAR * self.spacing { &DETOURS[..] } else { &[] };
        let short = detours.iter().find_map(|&detour| self.short_route(from, to, closed, &within(detour)));
        short.or_else(|| self.any_route(from, to, closed))
    }

    /// The waypoints that a taut link leads to from one.
    pub(super) fn linked_to(&self, from: u32, closed: &[bool]) -> Vec<u32> {
        let chart = &self.chart;
        let mut linked = match self.graph() {
            Some(graph) => {
                let open = graph.links(from).filter(|&(_, gates)| graph.is_open(gates, closed));
                open.map(|(to, _)| to).collect()
            }
            None => {
                let mut taut = chart.taut_neighbours(from);
                taut.retain(|&to| chart.gates.is_clear(chart.place(from), chart.place(to), 0.0, closed));
                taut
            }
        };
        linked.retain(|&to| chart.gate_of(to).is_none_or(|gate| is_closed(closed, gate)));
        linked
    }

    /// The waypoints that a first or last leg can join to a spot, some of them twice.
    pub(super) fn joined_to(&self, spot: &Spot, closed: &[bool]) -> Vec<u32> {
        self.terminal(spot, closed, &Ellipse::EVERYWHERE).waypoints
    }

    /// How far a spot is from each landmark. None if there are none, or it is on a seam.
    pub(super) fn distances_to(&self, spot: &Spot, closed: &[bool]) -> Option<Distances> {
        let network = self.network.as_ref().filter(|_| !self.chart.mesh.is_on_seam(spot))?;
        Some(network.landmarks.distances_to(&self.chart, spot.at, &self.joined_to(spot, closed)))
    }

    /// At most the distance from a waypoint to the spot with these `distances`.
    pub(super) fn lower_bound(&self, waypoint: u32, distances: &Distances) -> f64 {
        self.network.as_ref().map_or(0.0, |network| network.landmarks.lower_bound(waypoint, distances))
    }

    fn are_connected(&self, from: &Spot, to: &Spot) -> bool {
        let mesh = &self.chart.mesh;
        mesh.components(from).any(|a| mesh.components(to).any(|b| a == b))
    }

    /// Its cost follows what is in the ellipse, however large and open the level is.
    fn short_route(&self, from: &Spot, to: &Spot, closed: &[bool], within: &Ellipse) -> Option<Vec<Point>> {
        let terminal = |end| Some(self.terminal(end, closed, within)).filter(|end| !end.waypoints.is_empty());
        self.search(closed, within).run(&terminal(from)?, &terminal(to)?, |_| 0.0)
    }

    fn any_route(&self, from: &Spot, to: &Spot, closed: &[bool]) -> Option<Vec<Point>> {
        let [start, goal] = [from, to].map(|end| self.terminal(end, closed, &Ellipse::EVERYWHERE));
        if self.reachable(&start, closed).is_some_and(|r| !goal.waypoints.iter().any(|&id| r.includes(id))) {
            return None;
        }
        let search = self.search(closed, &Ellipse::EVERYWHERE);
        // A goal on a seam is near both sides of it, which are not near each other: no bound holds.
        match self.network.as_ref().filter(|_| !self.chart.mesh.is_on_seam(to)) {
            Some(Network { landmarks, .. }) => {
                let distances = landmarks.distances_to(&self.chart, to.at, &goal.waypoints);
                search.run(&start, &goal, |id| landmarks.lower_bound(id, &distances))
            }
            None => search.run(&start, &goal, |_| 0.0),
        }
    }

    fn search<'a>(&'a self, closed: &'a [bool], within: &'a Ellipse) -> Search<'a> {
        let links = self.network.as_ref().map(|network| (&network.graph, &network.fans));
        Search { chart: &self.chart, links, closed, within }
    }

    /// The place on the shore nearest `target` that can be reached from `from`, and the bends on the way.
    pub(super) fn route_towards(
        &self,
        from: &Spot,
        target: Point,
        closed: &[bool],
    ) -> Option<(Spot, Vec<Point>)> {
        let route_to = |goal: Spot| self.route(from, &goal, closed).map(|bends| (goal, bends));
        // Gates seldom cut off the nearest place, and it is cheaper to try than to ask.
        let nearest = self.nearest_landing(from, target, closed, |_| true)?;
        route_to(nearest).or_else(|| route_to(self.nearest_past_gates(from, target, closed)?))
    }

    fn nearest_past_gates(&self, from: &Spot, target: Point, closed: &[bool]) -> Option<Spot> {
        let reachable = self.reachable(&self.terminal(from, closed, &Ellipse::EVERYWHERE), closed);
        let mut verdicts = vec![None; self.shores.stretch_samples.len()];
        self.nearest_landing(from, target, closed, |Landing { stretch, .. }| {
            *verdicts[stretch]
                .get_or_insert_with(|| self.reaches_stretch(from, reachable.as_ref(), stretch, closed))
        })
    }

    /// The acceptable place nearest `target` on the shore of the free space that `from` is in.
    fn nearest_landing(
        &self,
        from: &Spot,
        target: Point,
        closed: &[bool],
        mut accept: impl FnMut(Landing) -> bool,
    ) -> Option<Spot> {
        let chart = &self.chart;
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
        let in_sight = network.components_in_sight[stretch].get_or_init(|| network.components.of(&seen()));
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

    fn terminal(&self, end: &Spot, closed: &[bool], within: &Ellipse) -> Terminal {
        let mut waypoints = Vec::with_capacity(32);
        self.chart.look_within(end, within, |id| {
            if self.is_usable_from(end.at, id, closed) {
                waypoints.push(id);
            }
        });
        Terminal { at: end.at, waypoints }
    }

    /// None if there is no stored graph to ask, or if the mesh's components already tell.
    fn reachable(&self, start: &Terminal, closed: &[bool]) -> Option<Reachable<'_>> {
        let network = self.network.as_ref().filter(|_| closed.contains(&true))?;
        Some(network.components.reachable_from(&start.waypoints, &network.graph, closed))
    }
}
