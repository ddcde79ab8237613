use std::{fs, sync::Arc};

use egui::Key;
use tempfile::TempDir;

use super::*;
use crate::{
    ui::controls::{ActionKeys, Bindings, Button},
    world::guide::Control,
};

fn holding(name: &str, bytes: &[u8]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    folder
}

fn open<T: Content>(folder: &TempDir) -> UserFile<T> {
    UserFile::open(Some(folder.path().to_owned()))
}

#[test]
fn the_samples_of_version_1_open_whole() {
    let folder = holding("settings.json", include_bytes!("../../../tests/samples/player/v1-settings.json"));
    let settings = open::<Settings>(&folder);
    let mut keys = Bindings::default();
    keys.bind(Control::Use, Button::Key(Key::E)).unwrap();
    keys.bind(Control::Crouch, Button::Alt).unwrap();
    let wanted = Settings {
        volume: 0.35,
        interface_scale: 1.25,
        full_screen: true,
        pause_in_background: false,
        keys,
        actions: ActionKeys::default(),
        hotkeys: Default::default(),
        panels: Default::default(),
    };
    assert_eq!((&*settings, &settings.notices[..]), (&wanted, &[][..]));

    let folder = holding("progress.json", include_bytes!("../../../tests/samples/player/v1-progress.json"));
    let progress = open::<Progress>(&folder);
    let best = ["courtyard", "/games/yard/levels/start.json", "vault"].map(|level| progress.best(level));
    assert_eq!((best, &progress.notices[..]), ([Some(131.25), Some(20.0), None], &[][..]));
}

#[test]
fn the_sample_keeps_the_editors_keys() {
    let sample = include_bytes!("../../../tests/samples/player/v1-settings-editor-keys.json");
    let folder = holding("settings.json", sample);
    open::<Settings>(&folder).change(|settings| settings.volume = 0.1);
    let kept = open::<Settings>(&folder).fields();
    assert_eq!(kept["editor_keys"], json!({ "add_note": "", "tidy": "Ctrl+Shift+T", "why": "Alt+W" }));
}

#[test]
fn the_samples_keep_the_keys_of_actions_and_what_a_win_carries() {
    let folder =
        holding("settings.json", include_bytes!("../../../tests/samples/player/v1-settings-actions.json"));
    let wanted = ActionKeys(Arc::new([("dash".to_owned(), "right_click".to_owned())].into()));
    open::<Settings>(&folder).change(|settings| settings.volume = 0.1);
    assert_eq!(open::<Settings>(&folder).actions, wanted);

    let folder =
        holding("progress.json", include_bytes!("../../../tests/samples/player/v1-progress-carried.json"));
    open::<Progress>(&folder).change(|progress| progress.note_win("other", 5.0, None));
    let progress = open::<Progress>(&folder);
    let carried: Vec<_> = progress.carried("/games/shooter/levels/yard.json").collect();
    assert_eq!(carried, [(&"score".to_owned(), &120.into())]);
}

#[test]
fn two_windows_each_keep_the_panel_that_they_changed() {
    let folder =
        holding("settings.json", include_bytes!("../../../tests/samples/player/v1-settings-panels.json"));
    let windows = [(open::<Settings>(&folder), "dock", true), (open(&folder), "timeline", false)];
    for (mut file, panel, folded) in windows {
        let before = Settings::clone(&file);
        let mut now = before.clone();
        now.panels.set_folded(panel, folded);
        file.exchange(&before, &mut now);
    }
    let wanted = json!({ "agents": { "size": 0.5, "folded": false }, "dock": { "folded": true } });
    assert_eq!(json!(open::<Settings>(&folder).panels), wanted);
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
    one.change(|progress| progress.note_win("a", 5.0, None));
    other.change(|progress| progress.note_win("b", 7.0, None));
    other.change(|progress| progress.note_win("a", 9.0, None));
    assert_eq!(["a", "b"].map(|level| open::<Progress>(&folder).best(level)), [Some(5.0), Some(7.0)]);
}

/// A window's settings: those in effect, and their file.
struct Window(Settings, UserFile<Settings>);

impl Window {
    fn open(folder: &TempDir) -> Self {
        let saved = open::<Settings>(folder);
        Self(Settings::clone(&saved), saved)
    }

    fn set(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.0.clone();
        change(&mut self.0);
        self.1.exchange(&before, &mut self.0);
    }
}

#[test]
fn two_windows_keep_each_others_settings_and_each_its_own_full_screen() {
    let folder = TempDir::new().unwrap();
    let [mut one, mut other] = [(); 2].map(|()| Window::open(&folder));
    one.set(|settings| settings.volume = 0.1);
    one.set(|settings| settings.full_screen = true);
    one.set(|settings| _ = settings.keys.bind(Control::Use, Button::Key(Key::X)));
    other.set(|settings| _ = settings.keys.bind(Control::Throw, Button::Key(Key::Y)));
    other.set(|settings| settings.interface_scale = 2.0);

    let saved = Settings::clone(&open::<Settings>(&folder));
    assert_eq!((saved.volume, saved.interface_scale, saved.full_screen), (0.1, 2.0, true));
    assert_eq!([Control::Use, Control::Throw].map(|it| saved.keys.key(it)), [Some(Key::X), Some(Key::Y)]);
    assert_eq!(other.0, Settings { full_screen: false, ..saved.clone() });
    one.1.catch_up();
    one.set(|_| {});
    assert_eq!(one.0, saved);
}

