//! A squad that is posted in a narrow passage has nowhere to step aside to, so its friends squeeze through it.

use crate::{
    geometry::{Point, Rect},
    world::{Body, Stage},
};

/// With fewer metres than this left to walk, a body is at its post.
const AT_POST: f64 = 6.0;
/// A walker is passing a post if its own goal is this many metres from it.
const BEYOND: f64 = 2.5;
/// A passage is narrow if fewer than this many bodies fit abreast.
const ABREAST: f64 = 3.0;

impl Stage {
    /// Whether these two neither heed nor push each other. It is the same either way round.
    pub(in crate::world) fn squeeze_past(&self, a: &Body, b: &Body) -> bool {
        let width = ABREAST * (a.radius() + b.radius());
        a.squad != b.squad
            && !(a.traits.fixed || b.traits.fixed)
            && !self.rules.are_hostile(a, b)
            && (self.is_passing(a, b, width) || self.is_passing(b, a, width))
            && (self.is_narrower_than(width, a.at) || self.is_narrower_than(width, b.at))
    }

    /// The tail of a squad may be far from its post in a passage, and is no less in the way.
    fn is_passing(&self, walker: &Body, other: &Body, width: f64) -> bool {
        let (post, remaining) =
            other.footing.progress.map_or((other.at, 0.0), |own| (own.goal, own.remaining));
        other.squad.is_some()
            && walker.footing.progress.is_some_and(|own| own.goal.distance(post) > BEYOND)
            && (remaining < AT_POST || self.is_narrower_than(width, post))
    }

    /// Measures from the nearest wall, through `at`.
    fn is_narrower_than(&self, width: f64, at: Point) -> bool {
        let (solid, mut wall, mut gap) = (self.solid(), None, width / 2.0);
        solid.edges_near(Rect::around([at]).grown(width / 2.0), |edge| {
            let point = edge.closest_point(at);
            if point.distance(at) < gap {
                wall = Some(point);
                gap = point.distance(at);
            }
        });
        wall.is_some_and(|wall| !solid.is_clear(at, wall + (at - wall).normalize_or_zero() * width, 0.0))
    }
}
