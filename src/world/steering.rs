//! Follows a path to a goal that may move, and finds a new one when pushed off it.

use serde::{Deserialize, Serialize};

use super::{Body, Handling, Mind, OwnBody, Stage, TICKS_PER_SECOND, crowd::Errand, waypoints::Waypoints};
use crate::{
    expr::Value,
    geometry::{Blockers, Point, Segment, Sightline, is_closed},
    nav::Path,
    tree::{Status, Tick},
};

/// A goal that has moved less than this, in metres, bends the last leg and needs no new search.
const GOAL_DRIFT: f64 = 0.5;
/// For this many ticks, a goal that was out of reach is taken to be so still, unless it jumps.
const PATIENCE: u64 = 15;
/// A goal that has moved further than this, in metres, is another goal.
const GOAL_JUMP: f64 = 2.0;
/// The gap, in metres, at which a walker opens a door in its way.
const DOOR_GAP: f64 = 0.5;
/// The gap at which one body has come up to another.
const BESIDE: f64 = 0.1;

/// Where a leaf wants to go on this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Journey {
    pub goal: Point,
    pub within: f64,
    /// Whether the nearest reachable place will do.
    pub partial: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stride {
    Walking,
    Arrived,
    NoWay,
    /// There is a path, but it has made no headway along it for a long time.
    Stuck,
}

/// The last path found. Any leaf with the same goal carries on along it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Route {
    goal: Point,
    ahead: Waypoints,
    /// Of the next two waypoints, with the doors as planned.
    #[serde(skip)]
    sightline: Sightline,
    /// Whether it ends short of the goal.
    is_partial: bool,
    pub(super) planned: u64,
    /// The fingerprint of the doors that it was planned round.
    doors: u64,
    /// The last tick on which it was planned or walked.
    used: u64,
    /// The distance to the end, on the last tick that the last leg was walked.
    last_gap: Option<f64>,
}

/// The last search that gave nowhere to walk, so that a leaf which asks on every tick does not repeat it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct DeadEnd {
    from: Point,
    goal: Point,
    within: f64,
    partial: bool,
    doors: u64,
    pub(super) searched: u64,
}

impl Route {
    /// The waypoints still ahead, if it is being walked on this tick.
    pub fn ahead(&self, tick: u64) -> impl Iterator<Item = Point> {
        self.ahead.iter().filter(move |_| self.used == tick)
    }

    /// `doors` is the fingerprint of the closed ones in `solid`.
    fn is_next_in_view(&mut self, at: Point, next: Point, doors: u64, solid: Blockers) -> bool {
        if self.doors == doors {
            self.sightline.is_still_clear(Segment { a: at, b: next }, solid)
        } else {
            solid.is_clear(at, next, 0.0)
        }
    }
}

impl Journey {
    /// Whether `place` is near enough, and not on the wrong side of a wall. A goal inside one has no wrong side.
    fn is_served_from(&self, place: Point, stage: &Stage) -> bool {
        let solid = stage.solid();
        place.distance(self.goal) <= self.within
            && (solid.is_clear(place, self.goal, 0.0) || solid.contains(self.goal))
    }
}

/// Whether `place` is close by, and too near a wall for the body to stand on.
fn is_tight_spot(place: Point, body: &Body, solid: Blockers) -> bool {
    body.at.distance(place) < 4.0 * body.radius() && solid.clearance(place, body.radius()) < body.radius()
}

/// How the game's own leaves walk along paths.
pub(crate) trait Walker {
    /// A journey to a point or an entity; `None` if this agent does not know where that is.
    fn journey(&self, target: &Value, within: f64, partial: bool) -> Option<Journey>;

    fn has_arrived(&self, journey: Journey) -> bool;

    /// For a leaf that has somewhere to go and no speed, and would otherwise run on the spot for ever.
    fn fail_for_speed(&mut self) -> Status;

    /// What [`Self::walk`] will do, without moving. A route that another leaf is walking is replaced
    /// only if this gives [`Stride::Walking`].
    fn set_out(&mut self, journey: Journey) -> Stride;

    /// A straight line needs no search, and is free.
    fn note_search(&mut self, found: Option<&Path>);

    /// Makes the current route serve `journey`, if it can.
    fn adapt_route(&mut self, journey: Journey) -> bool;

