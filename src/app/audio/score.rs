//! What each effect plays. Tunes keep to the miyako-bushi scale on D: D, E flat, G, A and B flat.

use super::{
    dsp::Random,
    effect::{Click, Effect, Walker},
    instruments::*,
    voice::Layer,
};
use crate::world::{Outcome, Stance, format::Surface};

/// In semitones above the tonic.
pub(super) const SCALE: [f32; 5] = [0.0, 1.0, 5.0, 7.0, 8.0];

/// An instrument, its start in seconds, its pitch in semitones, and its gain.
pub(super) type Note = (Instrument, f32, f32, f32);

pub(super) fn layers(notes: &[Note]) -> Vec<Layer> {
    let play = |&(instrument, start, semitones, gain): &Note| {
        instrument.iter().map(move |layer| Layer {
            hz: layer.hz * (semitones / 12.0).exp2(),
            gain: layer.gain * gain,
            start: layer.start + start,
            ..*layer
        })
    };
    notes.iter().flat_map(play).collect()
}

/// `floor` is asked only for a footstep.
pub(super) fn of(effect: Effect, floor: impl FnOnce() -> Option<Surface>, random: &mut Random) -> Vec<Layer> {
    let either = |on: bool| if on { 0.0 } else { -4.0 };
    match effect {
        Effect::Step(stance, walker) => step(stance, walker, floor(), random),
        Effect::Own => Vec::new(),
        Effect::Swing => varied(&[(SWISH, 0.0, 0.0, 0.24)], random),
        Effect::Hit => varied(&[(BLOW, 0.0, 0.0, 0.55)], random),
        Effect::Hurt => varied(&[(BLOW, 0.0, -3.0, 0.55), (TAIKO, 0.01, 3.0, 0.35)], random),
        Effect::Death => {
            varied(&[(TAIKO, 0.03, 0.0, 0.45), (EARTH, 0.22, -4.0, 0.35), (EARTH, 0.33, -2.0, 0.2)], random)
        }
        Effect::Throw => varied(&[(SWISH, 0.0, 6.0, 0.12)], random),
        Effect::Land => {
            varied(&[(PEBBLE, 0.0, 0.0, 0.45), (PEBBLE, 0.13, 1.0, 0.22), (PEBBLE, 0.21, 2.0, 0.1)], random)
        }
        Effect::Shot => varied(&[(KNOCK, 0.0, 9.0, 0.16), (SWISH, 0.0, 12.0, 0.14)], random),
        Effect::Blast => {
            varied(&[(KNOCK, 0.0, -19.0, 0.6), (SHARDS, 0.02, -14.0, 0.4), (SWISH, 0.0, -12.0, 0.3)], random)
        }
        Effect::Break => varied(&[(SHARDS, 0.0, 0.0, 0.5)], random),
        Effect::Door { opens: true } => varied(&[(SLIDE, 0.0, 1.0, 0.36), (KNOCK, 0.24, 3.0, 0.1)], random),
        Effect::Door { opens: false } => varied(&[(SLIDE, 0.0, -1.0, 0.3), (KNOCK, 0.17, -2.0, 0.3)], random),
        Effect::Locked => {
            varied(&[(KNOCK, 0.0, 4.0, 0.2), (KNOCK, 0.08, 6.0, 0.14), (KNOCK, 0.18, 4.0, 0.18)], random)
        }
        Effect::Lever { on } => layers(&[
            (PEBBLE, 0.0, -4.0, 0.14),
            (PEBBLE, 0.045, -3.0, 0.14),
            (KNOCK, 0.1, 5.0 + either(on), 0.3),
        ]),
        Effect::Button => layers(&[(PEBBLE, 0.0, -2.0, 0.18), (KNOCK, 0.02, 12.0, 0.18)]),
        Effect::Plate { on } => layers(&[(GRIND, 0.0, either(on), 0.25), (KNOCK, 0.09, either(on), 0.2)]),
        // A string of wooden clappers.
        Effect::Tripwire => {
            let clack = |(start, semitones)| (WOODBLOCK, start, semitones, 0.22 - 0.4 * start);
            varied(&[(0.0, 7.0), (0.05, 12.0), (0.12, 8.0), (0.17, 13.0), (0.27, 7.0)].map(clack), random)
        }
        Effect::Lamp { on } => varied(&[(PUFF, 0.0, either(on), 0.12)], random),
        Effect::PutDown => varied(&[(KNOCK, 0.0, 7.0, 0.18)], random),
        Effect::PickUp => layers(&[(CHIME, 0.0, 0.0, 0.16), (CHIME, 0.08, 7.0, 0.16)]),
        Effect::Progress => {
            layers(&[(KOTO, 0.0, 7.0, 0.2), (KOTO, 0.11, 12.0, 0.2), (CHIME, 0.22, 7.0, 0.14)])
        }
        Effect::Spawn => layers(&[(PUFF, 0.0, 0.0, 0.22), (CHIME, 0.1, -5.0, 0.07)]),
        Effect::Glance => layers(&[(WOODBLOCK, 0.0, 5.0, 0.24)]),
        Effect::Suspect => layers(&[(WOODBLOCK, 0.0, 0.0, 0.3), (WOODBLOCK, 0.14, 7.0, 0.36)]),
        Effect::GiveUp => layers(&[(WOODBLOCK, 0.0, 0.0, 0.2), (WOODBLOCK, 0.22, -5.0, 0.16)]),
        Effect::Alert => layers(&[
            (WOODBLOCK, 0.0, 19.0, 0.3),
            (TAIKO, 0.0, 5.0, 0.4),
            (KOTO, 0.02, 12.0, 0.3),
            (KOTO, 0.045, 13.0, 0.3),
        ]),
        Effect::Flee => layers(&[
            (WOODBLOCK, 0.0, 13.0, 0.28),
            (WOODBLOCK, 0.07, 12.0, 0.24),
            (WOODBLOCK, 0.14, 8.0, 0.2),
        ]),
        Effect::Call => layers(&[(FLUTE, 0.0, 7.0, 0.25), (FLUTE, 0.16, 12.0, 0.32)]),
        Effect::Alarm => {
            let mut strokes = layers(&[(BELL, 0.0, 13.0, 0.4), (BELL, 0.17, 13.0, 0.32)]);
            for layer in strokes.iter_mut() {
                layer.decay *= 0.35;
            }
            strokes
        }
        Effect::Ended(Outcome::Won) => layers(&[
            (TAIKO, 0.0, 0.0, 0.35),
            (KOTO, 0.15, 0.0, 0.3),
            (KOTO, 0.3, 5.0, 0.3),
            (KOTO, 0.45, 7.0, 0.3),
            (KOTO, 0.6, 12.0, 0.3),
            (KOTO, 0.95, 19.0, 0.26),
            (KOTO, 0.98, 12.0, 0.2),
            (BELL, 0.95, 12.0, 0.2),
        ]),
        Effect::Ended(_) => layers(&[
            (KOTO, 0.25, 8.0, 0.28),
            (KOTO, 0.6, 7.0, 0.26),
            (KOTO, 1.0, 1.0, 0.26),
            (KOTO, 1.55, 0.0, 0.24),
            (BELL, 1.55, -12.0, 0.42),
        ]),
    }
}

