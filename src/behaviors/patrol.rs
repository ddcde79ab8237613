use crate::{
    geometry::Point,
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Journey, Mind, OwnBody, PathFollower, Stride},
};

/// How near a stop counts as at it, in metres.
const AT_STOP: f64 = 0.05;
/// The same for an agent that is jostled, since two cannot stand on one stop.
const AT_CROWDED_STOP: f64 = 1.0;

pub struct Patrol {
    speed: Param<f64>,
}

impl Behavior<Mind> for Patrol {
    const INFO: NodeInfo = NodeInfo::leaf(
        "patrol",
        "Movement",
        "Walks the agent's route for ever, waiting and facing as each stop says. After a halt it resumes at the stop that it was making for. With no route it keeps its starting place. Fails if it has somewhere to go and its speed is not above 0.",
    );
    /// The tick on which it reached the stop that it waits at.
    type Memory = Option<u64>;

    fn new(params: &mut Params) -> Self {
        Self { speed: super::speed(params) }
    }

    fn will_run(&self, _: &Option<u64>, tick: &mut Tick<Mind>) -> bool {
        self.speed.get(tick).is_some_and(|speed| can_keep_route(speed, tick))
    }

    fn update(&self, arrival: &mut Option<u64>, tick: &mut Tick<Mind>) -> Status {
        let Some(speed) = self.speed.get(tick) else { return Status::Failure };
        if !can_keep_route(speed, tick) {
            return super::fail_for_speed(tick);
        }
        // Twice, so that it sets out for the next stop on the tick that it is done with one.
        for _ in 0..2 {
            let Some(stop) = tick.host.patrol.next_stop().cloned() else { break };
            if arrival.is_none() && walk_to(stop.at, speed, tick) == Stride::Walking {
                return Status::Running;
            }
            if let Some(facing) = stop.facing {
                tick.face(facing);
            }
            if !tick.has_elapsed(*arrival.get_or_insert(tick.now()), stop.wait) {
                break;
            }
            *arrival = None;
            if tick.host.patrol.plan.stops.len() == 1 {
                break;
            }
            tick.host.patrol.visited += 1;
        }
        tick.wait()
    }
}

/// A sentry needs no speed to keep its post.
fn can_keep_route(speed: f64, tick: &Tick<Mind>) -> bool {
    let stops = &tick.host.patrol.plan.stops;
    speed > 0.0 || stops.iter().all(|stop| stop.at.distance(tick.position()) <= AT_CROWDED_STOP)
}

fn walk_to(goal: Point, speed: f64, tick: &mut Tick<Mind>) -> Stride {
    let within = if tick.me().jostled { AT_CROWDED_STOP } else { AT_STOP };
    tick.walk(Journey::to(goal, within).or_nearest(), speed)
}
