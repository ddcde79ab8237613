use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct Not(Pin);

impl Gate for Not {
    const INFO: GateInfo = GateInfo::new("not", "Logic", "On while its wire is off.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.single_pin("in", "One wire."))
    }

    fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
        !inputs.is_on(self.0)
    }
}
