use crate::circuit::{Gate, GateInfo, Inputs, Params};

pub struct Constant(bool);

impl Gate for Constant {
    const INFO: GateInfo = GateInfo::new("constant", "Ends", "Always on, or always off.");
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        Self(params.flag("on", "What it gives.", true))
    }

    fn update(&self, _: &mut (), _: &mut Inputs) -> bool {
        self.0
    }
}
