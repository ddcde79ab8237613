use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct Xor(Pin);

impl Gate for Xor {
    const INFO: GateInfo = GateInfo::new("xor", "Logic", "On while an odd number of its wires are on.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.pin("in", "Any number of wires."))
    }

    fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
        inputs.count_on(self.0) % 2 == 1
    }
}
