use crate::{
    expr::ValueType,
    tree::{Behavior, Host, Key, NodeInfo, Param, Params, Status, Tick},
};

pub struct RandomNumber {
    into: Key,
    min: Param<f64>,
    max: Param<f64>,
}

impl<H: Host> Behavior<H> for RandomNumber {
    const INFO: NodeInfo = NodeInfo::leaf(
        "random_number",
        "Blackboard",
        "Writes a random number between two bounds to a key, and succeeds.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            min: params.number("min", "One bound.").or(0),
            max: params.number("max", "The other bound.").or(1),
            into: params.key_to_write("into", "The key to write.", ValueType::Number),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<H>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        let (Some(min), Some(max)) = (self.min.get(tick), self.max.get(tick)) else { return Status::Failure };
        let share = tick.random();
        tick.write(self.into, min * (1.0 - share) + max * share);
        Status::Success
    }
}
