use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct Delay {
    ticks: u64,
    input: Pin,
}

impl Gate for Delay {
    const INFO: GateInfo = GateInfo::new(
        "delay",
        "Time",
        "Repeats each change of its wires some time later. A cycle may pass through it.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self {
            ticks: params.ticks("seconds", "How much later.", 1.0),
            input: params.pin("in", "What it repeats."),
        }
    }

    fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
        inputs.is_on(self.input)
    }

    fn delay(&self) -> u64 {
        self.ticks
    }
}
