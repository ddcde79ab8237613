use crate::{
    expr::{Value, ValueType},
    tree::{Behavior, Host, Key, NodeInfo, Param, Params, Status, Tick},
};

pub struct Add {
    key: Key,
    by: Param<f64>,
}

impl<H: Host> Behavior<H> for Add {
    const INFO: NodeInfo = NodeInfo::leaf(
        "add",
        "Blackboard",
        "Adds to a key, taking unset as 0, and succeeds. Every add to a shared key on one tick counts. Fails if the key holds something other than a number.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            key: params.key_to_write("key", "The key to add to.", ValueType::Number),
            by: params.number("by", "How much. Below 0, it subtracts.").or(1),
        }
    }

    fn will_run(&self, _: &(), _: &mut Tick<H>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        let Some(by) = self.by.get(tick) else { return Status::Failure };
        match tick.read(self.key) {
            Value::Null | Value::Number(_) => tick.add(self.key, by),
            other => return tick.fail(|| format!("its key holds {other}, which is not a number")),
        }
        Status::Success
    }
}
