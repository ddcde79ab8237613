use crate::{
    expr::Value,
    geometry::{Point, Segment, direction, heading},
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Journey, Mind, OwnBody, PathFinder, PathFollower, Stride},
};

/// How far ahead a way out must be free of walls, in metres.
const LOOK_AHEAD: f64 = 1.5;
/// How many directions it weighs when a wall is in the way.
const WAYS: u32 = 36;
/// The longest straight run that it weighs, in metres.
const LONGEST_DASH: f64 = 16.0;
/// A run must end this many metres further from the threat than it starts.
const LEAST_GAIN: f64 = 0.3;
/// A run may pass the threat at this share of the distance that it starts at.
const NEAREST_PASS: f64 = 0.5;
/// A path to safety may always pass it at this many metres.
const WIDE_BERTH: f64 = 2.5;
/// It keeps to a choice until the threat has moved this many metres.
const RETHINK: f64 = 1.0;
/// How near the end of a run counts as at it, in metres.
const AT_END: f64 = 0.05;

/// How many places round the threat it seeks a path to.
const BEARINGS: u32 = 16;
/// How far beyond a safe distance those are, in metres, so that the threat may shift a little.
const SAFETY: f64 = RETHINK;

/// The end of the run that it chose, or none if it is cornered; then where the threat and it were.
type Dash = (Option<Point>, (Point, Point));

pub struct Flee {
    from: Param<Value>,
    distance: Param<f64>,
    speed: Param<f64>,
}

impl Flee {
    /// Where the threat is, how far is safe and how fast to run, or else the node's result.
    fn escape(&self, tick: &mut Tick<Mind>) -> Result<(Point, f64, f64), Status> {
        let threat = super::place(&self.from, tick);
        let threat = threat.ok_or_else(|| tick.fail(|| "it knows of nothing to flee from".to_owned()))?;
        let (distance, speed) = self.distance.get(tick).zip(self.speed.get(tick)).ok_or(Status::Failure)?;
        if tick.position().distance(threat) >= distance {
            return Err(Status::Success);
        }
        if speed > 0.0 { Ok((threat, distance, speed)) } else { Err(super::fail_for_speed(tick)) }
    }
}

impl Behavior<Mind> for Flee {
    const INFO: NodeInfo = NodeInfo::leaf(
        "flee",
        "Movement",
        "Runs away from a point or an entity, by a door if a wall is in the way, and succeeds when far enough. Cornered, it stands and faces the threat. Fails if there is nothing to flee from, or its speed is not above 0.",
    );
    type Memory = Option<Dash>;

    fn new(params: &mut Params) -> Self {
        Self {
            from: params.target("from", "What to get away from.").or("$sense.target"),
            distance: super::metres(params, "distance", "How far is far enough.", 12.0),
            speed: super::speed(params),
        }
    }

    fn will_run(&self, _: &Option<Dash>, tick: &mut Tick<Mind>) -> bool {
        self.escape(tick).is_ok()
    }

