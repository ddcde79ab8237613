//! Paces a world against the wall clock: pause, speed, single steps, and the moment between two ticks.

/// Says when a world is due to step.
#[derive(Clone, Debug)]
pub struct Clock {
    /// Whether only single steps are taken.
    pub paused: bool,
    /// 1 is real time.
    pub speed: f64,
    ticks_per_second: f64,
    /// Ticks that the clock has earned and the world has not taken.
    owed: f64,
    single_steps: u32,
}

impl Clock {
    /// The most seconds that a frame counts for. After a stall the world slows down, where catching up would only stall it again.
    pub const LONGEST_FRAME: f64 = 0.1;

    /// A clock that runs in real time.
    pub fn new(ticks_per_second: f64) -> Self {
        Self { paused: false, speed: 1.0, ticks_per_second, owed: 0.0, single_steps: 0 }
    }

    /// Call once a frame.
    pub fn pass_time(&mut self, seconds: f64) {
        if !self.paused {
            self.owed += seconds.clamp(0.0, Self::LONGEST_FRAME) * self.speed * self.ticks_per_second;
        }
    }

    /// Whether the world should step now. Ask again after each step, so that a breakpoint stops on its tick.
    pub fn take_due_tick(&mut self) -> bool {
        if self.paused {
            self.owed = 0.0;
            let is_due = self.single_steps > 0;
            self.single_steps -= u32::from(is_due);
            return is_due;
        }
        let is_due = self.owed >= 1.0;
        self.owed -= f64::from(is_due);
        is_due
    }

    /// Drops the whole ticks that are owed.
    pub fn forgive(&mut self) {
        self.owed = self.owed.fract();
    }

    /// Pauses, with one more tick due.
    pub fn step_once(&mut self) {
        self.paused = true;
        self.single_steps += 1;
    }

    /// Pauses, with none due.
    pub fn stop(&mut self) {
        self.paused = true;
        self.single_steps = 0;
    }

    /// How far to draw things from their last place to their present one, from 0 to 1.
    pub fn blend(&self) -> f64 {
        if self.paused { 1.0 } else { self.owed.min(1.0) }
    }
}
