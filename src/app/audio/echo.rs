//! A faint reverberation, which puts every sound in the same courtyard.

use super::dsp::{BLOCK, Block, TINY};

/// Seconds. No two have a common period, or they would ring. Even ones are on the left.
const DELAYS: [f32; 4] = [0.0313, 0.0379, 0.0533, 0.0467];
/// What is left of a sound after each delay.
const FEEDBACK: f32 = 0.7;
const WET: f32 = 0.13;
/// Above this, echoes die sooner.
const DAMPING_HZ: f32 = 2500.0;
/// Long enough for every line to empty.
const DRAIN_SECONDS: f32 = 0.1;

struct Line {
    samples: Vec<f32>,
    cursor: usize,
    smoothed: f32,
}

pub(super) struct Echo {
    lines: [Line; 4],
    rate: f32,
    /// Seconds for which it still takes nothing in.
    draining: f32,
    /// From 0 to 1: how much it takes in.
    intake: f32,
}

impl Echo {
    pub fn new(rate: f32) -> Self {
        let line =
            |delay: f32| Line { samples: vec![0.0; (delay * rate) as usize + 1], cursor: 0, smoothed: 0.0 };
        Self { lines: DELAYS.map(line), rate, draining: 0.0, intake: 1.0 }
    }

    /// Lets go of what it holds.
    pub fn drain(&mut self) {
        self.draining = DRAIN_SECONDS;
    }

    pub fn apply(&mut self, block: &mut Block) {
        let smoothing = 1.0 - (-std::f32::consts::TAU * DAMPING_HZ / self.rate).exp();
        let ramp = if self.draining > 0.0 { -100.0 } else { 100.0 } / self.rate;
        self.draining = (self.draining - BLOCK as f32 / self.rate).max(0.0);
        for frame in block {
            self.intake = (self.intake + ramp).clamp(0.0, 1.0);
            let [a, b, c, d] = self.lines.each_mut().map(|line| {
                line.smoothed += smoothing * (line.samples[line.cursor] - line.smoothed);
                line.smoothed
            });
            // Halved, these four sums lose no energy and add none.
            let mixed = [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d];
            for (index, line) in self.lines.iter_mut().enumerate() {
                line.samples[line.cursor] =
                    self.intake * (frame[index % 2] + 0.5 * FEEDBACK * mixed[index]) + TINY;
                line.cursor = if line.cursor + 1 == line.samples.len() { 0 } else { line.cursor + 1 };
            }
            frame[0] += WET * (a + c);
            frame[1] += WET * (b + d);
        }
    }
}
