//! The separate pieces of floor that a body can move in. It needs no waypoint graph, so it is quick to build.

use std::sync::Arc;

use super::{
    mesh::Mesh,
    ring::{PREFERRED_CLEARANCE, Rings},
};
use crate::geometry::{Gates, Point, Polygon, Rect, Segment, Solid, turn};

pub(crate) type Room = u32;

pub(crate) struct Rooms {
    solid: Arc<Solid>,
    radius: f64,
    mesh: Mesh,
}

fn holds([a, b, c]: [Point; 3], p: Point) -> bool {
    turn(a, b, p) >= 0.0 && turn(b, c, p) >= 0.0 && turn(c, a, p) >= 0.0
}

impl Rooms {
    pub fn new(solid: Arc<Solid>, radius: f64) -> Self {
        let walls = Rings::new(solid.outline(), &Gates::new(Vec::new()), radius).around(solid.outline());
        Self { mesh: Mesh::new(&walls, &[]).0, solid, radius }
    }

    /// How far from a blocker that borders a room the room can end.
    pub fn border(&self) -> f64 {
        1.15 * self.radius.max(PREFERRED_CLEARANCE)
    }

    /// How far a body's centre can stray from its room, by cutting a corner.
    pub fn overshoot(&self) -> f64 {
        self.border() - self.radius
    }

    /// The room that a body at `at` is in. If it is pressed against a wall, those that it can step out into.
    pub fn at(&self, at: Point) -> Vec<Room> {
        match self.mesh.locate(at) {
            Some(spot) => self.mesh.components(&spot).take(1).collect(),
            None => self.in_reach_of(at, 3.0 * self.radius + self.border()),
        }
    }

    /// The rooms with a place within `reach` of `at`, and no wall between.
    pub fn in_reach_of(&self, at: Point, reach: f64) -> Vec<Room> {
        self.with_triangle(Rect::around([at]).grown(reach), |triangle| {
            let is_in_reach = |from: Point| from.distance(at) <= reach && self.solid.ray(from, at).is_none();
            holds(triangle, at) || Segment::around(&triangle).any(|side| is_in_reach(side.closest_point(at)))
        })
    }

    /// The rooms that come within `margin` of a shape.
    pub fn beside(&self, shape: &Polygon, margin: f64) -> Vec<Room> {
        self.with_triangle(shape.bounds().grown(margin), |triangle| {
            let is_near =
                |side: Segment| Segment::around(shape.corners()).any(|edge| edge.gap(&side) <= margin);
            shape.contains(triangle[0])
                || holds(triangle, shape.corners()[0])
                || Segment::around(&triangle).any(is_near)
        })
    }

    fn with_triangle(&self, area: Rect, is_wanted: impl Fn([Point; 3]) -> bool) -> Vec<Room> {
        let mut rooms = Vec::new();
        self.mesh.triangles_within(area, |room, triangle| {
            if let Err(place) = rooms.binary_search(&room)
                && is_wanted(triangle)
            {
                rooms.insert(place, room);
            }
        });
        rooms
    }
}
