use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct And(Pin);

impl Gate for And {
    const INFO: GateInfo =
        GateInfo::new("and", "Logic", "On while all of its wires are on. With no wires it is off.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.pin("in", "Any number of wires."))
    }

    fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
        inputs.is_on(self.0) && inputs.count_on(self.0) == inputs.wires(self.0)
    }
}
