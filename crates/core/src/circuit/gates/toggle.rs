use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct Toggle {
    starts_on: bool,
    flip: Pin,
    reset: Pin,
}

impl Gate for Toggle {
    const INFO: GateInfo =
        GateInfo::new("toggle", "Memory", "Flips each time that one of its wires turns on.");
    type Memory = bool;

    fn new(params: &mut Params) -> Self {
        Self {
            starts_on: params.flag("on", "Whether it starts on.", false),
            flip: params.pin("flip", "Flips it."),
            reset: params.pin("reset", "Holds it as it started."),
        }
    }

    fn update(&self, is_flipped: &mut bool, inputs: &mut Inputs) -> bool {
        *is_flipped = (*is_flipped != (inputs.rises(self.flip) % 2 == 1)) && !inputs.is_on(self.reset);
        *is_flipped != self.starts_on
    }
}
