//! The waypoint graph: every taut link, marked with the gates that can cut it.

use std::{collections::BTreeMap, ops::Range};

use petgraph::csr::Csr;

use super::chart::Chart;
use crate::geometry::{is_closed, threads};

/// Numbers a set of gates.
pub(super) type GateSet = u32;

/// The set of a link that passes no gate.
pub(super) const NO_GATES: GateSet = 0;

/// The most links to store, each direction counted, and triangles to look through for them.
/// Thousands of small blockers in the open all see each other, and would exceed any memory.
const LINK_BUDGET: usize = 12_000_000;
const WORK_BUDGET: usize = 300_000_000;

pub(super) struct Graph {
    links: Csr<(), GateSet>,
    gate_sets: Vec<Vec<u32>>,
}

/// For each waypoint of a stretch, those that [`Chart::look_past`] visits. The landmarks need them too, and they
/// take longer to find again than to keep.
#[derive(Default)]
pub(super) struct Sights {
    seen: Vec<u32>,
    /// Each waypoint, with where its part of those ends.
    ends: Vec<(u32, usize)>,
}

impl Sights {
    pub(super) fn iter(&self) -> impl Iterator<Item = (u32, &[u32])> {
        let starts = [0].into_iter().chain(self.ends.iter().map(|&(_, end)| end));
        self.ends.iter().zip(starts).map(|(&(from, end), start)| (from, &self.seen[start..end]))
    }
}

/// The links from a stretch of waypoints.
#[derive(Default)]
struct Stretch {
    sights: Sights,
    links: Vec<(u32, u32, GateSet)>,
    /// Those that pass gates, by their places among them.
    crossings: Vec<(usize, Vec<u32>)>,
}

impl Stretch {
    fn new(chart: &Chart, waypoints: Range<usize>) -> Self {
        let Self { mut sights, mut links, mut crossings } = Self::default();
        for from in waypoints.start as u32..waypoints.end as u32 {
            let start = sights.seen.len();
            chart.look_past(from, |id| sights.seen.push(id));
            sights.ends.push((from, sights.seen.len()));
            for to in chart.taut_among(from, &sights.seen[start..]) {
                let crossed = chart.gates.crossed(chart.place(from), chart.place(to));
                if !crossed.is_empty() {
                    crossings.push((links.len(), crossed));
                }
                links.push((from, to, NO_GATES));
            }
        }
        sights.seen.shrink_to_fit();
        Self { sights, links, crossings }
    }
}

impl Graph {
    /// None if it would be too large; a search then finds each waypoint's links as it gets there.
    pub(super) fn new(chart: &Chart) -> Option<(Graph, Vec<Sights>)> {
        let cost = chart.linking_cost();
        if cost.links > LINK_BUDGET || cost.triangles_crossed > WORK_BUDGET {
            return None;
        }
        let mut gate_sets = vec![Vec::new()];
        let mut numbers = BTreeMap::from([(Vec::new(), NO_GATES)]);
        let count = chart.waypoints.len();
        let stretches = threads::in_parts(count, count, |waypoints| Stretch::new(chart, waypoints));
        let mut edges = Vec::with_capacity(stretches.iter().map(|stretch| stretch.links.len()).sum());
        let mut sights = Vec::new();
        for mut stretch in stretches {
            for (link, crossed) in stretch.crossings {
                stretch.links[link].2 = *numbers.entry(crossed).or_insert_with_key(|crossed| {
                    gate_sets.push(crossed.clone());
                    gate_sets.len() as GateSet - 1
                });
            }
            edges.extend(stretch.links);
            sights.push(stretch.sights);
        }
        let mut links = Csr::from_sorted_edges(&edges).ok()?;
        while links.node_count() < chart.waypoints.len() {
            links.add_node(());
        }
        Some((Graph { links, gate_sets }, sights))
    }

    pub(super) fn links(&self, from: u32) -> impl Iterator<Item = (u32, GateSet)> + '_ {
        self.links.neighbors_slice(from).iter().copied().zip(self.links.edges_slice(from).iter().copied())
    }

    /// Each direction counts.
    pub(super) fn link_count(&self) -> usize {
        self.links.edge_count()
    }

    /// The gates that the link between two waypoints passes.
    pub(super) fn gates_between(&self, from: u32, to: u32) -> GateSet {
        let index = self.links.neighbors_slice(from).binary_search(&to);
        index.map_or(NO_GATES, |index| self.links.edges_slice(from)[index])
    }

    pub(super) fn is_open(&self, set: GateSet, closed: &[bool]) -> bool {
        set == NO_GATES || !self.gate_sets[set as usize].iter().any(|&gate| is_closed(closed, gate))
    }
}
