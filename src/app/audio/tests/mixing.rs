use super::*;
use crate::{
    app::audio::{
        dsp::Random,
        effect::{Effect, Walker},
        instruments::BELL,
        mixer::{CEILING, Hush, MOST_VOICES},
        placement::Placement,
        score,
        voice::Voice,
    },
    world::{Outcome, Stance},
};

/// At full volume, with no ambience.
fn mixer(rate: u32) -> Mixer {
    let mut mixer = Mixer::default();
    mixer.open(rate);
    mixer.ambience = None;
    mixer.set_volume(1.0);
    take(&mut mixer, rate as usize / 10);
    mixer
}

fn voice(effect: Effect, random: &mut Random) -> Voice {
    Voice::new(score::of(effect, || None, random), Placement::HERE, random.fork())
}

#[test]
fn a_flood_of_loud_voices_is_bounded_and_does_not_clip() {
    let (mut mixer, mut random, mut sound) = (mixer(RATE), Random::default(), Vec::new());
    for effect in [Effect::Hurt, Effect::Alert, Effect::Break, Effect::Death].repeat(3) {
        for _ in 0..100 {
            mixer.start(voice(effect, &mut random));
        }
        assert!(mixer.voices.len() <= MOST_VOICES);
        sound.extend(take(&mut mixer, 500));
    }
    assert!((0.8..=CEILING + 1e-5).contains(&peak(&sound)), "{}", peak(&sound));
}

#[test]
fn no_volume_is_silence_even_of_the_night() {
    for volume in [0.0, -1.0, f32::NAN] {
        let mut mixer = Mixer::default();
        mixer.set_volume(1.0);
        mixer.start(voice(Effect::Alarm, &mut Random::default()));
        assert!(peak(&take(&mut mixer, 4000)) > 0.1);
        mixer.set_volume(volume);
        take(&mut mixer, 2500);
        assert_eq!(peak(&take(&mut mixer, 4000)), 0.0);
    }
}

#[test]
fn a_sound_is_as_loud_at_any_rate_and_the_same_in_any_size_of_buffer() {
    let play = |rate: u32, buffer: usize| {
        let mut mixer = mixer(rate);
        mixer.start(voice(Effect::Call, &mut Random::default()));
        let mut sound: Vec<_> =
            (0..=rate as usize / 2 / buffer).flat_map(|_| take(&mut mixer, buffer)).collect();
        sound.truncate(rate as usize / 2);
        sound
    };
    let usual = play(48_000, 480);
    assert!(usual == play(48_000, 7));
    for rate in [8000, 44_100, 96_000] {
        let ratio = loudness(&play(rate, 128)) / loudness(&usual);
        assert!((0.85..1.15).contains(&ratio), "{ratio} at {rate} Hz");
    }
}

#[test]
fn a_voice_that_is_cut_short_fades_without_a_click() {
    let mut mixer = mixer(RATE);
    mixer.start(Voice::new(
        score::layers(&[(&BELL[..1], 0.0, -12.0, 1.0)]),
        Placement::HERE,
        Random::default(),
    ));
    let before = take(&mut mixer, 4020);
    mixer.hush(Hush::All);
    let after = take(&mut mixer, 4000);
    assert!(peak(&slopes(&[&before[4000..], &after[..]].concat())) <= peak(&slopes(&before)));
    assert!(peak(&after[..100]) > 0.05 && peak(&after[1600..]) < 1e-4);
}

#[test]
fn the_last_tune_plays_on_through_a_pause_but_not_a_restart() {
    let (mut mixer, mut tune) = (mixer(RATE), voice(Effect::Ended(Outcome::Won), &mut Random::default()));
    tune.is_verdict = true;
    mixer.start(tune);
    mixer.hush(Hush::World);
    assert_eq!(mixer.voices.len(), 1);
    mixer.hush(Hush::All);
    assert!(mixer.voices.is_empty());
}

#[test]
fn steps_differ_and_grow_with_the_stance() {
    let mut random = Random::default();
    let [crouch, walk, again, run] =
        [Stance::Crouch, Stance::Walk, Stance::Walk, Stance::Run].map(|stance| {
            let mut mixer = mixer(RATE);
            mixer.start(voice(Effect::Step(stance, Walker::Stranger), &mut random));
            loudness(&take(&mut mixer, 4000))
        });
    assert!(crouch < walk && walk < run && walk != again, "{crouch} {walk} {again} {run}");
}

#[test]
fn the_night_is_quiet_but_never_silent() {
    let mut mixer = Mixer::default();
    mixer.open(RATE);
    mixer.set_volume(1.0);
    take(&mut mixer, 2 * RATE as usize);
    for _ in 0..10 {
        let second = take(&mut mixer, RATE as usize);
        assert!(loudness(&second) > 0.0005 && peak(&second) < 0.1);
    }
}
