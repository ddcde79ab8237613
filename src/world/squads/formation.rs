//! The loose formation in which squads stand and newcomers appear.

use crate::{
    geometry::{Point, direction},
    world::{Stage, format::Traits},
};

const GOLDEN_ANGLE: f64 = 137.507_764;

impl Traits {
    /// The distance between neighbours in a formation.
    pub fn spacing(&self) -> f64 {
        self.squad.as_ref().map_or(3.0 * self.radius, |squad| squad.spacing)
    }
}

impl Stage {
    /// Places spiral out from `centre` as a sunflower's seeds do, so any number of them is evenly
    /// spread and adding one moves no other. A place that a wall cuts off turns aside or draws in.
    pub(crate) fn formation_place(&self, centre: Point, place: usize, spacing: f64, radius: f64) -> Point {
        if place == 0 {
            return centre;
        }
        let (angle, distance) = (GOLDEN_ANGLE * place as f64, 0.6 * spacing * (place as f64 + 1.5).sqrt());
        let solid = self.solid();
        [(0.0, 1.0), (0.0, 0.75), (70.0, 1.25), (-70.0, 1.25), (180.0, 1.25), (0.0, 0.4)]
            .into_iter()
            .map(|(turn, share)| centre + direction(angle + turn) * distance * share)
            .find(|&at| {
                !solid.contains(at)
                    && solid.is_clear(centre, at, 0.0)
                    && solid.clearance(at, radius) >= radius
            })
            .unwrap_or(centre)
    }
}
