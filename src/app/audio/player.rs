//! Plays a recording at the mixer's sample rate, and decodes it as it goes.

use std::{
    f32::consts::PI,
    sync::{Arc, LazyLock},
};

use super::{
    dsp::{Block, Frame},
    recordings::Recording,
};
use crate::sounds::Stream;

/// The resampler is a windowed sinc, with this many zero crossings on each side.
const CROSSINGS: usize = 10;
/// Entries of [`SINC`] from one crossing to the next.
const STEPS: usize = 1024;
/// Its cut-off, as a share of the highest pitch that both rates can hold.
const PASSBAND: f64 = 0.9;
/// A loop of up to this many frames is kept whole, as opening its file at each turn would cost more.
const SHORT_LOOP: u64 = 1 << 16;
/// Frames that have been played are dropped this many at a time.
const SPENT: usize = 4096;

static SINC: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let value = |index: usize| {
        let angle = PI * index as f32 / STEPS as f32;
        let blackman = angle / CROSSINGS as f32;
        let window = 0.42 + 0.5 * blackman.cos() + 0.08 * (2.0 * blackman).cos();
        if index == 0 { 1.0 } else { window * angle.sin() / angle }
    };
    (0..CROSSINGS * STEPS).map(value).collect()
});

pub(super) struct Player {
    pub recording: Arc<Recording>,
    /// `None` once it has all been decoded.
    stream: Option<Stream>,
    loops: bool,
    /// All of a short loop.
    turn: Vec<Frame>,
    /// Those about `position`, at the recording's own rate.
    frames: Vec<Frame>,
    position: f64,
}

impl Player {
    pub fn new(recording: Arc<Recording>, loops: bool) -> Self {
        let stream = recording.clip.stream().ok();
        Self { recording, stream, loops, turn: Vec::new(), frames: Vec::new(), position: 0.0 }
    }

    pub fn is_over(&self) -> bool {
        self.stream.is_none() && self.turn.is_empty() && self.position >= self.frames.len() as f64
    }

    pub fn fill(&mut self, block: &mut Block, rate: f32) {
        let step = f64::from(self.recording.clip.rate) / f64::from(rate);
        let cutoff = PASSBAND / step.max(1.0);
        let reach = CROSSINGS as f64 / cutoff;
        let spent = ((self.position - reach).max(0.0) as usize).min(self.frames.len());
        if spent >= SPENT {
            self.frames.drain(..spent);
            self.position -= spent as f64;
        }
        let wanted = (self.position + step * block.len() as f64 + reach) as usize;
        while self.frames.len() <= wanted && self.decode_more() {}
        for frame in block {
            *frame = match step == 1.0 {
                true => self.frames.get(self.position as usize).copied().unwrap_or_default(),
                false => self.between_frames(cutoff, reach),
            };
            self.position += step;
        }
    }

    fn between_frames(&self, cutoff: f64, reach: f64) -> Frame {
        let first = (self.position - reach).ceil().max(0.0) as usize;
        let end = ((self.position + reach) as usize + 1).min(self.frames.len());
        let (sinc, stride) = (&**SINC, (cutoff * STEPS as f64) as f32);
        let (mut sum, start) = ([0.0; 2], (first as f64 - self.position) as f32);
        for (index, [left, right]) in self.frames.get(first..end).unwrap_or_default().iter().enumerate() {
            let weight = sinc.get(((start + index as f32).abs() * stride + 0.5) as usize).unwrap_or(&0.0);
            sum[0] += left * weight;
            sum[1] += right * weight;
        }
        sum.map(|sample| sample * cutoff as f32)
    }

    /// False if there is no more.
    fn decode_more(&mut self) -> bool {
        let Some(stream) = &mut self.stream else {
            self.frames.extend(&self.turn);
            return !self.turn.is_empty();
        };
        let (clip, before) = (&self.recording.clip, self.frames.len());
        let is_kept = self.loops && clip.frames <= SHORT_LOOP;
        match stream.decode_more(&mut self.frames) {
            Ok(true) if is_kept => self.turn.extend(&self.frames[before..]),
            Ok(true) => {}
            Ok(false) => self.stream = (self.loops && !is_kept).then(|| clip.stream().ok()).flatten(),
            Err(why) => {
                self.recording.damage.get_or_init(|| clip.damage(&why));
                self.stream = None;
                self.turn.clear();
            }
        }
        true
    }
}
