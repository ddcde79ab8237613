//! How far a sound carries: straight, through walls, or round them.

use crate::{
    geometry::{Blockers, Point},
    nav::Navigator,
};

#[derive(Clone, Copy)]
pub(crate) struct Acoustics<'a> {
    pub blockers: Blockers<'a>,
    /// Over the same walls and gates.
    pub navigator: &'a Navigator,
    /// The share of its radius that a sound keeps for each wall that it passes through.
    pub muffling: f64,
}

impl Acoustics<'_> {
    /// Whether a sound that carries `radius` metres in the open reaches a place.
    #[cfg(any(test, feature = "app"))]
    pub fn carries(&self, source: Point, radius: f64, place: Point) -> bool {
        self.carries_to_disc(source, radius, place, 0.0)
    }

    /// Whether it reaches the edge of a listener whose radius is `size`.
    pub fn carries_to_disc(&self, source: Point, radius: f64, listener: Point, size: f64) -> bool {
        let distance = source.distance(listener) - size;
        if distance > radius {
            return false;
        }
        if self.blockers.is_clear(source, listener, 0.0) {
            return true;
        }
        // A line that a seam stops has crossed no edge, but has met a wall.
        let walls = self.blockers.count_entered(source, listener).max(1);
        let way_round = || self.navigator.find_path(source, listener, 0.0, self.blockers.closed);
        distance <= radius * libm::pow(self.muffling, walls.into())
            || way_round().is_some_and(|way| way.length - size <= radius)
    }
}
