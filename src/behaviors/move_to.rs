use crate::{
    expr::Value,
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Journey, Mind, PathFollower, Stride},
};

pub struct MoveTo {
    target: Param<Value>,
    speed: Param<f64>,
    within: Param<f64>,
    partial: Param<bool>,
}

impl MoveTo {
    fn journey(&self, tick: &mut Tick<Mind>) -> Option<(Journey, f64)> {
        let (target, within, partial) =
            (self.target.get(tick)?, self.within.get(tick)?, self.partial.get(tick)?);
        let journey = tick.journey_to(&target, within)?;
        Some((if partial { journey.or_nearest() } else { journey }, self.speed.get(tick)?))
    }
}

impl Behavior<Mind> for MoveTo {
    const INFO: NodeInfo = NodeInfo::leaf(
        "move_to",
        "Movement",
        "Walks the shortest way to a point, or to where an entity was last known to be. It goes round crates and fixed bodies, makes room for others, and stops beside those who fill the place already. Fails if the place is unknown, there is no way, its speed is not above 0, or it is stuck.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            target: params.target("target", "Where to go. It is read on every tick.").required(),
            speed: super::speed(params),
            within: super::metres(
                params,
                "within",
                "How near is near enough. An entity is reached once beside it.",
                0.1,
            ),
            partial: params
                .flag("partial", "With no way there, go as near as possible and succeed.")
                .or(false),
        }
    }

    fn will_run(&self, _: &(), tick: &mut Tick<Mind>) -> bool {
        self.journey(tick)
            .is_some_and(|(journey, speed)| speed > 0.0 && tick.set_out(journey) == Stride::Walking)
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let Some((journey, speed)) = self.journey(tick) else {
            return tick.fail(|| "it does not know where to go".to_owned());
        };
        if speed <= 0.0 && !tick.has_arrived(journey) {
            return super::fail_for_speed(tick);
        }
        let stride = tick.walk(journey, speed);
        tick.status_after(journey, stride)
    }
}
