//! A look at the graph that paths are found in, for drawing it.

use super::route::Router;
use crate::geometry::{Outline, Point, Rect, Segment, is_closed};

/// With more waypoints than this, only those in view are asked for their links.
const MOST_WAYPOINTS_ASKED: usize = 4_000;

/// One radius's graph, with the gates as they stand.
pub(crate) struct Survey<'a> {
    pub(super) router: &'a Router,
    pub(super) closed: &'a [bool],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GraphSize {
    pub outlines: usize,
    pub waypoints: usize,
    /// `None` if the graph is too large to store.
    pub links: Option<usize>,
}

impl Survey<'_> {
    pub(crate) fn size(&self) -> GraphSize {
        let links =
            || self.waypoints().map(|(id, _)| self.neighbours(id).filter(|&to| to > id).count()).sum();
        GraphSize {
            outlines: self.outlines().map(|outline| outline.loops().count()).sum(),
            waypoints: self.waypoints().count(),
            links: self.router.graph().map(|_| links()),
        }
    }

    /// Visits the edges of the stitched rings that may be in `area`.
    pub(crate) fn outline_edges(&self, area: Rect, mut visit: impl FnMut(&Segment)) {
        for outline in self.outlines() {
            outline.edges_near(area, &mut visit);
        }
    }

    pub(crate) fn waypoints_in(&self, area: Rect) -> impl Iterator<Item = Point> {
        self.waypoints().map(|(_, at)| at).filter(move |&at| area.contains(at))
    }

    /// The open links that may be in `area`, each once.
    pub(crate) fn links_in(&self, area: Rect) -> impl Iterator<Item = Segment> {
        let chart = &self.router.chart;
        let is_asked = move |at: Point| chart.waypoints.len() <= MOST_WAYPOINTS_ASKED || area.contains(at);
        let links = self.waypoints().filter(move |&(_, at)| is_asked(at)).flat_map(move |(from, a)| {
            let ends = self.neighbours(from).map(move |to| (to, chart.waypoint(to).at));
            ends.filter(move |&(to, b)| to > from || !is_asked(b)).map(move |(_, b)| Segment { a, b })
        });
        links.filter(move |link| link.bounds().overlaps(area))
    }

    fn outlines(&self) -> impl Iterator<Item = &Outline> {
        let chart = &self.router.chart;
        let gates = chart.gates.outlines().iter().zip(0..).filter(|(_, gate)| is_closed(self.closed, *gate));
        std::iter::once(&*chart.walls).chain(gates.map(|(ring, _)| ring))
    }

    fn waypoints(&self) -> impl Iterator<Item = (u32, Point)> {
        let all = (0..).zip(&self.router.chart.waypoints);
        all.filter(|&(id, _)| self.is_in_use(id)).map(|(id, waypoint)| (id, waypoint.at))
    }

    fn is_in_use(&self, id: u32) -> bool {
        self.router.chart.waypoint(id).gate.is_none_or(|gate| is_closed(self.closed, gate))
    }

    fn neighbours(&self, from: u32) -> impl Iterator<Item = u32> {
        self.router.graph().into_iter().flat_map(move |graph| {
            let is_open =
                move |&(to, gates): &(u32, _)| self.is_in_use(to) && graph.is_open(gates, self.closed);
            graph.links(from).filter(is_open).map(|(to, _)| to)
        })
    }
}