    /// Takes one tick's step of a journey, at `speed` m/s.
    fn walk(&mut self, journey: Journey, speed: f64) -> Stride;

    fn follow_route(&mut self, journey: Journey, speed: f64) -> Stride;

    fn open_door_towards(&mut self, next: Point);
}

impl Walker for Tick<'_, Mind> {
    fn journey(&self, target: &Value, within: f64, partial: bool) -> Option<Journey> {
        let percept =
            if let Value::Entity(id) = target { self.host.perception.recall(id, self.world) } else { None };
        // Two bodies cannot stand on one spot.
        let beside =
            percept.map_or(0.0, |percept| self.me().radius() + self.world.radius_of(percept.thing) + BESIDE);
        Some(Journey { goal: self.place_of(target)?, within: within.max(beside).max(1e-6), partial })
    }

    fn has_arrived(&self, journey: Journey) -> bool {
        journey.is_served_from(self.position(), self.world)
            || self.me().has_settled(journey.goal, journey.within)
    }

    fn fail_for_speed(&mut self) -> Status {
        self.fail(|| "it cannot move, as its `speed` is not above 0".to_owned())
    }

    fn set_out(&mut self, journey: Journey) -> Stride {
        let at = self.position();
        if self.has_arrived(journey) {
            return Stride::Arrived;
        }
        // Trying a corner again on every tick would stir all those gathered round it.
        let solid = self.world.impassable_for(self.me());
        if self.me().is_where_it_reached(journey.goal)
            && is_tight_spot(journey.goal, self.me(), solid)
            && solid.is_clear(at, journey.goal, 0.0)
        {
            return Stride::Arrived;
        }
        if self.me().footing.is_stuck(journey.goal) {
            return Stride::Stuck;
        }
        if self.adapt_route(journey) {
            return Stride::Walking;
        }
        let (me, now, Journey { goal, within, partial }) = (self.me(), self.now(), journey);
        let doors = self.world.gating_for(me).fingerprint;
        let standing_still = if partial { Stride::Arrived } else { Stride::NoWay };
        let is_known_dead_end = self.host.dead_end.is_some_and(|end| {
            // Only a partial journey is served by a stale answer: for any other it would be a failure.
            let may_drift = if partial && now < end.searched + PATIENCE { GOAL_JUMP } else { 0.0 };
            (end.partial, end.doors) == (partial, doors)
                && (partial || within <= end.within)
                && end.from.distance(at) <= BESIDE
                && end.goal.distance(goal) <= may_drift
        });
        if is_known_dead_end {
            return standing_still;
        }
        let known = self.host.found_path.take().filter(|path| path.points.last() == Some(&goal));
        if known.is_none() && self.host.searches.is_spent() && !solid.is_clear(at, goal, me.radius()) {
            self.host.route = None;
            return Stride::Walking;
        }
        let may_end_short = partial || within > me.radius();
        let find = if may_end_short { Stage::partial_path_for } else { Stage::path_for };
        let path = known.or_else(|| {
            let path = find(self.world, me, at, goal);
            self.note_search(path.as_ref());
            path
        });
        let Some(path) = path.filter(|path| {
            let serves = |&end: &Point| end == goal || journey.is_served_from(end, self.world);
            path.points.last().is_some_and(serves) || (partial && path.length > BESIDE)
        }) else {
            self.host.dead_end = Some(DeadEnd { from: at, goal, within, partial, doors, searched: now });
            return standing_still;
        };
        let is_partial = path.points.last() != Some(&goal);
        let ahead = path.points.into_iter().skip(1).rev().collect::<Vec<_>>().into();
        self.host.route = Some(Route {
            goal,
            ahead,
            sightline: Sightline::default(),
            is_partial,
            planned: now,
            doors,
            used: now,
            last_gap: None,
        });
        Stride::Walking
    }

    fn note_search(&mut self, found: Option<&Path>) {
        if found.is_none_or(|path| path.points.len() > 2) {
            self.host.searches.spend();
        }
    }

    fn adapt_route(&mut self, journey: Journey) -> bool {
        let (me, now, solid) = (self.me(), self.now(), self.world.impassable_for(self.me()));
        let searches = self.host.searches;
        let Some(route) = &mut self.host.route else { return false };
        let (Some(end), Some(next)) = (route.ahead.end(), route.ahead.next()) else { return false };
        let doors = self.world.gating_for(me).fingerprint;
        let may_drift =
            if route.is_partial && now < route.planned + PATIENCE { GOAL_JUMP } else { GOAL_DRIFT };
        if route.used + 1 < now
            || route.goal.distance(journey.goal) > may_drift
            || (route.doors != doors && searches.has_spare())
            || (me.footing.needs_new_path() && route.planned != now)
 // It may have been pushed behind a wall.
 || (me.jostled && !route.is_next_in_view(me.at, next, doors, solid))
        {
            return false;
        }
        if route.is_partial {
            return journey.partial || journey.is_served_from(end, self.world);
        }
        if end != journey.goal {
            if !solid.is_clear(end, journey.goal, 0.0) {
                return false;
            }
            route.ahead.move_end(journey.goal);
            route.last_gap = None;
        }
        true
    }

    fn walk(&mut self, journey: Journey, speed: f64) -> Stride {
        let stride = self.follow_route(journey, speed);
        let errand = |remaining| Errand { goal: journey.goal, within: journey.within, remaining };
        match stride {
            Stride::Walking => {
                let remaining =
                    self.host.route.as_ref().map(|route| route.ahead.length_from(self.position()));
                // With no route it is waiting for its turn to search.
                self.host.intent.errand = remaining.map(|remaining| errand(Some(remaining)));
            }
            // Another leaf may be walking on this same tick.
            Stride::Arrived => _ = self.host.intent.errand.get_or_insert(errand(None)),
            Stride::NoWay | Stride::Stuck => {}
        }
        stride
    }

    fn follow_route(&mut self, journey: Journey, speed: f64) -> Stride {
        let stride = self.set_out(journey);
        let (me, now, solid) = (self.me(), self.now(), self.world.impassable_for(self.me()));
        let Some(route) = self.host.route.as_mut().filter(|_| stride == Stride::Walking) else {
            return stride;
        };
        let is_new_tick = std::mem::replace(&mut route.used, now) != now;
        let step = speed / TICKS_PER_SECOND;

        // A crowd cannot all touch one waypoint, so whoever is pushed makes for the next once it is in view.
        while let Some((next, after)) = route.ahead.next().zip(route.ahead.after_next())
            && (me.at.distance(next) <= step.min(0.25 * me.radius())
                || (me.jostled
                    && route.sightline.is_clear_at_last(
                        Segment { a: me.at, b: after },
                        0.8 * me.radius(),
                        solid,
                    )))
        {
            route.ahead.pass_next();
        }
        let Some(next) = route.ahead.next() else { return Stride::Arrived };
        let gap = me.at.distance(next);
        if route.ahead.after_next().is_none() {
            let is_stopped =
                is_new_tick && route.last_gap.replace(gap).is_some_and(|last| last - gap < 0.05 * step);
            // A goal in a corner is reached when the walls let the body no nearer.
            let touching = 1.01 * me.radius();
            let is_cramped = || {
                is_tight_spot(next, me, solid) && (!me.jostled || solid.clearance(me.at, touching) < touching)
            };
            if (route.is_partial && journey.partial && gap <= BESIDE) || (is_stopped && is_cramped()) {
                if route.is_partial {
                    let Route { goal, doors, planned: searched, .. } = *route;
                    let within = journey.within;
                    self.host.dead_end =
                        Some(DeadEnd { from: me.at, goal, within, partial: true, doors, searched });
                }
                self.host.route = None;
                return Stride::Arrived;
            }
        }
        self.face_towards(next);
        self.steer((next - me.at).clamp_length_max(step) * TICKS_PER_SECOND);
        if me.traits.opens_doors {
            self.open_door_towards(next);
        }
        Stride::Walking
    }

    fn open_door_towards(&mut self, next: Point) {
        let (me, solid) = (self.me(), self.world.solid());
        let ahead = Segment { a: me.at, b: me.at.move_towards(next, DOOR_GAP) };
        solid.gates.along(ahead, me.radius(), |gate, outline| {
            let door = self.world.map.doors[gate as usize];
            if is_closed(solid.closed, gate)
                && !outline.is_clear(ahead.a, ahead.b, me.radius())
                && self.world.can_move_door(me, door)
            {
                self.host.intent.handling = Some(Handling::Open(door));
            }
        });
    }
}
