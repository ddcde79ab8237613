use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct Latch {
    set: Pin,
    reset: Pin,
}

impl Gate for Latch {
    const INFO: GateInfo = GateInfo::new(
        "latch",
        "Memory",
        "Turns on with `set`, and stays on until `reset`. If both are on, `reset` wins.",
    );
    type Memory = bool;

    fn new(params: &mut Params) -> Self {
        Self {
            set: params.pin("set", "Turns it on."),
            reset: params.pin("reset", "Turns it off, and holds it off."),
        }
    }

    fn update(&self, on: &mut bool, inputs: &mut Inputs) -> bool {
        *on = (*on || inputs.is_on(self.set)) && !inputs.is_on(self.reset);
        *on
    }
}