pub(super) fn of_click(click: Click) -> Vec<Layer> {
    match click {
        Click::Move => layers(&[(KNOCK, 0.0, 12.0, 0.12)]),
        Click::Select => layers(&[(KNOCK, 0.0, 7.0, 0.12), (KOTO, 0.01, 12.0, 0.12)]),
        Click::Back => layers(&[(KNOCK, 0.0, 0.0, 0.14)]),
    }
}

/// No two are alike: each layer is a little off in pitch, strength and length.
fn varied(notes: &[Note], random: &mut Random) -> Vec<Layer> {
    let (mut layers, pitch, gain) = (layers(notes), random.vary(0.08), random.vary(0.12));
    for layer in &mut layers {
        layer.hz *= pitch * random.vary(0.04);
        layer.gain *= gain * random.vary(0.15);
        layer.decay *= random.vary(0.15);
    }
    layers
}

/// A heel, and then a toe. The player's own side treads softly, so that a stranger stands out.
pub(super) fn step_gain(stance: Stance, walker: Walker) -> f32 {
    let gain = match stance {
        Stance::Crouch => 0.16,
        Stance::Walk => 0.29,
        Stance::Run => 0.44,
    };
    match walker {
        Walker::Player => 0.4 * gain,
        Walker::Ally => 0.3 * gain,
        Walker::Stranger => gain,
    }
}

fn step(stance: Stance, walker: Walker, floor: Option<Surface>, random: &mut Random) -> Vec<Layer> {
    let ground = match floor {
        Some(Surface::Tatami) => TATAMI,
        Some(Surface::Boards) => BOARDS,
        Some(Surface::Gravel) => GRAVEL,
        Some(Surface::Paving) => PAVING,
        Some(Surface::Moss) => MOSS,
        None => EARTH,
    };
    let (semitones, toe, softness) = match stance {
        Stance::Crouch => (-1.5, 0.09, 0.012),
        Stance::Walk => (0.0, 0.06, 0.001),
        Stance::Run => (1.5, 0.03, 0.0),
    };
    let gain = step_gain(stance, walker);
    let notes =
        [(ground, 0.0, semitones, gain), (ground, toe * random.vary(0.25), semitones + 3.0, 0.35 * gain)];
    let mut layers = varied(&notes, random);
    for layer in layers.iter_mut() {
        layer.attack += softness;
    }
    layers
}
