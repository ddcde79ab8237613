use crate::{
    circuit::{Gate, GateInfo, Inputs, Params, Pin},
    document::Shape,
};

pub struct Loop(pub Pin);

impl Gate for Loop {
    const INFO: GateInfo = GateInfo::new(
        "loop",
        "Time",
        "Starts off, and gives what its wire carried on the tick before. A cycle may pass through it.",
    );
    type Memory = ();

    fn new(params: &mut Params) -> Self {
        // The compiler joins the loops of a channel.
        let help = "With a name here, it gives whether the wire of any loop of that channel was on, in any circuit of the level.";
        params.read("channel", help, Shape::Id, None);
        Self(params.single_pin("in", "One wire. A loop that only receives from a channel needs none."))
    }

    fn update(&self, _: &mut (), inputs: &mut Inputs) -> bool {
        inputs.is_on(self.0)
    }

    fn delay(&self) -> u64 {
        1
    }
}
