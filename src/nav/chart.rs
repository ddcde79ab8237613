//! The level as a body of one radius finds it: where its centre may be, and the waypoints there.

use std::sync::Arc;

use super::ellipse::Ellipse;
use super::mesh::{Mesh, Spot};
use super::node_set::NodeSets;
use super::ring::Rings;
use super::scaffold::scaffold;
use super::view::{Cone, Sight, look};
use super::waypoint::{Bend, Waypoint};
use crate::geometry::Gates;
use crate::geometry::{Outline, Point, turn};

/// How many waypoints are tried to estimate the cost of linking all.
const SAMPLE_SIZE: usize = 128;

/// What it would take to find every link.
pub(super) struct LinkingCost {
    /// Each direction counts.
    pub links: usize,
    pub triangles_crossed: usize,
}

pub(super) struct Chart {
    /// The walls' rings, stitched.
    pub walls: Arc<Outline>,
    /// Each gate's ring.
    pub gates: Gates,
    /// The space outside `walls`. Gates are not cut out of it.
    pub mesh: Mesh,
    /// Those of the walls come first.
    pub waypoints: Vec<Waypoint>,
    wall_waypoint_count: u32,
    /// Where each waypoint is: all that a search reads of most, so kept apart.
    places: Vec<Point>,
    /// Where each waypoint is in the mesh.
    pub spots: Vec<Spot>,
    /// The gates' waypoints in each triangle; empty if there are none at all.
    gate_waypoints: Vec<Vec<u32>>,
}

impl Chart {
    pub(super) fn new(walls: &Arc<Outline>, gates: &Gates, node_sets: &NodeSets, radius: f64) -> Chart {
        let rings = Rings::new(walls, gates, radius).within(node_sets);
        let walls = if radius > 0.0 {
            Arc::new(node_sets.stitched_into(rings.around(walls)))
        } else {
            Arc::clone(walls)
        };
        let gates = Gates::new(gates.outlines().iter().map(|gate| rings.around(gate)).collect());
        let chart = Chart::meshed(walls, gates, &[]);
        // Extra points slow down an ordinary mesh, so they go only into one that is mostly slivers.
        let cost = chart.linking_cost();
        if cost.triangles_crossed / 200 <= cost.links + chart.waypoints.len() {
            return chart;
        }
        let extra_points = scaffold(&chart.walls);
        Chart::meshed(chart.walls, chart.gates, &extra_points)
    }

    fn meshed(walls: Arc<Outline>, gates: Gates, extra_points: &[Point]) -> Chart {
        let (mesh, corners) = Mesh::new(&walls, extra_points);
        let (mut waypoints, mut spots): (Vec<_>, Vec<_>) =
            corners.into_iter().map(|c| (Waypoint::new(c.previous, c.spot.at, c.next, None), c.spot)).unzip();
        let (wall_waypoint_count, mut gate_waypoints) = (waypoints.len() as u32, Vec::new());
        for (ring, gate) in gates.outlines().iter().zip(0..) {
            for (before, after) in
                ring.loops().flat_map(|edges| edges.iter().zip(edges.iter().cycle().skip(1)))
            {
                if turn(before.a, after.a, after.b) < 0.0
                    && let Some(spot) = mesh.locate(after.a)
                {
                    gate_waypoints.resize(mesh.triangle_count(), Vec::new());
                    for &triangle in &spot.triangles {
                        gate_waypoints[triangle as usize].push(waypoints.len() as u32);
                    }
                    waypoints.push(Waypoint::new(before.a, spot.at, after.b, Some(gate)));
                    spots.push(spot);
                }
            }
        }
        waypoints.shrink_to_fit();
        spots.shrink_to_fit();
        let places = waypoints.iter().map(|waypoint| waypoint.at).collect();
        Chart { walls, gates, mesh, waypoints, wall_waypoint_count, places, spots, gate_waypoints }
    }

    /// An estimate from a sample of the waypoints.
    pub(super) fn linking_cost(&self) -> LinkingCost {
        // An odd stride does not keep landing on the same corner of every rectangle.
        let stride = (self.waypoints.len() / SAMPLE_SIZE) | 1;
        let (mut links, mut crossed) = (0_usize, 0_usize);
        for (waypoint, from) in self.waypoints.iter().zip(0..).step_by(stride) {
            crossed +=
                self.look_past(from, |to| links += usize::from(self.waypoint(to).is_tangent(waypoint.at)));
        }
        LinkingCost { links: links.saturating_mul(stride), triangles_crossed: crossed.saturating_mul(stride) }
    }

