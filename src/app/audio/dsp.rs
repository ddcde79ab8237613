//! Noise, a filter, and the block that all sound is made in.

use std::f32::consts::PI;

pub(super) use crate::sounds::Frame;

/// Envelopes and pitches are worked out once for this many frames, and ramp between.
pub(super) const BLOCK: usize = 32;

pub(super) type Block = [Frame; BLOCK];
pub(super) const SILENCE: Block = [[0.0; 2]; BLOCK];

/// Added to whatever dies away, which would otherwise end in denormal numbers. Those are slow.
pub(super) const TINY: f32 = 1e-18;

/// A xorshift generator: cheap enough to call for every sample.
pub(super) struct Random(u32);

impl Default for Random {
    fn default() -> Self {
        Self(0x2545_f491)
    }
}

impl Random {
    /// From -1 to 1.
    pub fn signed(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 as i32 as f32 / i32::MAX as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (0.5 + 0.5 * self.signed())
    }

    /// A factor that is within `share` of 1.
    pub fn vary(&mut self, share: f32) -> f32 {
        1.0 + share * self.signed()
    }

    /// Another stream, unlike this one.
    pub fn fork(&mut self) -> Self {
        self.signed();
        Self(self.0.wrapping_mul(0x9e37_79b9) | 1)
    }
}

/// A two-pole state-variable filter, which stays stable however fast it is retuned.
#[derive(Default)]
pub(super) struct Filter {
    slope: f32,
    damping: f32,
    scale: f32,
    band: f32,
    low: f32,
}

impl Filter {
    /// `q` is the centre frequency over the bandwidth.
    pub fn tune(&mut self, hz: f32, q: f32, rate: f32) {
        self.slope = (PI * (hz / rate).min(0.45)).tan();
        self.damping = 1.0 / q;
        self.scale = 1.0 / (1.0 + self.slope * (self.slope + self.damping));
    }

    pub fn low_pass(&mut self, input: f32) -> f32 {
        self.advance(input).1
    }

    fn band_pass(&mut self, input: f32) -> f32 {
        self.advance(input).0 * self.damping
    }

    fn advance(&mut self, input: f32) -> (f32, f32) {
        let band = self.scale * (self.band + self.slope * (input + TINY - self.low));
        let low = self.low + self.slope * band;
        self.band = 2.0 * band - self.band;
        self.low = 2.0 * low - self.low;
        (band, low)
    }
}

/// Narrows even noise from -1 to 1 to a band with an RMS of 1, whatever the band and the sample rate.
#[derive(Default)]
pub(super) struct Band {
    /// In series, as one alone lets so much through that every band is a hiss.
    filters: [Filter; 2],
    makeup: f32,
}

impl Band {
    pub fn tune(&mut self, hz: f32, q: f32, rate: f32) {
        for filter in self.filters.iter_mut() {
            filter.tune(hz, q, rate);
        }
        self.makeup = (6.0 * rate * q / (PI * hz)).sqrt();
    }

    pub fn pass(&mut self, noise: f32) -> f32 {
        let [first, second] = &mut self.filters;
        second.band_pass(first.band_pass(noise)) * self.makeup
    }
}
