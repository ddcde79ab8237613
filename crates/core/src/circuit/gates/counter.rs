use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct Counter {
    target: u64,
    wraps: bool,
    up: Pin,
    down: Pin,
    reset: Pin,
}

impl Gate for Counter {
    const INFO: GateInfo = GateInfo::new(
        "counter",
        "Memory",
        "Counts the times that its wires turn on, and is on once it has counted enough.",
    );
    type Memory = u64;

    fn new(params: &mut Params) -> Self {
        Self {
            target: params.count("count", "The count from which it is on.", 1, 3),
            wraps: params.flag("wrap", "Whether the next press after that counts as the first again.", false),
            up: params.pin("up", "Adds one."),
            down: params.pin("down", "Takes one away, down to none."),
            reset: params.pin("reset", "Holds the count at none."),
        }
    }

    fn update(&self, count: &mut u64, inputs: &mut Inputs) -> bool {
        *count =
            count.saturating_add(inputs.rises(self.up).into()).saturating_sub(inputs.rises(self.down).into());
        if inputs.is_on(self.reset) {
            *count = 0;
        } else if self.wraps && *count > self.target {
            *count = (*count - 1) % self.target + 1;
        }
        *count >= self.target
    }
}