    fn update(&self, dash: &mut Option<Dash>, tick: &mut Tick<Mind>) -> Status {
        let (threat, safe, speed) = match self.escape(tick) {
            Ok(escape) => escape,
            Err(status) => return status,
        };
        let at = tick.position();
        let away = heading(at - threat);
        let is_open_ahead = tick.has_room_to(at + direction(away) * LOOK_AHEAD);
        let is_refuge = |end: Point, threat: Point| end.distance(threat) >= safe;
        // The way to a refuge may lead back from a wall, where running straight away would undo it.
        let was_seeking =
            dash.is_some_and(|(end, (threat, _))| end.is_some_and(|end| is_refuge(end, threat)));
        *dash = dash.filter(|&(end, (threat_then, at_then))| {
            let holds = match end {
                Some(end) if was_seeking => {
                    at.distance(end) > AT_END && tick.set_out(to_refuge(end)) != Stride::NoWay
                }
                Some(end) => at.distance(end) > AT_END && tick.has_room_to(end),
                None => at.distance(at_then) < RETHINK && !is_open_ahead,
            };
            holds && threat_then.distance(threat) < RETHINK
        });
        if dash.is_none() && (was_seeking || !is_open_ahead) {
            if !tick.may_search() {
                return Status::Running;
            }
            let end = nearest_refuge(threat, safe, tick).or_else(|| best_dash(threat, tick));
            *dash = Some((end, (threat, at)));
        }
        tick.debug_line(at, threat);
        tick.debug_text(at.midpoint(threat), || format!("{:.1} m", at.distance(threat)));
        match *dash {
            None => {
                tick.debug_line(at, at + direction(away) * LOOK_AHEAD);
                tick.face(away);
                tick.steer(direction(away) * speed);
            }
            // As a journey, so that several who run for one corner settle there.
            Some((Some(goal), (threat_then, _))) => {
                tick.debug_line(at, goal);
                let mut journey = to_refuge(goal);
                journey.partial = !is_refuge(goal, threat_then);
                if tick.walk(journey, speed) != Stride::Walking {
                    tick.face_towards(threat);
                }
            }
            Some((None, _)) => tick.face_towards(threat),
        }
        Status::Running
    }
}

fn to_refuge(goal: Point) -> Journey {
    Journey::to(goal, AT_END)
}

/// The place at a `safe` distance with the shortest path that does not pass close to the threat.
fn nearest_refuge(threat: Point, safe: f64, tick: &mut Tick<Mind>) -> Option<Point> {
    let at = tick.position();
    let (away, least_gap) = (heading(at - threat), WIDE_BERTH.min(NEAREST_PASS * at.distance(threat)));
    let mut best: Option<(f64, Point)> = None;
    // From straight away, to either side in turn, so the places come nearest first.
    for turn in 0..BEARINGS {
        let side = if turn.is_multiple_of(2) { 1.0 } else { -1.0 };
        let bearing = away + side * 360.0 * f64::from(turn.div_ceil(2)) / f64::from(BEARINGS);
        let place = threat + direction(bearing) * (safe + SAFETY);
        if best.is_some_and(|(length, _)| length <= at.distance(place)) {
            break;
        }
        // A place inside a wall stands for the passage beside it.
        let path = tick.find_path_near(at, place);
        let Some((path, end)) = path.as_ref().and_then(|path| Some((path, *path.points.last()?))) else {
            continue;
        };
        let keeps_off = |leg: &[Point]| Segment { a: leg[0], b: leg[1] }.distance(threat) >= least_gap;
        if end.distance(threat) > safe + AT_END
            && path.points.windows(2).all(keeps_off)
            && best.is_none_or(|(length, _)| path.length < length)
        {
            best = Some((path.length, end));
        }
    }
    best.map(|(_, end)| end)
}

/// The end of the straight run that gets furthest from the threat; `None` if it is cornered.
/// Each run ends further off than the last, so from a threat that stands still it comes to rest.
fn best_dash(threat: Point, tick: &Tick<Mind>) -> Option<Point> {
    let (at, facing) = (tick.position(), direction(tick.facing()));
    let distance = at.distance(threat);
    let ends = (0..WAYS).map(|way| end_of_run(direction(360.0 * f64::from(way) / f64::from(WAYS)), tick));
    let escapes = ends.filter(|&end| {
        end.distance(threat) > distance + LEAST_GAIN
            && Segment { a: at, b: end }.distance(threat) >= NEAREST_PASS * distance
    });
    // It favours the way that it faces, or a threat that weaves would make it dither in front of a wall.
    let worth = |end: &Point| end.distance(threat) + (end - at).normalize_or_zero().dot(facing);
    escapes.max_by(|a, b| worth(a).total_cmp(&worth(b)))
}

fn end_of_run(way: Point, tick: &Tick<Mind>) -> Point {
    let (mut end, mut step) = (tick.position(), LONGEST_DASH / 2.0);
    while step > AT_END {
        // At the full radius, so that the run stays open as the body closes on its end.
        if tick.world.has_room(tick.me(), end + way * step, 0.99) {
            end += way * step;
        }
        step /= 2.0;
    }
    end
}
