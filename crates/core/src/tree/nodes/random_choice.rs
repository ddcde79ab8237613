use crate::{
    document::{Shape, limits},
    expr::{Value, ValueType},
    tree::{Behavior, Host, Key, NodeInfo, Param, Params, Status, Tick},
};

pub struct RandomChoice {
    from: Param<Value>,
    into: Key,
}

impl<H: Host> Behavior<H> for RandomChoice {
    const INFO: NodeInfo = NodeInfo::leaf(
        "random_choice",
        "Blackboard",
        "Writes a random item of a list to a key. Fails if the list is empty.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let from = params.declare(
            "from",
            "The list to choose from.",
            Shape::list(Shape::Value, limits::VALUE_ITEMS),
        );
        Self { from: from.required(), into: params.key_to_write("into", "The key to write.", ValueType::Any) }
    }

    fn will_run(&self, _: &(), _: &mut Tick<H>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        let share = tick.random();
        let item = match self.from.get(tick).unwrap_or_default() {
            Value::List(items) if !items.is_empty() => items[(share * items.len() as f64) as usize].clone(),
            Value::Point(pair) => pair[usize::from(share >= 0.5)].into(),
            other => return tick.fail(|| format!("there is nothing to choose from in {other}")),
        };
        tick.write(self.into, item);
        Status::Success
    }
}
