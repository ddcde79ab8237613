//! A* over the waypoint graph.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::chart::Chart;
use super::graph::Graph;
use super::mesh::NONE;
use crate::geometry::Point;
use crate::geometry::is_closed;

/// A waypoint in a queue that gives the lowest cost first, and of equals the lowest number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Queued(Reverse<(u64, u32)>);

impl Queued {
    /// The bits of a cost that is not negative sort as the cost does.
    pub(super) fn new(cost: f64, waypoint: u32) -> Queued {
        Queued(Reverse((cost.to_bits(), waypoint)))
    }

    pub(super) fn cost(self) -> f64 {
        f64::from_bits(self.0.0.0)
    }

    pub(super) fn waypoint(self) -> u32 {
        self.0.0.1
    }
}

/// One end of a path, with the waypoints that a first or last leg can join it to, sorted.
pub(super) struct Terminal {
    pub at: Point,
    pub waypoints: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Label {
    walked: f64,
    estimate: f64,
    previous: u32,
}

const UNREACHED: Label = Label { walked: f64::INFINITY, estimate: 0.0, previous: NONE };

/// Kept between searches, so that a short one in a large level does not pay for the level's size.
#[derive(Default)]
struct Frontier {
    labels: Vec<Label>,
    reached: Vec<u32>,
    queue: BinaryHeap<Queued>,
}

thread_local! {
    static FRONTIER: RefCell<Frontier> = RefCell::default();
}

impl Frontier {
    fn reset(&mut self, waypoint_count: usize) {
        self.reached.drain(..).for_each(|id| self.labels[id as usize] = UNREACHED);
        self.labels.resize(waypoint_count.max(self.labels.len()), UNREACHED);
        self.queue.clear();
    }

    /// Equally long ways differ by rounding, which must not count as progress.
    fn improves(&self, id: u32, walked: f64) -> bool {
        walked + 1e-9 < self.labels[id as usize].walked
    }

    fn reach(&mut self, id: u32, walked: f64, previous: u32, estimate: impl Fn(u32) -> f64) {
        let label = &mut self.labels[id as usize];
        if label.walked == f64::INFINITY {
            label.estimate = estimate(id);
            self.reached.push(id);
        }
        (label.walked, label.previous) = (walked, previous);
        self.queue.push(Queued::new(walked + label.estimate, id));
    }
}

pub(super) struct Search<'a> {
    pub chart: &'a Chart,
    /// Without it, links are found on the way.
    pub graph: Option<&'a Graph>,
    pub closed: &'a [bool],
}

impl Search<'_> {
    /// The waypoints on the shortest way. `lower_bound` never exceeds a waypoint's distance to `goal`.
    pub(super) fn run(
        &self,
        start: &Terminal,
        goal: &Terminal,
        lower_bound: impl Fn(u32) -> f64,
    ) -> Option<Vec<Point>> {
        let position = |id: u32| self.chart.waypoint(id).at;
        let estimate = |id: u32| lower_bound(id).max(position(id).distance(goal.at));
        FRONTIER.with_borrow_mut(|frontier| {
            frontier.reset(self.chart.waypoints.len());
            for &id in &start.waypoints {
                frontier.reach(id, start.at.distance(position(id)), NONE, estimate);
            }
            let (mut shortest, mut last) = (f64::INFINITY, NONE);
            while let Some(next) = frontier.queue.pop().filter(|next| next.cost() + 1e-9 < shortest) {
                let (id, label) = (next.waypoint(), frontier.labels[next.waypoint() as usize]);
                if next.cost() > label.walked + label.estimate {
                    continue;
                }
                let total = label.walked + position(id).distance(goal.at);
                if total < shortest && goal.waypoints.binary_search(&id).is_ok() {
                    (shortest, last) = (total, id);
                }
                let came_from = if label.previous == NONE { start.at } else { position(label.previous) };
                self.expand(frontier, id, came_from, estimate);
            }
            let known = |id: u32| (id != NONE).then_some(id);
            let backwards =
                std::iter::successors(known(last), |&id| known(frontier.labels[id as usize].previous));
            let mut points: Vec<Point> = backwards.map(position).collect();
            points.reverse();
            (last != NONE).then_some(points)
        })
    }

    fn expand(&self, frontier: &mut Frontier, from: u32, came_from: Point, estimate: impl Fn(u32) -> f64) {
        let (here, so_far) = (self.chart.waypoint(from), frontier.labels[from as usize].walked);
        let bend = here.bend_from(came_from);
        let mut follow = |to: u32, is_open: &dyn Fn(Point) -> bool| {
            let there = self.chart.waypoint(to);
            if bend.leads_to(there.at) && there.gate.is_none_or(|gate| is_closed(self.closed, gate)) {
                let walked = so_far + here.at.distance(there.at);
                if frontier.improves(to, walked) && is_open(there.at) {
                    frontier.reach(to, walked, from, &estimate);
                }
            }
        };
        match self.graph {
            Some(graph) => {
                graph.links(from).for_each(|(to, set)| follow(to, &|_| graph.is_open(set, self.closed)))
            }
            None => {
                let is_open = |there| self.chart.gates.is_clear(here.at, there, 0.0, self.closed);
                self.chart.neighbours_round(from, &bend).into_iter().for_each(|to| follow(to, &is_open));
            }
        }
    }
}
