use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct Sequence {
    order: Vec<Pin>,
    /// Each pin of the order, once.
    keys: Vec<Pin>,
    wrong: Pin,
    reset: Pin,
}

impl Gate for Sequence {
    const INFO: GateInfo = GateInfo::new(
        "sequence",
        "Memory",
        "A combination lock. It turns on once the last presses are its `order`, and stays on until `reset`.",
    );
    /// How much of the order the last presses match.
    type Memory = u64;

    fn new(params: &mut Params) -> Self {
        let names = params.names(
            "order",
            "The pins to press, in order. A name may come more than once.",
            &["a", "b", "c"],
        );
        if names.is_empty() {
            params.refuse("order", "the order is empty", "list the pins to press, such as [\"a\", \"b\"]");
        }
        if let Some(name) = names.iter().find(|name| matches!(name.as_str(), "wrong" | "reset")) {
            params.refuse(
                "order",
                format!("the pin \"{name}\" has a meaning of its own"),
                "choose another name",
            );
        }
        let order: Vec<_> =
            names.iter().map(|name| params.needed_pin(name, "A key, named in `order`.", 1)).collect();
        let keys = (0..params.pins.len() as u32).map(Pin).collect();
        Self {
            order,
            keys,
            wrong: params.pin("wrong", "Keys that are no part of the order."),
            reset: params.pin("reset", "Locks it again."),
        }
    }

    fn update(&self, progress: &mut u64, inputs: &mut Inputs) -> bool {
        let done = (*progress as usize).min(self.order.len());
        let mut pressed = self.keys.iter().chain([&self.wrong]).filter(|&&pin| inputs.rises(pin) > 0);
        *progress = match (pressed.next(), pressed.next()) {
            _ if inputs.is_on(self.reset) => 0,
            _ if done == self.order.len() => done,
            (None, _) => done,
            (Some(&key), None) => self.progress_after(done, key),
            // Or pressing every key at once would open it.
            (Some(_), Some(_)) => 0,
        } as u64;
        *progress as usize == self.order.len()
    }
}

impl Sequence {
    /// A slip may itself be a fresh start: with the order a, a, b, the presses a, a, a, b open the lock.
    fn progress_after(&self, done: usize, key: Pin) -> usize {
        let fits =
            |&kept: &usize| self.order[kept] == key && self.order[..done].ends_with(&self.order[..kept]);
        (0..=done).rev().find(fits).map_or(0, |kept| kept + 1)
    }
}
