//! Answers path queries: picks the graph for a radius and joins a path's ends to it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::chart::Chart;
use super::detour;
use super::graph::Graph;
use super::mesh::Spot;
use super::node_set::NodeSets;
use super::obstacle::{Obstacle, Trip};
use super::ring::{MARGIN, PREFERRED_CLEARANCE};
use super::route::Router;
use super::shore::Landing;
use super::size_class::size_class;
#[cfg(feature = "app")]
use super::survey::Survey;
use crate::geometry::{Blockers, Gates};
use crate::geometry::{FAR, Point, Polygon, Rect, Segment, Solid, TOUCH, within_range};
use crate::profile::{self, Component};

/// A way to walk, in straight legs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// At least two: both ends are included, even if they are the same.
    pub points: Vec<Point>,
    /// In metres.
    pub length: f64,
}

impl Path {
    /// Leaves out the points at which the way does not bend.
    pub(crate) fn through(way: &[Point]) -> Path {
        let mut points: Vec<Point> = Vec::with_capacity(way.len());
        for &next in way {
            if let [.., a, middle] = points[..]
                && (Segment { a, b: next }).distance(middle) < 1e-9
            {
                points.pop();
            }
            points.push(next);
        }
        let length = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        Path { points, length }
    }

    pub(crate) fn end(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    pub(crate) fn legs(&self) -> impl Iterator<Item = Segment> {
        self.points.windows(2).map(|leg| Segment { a: leg[0], b: leg[1] })
    }
}

/// Finds paths in one level. An answer never depends on earlier queries.
pub(crate) struct Navigator {
    solid: Arc<Solid>,
    gates: Gates,
    node_sets: NodeSets,
    /// By the bits of the size class. Each is built outside the lock, so other classes need not wait.
    routers: Mutex<BTreeMap<u64, Arc<OnceLock<Router>>>>,
}

impl Navigator {
    /// `gates` are blockers that switch. In a query, `closed[i]` says whether gate `i` blocks.
    pub(crate) fn new(solid: Arc<Solid>, gates: Vec<Polygon>) -> Navigator {
        Navigator {
            solid,
            gates: Gates::from_polygons(&gates),
            node_sets: NodeSets::default(),
            routers: Mutex::default(),
        }
    }

    /// Paths for a radius above 0 then go round these too.
    pub(crate) fn with_node_sets(self, node_sets: NodeSets) -> Navigator {
        Navigator { node_sets, routers: Mutex::default(), ..self }
    }

    pub(crate) fn gates(&self) -> &Gates {
        &self.gates
    }

    /// Builds the graph for a radius now, so that the first query need not.
    pub(crate) fn prepare(&self, radius: f64) {
        self.query(radius, &[]).router();
    }

    /// The shortest path for a body. None if there is no way, or an end is in a wall or closed gate.
    pub(crate) fn find_path(&self, from: Point, to: Point, radius: f64, closed: &[bool]) -> Option<Path> {
        let _scope = profile::scope(Component::Paths);
        self.query(radius, closed).path(from, to)
    }

    /// As [`Self::find_path`] if there is a way, and otherwise to the reachable place nearest `to`.
    /// None only if `from` is in a wall; a body in a closed gate stays where it is.
    pub(crate) fn find_path_near(
        &self,
        from: Point,
        to: Point,
        radius: f64,
        closed: &[bool],
    ) -> Option<Path> {
        let _scope = profile::scope(Component::Paths);
        if !from.is_finite() || self.solid.contains(from) {
            return None;
        }
        let query = self.query(radius, closed);
        let path = query.path(from, to).or_else(|| query.path_towards(from, within_range(to)));
        Some(path.unwrap_or_else(|| Path::through(&[from, from])))
    }

