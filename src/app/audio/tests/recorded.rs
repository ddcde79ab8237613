use std::{f32::consts::TAU, fs};

use serde_json::{Value as Plain, json};
use tempfile::TempDir;

use super::{playing::Game, *};
use crate::{
    Project,
    app::audio::{ambience::Ambience, music::MUSIC_GAIN},
    sounds::tests::{OGG, SHORT, playing, project_with, put, scratched_ogg, wav},
    world::SoundKind,
};

/// What a tone at half of full scale comes to as music.
const AS_MUSIC: f32 = 0.5 * MUSIC_GAIN;

struct Session {
    folder: TempDir,
    project: Project,
    game: Game,
}

impl Session {
    fn new(mut level: Plain, files: &[(&str, &[u8])]) -> Self {
        level["player"] = json!({ "at": [20, 20] });
        let (folder, project) = project_with(level);
        for (name, bytes) in files {
            put(folder.path(), name, bytes);
        }
        let mut game = Game::of(&project.load_level("yard").unwrap());
        game.audio.keep_up(&project, Some("none"), 0.0);
        Self { folder, project, game }
    }

    /// What is heard for this many frames, once the last music has given way.
    fn music(&mut self, name: Option<&str>, frames: usize) -> Vec<Frame> {
        self.game.audio.keep_up(&self.project, name, 10.0);
        self.game.listen(30);
        self.game.listen(frames)
    }

    /// What the level's agents play as it starts.
    fn start(&mut self) -> Vec<Frame> {
        self.game.step(SoundKind::Land, 0.0, &[]);
        self.game.listen(15)
    }
}

/// The amplitude of one pitch, on the left and on the right.
fn tone(sound: &[Frame], hz: f32) -> [f32; 2] {
    [0, 1].map(|side| {
        let (mut x, mut y) = (0.0f32, 0.0f32);
        for (index, frame) in sound.iter().enumerate() {
            let (sin, cos) = (TAU * (hz * index as f32 % RATE as f32) / RATE as f32).sin_cos();
            x += frame[side] * cos;
            y += frame[side] * sin;
        }
        2.0 * x.hypot(y) / sound.len() as f32
    })
}

/// That each side holds its tone at the right level, and next to nothing else.
fn assert_pure(sound: &[Frame], tones: [f32; 2], tolerance: f32, what: &str) {
    for side in [0, 1] {
        let (found, all) = (tone(sound, tones[side])[side], rms(sound)[side] * 2f32.sqrt());
        assert!((found / AS_MUSIC - 1.0).abs() < tolerance, "{what}: {found} on side {side}");
        assert!((all / found - 1.0).abs() < tolerance, "{what}: {all} in all, {found} of the tone");
    }
}

#[test]
fn every_rate_and_depth_plays_at_its_pitch_and_level_and_loops_without_a_click() {
    let formats = [
        (8000, (1, 8)),
        (11_025, SHORT),
        (RATE, SHORT),
        (44_100, (1, 24)),
        (48_000, (1, 32)),
        (96_000, (3, 32)),
        (22_050, (3, 64)),
    ];
    for (rate, encoding) in formats {
        let mut session =
            Session::new(json!({}), &[("theme.wav", &wav(rate, encoding, &[440.0, 660.0], 1.0))]);
        let sound = session.music(Some("theme"), 60);
        assert_pure(&sound, [440.0, 660.0], 0.01, &format!("{rate} {encoding:?}"));
        assert!(peak(&slopes(&sound)) < 1.1 * AS_MUSIC * TAU * 660.0 / RATE as f32, "{rate}");
    }
}

#[test]
fn vorbis_plays_and_loops_in_time() {
    let sound = Session::new(json!({}), &[("theme.ogg", OGG)]).music(Some("Theme"), 150);
    // A gap at the turn would put the tones out of step with themselves.
    assert_pure(&sound, [440.0, 660.0], 0.06, "ogg");
}

#[test]
fn what_the_device_is_too_slow_for_does_not_fold_back() {
    let file = wav(48_000, SHORT, &[15_000.0], 0.2);
    assert!(peak(&Session::new(json!({}), &[("theme.wav", &file)]).music(Some("theme"), 20)) < 0.001);
}

