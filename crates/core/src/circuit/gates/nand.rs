use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct Nand(Pin);

impl Gate for Nand {
    const INFO: GateInfo = GateInfo::new("nand", "Logic", "The opposite of `and`.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.pin("in", "Any number of wires."))
    }

    fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
        !inputs.is_on(self.0) || inputs.count_on(self.0) < inputs.wires(self.0)
    }
}
