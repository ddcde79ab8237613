use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct Output(Pin);

impl Gate for Output {
    const INFO: GateInfo = GateInfo::new(
        "output",
        "Ends",
        "Gives what its wire carries to the signals that a level binds it to, or to the circuit around this one.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.single_pin("in", "One wire."))
    }

    fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
        inputs.is_on(self.0)
    }
}
