use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct AtLeast {
    count: u64,
    input: Pin,
}

impl Gate for AtLeast {
    const INFO: GateInfo = GateInfo::new("at_least", "Logic", "On while enough of its wires are on.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        let count = params.count("count", "How many must be on.", 1, 2);
        Self { count, input: params.needed_pin("in", "Any number of wires.", count) }
    }

    fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
        u64::from(inputs.count_on(self.input)) >= self.count
    }
}
