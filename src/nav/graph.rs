//! The waypoint graph: every taut link, marked with the gates that can cut it.

use std::collections::BTreeMap;

use petgraph::csr::Csr;

use super::chart::Chart;
use crate::geometry::is_closed;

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

impl Graph {
    /// None if it would be too large; a search then finds each waypoint's links as it gets there.
    pub(super) fn new(chart: &Chart) -> Option<Graph> {
        let cost = chart.linking_cost();
        if cost.links > LINK_BUDGET || cost.triangles_crossed > WORK_BUDGET {
            return None;
        }
        let mut gate_sets = vec![Vec::new()];
        let mut numbers = BTreeMap::from([(Vec::new(), NO_GATES)]);
        let mut edges = Vec::new();
        for (waypoint, from) in chart.waypoints.iter().zip(0..) {
            for to in chart.taut_neighbours(from) {
                let crossed = chart.gates.crossed(waypoint.at, chart.waypoint(to).at);
                let set = *numbers.entry(crossed).or_insert_with_key(|crossed| {
                    gate_sets.push(crossed.clone());
                    gate_sets.len() as GateSet - 1
                });
                edges.push((from, to, set));
            }
        }
        let mut links = Csr::from_sorted_edges(&edges).ok()?;
        while links.node_count() < chart.waypoints.len() {
            links.add_node(());
        }
        Some(Graph { links, gate_sets })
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