    /// The shortest path that also keeps clear of obstacles. `first_on` gives the first that blocks a leg.
    pub(crate) fn find_detour(
        &self,
        trip: Trip,
        closed: &[bool],
        first_on: &dyn Fn(Segment) -> Option<Obstacle>,
    ) -> Option<Path> {
        let _scope = profile::scope(Component::Paths);
        detour::find(&self.query(trip.radius, closed), trip, first_on).map(|way| Path::through(&way))
    }

    /// The nearest acceptable place on the border of the space where a body fits, even from inside a wall.
    pub(crate) fn nearest_open(
        &self,
        p: Point,
        radius: f64,
        closed: &[bool],
        accept: impl Fn(Point) -> bool,
    ) -> Option<Point> {
        let query = self.query(radius, closed);
        let Router { chart, shores, .. } = query.router();
        shores.whole.nearest(chart, p, f64::INFINITY, closed, |landing| accept(landing.at))
    }

    /// Shows `look` the graph for a radius, which is built if need be.
    #[cfg(feature = "app")]
    pub(crate) fn survey<T>(&self, radius: f64, closed: &[bool], look: impl FnOnce(&Survey) -> T) -> T {
        look(&Survey { router: self.query(radius, closed).router(), closed })
    }

    fn query<'a>(&'a self, radius: f64, closed: &'a [bool]) -> Query<'a> {
        let radius = if radius > 0.0 { radius.min(FAR) } else { 0.0 };
        let mut routers = self.routers.lock().unwrap_or_else(PoisonError::into_inner);
        let router = Arc::clone(routers.entry(size_class(radius).to_bits()).or_default());
        Query { solid: &self.solid, gates: &self.gates, node_sets: &self.node_sets, router, radius, closed }
    }

    #[cfg(test)]
    pub(super) fn graph_count(&self) -> usize {
        self.routers.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    /// Makes a radius behave as it does in a level whose graph is too large to store.
    #[cfg(test)]
    pub(super) fn without_stored_graph(self, radius: f64) -> Navigator {
        let chart = Chart::new(self.solid.outline(), &self.gates, &self.node_sets, size_class(radius));
        self.query(radius, &[]).router.get_or_init(|| Router::new(chart, None));
        self
    }
}

pub(super) struct Query<'a> {
    solid: &'a Solid,
    gates: &'a Gates,
    node_sets: &'a NodeSets,
    router: Arc<OnceLock<Router>>,
    radius: f64,
    pub closed: &'a [bool],
}

impl Query<'_> {
    pub(super) fn router(&self) -> &Router {
        let _scope = profile::scope(Component::Paths);
        self.router.get_or_init(|| {
            let chart = Chart::new(self.solid.outline(), self.gates, self.node_sets, size_class(self.radius));
            let graph = Graph::new(&chart);
            Router::new(chart, graph)
        })
    }

    fn path(&self, from: Point, to: Point) -> Option<Path> {
        if self.is_blocked(from) || self.is_blocked(to) {
            return None;
        }
        // For a short step, it would be silly to leave a wall only to come back to it.
        let is_step = from.distance(to) <= self.radius;
        let is_straight = if is_step {
            self.is_clear(from, to, self.clearance(from).min(self.clearance(to)))
        } else {
            self.fits_along(from, to)
        };
        if is_straight {
            return Some(Path::through(&[from, to]));
        }
        let (router, start, goal) = (self.router(), self.step_out(from)?, self.step_out(to)?);
        let bends = if (start.at, goal.at) == (from, to) {
            router.route_round(&start, &goal, self.closed)
        } else {
            router.route(&start, &goal, self.closed)
        };
        Some(self.join([from, start.at], &bends?, [goal.at, to]))
    }

    fn path_towards(&self, from: Point, target: Point) -> Option<Path> {
        if self.is_blocked(from) {
            return None;
        }
        let start = self.step_out(from)?;
        let (goal, bends) = self.router().route_towards(&start, target, self.closed)?;
        // A body inside a ring can be nearer already than any place outside it.
        if from.distance(target) <= goal.at.distance(target) {
            return None;
        }
        Some(self.join([from, start.at], &bends, [goal.at; 2]))
    }

