//! Many bodies cannot stand on one goal, so each stops when it can get no nearer for those already there.

use super::{Near, Rounding, TOUCHING, WalkIntent};
use crate::{
    geometry::{Blockers, Point},
    world::Body,
};

/// For this many ticks a latecomer tries to slide nearer, which packs a crowd round its goal.
const SHUFFLE: u32 = 60;
/// The same behind one who stands at the rim of a wide goal, and may yet move up.
const LONG_SHUFFLE: u32 = 120;
/// After this many ticks no nearer than it once was, it stops at the first chance.
const LONGEST_ROUNDING: u32 = 300;
/// Within this many radii of its goal, a body has no further in to go.
const MIDDLE: f64 = 2.5;

/// The goal that a body has arrived at, and has not left since.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::world) struct Rest {
    pub goal: Point,
    pub within: f64,
    /// Where it arrived; `None` if it only came up to others who had.
    pub reached: Option<Point>,
}

impl Rest {
    /// The rest that a body is left with by this tick's walk.
    pub fn after(body: &Body, walk: Option<WalkIntent>) -> Option<Self> {
        let is_crowded_out = body.footing.passage.is_crowded_out;
        let kept = body.footing.rest.filter(|rest| is_crowded_out || rest.stands_alone(body));
        match walk {
            Some(WalkIntent { goal, within, remaining: None, .. }) => {
                let is_by_leave = body.at.distance(goal) > within
                    && (body.has_settled(goal, within) || body.is_where_it_reached(goal));
                let reached = if is_by_leave { kept.and_then(|rest| rest.reached) } else { Some(body.at) };
                Some(Self { goal, within, reached })
            }
            // Edging back to its spot, it is still the one that the others gather round.
            Some(walk) => kept.filter(|rest| rest.goal == walk.goal && rest.is_on_its_spot(body)),
            None => kept.filter(|_| body.velocity == Point::ZERO),
        }
    }

    fn is_on_its_spot(&self, body: &Body) -> bool {
        self.reached.is_some_and(|spot| spot.distance(body.at) <= body.radius())
    }

    /// Whether it would count as there with nobody else about.
    fn stands_alone(&self, body: &Body) -> bool {
        self.is_on_its_spot(body) || body.at.distance(self.goal) <= self.within + body.radius()
    }
}

impl Body {
    /// Whether it is as near to `goal` as the bodies gathered there allow.
    pub(in crate::world) fn has_settled(&self, goal: Point, within: f64) -> bool {
        self.footing.passage.is_crowded_out
            && self
                .destination()
                .is_some_and(|(old, near)| old.distance(goal) <= self.radius() && near <= within)
    }

    /// Whether it arrived at this very goal, and has been no more than nudged since.
    pub(in crate::world) fn is_where_it_reached(&self, goal: Point) -> bool {
        self.footing.rest.is_some_and(|rest| rest.goal == goal && rest.is_on_its_spot(self))
    }

    /// The goal that it is bound for or resting at, and how near is near enough.
    fn destination(&self) -> Option<(Point, f64)> {
        let bound_for = self.footing.progress.map(|progress| (progress.goal, progress.within));
        bound_for.or(self.footing.rest.map(|rest| (rest.goal, rest.within)))
    }
}

impl Near<'_> {
    pub(super) fn is_bound_for(&self, goal: Point) -> bool {
        self.body.destination().is_some_and(|(theirs, _)| theirs.distance(goal) <= self.body.radius())
    }

    pub(super) fn rest_at(&self, goal: Point) -> Option<Rest> {
        self.body.footing.rest.filter(|rest| rest.goal.distance(goal) <= self.body.radius())
    }

    /// Whether it rests at the rim of a wide `goal`, and so can be nudged further in.
    pub(super) fn can_move_up(&self, goal: Point) -> bool {
        let middle = MIDDLE * self.body.radius();
        self.rest_at(goal).is_some_and(|rest| rest.reached.is_some() && rest.within > middle)
            && self.body.at.distance(goal) > middle
    }

    /// Whether it rests at `goal` and must be left there.
    pub(super) fn keeps_its_place(&self, goal: Point) -> bool {
        self.rest_at(goal).is_some() && !self.can_move_up(goal)
    }

    /// Whether it leaves a body of this radius no room within `within` of `goal`.
    pub(super) fn covers(&self, goal: Point, within: f64, radius: f64) -> bool {
        self.body.at.distance(goal) + within < self.body.radius() + radius
    }
}

pub(super) fn is_crowded_out(
    body: &Body,
    rounding: Option<Rounding>,
    near: &[Near],
    solid: Blockers,
) -> bool {
    let Some((goal, within)) = body.destination() else { return false };
    let is_there_first = |other: &Near| {
        other.rest_at(goal).is_some() && other.body.at.distance_squared(goal) < body.at.distance_squared(goal)
    };
    let sits_on_the_goal = |other: &Near| {
        other.body.footing.progress.is_none()
            && other.covers(goal, within, body.radius())
            && solid.is_clear(body.at, goal, 0.0)
    };
    let is_in_the_way = |other: &Near| is_there_first(other) || sits_on_the_goal(other);
    match body.footing.progress {
        Some(progress) => {
            // Time spent in the queue does not count, or the whole queue would stop where it stands.
            let tried = rounding
                .filter(|_| progress.fruitless < LONGEST_ROUNDING)
                .map_or(progress.fruitless, |rounding| rounding.fruitless);
            let has_tried_enough =
                |other: &Near| tried >= if other.can_move_up(goal) { LONG_SHUFFLE } else { SHUFFLE };
            near.iter().any(|other| other.gap < TOUCHING && has_tried_enough(other) && is_in_the_way(other))
        }
        // It takes a wider gap to set off again than it took to stop, or a nudge would stir the whole crowd.
        None => {
            let is_on_its_spot = body.footing.rest.is_some_and(|rest| rest.is_on_its_spot(body));
            near.iter().any(|other| is_in_the_way(other) || (is_on_its_spot && other.rest_at(goal).is_some()))
        }
    }
}
