//! A* round obstacles, over the waypoint graph and the rings of only those obstacles that it runs into.
//!
//! A leg is tested when it comes out of the queue, not when it goes in. One that an obstacle blocks adds
//! that obstacle's ring to the search. So nothing is rebuilt when an obstacle moves, and a search pays only
//! for the obstacles that bear on it.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::frontier::Queued;
use super::landmarks::Distances;
use super::navigator::Query;
use super::obstacle::{Obstacle, Trip};
use super::ring::PREFERRED_CLEARANCE;
use super::waypoint::Waypoint;
use crate::geometry::{Point, Segment};

/// The most obstacles that one search goes round. Others only block it.
const MOST_OBSTACLES: usize = 512;
/// How many places a search goes on from before the one from the other end has a turn.
const STINT: usize = 64;
/// A body that is this many radii from a wall only touches it, and needs no step away.
const TOUCHING: f64 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Node {
    Waypoint(u32),
    /// By its place among the search's own.
    Bend(usize),
}

const START: Node = Node::Bend(0);
const GOAL: Node = Node::Bend(1);

/// A place that one search adds to the graph.
struct Bend {
    at: Point,
    /// `None` if a leg may leave it in any direction.
    corner: Option<Waypoint>,
    /// The end whose step out of the walls' rings this is.
    step_of: Option<Node>,
    is_covered: bool,
}

impl Bend {
    fn free(at: Point) -> Self {
        Self { at, corner: None, step_of: None, is_covered: false }
    }
}

#[derive(Clone, Copy)]
struct Leg {
    from: Node,
    to: Node,
    /// From where the search began, to the end of this leg.
    walked: f64,
}

/// The points of the shortest way, both ends included. `first_on` gives the first obstacle that blocks a leg.
pub(super) fn find(
    query: &Query,
    trip: Trip,
    first_on: &dyn Fn(Segment) -> Option<Obstacle>,
) -> Option<Vec<Point>> {
    let mut forwards = Search::new(query, trip, first_on, [START, GOAL]);
    // Where there is no way, the smaller of the two sides is the first to run out.
    let mut backwards = None;
    loop {
        if let Some(found) = forwards.advance() {
            return found;
        }
        let backwards = backwards.get_or_insert_with(|| Search::new(query, trip, first_on, [GOAL, START]));
        if let Some(found) = backwards.advance() {
            return found;
        }
    }
}

struct Search<'a> {
    query: &'a Query<'a>,
    trip: Trip,
    first_on: &'a dyn Fn(Segment) -> Option<Obstacle>,
    /// Where it ends.
    last: Node,
    /// Of that place, if the graph has landmarks.
    distances: Option<Distances>,
    bends: Vec<Bend>,
    obstacles: Vec<Obstacle>,
    /// The walls' corners that have rings among the bends.
    hugged: BTreeSet<[u64; 2]>,
    /// The last leg of the best way to each node.
    reached: BTreeMap<Node, Leg>,
    legs: Vec<Leg>,
    queue: BinaryHeap<Queued>,
}

impl<'a> Search<'a> {
    fn new(
        query: &'a Query<'a>,
        trip: Trip,
        first_on: &'a dyn Fn(Segment) -> Option<Obstacle>,
        [first, last]: [Node; 2],
    ) -> Self {
        let mut bends = vec![Bend::free(trip.from), Bend::free(trip.to)];
        let mut distances = None;
        for (end, at) in [(START, trip.from), (GOAL, trip.to)] {
            let Some(spot) = query.step_out(at) else { continue };
            if spot.at != at {
                bends.push(Bend { step_of: Some(end), ..Bend::free(spot.at) });
            }
            if end == last {
                distances = query.router().distances_to(&spot, query.closed);
            }
        }
        let mut search = Self {
            query,
            trip,
            first_on,
            last,
            distances,
            bends,
            obstacles: Vec::new(),
            hugged: BTreeSet::new(),
            reached: BTreeMap::new(),
            legs: Vec::new(),
            queue: BinaryHeap::new(),
        };
        search.go_on_from(Leg { from: first, to: first, walked: 0.0 }, 0.0);
        search
    }

    /// Works for one stint, and gives the result if there is one by then.
    fn advance(&mut self) -> Option<Option<Vec<Point>>> {
        let mut left = STINT;
        while left > 0 {
            let Some(next) = self.queue.pop() else { return Some(None) };
            let leg = self.legs[next.waypoint() as usize];
            if !self.improves(leg) || !self.try_leg(leg, next.cost()) {
                continue;
            }
            if leg.to == self.last {
                return Some(Some(self.way_by(leg)));
            }
            self.go_on_from(leg, next.cost());
            left -= 1;
        }
        None
    }

    fn place(&self, node: Node) -> Point {
        match node {
            Node::Waypoint(id) => self.query.router().chart.place(id),
            Node::Bend(bend) => self.bends[bend].at,
        }
    }

    fn bend(&self, node: Node) -> Option<&Bend> {
        if let Node::Bend(bend) = node { Some(&self.bends[bend]) } else { None }
    }

    fn improves(&self, leg: Leg) -> bool {
        self.bend(leg.to).is_none_or(|bend| !bend.is_covered)
            && self.reached.get(&leg.to).is_none_or(|best| leg.walked + 1e-9 < best.walked)
    }