    pub(super) fn waypoint(&self, id: u32) -> &Waypoint {
        &self.waypoints[id as usize]
    }

    pub(super) fn place(&self, id: u32) -> Point {
        self.places[id as usize]
    }

    pub(super) fn gate_of(&self, id: u32) -> Option<u32> {
        if id < self.wall_waypoint_count { None } else { self.waypoint(id).gate }
    }

    /// The waypoints in sight of `eye` while all gates are open, some of them twice.
    pub(super) fn seen_from(&self, eye: &Spot) -> Vec<u32> {
        let mut seen = Vec::new();
        self.look(eye, |_| false, |_, _| false, |id| seen.push(id));
        seen
    }

    /// Visits at least those of them that are `within` an ellipse that holds the eye.
    pub(super) fn look_within(&self, eye: &Spot, within: &Ellipse, visit: impl FnMut(u32)) {
        self.look(eye, |_| false, |a, b| within.misses(a, b), visit);
    }

    /// Visits the waypoints in sight along lines that graze waypoint `from`, some of them twice.
    /// Gives the number of triangles that it looked through.
    pub(super) fn look_past(&self, from: u32, mut visit: impl FnMut(u32)) -> usize {
        let waypoint = self.waypoint(from);
        let unwanted = |cone: Cone| waypoint.faces(cone.right) && waypoint.faces(cone.left);
        self.look(
            &self.spots[from as usize],
            unwanted,
            |_, _| false,
            |id| {
                let at = self.place(id);
                if at != waypoint.at && waypoint.is_tangent(at) {
                    visit(id);
                }
            },
        )
    }

    /// The waypoints joined to `from` by a taut link, one that grazes the corners at both ends; sorted.
    pub(super) fn taut_neighbours(&self, from: u32) -> Vec<u32> {
        let mut seen = Vec::new();
        self.look_past(from, |id| seen.push(id));
        self.taut_among(from, &seen)
    }

    /// The same, given those that [`Self::look_past`] visits.
    pub(super) fn taut_among(&self, from: u32, seen: &[u32]) -> Vec<u32> {
        let (at, mut neighbours) = (self.waypoint(from).at, seen.to_vec());
        neighbours.retain(|&id| self.waypoint(id).is_tangent(at));
        neighbours.sort_unstable();
        neighbours.dedup();
        neighbours
    }

    /// The waypoints that a path can go on to from `from` by a taut link, some of them twice.
    pub(super) fn neighbours_round(&self, from: u32, bend: &Bend, within: &Ellipse) -> Vec<u32> {
        let (here, mut neighbours) = (self.waypoint(from), Vec::new());
        self.look(
            &self.spots[from as usize],
            |cone| bend.excludes(cone),
            |a, b| within.misses(a, b),
            |id| {
                let there = self.waypoint(id);
                if there.at != here.at
                    && bend.leads_to(there.at)
                    && here.is_tangent(there.at)
                    && there.is_tangent(here.at)
                {
                    neighbours.push(id);
                }
            },
        );
        neighbours
    }

    /// Whether a point gets straight from `a` to `b`.
    pub(super) fn is_clear(&self, a: Point, b: Point, closed: &[bool]) -> bool {
        self.walls.is_clear(a, b, 0.0) && self.gates.is_clear(a, b, 0.0, closed)
    }

    fn look(
        &self,
        eye: &Spot,
        unwanted: impl Fn(Cone) -> bool,
        is_too_far: impl Fn(Point, Point) -> bool,
        mut visit: impl FnMut(u32),
    ) -> usize {
        let mut work = 0;
        look(&self.mesh, eye, unwanted, is_too_far, |sight| match sight {
            Sight::Waypoint(id) => visit(id),
            Sight::Triangle(triangle, cone) => {
                work += 1;
                for &id in self.gate_waypoints.get(triangle as usize).into_iter().flatten() {
                    if cone.is_none_or(|cone| cone.includes(eye.at, self.waypoint(id).at)) {
                        visit(id);
                    }
                }
            }
        });
        work
    }
}
