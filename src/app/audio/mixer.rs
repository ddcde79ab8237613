//! Fills buffers of stereo frames, at any sample rate. It has no thread and reads no clock.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{
    ambience::Ambience,
    dsp::{BLOCK, Block, Frame, SILENCE},
    echo::Echo,
    music::{Fader, Music},
    voice::Voice,
};

/// With this many playing, a new voice has to take the place of a fainter one.
const VOICES: usize = 20;
/// With those that are fading out.
pub(super) const MOST_VOICES: usize = VOICES + 8;
/// No sample is greater.
pub(super) const CEILING: f32 = 0.89;
/// Seconds in which the limiter lets go, and in which the volume can go from nothing to full.
const RELEASE: f32 = 0.4;
const VOLUME_RAMP: f32 = 0.05;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hush {
    /// For a pause.
    World,
    /// For a jump to another moment or level.
    All,
}

pub(super) struct Mixer {
    rate: f32,
    pub(super) voices: Vec<Voice>,
    pub(super) ambience: Option<Ambience>,
    /// Whether the ambience is heard.
    pub(super) night: Fader,
    pub(super) music: Music,
    echo: Echo,
    wanted_volume: f32,
    volume: f32,
    limit: f32,
    /// Mixed one block early, so that the limiter has turned down by the time that a peak comes.
    ahead: Block,
    ready: Block,
    /// How many frames of `ready` have been given out.
    taken: usize,
    seconds: f64,
    #[cfg(not(target_arch = "wasm32"))]
    is_closed: bool,
}

impl Default for Mixer {
    fn default() -> Self {
        const RATE: f32 = 48_000.0;
        Self {
            rate: RATE,
            voices: Vec::with_capacity(MOST_VOICES),
            ambience: Some(Ambience::default()),
            night: Fader::ON,
            music: Music::default(),
            echo: Echo::new(RATE),
            wanted_volume: 0.0,
            volume: 0.0,
            limit: 1.0,
            ahead: SILENCE,
            ready: SILENCE,
            taken: BLOCK,
            seconds: 0.0,
            #[cfg(not(target_arch = "wasm32"))]
            is_closed: false,
        }
    }
}

impl Mixer {
    /// For a device that has just opened. It drops what was playing, and fades in.
    pub fn open(&mut self, frames_per_second: u32) {
        self.rate = frames_per_second.max(1000) as f32;
        self.voices.clear();
        self.echo = Echo::new(self.rate);
        self.volume = 0.0;
        self.ahead = SILENCE;
        self.taken = BLOCK;
    }

    /// How much sound it has made.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// From 0 to 1. It is squared, so that equal steps sound about equal.
    pub fn set_volume(&mut self, volume: f32) {
        self.wanted_volume = if volume > 0.0 { volume.min(1.0).powi(2) } else { 0.0 };
    }

    pub fn start(&mut self, voice: Voice) {
        if self.voices.len() >= MOST_VOICES {
            return;
        }
        if self.voices.iter().filter(|other| !other.is_cut).count() >= VOICES {
            let rivals = self.voices.iter_mut().filter(|other| !other.is_cut && !other.is_verdict);
            match rivals.map(|other| (other.strength(), other)).min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((strength, other)) if voice.is_verdict || strength < voice.strength() => {
                    other.is_cut = true
                }
                _ => return,
            }
        }
        self.voices.push(voice);
    }

    /// Fades out what is playing. The night and the music go on.
    pub fn hush(&mut self, hush: Hush) {
        if hush == Hush::All {
            self.echo.drain();
        }
        for voice in self.voices.iter_mut() {
            voice.is_cut |= hush == Hush::All || !voice.is_verdict;
        }
        self.voices.retain(|voice| !voice.is_over());
    }

    /// The sound is the same however it is divided between calls.
    pub fn fill(&mut self, frames: &mut [Frame]) {
        for frame in frames {
            if self.taken == BLOCK {
                self.advance();
            }
            *frame = self.ready[self.taken];
            self.taken += 1;
        }
    }

    fn advance(&mut self) {
        let seconds = BLOCK as f32 / self.rate;
        let mut next = SILENCE;
        if self.volume == 0.0 {
            self.night.settle();
        }
        if self.volume > 0.0 || self.wanted_volume > 0.0 {
            for voice in self.voices.iter_mut() {
                voice.add_to(&mut next, self.rate);
            }
            self.voices.retain(|voice| !voice.is_over());
            if let Some(ambience) = self.ambience.as_mut().filter(|_| !self.night.is_silent()) {
                let mut night = SILENCE;
                ambience.add_to(&mut night, self.rate);
                self.night.add(&night, 1.0, &mut next, self.rate);
            }
            self.echo.apply(&mut next);
            self.music.add_to(&mut next, self.rate);
        }
        self.ready = std::mem::replace(&mut self.ahead, next);

        let samples = self.ready.as_flattened().iter().chain(self.ahead.as_flattened());
        let peak = samples.fold(CEILING, |peak, sample| peak.max(sample.abs()));
        let (from, most) = (self.limit * self.volume, seconds / VOLUME_RAMP);
        self.limit = (self.limit + seconds / RELEASE).min(CEILING / peak);
        self.volume = self.wanted_volume.clamp(self.volume - most, self.volume + most);
        let ramp = (self.limit * self.volume - from) / BLOCK as f32;
        for (index, frame) in self.ready.iter_mut().enumerate() {
            let gain = from + ramp * index as f32;
            *frame = [frame[0] * gain, frame[1] * gain];
        }
        self.taken = 0;
        self.seconds += f64::from(seconds);
    }
}

/// The game starts voices, and the output takes frames, perhaps on a thread of its own.
#[derive(Clone, Default)]
pub(super) struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    pub fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// For an output on a thread of its own, which has to be told to stop. A web page has none.
#[cfg(not(target_arch = "wasm32"))]
impl SharedMixer {
    /// Whether the game has ended.
    pub fn is_closed(&self) -> bool {
        self.lock().is_closed
    }

    pub fn close(&self) {
        self.lock().is_closed = true;
    }
}
