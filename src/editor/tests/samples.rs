//! The recovery files of every version, which every later release must offer back.

use std::path::Path;

use super::{
    tools::{YARD, yard},
    *,
};

const GRAPHS: &str = include_str!("../../../tests/samples/recovery/v1-graphs.json");

/// Starts with `sample` where version 1 kept it: in a folder named by the hash of a path.
fn restored(folder: TempDir, prefix: &str, path: &str, sample: &str) -> Desk {
    let key = folder.path().canonicalize().unwrap().join(path);
    let name = format!("home/recovery/{prefix}{:016x}/1.json", crate::hash::of(&key.to_string_lossy()));
    save(&folder.path().join(&name), sample).unwrap();
    let mut desk = Desk::start(folder);
    desk.click_on(&["Restore"]);
    assert!(!desk.path(&name).exists());
    desk
}

fn as_saved() -> Plain {
    json!({ "version": 1, "kind": "tree", "root": wait("as_saved") })
}

#[test]
fn the_sample_of_an_unsaved_tree_is_restored_and_asks_only_if_its_file_has_changed() {
    for (tree, asks) in [(as_saved(), false), (sample(), true)] {
        let folder = folder(&[(YARD, level_file("mind".into())), ("graphs/trees/mind.json", tree)]);
        let desk = restored(folder, "", "graphs/trees/.json", GRAPHS);
        assert_eq!((desk.outline().as_str(), desk.leaf("ann")), ("unsaved", "unsaved"));
        assert_eq!(desk.shows("changed while"), asks);
    }
}

#[test]
fn an_inline_tree_of_version_1_is_restored_into_its_level() {
    let folder = folder(&[(YARD, yard()), ("levels/hall.json", level_file(as_saved()))]);
    let mut desk = restored(folder, "", "graphs/trees/.json", &GRAPHS.replace("\"mind\"", "\"hall#bob\""));
    desk.press(CTRL, Key::S);
    let agents = &desk.json("levels/hall.json")["agents"];
    assert_eq!([0, 1].map(|agent| &agents[agent]["tree"]["root"]["id"]), ["as_saved", "unsaved"]);
}

#[test]
fn the_sample_of_an_unsaved_level_is_restored() {
    let sample = include_str!("../../../tests/samples/recovery/v1-level.json");
    let desk = restored(folder(&[(YARD, yard())]), "level-", YARD, sample);
    assert_eq!(desk.walls(), [[35, 20, 10, 10]]);
}

/// The samples give their project's folder as `/project`, which is the browser's.
fn moved_to(folder: &Path, sample: &str) -> String {
    let folder = Plain::from(folder.canonicalize().unwrap().to_str()).to_string();
    sample.replace("\"/project", folder.trim_end_matches('"'))
}

#[test]
fn the_samples_of_an_unsaved_rename_and_of_its_interrupted_save_are_taken_up() {
    let samples = [
        ("1.json", include_str!("../../../tests/samples/recovery/v2-drafts.json")),
        ("1.journal", include_str!("../../../tests/samples/recovery/v1-journal.json")),
    ];
    for (name, sample) in samples {
        let folder = folder(&[(YARD, level_file("mind".into())), ("graphs/trees/mind.json", as_saved())]);
        save(&folder.path().join("home/recovery").join(name), &moved_to(folder.path(), sample)).unwrap();
        let mut desk = Desk::start(folder);
        if name == "1.json" {
            desk.click_on(&["Restore", "Save Graph"]);
        }
        assert_eq!(desk.json(YARD), level_file("brain".into()));
        assert!(desk.tree_of("ann") == "brain" && !desk.path("graphs/trees/mind.json").exists());
    }
}