#[test]
fn mono_is_heard_on_both_sides_and_surround_is_mixed_down() {
    let (mono, six) =
        (wav(8000, SHORT, &[500.0], 1.0), wav(8000, SHORT, &[300.0, 400.0, 500.0, 60.0, 700.0, 800.0], 1.0));
    let mut session = Session::new(json!({}), &[("mono.wav", &mono), ("six.wav", &six)]);
    assert_pure(&session.music(Some("mono"), 30), [500.0; 2], 0.01, "mono");
    let sound = session.music(Some("six"), 60);
    let heard = [300.0, 400.0, 500.0, 60.0, 700.0, 800.0]
        .map(|hz| tone(&sound, hz).map(|it| (10.0 * it / AS_MUSIC).round()));
    assert_eq!(heard, [[10.0, 0.0], [0.0, 10.0], [7.0, 7.0], [0.0, 0.0], [7.0, 0.0], [0.0, 7.0]]);
}

#[test]
fn a_tree_plays_a_file_from_its_place_and_walls_muffle_it() {
    let bell = wav(44_100, SHORT, &[300.0, 3000.0], 0.5);
    let heard = |x: f64, walls: Plain| {
        let level = json!({ "agents": [playing([x, 20.0], &["Bell"])], "walls": walls });
        let sound = Session::new(level, &[("bell.wav", &bell)]).start();
        [tone(&sound, 300.0), tone(&sound, 3000.0)]
    };
    let ([low, high], [far, _]) = (heard(16.0, json!([])), heard(2.0, json!([])));
    assert!(low[0] > 0.05 && low[0] > 2.5 * low[1] && high[0] > 0.5 * low[0], "{low:?} {high:?}");
    assert!(far[0] < 0.5 * low[0], "{far:?}");
    let [dull_low, dull_high] = heard(16.0, json!([{ "rect": [18, 0, 0.5, 40] }]));
    assert!(dull_low[0] > 0.01 && dull_low[0] < low[0] && dull_high[0] < 0.1 * dull_low[0]);
}

#[test]
fn a_file_replaces_the_effect_of_its_name_unless_it_is_damaged() {
    let stone = |files: &[(&str, &[u8])]| {
        let mut session = Session::new(json!({}), files);
        session.game.step(SoundKind::Land, 8.0, &[[20.0, 22.0]]);
        (session.game.listen(20), session.game.audio.take_notices())
    };
    let ((built_in, _), (own, none)) =
        (stone(&[]), stone(&[("land.wav", &wav(8000, SHORT, &[1234.0], 0.5))]));
    assert!(tone(&own, 1234.0)[0] > 0.1 && tone(&built_in, 1234.0)[0] < 0.01 && none.is_empty());
    let (fallback, notices) = stone(&[("land.wav", b"RIFF")]);
    assert_eq!(fallback, built_in);
    assert!(matches!(&notices[..], [only] if only.contains("land.wav is damaged")), "{notices:?}");
}

#[test]
fn a_level_has_the_night_a_file_or_silence() {
    let mut session = Session::new(json!({}), &[("theme.wav", &wav(8000, SHORT, &[440.0], 1.0))]);
    session.game.audio.mixer.lock().ambience = Some(Ambience::default());
    assert!(peak(&session.music(None, 60)) > 0.001);
    assert_pure(&session.music(Some("theme"), 60), [440.0; 2], 0.01, "theme");
    session.music(Some("none"), 120);
    assert!(peak(&session.game.listen(30)) < 1e-5);
    put(session.folder.path(), "night.wav", wav(8000, SHORT, &[550.0], 1.0));
    assert_pure(&session.music(None, 60), [550.0; 2], 0.01, "night");
    assert!(session.game.audio.take_notices().is_empty());
}

#[test]
fn music_follows_its_file_and_each_fault_is_told_once() {
    let mut session = Session::new(json!({}), &[]);
    let root = session.folder.path().to_owned();
    let mut told = |words: &str| {
        session.music(Some("theme"), 150);
        assert!(peak(&session.music(Some("theme"), 5)) < 1e-5);
        session.music(Some("theme"), 0);
        let notices = session.game.audio.take_notices();
        assert!(matches!(&notices[..], [only] if only.contains(words)), "{notices:?}");
    };
    told("there is no sound named");
    put(&root, "theme.ogg", scratched_ogg());
    told("theme.ogg is damaged");
    fs::remove_file(root.join("assets/sounds/theme.ogg")).unwrap();
    for (hz, seconds) in [(440.0, 1.0), (660.0, 0.5)] {
        put(&root, "theme.wav", wav(8000, SHORT, &[hz], seconds));
        assert_pure(&session.music(Some("theme"), 30), [hz as f32; 2], 0.01, "reloaded");
    }
    // With its file unchanged it goes on, and does not fade in again.
    session.game.audio.keep_up(&session.project, Some("theme"), 10.0);
    assert_pure(&session.game.listen(30), [660.0; 2], 0.01, "unchanged");
}
