use crate::{
    geometry::direction,
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::{Mind, TICKS_PER_SECOND},
};

pub struct LookAround {
    angle: Param<f64>,
    seconds: Param<f64>,
}

impl Behavior<Mind> for LookAround {
    const INFO: NodeInfo = NodeInfo::leaf(
        "look_around",
        "Senses",
        "Stands and sweeps its gaze to one side, to the other and back, and succeeds.",
    );
    /// The tick on which it started, and the way it faced.
    type Memory = (u64, f64);

    fn new(params: &mut Params) -> Self {
        Self {
            angle: params.number("angle", "The whole sweep.").range(0.0, 360.0, "°").or(160),
            seconds: params.seconds("seconds", "How long it takes.").or(2),
        }
    }

    fn will_run(&self, _: &(u64, f64), tick: &mut Tick<Mind>) -> bool {
        self.angle.get(tick).is_some()
            && self.seconds.get(tick).is_some_and(|seconds| !tick.has_elapsed(tick.now(), seconds))
    }

    fn init(&self, memory: &mut (u64, f64), tick: &mut Tick<Mind>) {
        *memory = (tick.now(), tick.facing());
    }

    fn update(&self, &mut (start, middle): &mut (u64, f64), tick: &mut Tick<Mind>) -> Status {
        let Some((angle, seconds)) = self.angle.get(tick).zip(self.seconds.get(tick)) else {
            return Status::Failure;
        };
        if tick.has_elapsed(start, seconds) {
            return Status::Success;
        }
        let progress = tick.now().saturating_sub(start) as f64 / (seconds * TICKS_PER_SECOND);
        tick.face(middle + direction(360.0 * progress).y * angle / 2.0);
        Status::Running
    }
}
