//! What lies on a point of the floor, for `inside` and `open` in expressions.

use crate::{
    geometry::{Point, Rect, Segment},
    id::Id,
    world::{Footprint, Stage, Thing},
};

/// A point this near a wall or a closed door is on it.
const TOUCHING: f64 = 1e-3;

impl Stage {
    /// Everyone knows the areas of the map. Anything else is where `locate` believes it to be.
    pub(in crate::world) fn covers(
        &self,
        id: &Id,
        place: Point,
        locate: impl FnOnce() -> Option<Point>,
    ) -> Option<bool> {
        let thing = self.thing_with_id(id)?;
        if let Thing::Prop(prop) = thing
            && let Footprint::Area(shape) = self.plan(prop).kind.footprint()
        {
            return Some(shape.contains(place));
        }
        Some(locate()?.distance(place) <= self.radius_of(thing))
    }

    /// Whether it is in the level, and in no wall, closed door, crate or solid `fixed` body.
    pub(in crate::world) fn is_open_at(&self, place: Point) -> bool {
        let mut is_taken = false;
        self.obstacles_along(Segment { a: place, b: place }, 0.0, |thing, _| {
            is_taken |= self.shape_of(thing).is_some_and(|shape| {
                let offset = place - shape.centre;
                let reach = if matches!(thing, Thing::Body(_)) {
                    offset.length()
                } else {
                    offset.abs().max_element()
                };
                reach <= self.radius_of(thing)
            });
        });
        let level = Rect { min: Point::ZERO, max: self.map.terrain.size };
        !is_taken
            && level.contains(place)
            && !self.map.solid.contains(place)
            && self.solid().clearance(place, TOUCHING) >= TOUCHING
    }
}
