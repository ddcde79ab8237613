//! What the sounds are made of: wood, skin, silk, bronze and bamboo. Pitched ones are tuned to [`TONIC`].

use super::voice::{Layer, Wave};

/// The D above middle C.
const TONIC: f32 = 293.66;

pub(super) type Instrument = &'static [Layer];

const fn tone(hz: f32, gain: f32, decay: f32) -> Layer {
    Layer { wave: Wave::Tone, hz, gain, start: 0.0, attack: 0.002, decay, glide: (1.0, 1.0), flutter: 0.0 }
}

const fn noise(hz: f32, q: f32, gain: f32, decay: f32) -> Layer {
    Layer { wave: Wave::Noise { q }, ..tone(hz, gain, decay) }
}

const fn grit(hz: f32, q: f32, gain: f32, decay: f32) -> Layer {
    Layer { wave: Wave::Grit { q }, ..tone(hz, gain, decay) }
}

impl Layer {
    const fn after(self, start: f32) -> Self {
        Self { start, ..self }
    }

    const fn swelling(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    const fn sliding(self, factor: f32, seconds: f32) -> Self {
        Self { glide: (factor, seconds), ..self }
    }

    const fn pulsing(self, flutter: f32) -> Self {
        Self { flutter, ..self }
    }
}

// Every footfall has some body between 200 and 600 Hz: a wall lets that through, and a laptop can play it.
pub(super) const EARTH: Instrument = &[
    tone(170.0, 0.5, 0.1).sliding(0.6, 0.03),
    noise(420.0, 1.2, 0.8, 0.13).swelling(0.005),
    grit(2200.0, 1.0, 0.16, 0.16).swelling(0.015),
];
pub(super) const MOSS: Instrument = &[
    tone(140.0, 0.4, 0.12).sliding(0.7, 0.04).swelling(0.008),
    noise(340.0, 1.6, 0.75, 0.17).swelling(0.014),
    noise(1500.0, 1.5, 0.08, 0.16).swelling(0.03),
];
pub(super) const TATAMI: Instrument = &[
    tone(150.0, 0.5, 0.11).sliding(0.7, 0.03).swelling(0.004),
    noise(380.0, 1.8, 0.75, 0.12).swelling(0.006),
    noise(3000.0, 1.5, 0.11, 0.13).swelling(0.03),
];
pub(super) const BOARDS: Instrument = &[
    tone(135.0, 0.4, 0.16),
    tone(290.0, 0.45, 0.13),
    tone(515.0, 0.25, 0.08),
    noise(1100.0, 1.5, 0.35, 0.05),
];
pub(super) const PAVING: Instrument = &[
    tone(200.0, 0.4, 0.06).sliding(0.7, 0.02),
    noise(520.0, 1.8, 0.8, 0.09),
    noise(2400.0, 2.0, 0.45, 0.05),
];
pub(super) const GRAVEL: Instrument = &[
    noise(380.0, 1.4, 0.75, 0.12).swelling(0.006),
    grit(1700.0, 1.2, 0.48, 0.2).swelling(0.012),
    grit(3900.0, 1.2, 0.26, 0.2).swelling(0.03),
];

pub(super) const SWISH: Instrument = &[
    noise(600.0, 2.5, 0.9, 0.2).swelling(0.07).sliding(3.5, 0.12),
    noise(2500.0, 3.0, 0.25, 0.12).swelling(0.08).sliding(1.8, 0.1),
];
pub(super) const BLOW: Instrument = &[
    tone(220.0, 0.7, 0.2).sliding(0.35, 0.03),
    noise(700.0, 1.0, 0.6, 0.13),
    noise(2800.0, 1.5, 0.35, 0.06),
];
pub(super) const SHARDS: Instrument = &[
    noise(900.0, 1.0, 0.6, 0.09),
    grit(3600.0, 5.0, 0.4, 0.5),
    tone(1870.0, 0.22, 0.16),
    tone(2960.0, 0.2, 0.2).after(0.045),
    tone(4310.0, 0.14, 0.16).after(0.11),
    tone(2440.0, 0.1, 0.14).after(0.19),
];
pub(super) const PEBBLE: Instrument =
    &[noise(2100.0, 4.0, 0.7, 0.05), tone(1320.0, 0.35, 0.04), noise(480.0, 2.0, 0.6, 0.07)];
/// A door that runs in a wooden groove.
pub(super) const SLIDE: Instrument = &[
    noise(330.0, 2.5, 0.8, 0.35).swelling(0.12).sliding(1.3, 0.2).pulsing(31.0),
    grit(1300.0, 1.5, 0.22, 0.3).swelling(0.13),
];
pub(super) const KNOCK: Instrument =
    &[tone(196.0, 0.55, 0.15), tone(440.0, 0.4, 0.09), tone(790.0, 0.2, 0.05), noise(1400.0, 1.2, 0.3, 0.03)];
pub(super) const GRIND: Instrument =
    &[grit(420.0, 2.0, 0.7, 0.25).swelling(0.04), tone(110.0, 0.4, 0.25).swelling(0.02)];
pub(super) const PUFF: Instrument = &[noise(350.0, 1.5, 0.9, 0.4).swelling(0.09).sliding(2.5, 0.2)];

pub(super) const WOODBLOCK: Instrument =
    &[tone(2.0 * TONIC, 0.75, 0.13), tone(5.3 * TONIC, 0.25, 0.06), noise(7.0 * TONIC, 2.0, 0.25, 0.02)];
pub(super) const TAIKO: Instrument = &[
    tone(0.45 * TONIC, 0.7, 0.7).sliding(0.556, 0.035),
    tone(0.7 * TONIC, 0.35, 0.35).sliding(0.7, 0.04),
    noise(1.2 * TONIC, 1.2, 0.45, 0.16),
];
/// A string is sharp just after the pluck, and its upper partials die first.
pub(super) const KOTO: Instrument = &[
    tone(1.006 * TONIC, 0.42, 2.6).sliding(0.994, 0.06),
    tone(2.013 * TONIC, 0.3, 1.7).sliding(0.994, 0.06),
    tone(3.004 * TONIC, 0.2, 1.1),
    tone(4.01 * TONIC, 0.12, 0.7),
    tone(5.02 * TONIC, 0.09, 0.45),
    tone(7.05 * TONIC, 0.06, 0.25),
    noise(9.0 * TONIC, 1.5, 0.15, 0.025),
];
/// The two lowest partials beat, as those of a cast bell do.
pub(super) const BELL: Instrument = &[
    tone(TONIC, 0.36, 4.0),
    tone(1.007 * TONIC, 0.2, 3.6),
    tone(2.71 * TONIC, 0.25, 2.2),
    tone(5.15 * TONIC, 0.12, 1.1),
    tone(8.3 * TONIC, 0.06, 0.5),
    noise(4.0 * TONIC, 1.0, 0.15, 0.03),
];
pub(super) const CHIME: Instrument =
    &[tone(4.0 * TONIC, 0.7, 0.8), tone(10.8 * TONIC, 0.2, 0.35), tone(20.6 * TONIC, 0.06, 0.15)];
/// Blown from below the note.
pub(super) const FLUTE: Instrument = &[
    tone(1.88 * TONIC, 0.65, 0.7).swelling(0.07).sliding(1.064, 0.04),
    tone(3.76 * TONIC, 0.16, 0.5).swelling(0.08).sliding(1.064, 0.04),
    tone(5.64 * TONIC, 0.1, 0.4).swelling(0.08).sliding(1.064, 0.04),
    noise(4.0 * TONIC, 3.0, 0.2, 0.4).swelling(0.03),
];

pub(super) const BELL_CRICKET: Instrument = &[tone(4150.0, 1.0, 0.9).swelling(0.22).pulsing(42.0)];
pub(super) const FIELD_CRICKET: Instrument = &[tone(3500.0, 1.0, 0.22).swelling(0.06).pulsing(30.0)];
