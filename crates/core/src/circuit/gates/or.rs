use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct Or(Pin);

impl Gate for Or {
    const INFO: GateInfo = GateInfo::new("or", "Logic", "On while any of its wires is on.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.pin("in", "Any number of wires."))
    }

    fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
        inputs.is_on(self.0)
    }
}
