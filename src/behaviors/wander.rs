use crate::{
    document::limits,
    geometry::{Point, direction},
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::Mind,
};

/// How far ahead it looks for a wall or the edge of its range, in metres.
const LOOK_AHEAD: f64 = 0.4;

pub struct Wander {
    speed: Param<f64>,
    seconds: Param<f64>,
    around: Param<Point>,
    range: Option<Param<f64>>,
}

impl Wander {
    /// `None` if a parameter has no usable value.
    fn step(&self, start: u64, tick: &mut Tick<Mind>) -> Option<Status> {
        let (seconds, speed, around) =
            (self.seconds.get(tick)?, self.speed.get(tick)?, self.around.get(tick)?);
        let range = self.range.as_ref().map_or(Some(f64::MAX), |range| range.get(tick))?;
        if tick.has_elapsed(start, seconds) {
            return Some(Status::Success);
        }
        if speed <= 0.0 {
            return Some(super::fail_for_speed(tick));
        }
        let at = tick.position();
        let is_open = |&facing: &f64| {
            let ahead = at + direction(facing) * LOOK_AHEAD;
            ahead.distance(around) <= range.max(at.distance(around)) && tick.has_room_to(ahead)
        };
        // Turning towards the middle first keeps it from pacing along the edge.
        let inward = if direction(tick.facing()).perp_dot(around - at) < 0.0 { -90.0 } else { 90.0 };
        if let Some(facing) =
            [0.0, inward, 180.0, -inward].map(|turn| tick.facing() + turn).into_iter().find(is_open)
        {
            tick.face(facing);
            tick.steer(direction(facing) * speed);
        }
        Some(Status::Running)
    }
}

impl Behavior<Mind> for Wander {
    const INFO: NodeInfo = NodeInfo::leaf(
        "wander",
        "Movement",
        "Goes straight ahead for a time, and succeeds. At a wall or the edge of its range it turns by right angles. Fails if its speed is not above 0.",
    );
    /// The tick on which it started.
    type Memory = u64;

    fn new(params: &mut Params) -> Self {
        Self {
            speed: super::speed(params),
            seconds: params.seconds("seconds", "How long to go.").or(2),
            around: params.point("around", "The middle of its range.").or("$self.home"),
            range: params
                .number("range", "How far from there it may go. Left out: any distance.")
                .range(0.0, limits::EXTENT, "m")
                .optional(),
        }
    }

    fn will_run(&self, _: &u64, tick: &mut Tick<Mind>) -> bool {
        self.seconds.get(tick).is_some_and(|seconds| !tick.has_elapsed(tick.now(), seconds))
            && self.speed.get(tick).is_some_and(|speed| speed > 0.0)
            && self.around.get(tick).is_some()
            && self.range.as_ref().is_none_or(|range| range.get(tick).is_some())
    }

    fn init(&self, start: &mut u64, tick: &mut Tick<Mind>) {
        *start = tick.now();
    }

    fn update(&self, start: &mut u64, tick: &mut Tick<Mind>) -> Status {
        self.step(*start, tick).unwrap_or(Status::Failure)
    }
}
