//! The path that a walker keeps from tick to tick, and when that no longer serves.

use crate::{
    geometry::{Blockers, Point, Segment, Sightline},
    nav::{Path, Trip},
    world::{
        Body, Journey, Stage, TICKS_PER_SECOND, Thing,
        movement::{
            obstacles::{Course, Firmness},
            search_budget::SearchBudget,
            waypoints::Waypoints,
            ways::{Hindrance, Way},
        },
        props::crates::main_axis,
    },
};

/// A goal that has moved less than this, in metres, bends the last leg and needs no new search.
const GOAL_DRIFT: f64 = 0.5;
/// For this many ticks, a goal that was out of reach is taken to be so still, unless it jumps.
const PATIENCE: u64 = 15;
/// A goal that has moved further than this, in metres, is another goal.
const GOAL_JUMP: f64 = 2.0;
/// With no way round an obstacle, it looks for one again after this many ticks.
const SECOND_LOOK: u64 = TICKS_PER_SECOND as u64;
/// It notices an obstacle that has come into its way from this many metres off.
const LOOK_AHEAD: f64 = 2.0;
/// A line along which this share of the radius is clear will do, as the body slides past the rest.
const SQUEEZE: f64 = 0.8;
/// A body whose centre is this many radii from a crate is up against it.
const AGAINST: f64 = 1.2;
/// The cosine of the widest angle at which walking into a crate is sure to push it.
const SQUARE_ON: f64 = 0.8;
/// A walker that has moved less than this, in metres, stands where it stood.
const SAME_PLACE: f64 = 0.1;

/// The last path found. Any leaf with the same goal carries on along it.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub(in crate::world) goal: Point,
    pub(in crate::world) ahead: Waypoints,
    /// Of the next two waypoints, with the doors as planned.
    pub(in crate::world) sightline: Sightline,
    /// Whether it ends short of the goal.
    pub(in crate::world) is_partial: bool,
    pub(in crate::world) planned: u64,
    /// The fingerprint of the doors that it was planned round.
    pub(in crate::world) doors: u64,
    /// The last tick on which it was planned or walked.
    pub(in crate::world) used: u64,
    /// The distance to the end, on the last tick that the last leg was walked.
    pub(in crate::world) last_gap: Option<f64>,
    pub(in crate::world) avoids: Firmness,
    pub(in crate::world) hindrance: Option<Hindrance>,
}

/// The last search that gave nowhere to walk, so that a leaf which asks on every tick does not repeat it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DeadEnd {
    pub(in crate::world) from: Point,
    pub(in crate::world) goal: Point,
    pub(in crate::world) within: f64,
    pub(in crate::world) partial: bool,
    pub(in crate::world) doors: u64,
    pub(in crate::world) searched: u64,
    pub(in crate::world) hindrance: Option<Hindrance>,
}

impl DeadEnd {
    pub(in crate::world) fn new(
        stage: &Stage,
        me: &Body,
        journey: Journey,
        hindrance: Option<Hindrance>,
    ) -> Self {
        let Journey { goal, within, partial } = journey;
        let doors = stage.gating_for(me).fingerprint;
        Self { from: me.at, goal, within, partial, doors, searched: stage.tick, hindrance }
    }

    /// Whether it is where the body stands, and was met on the way to this goal.
    pub(in crate::world) fn is_of(&self, me: &Body, journey: Journey) -> bool {
        self.from.distance(me.at) <= SAME_PLACE && self.goal.distance(journey.goal) <= GOAL_JUMP
    }

    /// Whether another search would come to the same.
    pub(in crate::world) fn holds(&self, stage: &Stage, me: &Body, journey: Journey) -> bool {
        // Only a partial journey is served by a stale answer: for any other it would be a failure.
        let may_drift =
            if journey.partial && stage.tick < self.searched + PATIENCE { GOAL_JUMP } else { 0.0 };
        (self.partial, self.doors) == (journey.partial, stage.gating_for(me).fingerprint)
            && (journey.partial || journey.within <= self.within)
            && self.from.distance(me.at) <= SAME_PLACE
            && self.goal.distance(journey.goal) <= may_drift
            && (self.hindrance.is_none() || stage.tick < self.searched + SECOND_LOOK)
    }
}

