//! Questions put to the path finder: its graph, and the way between two markers.

use std::sync::Arc;

use crate::{
    geometry::Point,
    nav::{GraphSize, Path, USUAL_RADIUS},
    world::{Stage, Terrain},
};

/// The radii on offer, in metres. Each keeps a graph of its own, so it is not a slider.
pub(super) const RADII: [f64; 7] = [0.1, 0.2, 0.3, USUAL_RADIUS, 0.5, 0.75, 1.0];

pub(super) struct Probe {
    pub radius: f64,
    /// The start and the goal.
    pub markers: [Option<Point>; 2],
    pub wants_graph: bool,
    pub wants_path: bool,
    pub graph: Option<GraphSize>,
    /// The path, or why there is none.
    pub path: Option<Result<Path, String>>,
    /// The walls, the doors and the radius that the answers are for.
    answered_for: Option<(Arc<Terrain>, u64, f64)>,
    path_ends: [Option<Point>; 2],
}

impl Default for Probe {
    fn default() -> Self {
        Self::with_radius(USUAL_RADIUS)
    }
}

impl Probe {
    pub fn with_radius(radius: f64) -> Self {
        Self {
            radius,
            markers: [None; 2],
            wants_graph: false,
            wants_path: false,
            graph: None,
            path: None,
            answered_for: None,
            path_ends: [None; 2],
        }
    }

    /// Works out again whatever is wanted and no longer true.
    pub fn refresh(&mut self, stage: &Stage) {
        let (terrain, doors) = (&stage.map.terrain, stage.doors.closed.fingerprint);
        let before = self.answered_for.replace((terrain.clone(), doors, self.radius));
        let is_current =
            before.is_some_and(|old| Arc::ptr_eq(&old.0, terrain) && (old.1, old.2) == (doors, self.radius));
        let has_same_ends = std::mem::replace(&mut self.path_ends, self.markers) == self.markers;
        self.graph.take_if(|_| !is_current || !self.wants_graph);
        self.path.take_if(|_| !is_current || !self.wants_path || !has_same_ends);
        if self.wants_graph && self.graph.is_none() {
            self.graph = Some(stage.survey(self.radius, |survey| survey.size()));
        }
        if let [Some(start), Some(goal)] = self.markers
            && self.wants_path
            && self.path.is_none()
        {
            let path = stage.path_of_radius(start, goal, self.radius);
            self.path = Some(path.ok_or_else(|| self.why_no_path(start, goal, stage)));
        }
    }

    fn why_no_path(&self, start: Point, goal: Point, stage: &Stage) -> String {
        match [("A", start), ("B", goal)].into_iter().find(|(_, at)| stage.solid().contains(*at)) {
            Some((marker, _)) => format!("No path: marker {marker} is not on open floor."),
            None => format!("No path for a body of radius {} m.", self.radius),
        }
    }
}
