use crate::{
    expr::{Value, ValueType},
    tree::{Behavior, Host, Key, NodeInfo, Param, Params, Status, Tick},
};

pub struct Set {
    key: Key,
    value: Param<Value>,
}

impl<H: Host> Behavior<H> for Set {
    const INFO: NodeInfo =
        NodeInfo::leaf("set", "Blackboard", "Writes a value to a key, and succeeds.").letting_sleep();
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let value = params.value("value", "What to write. null unsets the key.").required();
        let writes = value.constant().map_or(ValueType::Any, Value::value_type);
        Self { key: params.key_to_write("key", "The key to write.", writes), value }
    }

    fn will_run(&self, _: &(), _: &mut Tick<H>) -> bool {
        false
    }

    fn update(&self, _: &mut (), tick: &mut Tick<H>) -> Status {
        let value = self.value.get(tick);
        tick.write(self.key, value);
        Status::Success
    }
}
