//! Follows a path to a goal that may move, and finds a new one when pushed off it.

use crate::{
    document::limits,
    expr::Value,
    geometry::{Blockers, Point, Segment, heading, is_closed},
    tree::{Status, Tick},
    world::Thing,
    world::{
        Body, Handling, Mind, OwnBody, Stage, TICKS_PER_SECOND,
        agents::mind::Sealed,
        movement::{
            crowd::WalkIntent,
            route::{DeadEnd, Route},
            ways::{Hindrance, Way},
        },
    },
};

/// The gap, in metres, at which a walker opens a door in its way.
const DOOR_GAP: f64 = 0.5;
/// The gap at which one body has come up to another.
const BESIDE: f64 = 0.1;

/// Where a leaf wants to go on this tick. See [`PathFollower`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Journey {
    /// It may differ from one tick to the next.
    pub goal: Point,
    /// How near is near enough, in metres.
    pub within: f64,
    /// Whether the nearest reachable place will do.
    pub partial: bool,
}

/// How a journey stands on this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stride {
    /// It is on its way. In a throng, it may be waiting for its turn to search.
    Walking,
    /// It is near enough, or as near as a crowd or a partial journey allows.
    Arrived,
    /// No path leads there, or a number in the journey is not finite.
    NoWay,
    /// There is a path, but it has made no headway along it for a long time.
    Stuck,
}

impl Journey {
    /// A journey that ends `within` so many metres of `goal`, with no wall between.
    pub fn to(goal: Point, within: f64) -> Self {
        Self { goal, within, partial: false }
    }

    /// The same journey, made partial: with no way to the goal, it ends as near as it can.
    pub fn or_nearest(self) -> Self {
        Self { partial: true, ..self }
    }

    fn arrival(self) -> WalkIntent {
        WalkIntent { goal: self.goal, within: self.within, remaining: None, pushes: false }
    }

    /// Whether `place` is near enough, and not on the wrong side of a wall. A goal inside one has no wrong side.
    pub(in crate::world) fn is_served_from(&self, place: Point, stage: &Stage) -> bool {
        let solid = stage.solid();
        place.distance(self.goal) <= self.within
            && (solid.is_clear(place, self.goal, 0.0) || solid.contains(self.goal))
    }
}

/// Whether `place` is close by, and too near a wall for the body to stand on.
fn is_tight_spot(place: Point, body: &Body, solid: Blockers) -> bool {
    body.at.distance(place) < 4.0 * body.radius() && solid.clearance(place, body.radius()) < body.radius()
}

impl Route {
    fn intent(&self, at: Point, journey: Journey) -> WalkIntent {
        WalkIntent { remaining: Some(self.ahead.length_from(at)), pushes: self.pushes(), ..journey.arrival() }
    }
}

impl Mind {
    /// One more step along the route that it walked on the last tick, with no thought of whether that still serves.
    pub(in crate::world) fn walk_on(&mut self, journey: Journey, speed: f64, stage: &Stage) {
        let (me, step) = (self.body(stage), speed / TICKS_PER_SECOND);
        let Some(route) = self.route.as_mut().filter(|route| route.used + 1 == stage.tick) else { return };
        route.used = stage.tick;
        route.pass_waypoints(stage, me, journey, step);
        let has_arrived =
            journey.is_served_from(me.at, stage) || me.has_settled(journey.goal, journey.within);
        let Some(next) = route.ahead.next().filter(|_| !has_arrived) else {
            self.intent.walk = Some(journey.arrival());
            return;
        };
        self.intent.velocity = route.heading(stage, me, next).clamp_length_max(step) * TICKS_PER_SECOND;
        self.intent.facing = (next != me.at).then(|| heading(next - me.at));
        self.intent.walk = Some(route.intent(me.at, journey));
        if me.traits.opens_doors {
            self.open_door_towards(next, stage);
        }
    }

    fn open_door_towards(&mut self, next: Point, stage: &Stage) {
        let (me, solid) = (self.body(stage), stage.solid());
        let ahead = Segment { a: me.at, b: me.at.move_towards(next, DOOR_GAP) };
        solid.gates.along(ahead, me.radius(), |gate, outline| {
            let door = stage.map.doors[gate as usize];
            if is_closed(solid.closed, gate)
                && !outline.is_clear(ahead.a, ahead.b, me.radius())
                && stage.can_move_door(me, door)
            {
                self.intent.handling = Some(Handling::Open(door));
            }
        });
    }

