//! Each waypoint's links in order of bearing, so that a search meets only those that wrap round its corner.

use super::chart::Chart;
use super::graph::{Graph, NO_GATES};
use super::waypoint::{Bearing, Waypoint};
use crate::geometry::Point;

/// A link of the graph, from one of its ends.
#[derive(Clone, Copy)]
pub(super) struct Spoke {
    pub to: u32,
    bearing: Bearing,
    pub passes_gates: bool,
}

pub(super) struct Fans {
    spokes: Vec<Spoke>,
    /// Where each waypoint's spokes start, and where the last one's end.
    starts: Vec<u32>,
}

impl Fans {
    pub(super) fn new(chart: &Chart, graph: &Graph) -> Fans {
        let mut spokes = Vec::with_capacity(graph.link_count());
        let mut starts = Vec::with_capacity(chart.waypoints.len() + 1);
        for (waypoint, from) in chart.waypoints.iter().zip(0..) {
            let start = spokes.len();
            starts.push(start as u32);
            spokes.extend(graph.links(from).map(|(to, gates)| Spoke {
                to,
                bearing: waypoint.bearing(chart.place(to) - waypoint.at),
                passes_gates: gates != NO_GATES,
            }));
            spokes[start..].sort_unstable_by_key(|spoke| (spoke.bearing, spoke.to));
        }
        starts.push(spokes.len() as u32);
        Fans { spokes, starts }
    }

    /// At least the links from `waypoint`, numbered `id`, that a taut path from `came_from` can go on by.
    pub(super) fn onward(&self, id: u32, waypoint: &Waypoint, came_from: Point) -> &[Spoke] {
        let fan = &self.spokes[self.starts[id as usize] as usize..self.starts[id as usize + 1] as usize];
        match waypoint.bearings_onward(came_from).into_inner() {
            (0, last) => &fan[..fan.partition_point(|spoke| spoke.bearing <= last)],
            (first, _) => &fan[fan.partition_point(|spoke| spoke.bearing < first)..],
        }
    }
}
