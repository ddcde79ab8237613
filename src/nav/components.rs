//! Tells cheaply whether closed gates cut a goal off, which a search learns only by trying everything.

use petgraph::unionfind::UnionFind;

use super::graph::{GateSet, Graph, NO_GATES};

/// Numbers a set of waypoints joined by links that no gate can cut.
pub(super) type GraphComponent = u32;

pub(super) struct GraphComponents {
    of_waypoint: Vec<GraphComponent>,
    /// For each component, the components next to it and the gates in between.
    crossings: Vec<Vec<(GraphComponent, GateSet)>>,
}

impl GraphComponents {
    pub(super) fn new(graph: &Graph, waypoint_count: usize) -> GraphComponents {
        let links =
            || (0..waypoint_count as u32).flat_map(|a| graph.links(a).map(move |(b, set)| (a, b, set)));
        let mut joined = UnionFind::new(waypoint_count);
        for (a, b, _) in links().filter(|link| link.2 == NO_GATES) {
            joined.union(a, b);
        }
        let labels = joined.into_labeling();
        let mut distinct = labels.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let of_waypoint: Vec<u32> =
            labels.iter().map(|l| distinct.partition_point(|d| d < l) as u32).collect();
        let mut crossings = vec![Vec::new(); distinct.len()];
        for (a, b, set) in links() {
            let (a, b) = (of_waypoint[a as usize], of_waypoint[b as usize]);
            if a != b {
                crossings[a as usize].push((b, set));
            }
        }
        for list in &mut crossings {
            list.sort_unstable();
            list.dedup();
        }
        GraphComponents { of_waypoint, crossings }
    }

    /// The components of some waypoints, each once.
    pub(super) fn of(&self, waypoints: &[u32]) -> Vec<GraphComponent> {
        let mut components: Vec<GraphComponent> =
            waypoints.iter().map(|&id| self.of_waypoint[id as usize]).collect();
        components.sort_unstable();
        components.dedup();
        components
    }

    /// What can be reached from any of the waypoints `starts`.
    pub(super) fn reachable_from(&self, starts: &[u32], graph: &Graph, closed: &[bool]) -> Reachable<'_> {
        let mut reached = vec![false; self.crossings.len()];
        let mut pending = self.of(starts);
        while let Some(component) = pending.pop() {
            if !std::mem::replace(&mut reached[component as usize], true) {
                let open =
                    self.crossings[component as usize].iter().filter(|(_, set)| graph.is_open(*set, closed));
                pending.extend(open.map(|(next, _)| next));
            }
        }
        Reachable { components: self, reached }
    }
}

/// The waypoints that can be reached from somewhere while certain gates are closed.
pub(super) struct Reachable<'a> {
    components: &'a GraphComponents,
    reached: Vec<bool>,
}

impl Reachable<'_> {
    pub(super) fn includes_any(&self, components: &[GraphComponent]) -> bool {
        components.iter().any(|&component| self.reached[component as usize])
    }

    pub(super) fn includes(&self, waypoint: u32) -> bool {
        self.reached[self.components.of_waypoint[waypoint as usize] as usize]
    }
}