    /// The obstacle at which a partial journey has ended, in words.
    fn what_stops(&self, stage: &Stage, journey: Journey) -> Option<String> {
        let dead_end = self.dead_end.filter(|end| end.is_of(self.body(stage), journey))?;
        dead_end.hindrance.filter(|hindrance| matches!(hindrance, Hindrance::StopsAt(_)))?.account(stage)
    }

    /// Why a journey ended in this stride, naming what was in the way.
    fn fault(&self, stage: &Stage, stride: Stride, goal: Point) -> String {
        let (fault, hindrance) = if stride == Stride::Stuck {
            ("it is stuck on the way to", stage.snag_beside(self.body(stage)).map(Hindrance::StopsAt))
        } else {
            ("there is no way to", self.dead_end.and_then(|end| end.hindrance))
        };
        let cause = hindrance.and_then(|hindrance| hindrance.account(stage));
        format!(
            "{fault} {}{}",
            Value::Point(goal),
            cause.map_or(String::new(), |cause| format!(", as {cause}"))
        )
    }
}

/// Walks a leaf's agent along paths, as `move_to` does: round walls and obstacles, through the doors that
/// it can open, and among crowds.
///
/// The agent keeps its path from tick to tick, and that is saved and rewound with the world. So a leaf
/// remembers nothing, and only calls [`walk`](Self::walk) on each tick.
///
/// ```
/// use glassmind::{Point, tree::{Status, Tick}, world::{Journey, Mind, PathFollower}};
///
/// fn go_to_the_well(tick: &mut Tick<Mind>) -> Status {
///     let journey = Journey::to(Point::new(12.0, 8.0), 0.5);
///     let stride = tick.walk(journey, 3.0);
///     tick.status_after(journey, stride)
/// }
/// ```
#[expect(private_bounds, reason = "this seals it")]
pub trait PathFollower: Sealed {
    /// A journey to a point, or to where an entity was last sensed. An entity is reached once beside it,
    /// however small `within` is. `None` if this agent does not know where the target is.
    fn journey_to(&self, target: &Value, within: f64) -> Option<Journey>;

    /// Whether the agent is near enough to the goal, or as near as those gathered there allow.
    fn has_arrived(&self, journey: Journey) -> bool;

    /// What [`walk`](Self::walk) will give, without moving: for [`will_run`](crate::tree::Behavior::will_run).
    /// A path that another leaf is walking is replaced only if this gives [`Stride::Walking`].
    fn set_out(&mut self, journey: Journey) -> Stride;

    /// Takes one tick's step of a journey, at `speed` m/s. With a speed that is not above 0 it stands still.
    fn walk(&mut self, journey: Journey, speed: f64) -> Stride;

    /// The status of a leaf that ends with its journey. A failure tells why, and names what was in the way.
    fn status_after(&mut self, journey: Journey, stride: Stride) -> Status;
}