#[test]
fn whichever_keys_two_windows_bind_the_later_choice_holds_and_no_key_is_bound_twice() {
    let controls = [Control::Run, Control::Crouch, Control::Use, Control::Throw];
    let buttons = [Button::Shift, Button::Alt, Button::Key(Key::X), Button::Key(Key::R), Button::Key(Key::C)];
    let choices: Vec<_> = controls.into_iter().flat_map(|it| buttons.map(|button| (it, button))).collect();
    for &(first, first_button) in &choices {
        for &(second, second_button) in &choices {
            let [before, mut saved, mut after] = [(); 3].map(|()| Settings::default());
            _ = saved.keys.bind(first, first_button);
            _ = after.keys.bind(second, second_button);
            saved.merge(&before, &after);
            assert!(after == before || saved.keys[second] == second_button);
            for &control in Control::ALL {
                assert_eq!(saved.keys.owner(saved.keys[control]), Some(control));
                assert_eq!(saved.keys[control].fault_for(control), None);
            }
        }
    }
}

#[test]
fn a_win_that_could_not_be_written_joins_those_of_another_window_later() {
    let folder = TempDir::new().unwrap();
    let [mut one, mut other] = [(); 2].map(|()| open::<Progress>(&folder));
    let in_the_way = folder.path().join("progress.json");
    fs::create_dir(&in_the_way).unwrap();
    one.change(|progress| progress.note_win("a", 5.0, Some("a-1".to_owned())));
    fs::remove_dir(&in_the_way).unwrap();
    other.change(|progress| progress.note_win("b", 7.0, None));
    one.change(|progress| progress.note_win("c", 9.0, None));
    let saved = open::<Progress>(&folder);
    assert_eq!(["a", "b", "c"].map(|level| saved.best(level)), [Some(5.0), Some(7.0), Some(9.0)]);
    assert!(saved.has_won_after("a-1") && !saved.has_won_after("a-2"));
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

#[test]
fn a_win_moves_with_its_level_and_still_closes_its_save() {
    let mut progress = Progress::default();
    progress.note_win("start", 9.0, Some("start-quick-1".to_owned()));
    progress.rename("start", "yard", &[["start-quick-1", "yard-quick-1"].map(str::to_owned)]);
    assert_eq!([progress.best("start"), progress.best("yard")], [None, Some(9.0)]);
    assert!(progress.has_won_after("yard-quick-1"));
}

#[test]
fn solutions_are_kept_with_the_best_one_and_two_windows_lose_none() {
    let sample = include_bytes!("../../../tests/samples/player/v1-progress-solutions.json");
    let folder = holding("progress.json", sample);
    let [mut one, mut other] = [(); 2].map(|()| open::<Progress>(&folder));
    let kept = one.solutions("first_things_first").unwrap().clone();
    assert_eq!(kept.latest["guard"]["root"]["children"][0]["id"], "catch_thief");
    let worse = crate::editor::Solution::from([("guard".to_owned(), serde_json::json!({ "root": {} }))]);
    one.change(|progress| {
        progress.note_solution("first_things_first", worse.clone());
        progress.note_solved("first_things_first", worse.clone(), 2);
    });
    other.change(|progress| progress.note_solved("fetch", worse.clone(), 6));

    let progress = open::<Progress>(&folder);
    let [first, fetch] = ["first_things_first", "fetch"].map(|level| progress.solutions(level).unwrap());
    assert_eq!((&first.latest, &first.best), (&worse, &Some((kept.latest, 1))));
    assert_eq!((&fetch.best, &progress.notices[..]), (&Some((worse, 6)), &[][..]));
}

#[test]
fn the_editors_keys_are_kept_and_a_wrong_one_is_named() {
    let file = |keys: &str| format!(r#"{{ "version": 1, "kind": "settings", "editor_keys": {{ {keys} }} }}"#);
    let folder = holding("settings.json", file(r#""tidy": "ctrl + shift + k", "why": """#).as_bytes());
    let mut settings = open::<Settings>(&folder);
    settings.change(|settings| settings.volume = 0.5);
    let written = fs::read_to_string(folder.path().join("settings.json")).unwrap();
    assert!(written.contains(r#""tidy": "Ctrl+Shift+K""#) && written.contains(r#""why": """#), "{written}");

    for (keys, fault) in [
        (r#""tydy": "K""#, "no command named \"tydy\""),
        (r#""tidy": "Ctrl+Hyper""#, "there is no key named"),
        (r#""why": "W""#, "is needed in play"),
    ] {
        let notices = open::<Settings>(&holding("settings.json", file(keys).as_bytes())).notices;
        assert!(notices.concat().contains(fault), "{notices:?}");
    }
}

#[test]
fn a_control_that_loses_its_key_to_another_is_told_of_and_the_file_is_used() {
    let file =
        r#"{ "version": 1, "kind": "settings", "keys": { "use": "W" }, "editor_keys": { "Tidy": "K" } }"#;
    let (folder, mut problems) = (holding("settings.json", file.as_bytes()), Problems::default());
    let document = files::read_document(&folder.path().join("settings.json"), &mut problems).unwrap();
    check_user_file(&document, &mut problems);
    assert!(problems.to_string().contains("warning: this was the key of \"up\""), "{problems}");
    let settings = open::<Settings>(&folder);
    assert!(settings.notices.is_empty() && settings.hotkeys.0.contains_key("tidy"));
}
