use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct Buffer(pub Pin);

impl Gate for Buffer {
    const INFO: GateInfo = GateInfo::new("buffer", "Logic", "Gives what its wire carries.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.single_pin("in", "One wire."))
    }

    fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
        inputs.is_on(self.0)
    }
}
