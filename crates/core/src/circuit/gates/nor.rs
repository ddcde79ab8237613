use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct Nor(Pin);

impl Gate for Nor {
    const INFO: GateInfo = GateInfo::new("nor", "Logic", "On while none of its wires is on.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.pin("in", "Any number of wires."))
    }

    fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
        !inputs.is_on(self.0)
    }
}
