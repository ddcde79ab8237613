use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct Xnor(Pin);

impl Gate for Xnor {
    const INFO: GateInfo = GateInfo::new(
        "xnor",
        "Logic",
        "On while an even number of its wires are on: with two, while they agree.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.pin("in", "Any number of wires."))
    }

    fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
        inputs.count_on(self.0).is_multiple_of(2)
    }
}
