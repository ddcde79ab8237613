use std::fs;

use egui::Key;
use tempfile::TempDir;

use super::*;
use crate::{
    editor::bindings::{Bindings, Button},
    world::guide::Control,
};

fn holding(name: &str, bytes: &[u8]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    folder
}

fn open<T: Content>(folder: &TempDir) -> Kept<T> {
    Kept::open(Some(folder.path().to_owned()))
}

#[test]
fn the_samples_of_version_1_open_whole() {
    let folder = holding("settings.json", include_bytes!("../../../tests/samples/player/v1-settings.json"));
    let settings = open::<Settings>(&folder);
    let mut keys = Bindings::default();
    keys.bind(Control::Use, Button::Key(Key::E)).unwrap();
    keys.bind(Control::Crouch, Button::Alt).unwrap();
    let wanted =
        Settings { volume: 0.35, interface_scale: 1.25, full_screen: true, pause_in_background: false, keys };
    assert_eq!((*settings, &settings.notices[..]), (wanted, &[][..]));

    let folder = holding("progress.json", include_bytes!("../../../tests/samples/player/v1-progress.json"));
    let progress = open::<Progress>(&folder);
    let best = ["courtyard", "/games/yard/levels/start.json", "vault"].map(|level| progress.best(level));
    assert_eq!((best, &progress.notices[..]), ([Some(131.25), Some(20.0), None], &[][..]));
}

#[test]
fn every_key_that_can_be_bound_is_read_back() {
    for button in Button::all() {
        let mut settings = Settings::default();
        _ = settings.keys.bind(Control::Crouch, button);
        let (text, problems) = (settings.fields().to_string(), &mut Problems::default());
        let document = Document::from_text("settings", &text, problems).unwrap();
        assert_eq!(Settings::read(&document.root, &mut problems.about(&document.source)), Some(settings));
    }
}

#[test]
fn a_control_that_the_file_leaves_out_gives_way_to_one_that_it_names() {
    let folder = holding("settings.json", br#"{ "kind": "settings", "keys": { "use": "e" } }"#);
    let keys = open::<Settings>(&folder).keys;
    assert_eq!(keys.key(Control::Use), Some(Key::E));
    assert_eq!(keys.owner(keys[Control::NextMinion]), Some(Control::NextMinion));
}

#[test]
fn two_windows_keep_each_others_wins_and_the_best_time() {
    let folder = TempDir::new().unwrap();
    let [mut one, mut other] = [(); 2].map(|()| open::<Progress>(&folder));
    one.change(|progress| progress.note_win("a", 5.0));
    other.change(|progress| progress.note_win("b", 7.0));
    other.change(|progress| progress.note_win("a", 9.0));
    assert_eq!(["a", "b"].map(|level| open::<Progress>(&folder).best(level)), [Some(5.0), Some(7.0)]);
}

#[test]
fn each_damaged_file_is_set_aside_whole_with_a_message() {
    let damaged: [&[u8]; 9] = [
        b"",
        b"\xff\x00\x01",
        b"[]",
        br#"{ "kind": "settings", "volume": 0."#,
        br#"{ "kind": "progress" }"#,
        br#"{ "kind": "settings", "volume": 7 }"#,
        br#"{ "kind": "settings", "keys": { "use": "Nothing" } }"#,
        br#"{ "kind": "settings", "keys": { "use": "X", "run": "X" } }"#,
        br#"{ "kind": "settings", "keys": { "use": "Escape" } }"#,
    ];
    let folder = TempDir::new().unwrap();
    for bytes in damaged {
        fs::write(folder.path().join("settings.json"), bytes).unwrap();
        let mut settings = open::<Settings>(&folder);
        assert_eq!(*settings, Settings::default());
        settings.change(|settings| settings.volume = 0.1);
        assert!(matches!(&settings.notices[..], [only] if only.contains("set aside as")), "{bytes:?}");
        assert_eq!(open::<Settings>(&folder).volume, 0.1);
    }
    let kept: Vec<_> = files::entries(folder.path()).iter().map(|path| fs::read(path).unwrap()).collect();
    assert!(damaged.iter().all(|bytes| kept.contains(&bytes.to_vec())));
}

#[test]
fn a_newer_file_is_left_alone_even_if_it_came_after_the_start() {
    let newer = br#"{ "version": 2, "kind": "settings", "loudness": {} }"#;
    let folder = TempDir::new().unwrap();
    let early = open::<Settings>(&folder);
    fs::write(folder.path().join("settings.json"), newer).unwrap();
    for mut settings in [early, open(&folder)] {
        settings.change(|settings| settings.volume = 0.1);
        settings.change(|settings| settings.full_screen = true);
        assert!(settings.volume == 0.1 && settings.full_screen);
        assert!(matches!(&settings.notices[..], [only] if only.contains("newer Glassmind")));
    }
    assert_eq!(files::entries(folder.path()).len(), 1);
    assert_eq!(fs::read(folder.path().join("settings.json")).unwrap(), newer);
}
