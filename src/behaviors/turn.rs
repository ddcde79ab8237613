use crate::{
    tree::{Behavior, NodeInfo, Param, Params, Status, Tick},
    world::Mind,
};

pub struct Turn {
    degrees: Param<f64>,
    random: Param<bool>,
}

impl Behavior<Mind> for Turn {
    const INFO: NodeInfo = NodeInfo::leaf("turn", "Movement", "Turns on the spot, and succeeds.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            degrees: params
                .number("degrees", "How far to turn, clockwise on screen.")
                .range(-360.0, 360.0, "°")
                .or(90),
            random: params.flag("random", "Turn by a random multiple of that, up to a full turn.").or(false),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<Mind>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<Mind>) -> Status {
        let (Some(degrees), Some(random)) = (self.degrees.get(tick), self.random.get(tick)) else {
            return Status::Failure;
        };
        let multiple =
            if random { 1.0 + (tick.random() * (360.0 / degrees.abs()).floor()).floor() } else { 1.0 };
        tick.face(tick.facing() + degrees * multiple);
        Status::Success
    }
}