impl Route {
    pub(in crate::world) fn new(stage: &Stage, me: &Body, goal: Point, way: Way) -> Self {
        Self {
            goal,
            is_partial: way.path.end() != goal,
            ahead: way.path.points.into_iter().skip(1).rev().collect::<Vec<_>>().into(),
            sightline: Sightline::default(),
            planned: stage.tick,
            doors: stage.gating_for(me).fingerprint,
            used: stage.tick,
            last_gap: None,
            avoids: way.avoids,
            hindrance: way.hindrance,
        }
    }

    /// The waypoints still ahead, if it is being walked on this tick.
    #[cfg(feature = "app")]
    pub fn ahead(&self, tick: u64) -> impl Iterator<Item = Point> {
        self.ahead.iter().filter(move |_| self.used == tick)
    }

    /// Whether it means to push its way past crates. Otherwise brushing one must not shift it.
    pub(in crate::world) fn pushes(&self) -> bool {
        self.avoids > Firmness::Loose || matches!(self.hindrance, Some(Hindrance::Pushes(_)))
    }

    /// What is known on reaching the end of a partial route.
    pub(in crate::world) fn dead_end(&self, me: &Body, within: f64) -> DeadEnd {
        let Self { goal, doors, planned: searched, hindrance, .. } = *self;
        DeadEnd { from: me.at, goal, within, partial: true, doors, searched, hindrance }
    }

    /// Makes it serve `journey`, if it can.
    pub(in crate::world) fn adapt(
        &mut self,
        stage: &Stage,
        me: &Body,
        journey: Journey,
        searches: SearchBudget,
    ) -> bool {
        let (Some(end), Some(next)) = (self.ahead.end(), self.ahead.next()) else { return false };
        let (now, solid, doors) = (stage.tick, stage.impassable_for(me), stage.gating_for(me).fingerprint);
        let is_fresh = now < self.planned + PATIENCE;
        let may_drift = if self.is_partial && is_fresh { GOAL_JUMP } else { GOAL_DRIFT };
        let is_makeshift = matches!(self.hindrance, Some(Hindrance::Pushes(_) | Hindrance::StopsAt(_)));
        let may_be_bettered = self.doors != doors || (is_makeshift && now >= self.planned + SECOND_LOOK);
        if self.used + 1 < now
            || self.goal.distance(journey.goal) > may_drift
            || (may_be_bettered && searches.has_spare())
            || (me.footing.needs_new_path() && self.planned != now)
            // It may have been pushed behind a wall.
            || (me.jostled && !self.is_next_in_view(me.at, next, doors, solid))
            || (!is_fresh && self.is_obstructed(stage, me, journey, next, LOOK_AHEAD))
        {
            return false;
        }
        if self.is_partial {
            return journey.partial || journey.is_served_from(end, stage);
        }
        if end != journey.goal {
            if !solid.is_clear(end, journey.goal, 0.0) {
                return false;
            }
            self.ahead.move_end(journey.goal);
            self.last_gap = None;
        }
        true
    }

    /// Drops the waypoints that a walker who takes steps of this length is done with.
    pub(in crate::world) fn pass_waypoints(&mut self, stage: &Stage, me: &Body, journey: Journey, step: f64) {
        let solid = stage.impassable_for(me);
        while let Some((next, after)) = self.ahead.next().zip(self.ahead.after_next()) {
            // A crowd cannot all touch one waypoint, so whoever is pushed makes for the next once it is in view.
            let is_done = me.at.distance(next) <= step.min(0.25 * me.radius())
                || (me.jostled
                    && self.sightline.is_clear_at_last(
                        Segment { a: me.at, b: after },
                        SQUEEZE * me.radius(),
                        solid,
                    )
                    && !self.is_obstructed(stage, me, journey, after, f64::INFINITY));
            if !is_done {
                break;
            }
            self.ahead.pass_next();
        }
    }

