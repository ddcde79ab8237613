use crate::{
    expr::Value,
    geometry::{Point, direction},
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Journey, Mind, OwnBody, PathFollower, Perceived, Perceiver, Stride, format::FollowMethod},
};

/// For this many seconds after it was last sensed, the leader's place is still trusted.
const FRESH: f64 = 0.6;
/// Each metre that the follower lags adds this many m/s to the leader's pace.
const CATCH_UP: f64 = 3.0;
/// How near its place is near enough, in metres.
const SLACK: f64 = 0.25;
/// Degrees off the leader's course at which a place is sought, when a wall takes the one before.
const DETOURS: [f64; 5] = [0.0, 35.0, -35.0, 70.0, -70.0];

pub struct Follow {
    leader: Param<Value>,
    method: FollowMethod,
    distance: Param<f64>,
    lead: Param<f64>,
    speed: Param<f64>,
}

impl Follow {
    fn lacks_speed(&self, tick: &mut Tick<Mind>) -> bool {
        self.speed.get(tick).is_some_and(|speed| speed <= 0.0)
    }

    /// The leader, where to go and how fast; `None` if the leader is lost.
    fn plan<'a>(
        &self,
        cold_trail: &mut Option<u64>,
        tick: &mut Tick<'a, Mind>,
    ) -> Option<(Perceived<'a>, Journey, f64)> {
        let Value::Entity(id) = self.leader.get(tick)? else { return None };
        let leader = tick.percept_of(&id)?;
        let (distance, lead, top_speed) =
            (self.distance.get(tick)?, self.lead.get(tick)?, self.speed.get(tick)?);
        let (at, pace) = (tick.position(), leader.velocity().length());
        if !leader.is_in_sight() && tick.has_elapsed(leader.last_sensed(), FRESH) {
            let trail = Journey::to(leader.position(), SLACK).or_nearest();
            if *cold_trail != Some(leader.last_sensed()) && tick.set_out(trail) == Stride::Walking {
                return Some((leader, trail, top_speed));
            }
            *cold_trail = Some(leader.last_sensed());
            return None;
        }
        let course = leader.course().unwrap_or(Point::X);
        let place = match self.method {
            FollowMethod::Ahead => place_beside(&leader, course, distance + lead * pace, tick),
            // From behind, walking at the leader keeps to the leader's own way round corners.
            FollowMethod::Behind if (at - leader.position()).dot(course) < 0.0 => None,
            FollowMethod::Behind => place_beside(&leader, -course, distance, tick),
        };
        let (goal, within) = place.map_or((leader.position(), distance), |place| (place, SLACK));
        let speed = (pace + CATCH_UP * (at.distance(goal) - within).max(SLACK)).min(top_speed);
        Some((leader, Journey::to(goal, within).or_nearest(), speed))
    }
}

/// The place up to `distance` from the leader along `way`, or a little to a side, that leaves both room.
fn place_beside(leader: &Perceived, way: Point, distance: f64, tick: &Tick<Mind>) -> Option<Point> {
    let (radius, solid) = (tick.me().radius(), tick.world.solid());
    let least = radius + leader.radius() + 2.0 * SLACK;
    DETOURS.into_iter().find_map(|detour| {
        let way = direction(detour).rotate(way);
        let margin = radius + SLACK;
        let room = solid
            .reach(leader.position(), leader.position() + way * (distance.max(least) + margin))
            .distance(leader.position());
        (room - margin >= least - 1e-9).then(|| leader.position() + way * (room - margin))
    })
}

impl Behavior<Mind> for Follow {
    const INFO: NodeInfo = NodeInfo::leaf(
        "follow",
        "Movement",
        "Keeps ahead of a leader, at a point projected along the leader's movement, or behind. It runs for ever, and fails only when it has come to where it last sensed the leader and senses nothing, or its speed is not above 0.",
    )
    .keeping_memory();
    /// The tick of the last sign of the leader that it followed in vain, so that it does not go back there.
    type Memory = Option<u64>;

    fn new(params: &mut Params) -> Self {
        let leader = super::entity(params, "leader", "The entity to follow.");
        let method = params.keyword("method", "Where to keep.", FollowMethod::KEYWORDS).or("behind");
        let is_ahead = method.constant().is_some_and(|word| &**word == FollowMethod::Ahead.keyword());
        Self {
            leader,
            method: if is_ahead { FollowMethod::Ahead } else { FollowMethod::Behind },
            distance: super::metres(params, "distance", "How far from the leader to keep.", 1.8),
            lead: params.seconds("lead", "Ahead, it adds what the leader covers in this time.").or(0.4),
            speed: super::speed(params),
        }
    }

    fn will_run(&self, &(mut cold_trail): &Option<u64>, tick: &mut Tick<Mind>) -> bool {
        !self.lacks_speed(tick) && self.plan(&mut cold_trail, tick).is_some()
    }

    fn update(&self, cold_trail: &mut Option<u64>, tick: &mut Tick<Mind>) -> Status {
        if self.lacks_speed(tick) {
            return super::fail_for_speed(tick);
        }
        let Some((leader, journey, speed)) = self.plan(cold_trail, tick) else {
            return tick.fail(|| "it has lost its leader".to_owned());
        };
        tick.debug_line(leader.position(), journey.goal);
        tick.debug_circle(journey.goal, journey.within);
        tick.host.following = Some(self.method);
        if tick.walk(journey, speed) != Stride::Walking && leader.velocity() == Point::ZERO {
            tick.face_towards(leader.position());
        }
        Status::Running
    }
}
