use crate::circuit::{Gate, GateInfo, Inputs, Params};

pub struct Input;

impl Gate for Input {
    const INFO: GateInfo = GateInfo::new(
        "input",
        "Ends",
        "On while any signal that a level binds it to is on. In a nested circuit it is a pin of the node outside.",
    );
    /// What the board was given for it.
    type Memory = bool;

    fn new(_: &mut Params) -> Self {
        Self
    }

    fn update(&self, given: &mut bool, _: &mut Inputs) -> bool {
        *given
    }
}