    /// The way to walk to reach `next`. Where that would only slide along a crate that has to be pushed, it
    /// is turned towards the crate.
    pub(in crate::world) fn heading(&self, stage: &Stage, me: &Body, next: Point) -> Point {
        let mut heading = next - me.at;
        if self.pushes() {
            let ahead = Segment { a: me.at, b: me.at.move_towards(next, me.radius()) };
            stage.obstacles_along(ahead, me.radius(), |thing, shape| {
                let distance = shape.distance(me.at);
                let is_against = distance < AGAINST * me.radius() && shape.gap(ahead) < 0.99 * distance;
                if matches!(thing, Thing::Prop(_)) && is_against {
                    let push = main_axis(shape.centre - me.at);
                    let course = heading.normalize_or_zero();
                    if course.dot(push) < SQUARE_ON {
                        heading = (course + 2.0 * push).normalize() * heading.length();
                    }
                }
            });
        }
        heading
    }

    /// Whether an obstacle that it means to avoid is within `range` on the straight line to a waypoint.
    fn is_obstructed(&self, stage: &Stage, me: &Body, journey: Journey, waypoint: Point, range: f64) -> bool {
        if !stage.has_obstacles_for(me) {
            return false;
        }
        let to = self.ahead.end().unwrap_or(journey.goal);
        let within = if self.is_partial { 0.0 } else { journey.within };
        let trip = Trip { from: me.at, to, within, radius: SQUEEZE * me.radius() };
        let mut leg = Segment { a: me.at, b: waypoint };
        let walked = trip.walked(leg);
        if me.at.distance(walked.b) > range {
            leg.b = me.at.move_towards(waypoint, range);
        } else if waypoint == to && me.at.distance(to) <= 1.5 * me.radius() {
            // A last step may lead right up to an obstacle.
            return false;
        }
        Course { stage, body: me, trip, avoids: self.avoids }.first_on(leg).is_some()
    }

    /// `doors` is the fingerprint of the closed ones in `solid`.
    fn is_next_in_view(&mut self, at: Point, next: Point, doors: u64, solid: Blockers) -> bool {
        if self.doors == doors {
            self.sightline.is_still_clear(Segment { a: at, b: next }, solid)
        } else {
            solid.is_clear(at, next, 0.0)
        }
    }

    /// The way to a goal that has shifted, on the side that this route chose, if `shortest` is on the other
    /// side and gains no more than the shift can account for. A goal that trembles would else hold it at the fork.
    pub(in crate::world) fn keep_side(
        &self,
        stage: &Stage,
        me: &Body,
        journey: Journey,
        shortest: &Way,
    ) -> Option<Way> {
        let shift = self.goal.distance(journey.goal);
        let (next, _) = self.ahead.next().zip(self.ahead.after_next())?;
        let [_, first_bend, _, ..] = shortest.path.points[..] else { return None };
        let side = |bend: Point| (journey.goal - me.at).perp_dot(bend - me.at);
        let is_torn = self.used + 1 >= stage.tick
            && (GOAL_DRIFT..=GOAL_JUMP).contains(&shift)
            && side(next) * side(first_bend) < 0.0
            && stage.impassable_for(me).is_clear(me.at, next, SQUEEZE * me.radius())
            && !self.is_obstructed(stage, me, journey, next, f64::INFINITY);
        if !is_torn {
            return None;
        }
        let rest = stage.way_for(me, next, journey)?;
        let goes_on = (rest.path.points[1] - next).dot(next - me.at) > 0.0;
        let path = Path::through(&[&[me.at], &rest.path.points[..]].concat());
        let is_as_good = rest.avoids <= shortest.avoids
            && path.end().distance(journey.goal) <= shortest.path.end().distance(journey.goal)
            && path.length <= shortest.path.length + 2.0 * shift;
        (goes_on && is_as_good).then(|| Way {
            path,
            hindrance: rest.hindrance.or(shortest.hindrance),
            ..rest
        })
    }
}
