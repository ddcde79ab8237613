use std::fs;

use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::{
    project::tests::folder,
    world::{Command, PLAYER},
};

/// Each has three levels, of which two are called `start`.
fn project(title: &str) -> TempDir {
    let level = json!({ "kind": "level", "name": title, "size": [9, 9], "player": { "at": [2, 2] } });
    folder(&["levels/start.json", "levels/next.json", "levels/act2/start.json"].map(|it| (it, level.clone())))
}

fn open(project: &TempDir, home: &TempDir) -> Saves {
    Saves::open(Project::open(project, crate::registry()), Some(home.path().to_owned()))
}

fn played(saves: &Saves, level: &str, ticks: u64) -> Playback {
    let mut playback = Playback::new(World::new(&saves.project.load_level(level).unwrap(), 0));
    for _ in 0..ticks {
        playback.step(&[], &|_, _| false);
    }
    playback
}

fn save(saves: &mut Saves, level: &str, tick: u64) {
    let playback = played(saves, level, tick);
    saves.save(&playback, level, &Default::default()).unwrap();
}

/// Of the project's saves, from the newest, as they load.
fn ticks(saves: &Saves) -> Vec<u64> {
    saves.own.iter().map(|save| saves.load(&save.path).unwrap().timeline.recording.start()).collect()
}

fn newest(saves: &Saves, level: &str) -> Option<(String, u64)> {
    let summary = saves.newest_of(level)?.summary().unwrap();
    Some((summary.title.clone(), summary.tick))
}

#[test]
fn each_level_of_each_project_has_saves_of_its_own() {
    let [ours, theirs, home] = ["Ours", "Theirs", "Home"].map(project);
    let [by_path, deeper] =
        ["levels/start.json", "levels/act2/start.json"].map(|it| ours.path().join(it).display().to_string());
    let mut saves = open(&ours, &home);
    save(&mut saves, "start", 1);
    save(&mut saves, &deeper, 2);
    save(&mut open(&home, &home), "start", 3);
    assert!(open(&theirs, &home).is_empty());
    save(&mut open(&theirs, &home), "start", 4);

    let saves = open(&ours, &home);
    let found = ["start", &by_path, &deeper, "next"].map(|level| newest(&saves, level));
    assert_eq!(found, [Some(1), Some(1), Some(2), None].map(|it| it.map(|tick| ("Ours".to_owned(), tick))));
    assert_eq!(newest(&open(&theirs, &home), "start"), Some(("Theirs".to_owned(), 4)));
    assert_eq!(ticks(&open(&home, &home)), [3]);
    assert!(home.path().join("saves/start-quick-1.json").is_file());
}

#[test]
fn a_level_keeps_its_newest_save_and_the_one_before_whichever_window_saves() {
    let project = project("Ours");
    let home = TempDir::new().unwrap();
    let mut windows = [(); 2].map(|()| open(&project, &home));
    save(&mut windows[0], "next", 50);
    for tick in 1..=11 {
        save(&mut windows[tick as usize % 2], "start", tick);
    }
    assert_eq!(ticks(&windows[1]), [11, 10, 50]);
    save(&mut windows[0], "next", 50);
    save(&mut windows[0], "start", 11);
    assert_eq!(ticks(&windows[0]), [11, 50, 10], "one moment, saved twice, is one save");
}

#[test]
fn neither_a_defeat_nor_a_failed_write_costs_a_save() {
    let project = project("Ours");
    let home = TempDir::new().unwrap();
    let mut saves = open(&project, &home);
    save(&mut saves, "start", 1);
    save(&mut saves, "start", 2);
    let mut playback = played(&saves, "start", 3);
    let in_the_way = saves.folder().unwrap().join("start-quick-3.json");
    fs::create_dir(&in_the_way).unwrap();
    assert!(saves.save(&playback, "start", &Default::default()).unwrap_err().contains("start-quick-3.json"));
    fs::remove_dir(&in_the_way).unwrap();
    playback.step(&[Command::Kill(PLAYER.into())], &|_, _| false);
    assert_eq!(saves.save(&playback, "start", &Default::default()).unwrap_err(), "the player is dead");
    assert_eq!(ticks(&saves), [2, 1]);
}

#[test]
fn a_damaged_save_says_so_and_the_one_before_still_loads() {
    let project = project("Ours");
    let home = TempDir::new().unwrap();
    let mut saves = open(&project, &home);
    save(&mut saves, "start", 1);
    save(&mut saves, "start", 2);
    fs::write(&saves.own[0].path, "{ \"kind\": \"save\" }").unwrap();
    assert!(saves.own[0].summary().is_none());
    assert!(saves.load(&saves.own[0].path).err().unwrap().contains("damaged"));
    assert!(saves.load(&saves.own[1].path).is_ok());
}

/// A browser's project is its data directory, as `home` is here.
#[test]
fn the_one_quick_save_of_version_1_is_offered_in_every_project_and_never_replaced() {
    let sample = include_str!("../../../tests/samples/v1-courtyard-save.json");
    let project = project("Ours");
    let home = TempDir::new().unwrap();
    let path = home.path().join("saves/quick.json");
    files::save(&path, sample).unwrap();
    for mut saves in [open(&project, &home), open(&home, &home)] {
        assert!(saves.newest_of("courtyard").is_none());
        for tick in 1..=3 {
            save(&mut saves, "courtyard", tick);
        }
        let [old] = &saves.others[..] else { panic!("{} other saves", saves.others.len()) };
        let run = saves.load(&old.path).unwrap();
        assert_eq!((run.level.as_str(), old.summary().unwrap().tick), ("courtyard", 420));
    }
    assert_eq!(fs::read_to_string(path).unwrap(), sample);
}

/// They are a stored format: a change would hide every save.
#[test]
fn names_for_paths_stay_as_they_are_and_can_be_uploaded() {
    assert_eq!(name_for(Path::new("/games/My yard")), "My_yard-0281e219");
    let home = TempDir::new().unwrap();
    for level in ["", "../a.b/c.d.json", &"𠀀".repeat(128)] {
        let stem = open(&home, &home).file_stem(level);
        assert!(name_fault(&stem).is_none() && stem.len() < 220, "{stem}");
    }
}

#[test]
fn saves_follow_a_renamed_level_and_remember_a_test_run() {
    let [ours, home] = ["Ours", "Home"].map(project);
    let mut saves = open(&ours, &home);
    save(&mut saves, "start", 1);
    let mut test = played(&saves, "start", 2);
    test.is_test = true;
    saves.save(&test, "start", &Default::default()).unwrap();
    saves.follow_rename("start", "porch");
    let runs: Vec<_> = saves.all_of("porch").iter().map(|save| saves.load(&save.path).unwrap()).collect();
    assert_eq!(
        Vec::from_iter(runs.iter().map(|run| (run.level.as_str(), run.is_test))),
        [("porch", true), ("porch", false)]
    );
    assert!(saves.newest_of("start").is_none());
}
