use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct Pulse {
    ticks: u64,
    input: Pin,
}

impl Gate for Pulse {
    const INFO: GateInfo = GateInfo::new(
        "pulse",
        "Time",
        "On for a while after one of its wires turns on. Another press starts the time again.",
    );
    /// The tick on which the pulse began.
    type Memory = Option<u64>;

    fn new(params: &mut Params) -> Self {
        Self {
            ticks: params.ticks("seconds", "How long it stays on. 0 is one tick.", 0.0),
            input: params.pin("in", "Starts it."),
        }
    }

    fn update(&self, start: &mut Option<u64>, inputs: &mut Inputs) -> bool {
        if inputs.rises(self.input) > 0 {
            *start = Some(inputs.now());
        }
        start.take_if(|start| start.saturating_add(self.ticks) <= inputs.now());
        if let Some(start) = *start {
            inputs.wake_at(start.saturating_add(self.ticks));
        }
        start.is_some()
    }
}
