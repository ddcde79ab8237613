//! One sound while it plays: layers of tone and noise, or a recording, muffled and panned.

use std::{
    f32::consts::{FRAC_1_SQRT_2, FRAC_PI_4, TAU},
    sync::Arc,
};

use super::{
    dsp::{BLOCK, Band, Block, Filter, Random, SILENCE},
    placement::Placement,
    player::Player,
    recordings::Recording,
};

/// Seconds in which a voice that is cut short fades. Any faster would click.
const FADE: f32 = 0.02;
/// A layer ends when it has fallen to this share of its peak.
const FLOOR: f32 = 0.001;
/// The RMS of a layer of noise at gain 1, which makes its peaks about those of a tone.
const NOISE_RMS: f32 = 0.4;
const GRAINS_PER_SECOND: f32 = 900.0;
/// A recording that peaks at full scale is then about as loud as the loudest built-in effects.
const RECORDED_GAIN: f32 = 0.7;

#[derive(Clone, Copy)]
pub(super) enum Wave {
    Tone,
    /// A band of noise. `q` is its frequency over its width.
    Noise {
        q: f32,
    },
    /// The same in separate grains, which crunch.
    Grit {
        q: f32,
    },
}

/// A wave that swells and dies away. Times are in seconds.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub wave: Wave,
    pub hz: f32,
    pub gain: f32,
    pub start: f32,
    pub attack: f32,
    /// From its peak to silence.
    pub decay: f32,
    /// The factor that its pitch slides to, and the time that most of the slide takes.
    pub glide: (f32, f32),
    /// How many times a second it pulses, or 0.
    pub flutter: f32,
}

impl Layer {
    fn end(&self) -> f32 {
        self.start + self.attack + self.decay
    }

    /// At a time after its start.
    fn amplitude(&self, time: f32) -> f32 {
        let envelope = if time < self.attack {
            let share = time / self.attack;
            share * share * (3.0 - 2.0 * share)
        } else {
            (FLOOR.powf((time - self.attack) / self.decay) - FLOOR).max(0.0)
        };
        let pulse = if self.flutter > 0.0 { 0.5 - 0.5 * (TAU * self.flutter * time).cos() } else { 1.0 };
        self.gain * envelope * pulse
    }

    fn pitch(&self, time: f32) -> f32 {
        let (factor, seconds) = self.glide;
        if factor == 1.0 { self.hz } else { self.hz * (factor + (1.0 - factor) * (-time / seconds).exp()) }
    }
}

struct Sounding {
    layer: Layer,
    amplitude: f32,
    /// A tone is a point that goes round the unit circle.
    phase: (f32, f32),
    band: Band,
}

impl Sounding {
    /// `time` is that of the block's end, from the layer's start.
    fn add_to(&mut self, samples: &mut [f32; BLOCK], time: f32, rate: f32, random: &mut Random) {
        let (hz, goal) = (self.layer.pitch(time), self.layer.amplitude(time));
        let mut amplitude = std::mem::replace(&mut self.amplitude, goal);
        let ramp = (goal - amplitude) / BLOCK as f32;
        let (q, density) = match self.layer.wave {
            Wave::Noise { q } => (q, 1.0),
            Wave::Grit { q } => (q, GRAINS_PER_SECOND / rate),
            // It would fold back as some other pitch.
            Wave::Tone if hz > 0.45 * rate => return,
            Wave::Tone => {
                let ((sin, cos), (mut x, mut y)) = ((TAU * hz / rate).sin_cos(), self.phase);
                for sample in samples {
                    (x, y) = (x * cos - y * sin, x * sin + y * cos);
                    amplitude += ramp;
                    *sample += y * amplitude;
                }
                self.phase = (x, y);
                return;
            }
        };
        self.band.tune(hz, q, rate);
        let makeup = NOISE_RMS / density.sqrt();
        for sample in samples {
            // The values within `density` of 0 are as evenly spread as the whole range is.
            let noise = random.signed() / density;
            amplitude += ramp;
            *sample += self.band.pass(if noise.abs() <= 1.0 { noise } else { 0.0 }) * makeup * amplitude;
        }
    }
}

pub(super) struct Voice {
    layers: Vec<Sounding>,
    player: Option<Player>,
    placement: Placement,
    muffle: Filter,
    random: Random,
    age: f32,
    /// Falls from 1 to 0 once it is cut short.
    fade: f32,
    pub is_cut: bool,
    /// It tells of the game, not of the world, and so plays on through a pause.
    pub is_verdict: bool,
}

impl Voice {
    pub fn new(layers: Vec<Layer>, placement: Placement, random: Random) -> Self {
        let sounding = |layer| Sounding { layer, amplitude: 0.0, phase: (1.0, 0.0), band: Band::default() };
        Self {
            layers: layers.into_iter().map(sounding).collect(),
            player: None,
            placement,
            muffle: Filter::default(),
            random,
            age: 0.0,
            fade: 1.0,
            is_cut: false,
            is_verdict: false,
        }
    }

    /// It comes from one place, so it is heard in mono.
    pub fn recorded(recording: Arc<Recording>, placement: Placement) -> Self {
        Self {
            player: Some(Player::new(recording, false)),
            ..Self::new(Vec::new(), placement, Random::default())
        }
    }

    pub fn is_over(&self) -> bool {
        let has_ended = self.layers.is_empty() && self.player.as_ref().is_none_or(Player::is_over);
        has_ended || self.fade == 0.0 || (self.is_cut && self.age == 0.0)
    }

    /// Roughly how loud the rest of it is.
    pub fn strength(&self) -> f32 {
        let left = |sounding: &Sounding| {
            let layer = &sounding.layer;
            if self.age <= layer.start + layer.attack { layer.gain } else { sounding.amplitude }
        };
        // Most recordings die away, and a long one must not keep its voice from all that is new.
        let recorded = if self.player.is_some() { RECORDED_GAIN / (1.0 + 4.0 * self.age) } else { 0.0 };
        self.placement.gain * self.layers.iter().map(left).fold(recorded, f32::max)
    }

    pub fn add_to(&mut self, block: &mut Block, rate: f32) {
        let seconds = BLOCK as f32 / rate;
        self.age += seconds;
        let (age, mut samples) = (self.age, [0.0; BLOCK]);
        for sounding in self.layers.iter_mut().filter(|sounding| sounding.layer.start < age) {
            sounding.add_to(&mut samples, age - sounding.layer.start, rate, &mut self.random);
        }
        self.layers.retain(|sounding| age < sounding.layer.end());
        if let Some(player) = &mut self.player {
            let mut frames = SILENCE;
            player.fill(&mut frames, rate);
            samples = frames.map(|[left, right]| 0.5 * RECORDED_GAIN * (left + right));
        }

        self.muffle.tune(self.placement.cutoff, FRAC_1_SQRT_2, rate);
        let (right, left) = ((self.placement.pan + 1.0) * FRAC_PI_4).sin_cos();
        let fall = if self.is_cut { 1.0 / (FADE * rate) } else { 0.0 };
        for (frame, sample) in block.iter_mut().zip(samples) {
            self.fade = (self.fade - fall).max(0.0);
            let sample = self.muffle.low_pass(sample) * self.placement.gain * self.fade;
            frame[0] += sample * left;
            frame[1] += sample * right;
        }
    }
}
