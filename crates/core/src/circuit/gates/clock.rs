use crate::circuit::{Gate, GateInfo, Inputs, Params, Pin};

pub struct Clock {
    on: u64,
    off: u64,
    run: Pin,
}

impl Gate for Clock {
    const INFO: GateInfo = GateInfo::new("clock", "Time", "Turns on and off for ever, starting with on.");
    /// The tick on which it began to run.
    type Memory = Option<u64>;

    fn new(params: &mut Params) -> Self {
        Self {
            on: params.ticks("on", "How long it is on each time.", 0.5),
            off: params.ticks("off", "How long it is off each time.", 0.5),
            run: params.pin(
                "run",
                "If this is wired, the clock runs only while it is on, and starts afresh each time.",
            ),
        }
    }

    fn update(&self, start: &mut Option<u64>, inputs: &mut Inputs) -> bool {
        if inputs.wires(self.run) > 0 && !inputs.is_on(self.run) {
            *start = None;
            return false;
        }
        let (now, period) = (inputs.now(), self.on + self.off);
        let phase = now.saturating_sub(*start.get_or_insert(now)) % period;
        inputs.wake_at(now.saturating_add(if phase < self.on { self.on } else { period } - phase));
        phase < self.on
    }
}
