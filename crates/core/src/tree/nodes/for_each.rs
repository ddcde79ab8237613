use crate::{
    document::{limits, quoted},
    expr::{Value, ValueType},
    tree::{Behavior, Ending, Host, Key, NodeInfo, Param, Params, Status, Tick},
};

pub struct ForEach {
    of: Param<Value>,
    into: Key,
    /// The list as it was at the start, since a sense changes while the child runs.
    list: Key,
}

fn has_items(value: &Value) -> bool {
    matches!(value, Value::List(_) | Value::Point(_) | Value::Number(_) | Value::Null)
}

/// `None` past the end.
fn item(list: &Value, index: u64) -> Option<Value> {
    match list {
        Value::List(items) => items.get(index as usize).cloned(),
        Value::Point(pair) => pair.to_array().get(index as usize).map(|&number| number.into()),
        Value::Number(count) => (index as f64 + 1.0 <= count.round()).then(|| (index as f64).into()),
        _ => None,
    }
}

impl<H: Host> Behavior<H> for ForEach {
    const INFO: NodeInfo = NodeInfo::decorator(
        "for_each",
        "Writes each item of a list to a key and runs its child, as many on one tick as answer at once. It passes over null. Fails as soon as the child does.",
    );
    /// The item that it is at.
    type Memory = u64;

    fn new(params: &mut Params) -> Self {
        let of = params
            .value("in", "The list, read once at the start. A number n counts from 0 to n - 1.")
            .required();
        if let Some(given) = of.constant().filter(|given| !has_items(given)) {
            let remedy = match given {
                Value::Text(key) => format!("write {} to read a key", quoted(&format!("${key}"))),
                _ => "write a list, or how many times to run".to_owned(),
            };
            params.refuse("in", format!("{given} is neither a list nor a number"), remedy);
        }
        Self {
            of,
            into: params.key_to_write("into", "The key that holds the item.", ValueType::Any),
            list: params.companion_key("into", "list"),
        }
    }

    fn init(&self, _: &mut u64, tick: &mut Tick<H>) {
        let list = self.of.get(tick);
        tick.write(self.list, list);
    }

    fn update(&self, index: &mut u64, tick: &mut Tick<H>) -> Status {
        let list = tick.read(self.list);
        if !has_items(&list) {
            // First, as a reason that a write follows is taken to be superseded.
            tick.write(self.list, Value::Null);
            return tick.fail(|| format!("{list} is neither a list nor a number"));
        }
        while let Some(item) = item(&list, *index) {
            if tick.running_child().is_none() {
                // Loops within loops could otherwise keep one tick busy for hours.
                if tick.laps as usize >= limits::VALUE_ITEMS {
                    return Status::Running;
                }
                tick.laps += 1;
                if item == Value::Null {
                    *index += 1;
                    continue;
                }
                tick.write(self.into, item);
            }
            match tick.tick_child(0) {
                Status::Success => *index += 1,
                other => return other,
            }
        }
        Status::Success
    }

    fn exit(&self, _: &mut u64, tick: &mut Tick<H>, _: Ending) {
        if tick.read(self.list) != Value::Null {
            tick.write(self.list, Value::Null);
        }
    }
}