    /// `first` is the step out of the rings, and `last` the step back in.
    fn join(&self, first: [Point; 2], bends: &[Point], last: [Point; 2]) -> Path {
        let mut way = [&first, bends, &last].concat();
        if self.radius == 0.0 {
            let last = way.len() - 1;
            for bend in way[1..last].iter_mut() {
                *bend = self.onto_gate_corner(*bend);
            }
        }
        // The step out of a ring is a detour wherever the body fits without it.
        for _ in 0..2 {
            if let [end, step, next, ..] = way[..]
                && (end.distance(step) <= 2.0 * TOUCH || self.fits_along(end, next))
            {
                way.remove(1);
            }
            way.reverse();
        }
        Path::through(&way)
    }

    /// Undoes the margin around gates, which a point does not need once its way is known.
    fn onto_gate_corner(&self, bend: Point) -> Point {
        let mut moved = bend;
        self.gates.along(Segment { a: bend, b: bend }, 2.0 * MARGIN, |_, gate| {
            let area = Rect::around([bend]).grown(2.0 * MARGIN);
            gate.edges_near(area, |edge| moved = if area.contains(edge.a) { edge.a } else { moved });
        });
        moved
    }

    /// The nearest place outside the rings that a body at `p` can step to: `p` itself if possible.
    pub(super) fn step_out(&self, p: Point) -> Option<Spot> {
        let Router { chart, shores, .. } = self.router();
        if let Some(spot) = chart.mesh.locate(p).filter(|_| !chart.gates.contains(p, self.closed)) {
            return Some(spot);
        }
        // Three radii lead out of a corner of 40°.
        let reach = if self.radius > 0.0 {
            3.0 * self.radius + PREFERRED_CLEARANCE * 1.2 + self.node_sets.depth
        } else {
            8.0 * MARGIN
        };
        let nearest = |clearance: f64| {
            let fits = |Landing { at, .. }| self.is_clear_of_shapes(p, at, clearance);
            shores.whole.nearest(chart, p, reach, self.closed, fits)
        };
        let clearance = self.clearance(p);
        let is_pressed = clearance < self.radius - TOUCH;
        chart.mesh.locate(nearest(clearance).or_else(|| nearest(0.0).filter(|_| is_pressed))?)
    }

    pub(super) fn blockers(&self) -> Blockers<'_> {
        Blockers { walls: self.solid, gates: self.gates, closed: self.closed }
    }

    fn is_blocked(&self, p: Point) -> bool {
        !p.is_finite() || self.solid.contains(p) || self.gates.contains(p, self.closed)
    }

    /// The distance to the nearest blocker, up to the radius.
    pub(super) fn clearance(&self, p: Point) -> f64 {
        self.gates.distance(p, self.solid.outline().distance(p, self.radius), self.closed)
    }

    fn is_clear_of_shapes(&self, a: Point, b: Point, clearance: f64) -> bool {
        self.solid.is_clear(a, b, clearance) && self.gates.is_clear(a, b, clearance, self.closed)
    }

    /// The body may touch a wall, but not one on each side at once: the rings close such a gap too.
    fn fits_along(&self, a: Point, b: Point) -> bool {
        self.is_clear(a, b, self.radius)
            && (self.radius == 0.0 || !self.blockers().pinches(a, b, self.radius, 2.0 * MARGIN))
    }

    /// Keeps a margin from gates, since a line that touches one might slip between it and a wall.
    pub(super) fn is_clear(&self, a: Point, b: Point, clearance: f64) -> bool {
        self.solid.is_clear(a, b, clearance)
            && self.gates.is_clear(a, b, clearance.max(MARGIN), self.closed)
            && (self.radius == 0.0 || self.node_sets.allow(a, b))
    }
}