impl PathFollower for Tick<'_, Mind> {
    fn journey_to(&self, target: &Value, within: f64) -> Option<Journey> {
        let (me, stage) = (self.me(), self.world);
        let percept = target.as_entity().and_then(|id| self.host.recall(id, stage));
        let beside = percept.map_or(0.0, |percept| {
            let apart = me.radius() + stage.radius_of(percept.thing);
            let is_solid =
                !matches!(percept.thing, Thing::Body(body) if !stage.bodies[body as usize].traits.solid);
            // Two solid bodies cannot stand on one spot.
            if is_solid && me.traits.solid { apart + BESIDE } else { apart / 2.0 }
        });
        Some(Journey::to(self.place_of(target)?, within.max(beside).max(1e-6)))
    }

    fn has_arrived(&self, journey: Journey) -> bool {
        journey.is_served_from(self.position(), self.world)
            || self.me().has_settled(journey.goal, journey.within)
    }

    fn set_out(&mut self, journey: Journey) -> Stride {
        // The journey becomes part of the world's state, and a save can hold only finite numbers.
        if !(journey.goal.is_finite() && journey.within.is_finite()) {
            return Stride::NoWay;
        }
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
        let (me, stage, searches) = (self.me(), self.world, self.host.searches);
        if me.footing.is_stuck(journey.goal) {
            let Some(snag) = stage.snag_beside(me).filter(|_| journey.partial) else { return Stride::Stuck };
            self.host.dead_end = Some(DeadEnd::new(stage, me, journey, Some(Hindrance::StopsAt(snag))));
            self.host.route = None;
            return Stride::Arrived;
        }
        if self.host.route.as_mut().is_some_and(|route| route.adapt(stage, me, journey, searches)) {
            return Stride::Walking;
        }
        let standing_still = if journey.partial { Stride::Arrived } else { Stride::NoWay };
        if self.host.dead_end.is_some_and(|end| end.holds(stage, me, journey)) {
            return standing_still;
        }
        let known = self.host.found_path.take().filter(|path| path.end() == journey.goal);
        if known.is_none() && searches.is_spent() && !stage.is_straight_way(me, journey) {
            self.host.route = None;
            return Stride::Walking;
        }
        let way = known.map(Way::from).or_else(|| {
            let way = stage.way_for(me, at, journey);
            self.host
                .searches
                .note_search(way.as_ref().filter(|way| way.hindrance.is_none()).map(|way| &way.path));
            way
        });
        let hindrance = way.as_ref().and_then(|way| way.hindrance);
        let Some(shortest) = way.filter(|Way { path, .. }| {
            path.end() == journey.goal
                || journey.is_served_from(path.end(), stage)
                || (journey.partial && path.length > BESIDE)
        }) else {
            let cause = hindrance.filter(|hindrance| matches!(hindrance, Hindrance::StopsAt(_)));
            self.host.dead_end = Some(DeadEnd::new(stage, me, journey, cause));
            return standing_still;
        };
        let kept = self.host.route.as_ref().and_then(|route| route.keep_side(stage, me, journey, &shortest));
        self.host.route = Some(Route::new(stage, me, journey.goal, kept.unwrap_or(shortest)));
        Stride::Walking
    }

    fn walk(&mut self, journey: Journey, speed: f64) -> Stride {
        let speed = speed.max(0.0);
        let stride = follow_route(self, journey, speed);
        match stride {
            Stride::Walking => {
                // With no route it is waiting for its turn to search.
                let (at, route) = (self.position(), self.host.route.as_ref());
                let hindrance = route.and_then(|route| route.hindrance).filter(|_| self.is_explained());
                self.host.intent.walk = route.map(|route| route.intent(at, journey));
                self.host.intent.pace = speed.min(limits::SPEED);
                if let Some(account) = hindrance.and_then(|hindrance| hindrance.account(self.world)) {
                    self.explain_with(|_| account);
                }
            }
            Stride::Arrived => {
                // Another leaf may be walking on this same tick.
                self.host.intent.walk.get_or_insert(journey.arrival());
                if self.is_explained()
                    && !self.has_arrived(journey)
                    && let Some(cause) = self.host.what_stops(self.world, journey)
                {
                    let goal = Value::Point(journey.goal);
                    self.explain_with(|_| format!("it is as near to {goal} as it can get, as {cause}"));
                }
            }
            Stride::NoWay | Stride::Stuck => {}
        }
        stride
    }

    fn status_after(&mut self, journey: Journey, stride: Stride) -> Status {
        match stride {
            Stride::Walking => Status::Running,
            Stride::Arrived => Status::Success,
            Stride::NoWay | Stride::Stuck => {
                self.explain_with(|tick| tick.host.fault(tick.world, stride, journey.goal));
                Status::Failure
            }
        }
    }
}

fn follow_route(tick: &mut Tick<Mind>, journey: Journey, speed: f64) -> Stride {
    let stride = tick.set_out(journey);
    let (me, now, solid) = (tick.me(), tick.now(), tick.world.impassable_for(tick.me()));
    let Some(route) = tick.host.route.as_mut().filter(|_| stride == Stride::Walking) else {
        return stride;
    };
    let is_new_tick = std::mem::replace(&mut route.used, now) != now;
    let step = speed / TICKS_PER_SECOND;
    route.pass_waypoints(tick.world, me, journey, step);
    let Some(next) = route.ahead.next() else { return Stride::Arrived };
    let gap = me.at.distance(next);
    if route.ahead.after_next().is_none() {
        let is_stopped =
            is_new_tick && route.last_gap.replace(gap).is_some_and(|last| last - gap < 0.05 * step);
        // A goal in a corner is reached when the walls let the body no nearer.
        let touching = 1.01 * me.radius();
        let is_cramped =
            || is_tight_spot(next, me, solid) && (!me.jostled || solid.clearance(me.at, touching) < touching);
        if (route.is_partial && journey.partial && gap <= BESIDE) || (is_stopped && is_cramped()) {
            if route.is_partial {
                tick.host.dead_end = Some(route.dead_end(me, journey.within));
            }
            tick.host.route = None;
            return Stride::Arrived;
        }
    }
    let heading = route.heading(tick.world, me, next);
    tick.face_towards(next);
    tick.steer(heading.clamp_length_max(step) * TICKS_PER_SECOND);
    if me.traits.opens_doors {
        tick.host.open_door_towards(next, tick.world);
    }
    Stride::Walking
}
