use crate::{
    expr::Value,
    geometry::Point,
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::Mind,
};

pub struct Watch {
    target: Param<Value>,
    seconds: Param<f64>,
}

impl Watch {
    fn read(&self, tick: &mut Tick<Mind>) -> Option<(Point, f64)> {
        super::place(&self.target, tick).zip(self.seconds.get(tick))
    }
}

impl Behavior<Mind> for Watch {
    const INFO: NodeInfo = NodeInfo::leaf(
        "watch",
        "Senses",
        "Stands and keeps facing a point or an entity for a time, and succeeds. Fails if its place is unknown.",
    );
    /// The tick on which it started.
    type Memory = u64;

    fn new(params: &mut Params) -> Self {
        Self {
            target: params.target("target", "What to watch. It is read on every tick.").required(),
            seconds: params.seconds("seconds", "How long to watch.").or(1),
        }
    }

    fn will_run(&self, _: &u64, tick: &mut Tick<Mind>) -> bool {
        self.read(tick).is_some_and(|(_, seconds)| !tick.has_elapsed(tick.now(), seconds))
    }

    fn init(&self, start: &mut u64, tick: &mut Tick<Mind>) {
        *start = tick.now();
    }

    fn update(&self, start: &mut u64, tick: &mut Tick<Mind>) -> Status {
        let Some((at, seconds)) = self.read(tick) else {
            return tick.fail(|| "it does not know where to look".to_owned());
        };
        tick.face_towards(at);
        if tick.has_elapsed(*start, seconds) { Status::Success } else { Status::Running }
    }
}
