use crate::{
    expr::Value,
    geometry::{Point, direction, heading},
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::Mind,
};

/// How far ahead a way out must be free of walls, in metres.
const LOOK_AHEAD: f64 = 1.5;
/// Degrees off the straight line away, best first. The widest run along a wall past the threat.
const DETOURS: [f64; 6] = [0.0, 25.0, 50.0, 75.0, 100.0, 125.0];

pub struct Flee {
    from: Param<Value>,
    distance: Param<f64>,
    speed: Param<f64>,
}

impl Flee {
    /// Where the threat is and how fast to run from it, or else the node's result.
    fn escape(&self, tick: &mut Tick<Mind>) -> Result<(Point, f64), Status> {
        let threat = super::place(&self.from, tick);
        let threat = threat.ok_or_else(|| tick.fail(|| "it knows of nothing to flee from".to_owned()))?;
        let (distance, speed) = self.distance.get(tick).zip(self.speed.get(tick)).ok_or(Status::Failure)?;
        if tick.position().distance(threat) >= distance { Err(Status::Success) } else { Ok((threat, speed)) }
    }
}

impl Behavior<Mind> for Flee {
    const INFO: NodeInfo = NodeInfo::leaf(
        "flee",
        "Movement",
        "Runs away from a point or an entity, steering round walls, and succeeds when far enough. Fails if there is nothing to flee from.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            from: params.target("from", "What to get away from.").or("$sense.target"),
            distance: super::metres(params, "distance", "How far is far enough.", 12.0),
            speed: super::speed(params),
        }
    }

    fn will_run(&self, _: &(), tick: &mut Tick<Mind>) -> bool {
        self.escape(tick).is_ok()
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let (threat, speed) = match self.escape(tick) {
            Ok(escape) => escape,
            Err(status) => return status,
        };
        let at = tick.position();
        let away = heading(at - threat);
        // It keeps to the side that it already leans to, or it would dither in front of a wall.
        let lean = if direction(away).perp_dot(direction(tick.facing())) < 0.0 { -1.0 } else { 1.0 };
        let mut ways = [lean, -lean].into_iter().flat_map(|side| DETOURS.map(|detour| away + side * detour));
        tick.debug_line(at, threat);
        tick.debug_text(at.midpoint(threat), || format!("{:.1} m", at.distance(threat)));
        match ways.find(|&way| tick.has_room_to(at + direction(way) * LOOK_AHEAD)) {
            Some(way) => {
                tick.debug_line(at, at + direction(way) * LOOK_AHEAD);
                tick.face(way);
                tick.steer(direction(way) * speed);
            }
            None => tick.face_towards(threat),
        }
        Status::Running
    }
}
