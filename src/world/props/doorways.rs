//! Whether something stands in a doorway, which keeps its door from closing.

use crate::{
    geometry::{Point, Polygon, Segment},
    world::{Stage, props::kind::Mobility},
};

/// Counting for every doorway costs about as much as looking into this many.
const COUNTING_COST: u32 = 8;

/// For a part of the step in which no body moves and any number of doors may close.
#[derive(Clone, Debug, Default)]
pub(crate) struct Occupancy {
    looks: u32,
    /// How many things are in each gate's doorway. Empty until that is worth knowing.
    counts: Vec<i32>,
}

fn overlaps(shape: &Polygon, at: Point, radius: f64) -> bool {
    shape.bounds().distance(at) <= radius
        && (shape.contains(at) || shape.closest_point(at).distance(at) < radius - 1e-6)
}

impl Stage {
    /// Until [`Self::end_switching`], bodies must stay where they are, and props move only by [`Self::move_prop`].
    pub(in crate::world) fn begin_switching(&mut self) {
        self.doors.occupancy = Some(Occupancy::default());
    }

    pub(in crate::world) fn end_switching(&mut self) {
        self.doors.occupancy = None;
    }

    pub(in crate::world) fn move_prop(&mut self, index: u32, to: Point) {
        let from = std::mem::replace(&mut self.props[index as usize].at, to);
        if let Some(radius) = self.blocking_radius(index)
            && let Some(mut occupancy) = self.doors.occupancy.take_if(|known| !known.counts.is_empty())
        {
            self.count(from, radius, -1, &mut occupancy.counts);
            self.count(to, radius, 1, &mut occupancy.counts);
            self.doors.occupancy = Some(occupancy);
        }
    }

    /// As [`Self::is_doorway_occupied`], for a prop that is being switched off.
    pub(in crate::world) fn is_held_open(&mut self, prop: u32) -> bool {
        let Ok(gate) = self.map.doors.binary_search(&prop) else { return false };
        let Some(mut occupancy) = self.doors.occupancy.take() else { return self.is_doorway_occupied(prop) };
        occupancy.looks += 1;
        if occupancy.looks == COUNTING_COST {
            occupancy.counts = vec![0; self.map.doors.len()];
            for (at, radius) in self.occupants() {
                self.count(at, radius, 1, &mut occupancy.counts);
            }
        }
        let is_held =
            occupancy.counts.get(gate).map_or_else(|| self.is_doorway_occupied(prop), |&count| count > 0);
        self.doors.occupancy = Some(occupancy);
        is_held
    }

    pub(in crate::world) fn is_doorway_occupied(&self, door: u32) -> bool {
        let Some(shape) = self.plan(door).door_shape() else { return false };
        self.occupants().any(|(at, radius)| overlaps(shape, at, radius))
    }

    /// The discs of the bodies that live or will get up, and of the crates and items, which would be shut in.
    fn occupants(&self) -> impl Iterator<Item = (Point, f64)> {
        let bodies = self
            .bodies
            .iter()
            .filter(|body| (body.is_alive() || body.revives.is_some()) && body.traits.solid);
        let props = self.props().filter_map(|(index, _, prop)| Some((prop.at, self.blocking_radius(index)?)));
        bodies.map(|body| (body.at, body.radius())).chain(props)
    }

    fn blocking_radius(&self, prop: u32) -> Option<f64> {
        let plan = self.plan(prop);
        match plan.kind.info().mobility {
            Mobility::Fixed => None,
            Mobility::Carried => Some(0.0),
            Mobility::Pushed => Some(plan.radius),
        }
    }

    fn count(&self, at: Point, radius: f64, change: i32, counts: &mut [i32]) {
        // The gates' corners are rounded, and the doors' are not.
        self.solid().gates.along(Segment { a: at, b: at }, radius + 1e-3, |gate, _| {
            let shape = self.plan(self.map.doors[gate as usize]).door_shape();
            if shape.is_some_and(|shape| overlaps(shape, at, radius)) {
                counts[gate as usize] += change;
            }
        });
    }
}