    /// From start to goal, whichever way the search ran.
    fn way_by(&self, last: Leg) -> Vec<Point> {
        let earlier = |leg: &Leg| (leg.from != leg.to).then(|| self.reached[&leg.from]);
        let mut way: Vec<_> =
            std::iter::successors(Some(last), earlier).map(|leg| self.place(leg.to)).collect();
        if self.last == GOAL {
            way.reverse();
        }
        way
    }

    /// `floor` is a length that no path by this leg is shorter than.
    fn go_on_from(&mut self, leg: Leg, floor: f64) {
        self.reached.insert(leg.to, leg);
        let (router, closed) = (self.query.router(), self.query.closed);
        let waypoints = match leg.to {
            Node::Waypoint(id) => router.linked_to(id, closed),
            Node::Bend(bend) => {
                let spot = self.query.step_out(self.bends[bend].at);
                spot.map(|spot| router.joined_to(&spot, closed)).unwrap_or_default()
            }
        };
        for next in waypoints.into_iter().map(Node::Waypoint).chain((0..self.bends.len()).map(Node::Bend)) {
            self.offer(leg, next, floor);
        }
    }

    /// Queues the leg that follows `before`, if a taut path could take it.
    fn offer(&mut self, before: Leg, to: Node, floor: f64) {
        let from = before.to;
        let (a, b) = (self.place(from), self.place(to));
        // An end may be inside a ring, where no line to the ring grazes it.
        let is_taut = |node: Node, other: Node, other_at: Point| {
            let corner = self.bend(node).and_then(|bend| bend.corner.as_ref());
            corner.is_none_or(|corner| {
                corner.is_tangent(other_at) || self.bend(other).is_some_and(|bend| bend.corner.is_none())
            })
        };
        if !(is_taut(from, to, b) && is_taut(to, from, a)) {
            return;
        }
        let leg = Leg { from, to, walked: before.walked + a.distance(b) };
        if !self.improves(leg) {
            return;
        }
        let mut rest = b.distance(self.place(self.last));
        if let (Node::Waypoint(id), Some(distances)) = (to, &self.distances) {
            rest = rest.max(self.query.router().lower_bound(id, distances));
        }
        self.queue.push(Queued::new((leg.walked + rest).max(floor), self.legs.len() as u32));
        self.legs.push(leg);
    }

    /// Whether a leg can be walked. An obstacle that blocks it joins the search.
    fn try_leg(&mut self, leg: Leg, floor: f64) -> bool {
        let [from, to] = if self.last == GOAL { [leg.from, leg.to] } else { [leg.to, leg.from] };
        let line = Segment { a: self.place(from), b: self.place(to) };
        if !self.is_clear_of_walls(from, to, line) {
            return false;
        }
        let Some(obstacle) = (self.first_on)(line) else { return true };
        self.go_round(obstacle, floor);
        if let Node::Bend(bend) = leg.to
            && leg.to != self.last
        {
            let at = self.bends[bend].at;
            if let Some(cover) = (self.first_on)(Segment { a: at, b: at }) {
                self.bends[bend].is_covered = true;
                self.go_round(cover, floor);
            }
        }
        false
    }

    fn is_clear_of_walls(&self, from: Node, to: Node, line: Segment) -> bool {
        let is_step_of =
            |node: Node, end: Node| self.bend(node).is_some_and(|bend| bend.step_of == Some(end));
        let is_link = matches!((from, to), (Node::Waypoint(_), Node::Waypoint(_)));
        if is_link || is_step_of(to, from) || is_step_of(from, to) {
            return true;
        }
        let mut clearance = self.trip.radius;
        if from == START {
            clearance = self.query.clearance(line.a).clamp(TOUCHING * clearance, clearance);
        }
        let walked = self.trip.walked(line);
        self.query.is_clear(walked.a, walked.b, clearance)
            && (walked.b == line.b || self.query.blockers().is_clear(walked.b, line.b, 0.0))
    }

    fn go_round(&mut self, obstacle: Obstacle, floor: f64) {
        if self.obstacles.len() == MOST_OBSTACLES || self.obstacles.contains(&obstacle) {
            return;
        }
        self.obstacles.push(obstacle);
        let (radius, first_new) = (self.trip.radius, self.bends.len());
        self.bends.extend(obstacle.place_before(self.trip.to, radius).map(Bend::free));
        self.add_ring(obstacle);

        // The graph leaves corners more room than a body needs, and the obstacle may have taken that.
        let area = obstacle.bounds().grown(1.1 * (radius + radius.max(PREFERRED_CLEARANCE)));
        let mut corners = Vec::new();
        self.query.blockers().edges_near(area, |edge| corners.push(edge.a));
        for corner in corners {
            if area.contains(corner) && self.hugged.insert(corner.to_array().map(f64::to_bits)) {
                self.add_ring(Obstacle::disc(corner, 0.0));
            }
        }

        let reached: Vec<Leg> = self.reached.values().copied().collect();
        for before in reached {
            for bend in first_new..self.bends.len() {
                self.offer(before, Node::Bend(bend), floor);
            }
        }
    }

    fn add_ring(&mut self, obstacle: Obstacle) {
        let (radius, walls) = (self.trip.radius, self.query.blockers());
        let ring = obstacle.ring(radius);
        for (index, &at) in ring.iter().enumerate() {
            if walls.clearance(at, radius) >= radius {
                let (previous, next) =
                    (ring[(index + ring.len() - 1) % ring.len()], ring[(index + 1) % ring.len()]);
                self.bends
                    .push(Bend { corner: Some(Waypoint::new(previous, at, next, None)), ..Bend::free(at) });
            }
        }
    }
}
