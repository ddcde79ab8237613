//! Lets a leaf ask for a path without walking it.

pub use crate::nav::Path;
use crate::{
    geometry::Point,
    tree::Tick,
    world::{Mind, OwnBody, agents::mind::Sealed},
};

/// Finds the paths that a leaf's agent would take, given its size, the doors that it can open, and the crates
/// and `fixed` bodies as they stand. Asking does not disturb a path that it is walking.
///
/// ```
/// use glassmind::{Point, tree::Tick, world::{Mind, PathFinder}};
///
/// fn metres_to(place: Point, tick: &mut Tick<Mind>) -> Option<f64> {
///     tick.find_path(tick.position(), place).map(|path| path.length)
/// }
/// ```
#[expect(private_bounds, reason = "this seals it")]
pub trait PathFinder: Sealed {
    /// Whether it is this agent's turn to search. In a level of more than 256 agents, each tick has a ration
    /// of searches. One made out of turn is still answered, so a leaf that can wait should run on until this holds.
    fn may_search(&self) -> bool;

    /// The shortest path. `None` if there is no way, or an end is in a wall or is not finite.
    fn find_path(&mut self, from: Point, to: Point) -> Option<Path>;

    /// As [`find_path`](Self::find_path) if there is a way, and otherwise to the reachable place nearest `to`.
    fn find_path_near(&mut self, from: Point, to: Point) -> Option<Path>;
}

impl PathFinder for Tick<'_, Mind> {
    fn may_search(&self) -> bool {
        !self.host.searches.is_spent()
    }

    fn find_path(&mut self, from: Point, to: Point) -> Option<Path> {
        if !(from.is_finite() && to.is_finite()) {
            return None;
        }
        let path = self.world.path_for(self.me(), from, to);
        self.host.searches.note_search(path.as_ref());
        path
    }

    fn find_path_near(&mut self, from: Point, to: Point) -> Option<Path> {
        if !(from.is_finite() && to.is_finite()) {
            return None;
        }
        let path = self.world.partial_path_for(self.me(), from, to);
        self.host.searches.note_search(path.as_ref());
        path
    }
}
