//! A* over the waypoint graph.

use std::cell::RefCell;

use super::chart::Chart;
use super::ellipse::Ellipse;
use super::fans::Fans;
use super::frontier::Frontier;
use super::graph::Graph;
use super::mesh::NONE;
use crate::geometry::{Point, is_closed};

/// One end of a path, with the waypoints that a first or last leg can join it to, some of them twice.
pub(super) struct Terminal {
    pub at: Point,
    pub waypoints: Vec<u32>,
}

thread_local! {
    static FRONTIER: RefCell<Frontier> = RefCell::default();
}

pub(super) struct Search<'a> {
    pub chart: &'a Chart,
    /// Without these, links are found on the way.
    pub links: Option<(&'a Graph, &'a Fans)>,
    pub closed: &'a [bool],
    /// Longer paths are not looked for.
    pub within: &'a Ellipse,
}

impl Search<'_> {
    /// The waypoints on the shortest way. `lower_bound` never exceeds a waypoint's distance to `goal`.
    pub(super) fn run(
        &self,
        start: &Terminal,
        goal: &Terminal,
        lower_bound: impl Fn(u32) -> f64,
    ) -> Option<Vec<Point>> {
        let place = |id: u32| self.chart.place(id);
        let estimate = |id: u32| lower_bound(id).max(place(id).distance(goal.at));
        FRONTIER.with_borrow_mut(|frontier| {
            frontier.reset(self.chart.waypoints.len(), &goal.waypoints);
            let (mut shortest, mut last) = (self.within.longest_path, NONE);
            for &id in &start.waypoints {
                frontier.reach(id, start.at.distance(place(id)), NONE, shortest, estimate);
            }
            while let Some(id) = frontier.next(shortest) {
                let label = *frontier.label(id);
                let total = || label.walked + place(id).distance(goal.at);
                if label.sees_goal && total() < shortest {
                    shortest = total();
                    last = id;
                }
                let came_from = if label.previous == NONE { start.at } else { place(label.previous) };
                self.expand(frontier, id, came_from, shortest, estimate);
            }
            let known = |id: u32| (id != NONE).then_some(id);
            let backwards = std::iter::successors(known(last), |&id| known(frontier.label(id).previous));
            let mut points: Vec<Point> = backwards.map(place).collect();
            points.reverse();
            (last != NONE).then_some(points)
        })
    }

    fn expand(
        &self,
        frontier: &mut Frontier,
        from: u32,
        came_from: Point,
        limit: f64,
        estimate: impl Fn(u32) -> f64,
    ) {
        let (chart, closed) = (self.chart, self.closed);
        let (here, so_far) = (chart.waypoint(from), frontier.label(from).walked);
        let walked_to = |to: u32| so_far + here.at.distance(chart.place(to));
        let is_in_use = |to: u32| chart.gate_of(to).is_none_or(|gate| is_closed(closed, gate));
        if let Some((graph, fans)) = self.links {
            for spoke in fans.onward(from, here, came_from) {
                let (to, walked) = (spoke.to, walked_to(spoke.to));
                if frontier.improves(to, walked)
                    && is_in_use(to)
                    && (!spoke.passes_gates || graph.is_open(graph.gates_between(from, to), closed))
                {
                    frontier.reach(to, walked, from, limit, &estimate);
                }
            }
            return;
        }
        for to in chart.neighbours_round(from, &here.bend_from(came_from), self.within) {
            if frontier.improves(to, walked_to(to))
                && is_in_use(to)
                && chart.gates.is_clear(here.at, chart.place(to), 0.0, closed)
            {
                frontier.reach(to, walked_to(to), from, limit, &estimate);
            }
        }
    }
}
