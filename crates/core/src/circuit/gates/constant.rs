use crate::circuit::{Gate, GateInfo, Inputs, Params};

pub struct Constant(bool);

impl Gate for Constant {
    const INFO: GateInfo = GateInfo::new(
        "constant",
        "Ends",
        "Always on, or always off. On, it counts as a press on the first tick, so it serves as a start signal.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.flag("on", "What it gives.", true))
    }

    fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
        self.0 && !inputs.is_before_start
    }
}
