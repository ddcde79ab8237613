//! `why`, `replay` and `test`, as a user runs them.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::json;
use tempfile::TempDir;

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");

/// The exit code, and all that was printed.
fn glassmind(folder: &TempDir, arguments: &[&str]) -> (i32, String) {
    let mut command = cargo_bin_cmd!("glassmind");
    command
        .current_dir(folder)
        .env("GLASSMIND_HOME", folder.path())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    let output = command.args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn assert_prints(folder: &TempDir, arguments: &str, code: i32, wanted: &[&str]) {
    let (exit, text) = glassmind(folder, &arguments.split(' ').collect::<Vec<_>>());
    assert!(exit == code && wanted.iter().all(|wanted| text.contains(wanted)), "exit {exit}:\n{text}");
}

/// The player walks up to a guard, and `coin` waits or not by chance.
fn project() -> TempDir {
    let sides = ["heads", "tails"].map(|id| json!({ "id": id, "type": "wait", "seconds": 99 }));
    let coin = json!({ "id": "coin", "at": [30, 30], "tree": { "root": { "type": "random_selector", "children": sides } } });
    let agents = [json!({ "id": "g1", "archetype": "guard", "at": [10, 10] }), coin];
    let level = json!({ "kind": "level", "size": [40, 40], "player": { "at": [24, 10] }, "agents": agents });
    let folder = TempDir::new().unwrap();
    for inner in ["levels", "scenarios"] {
        fs::create_dir(folder.path().join(inner)).unwrap();
    }
    fs::write(folder.path().join("levels/yard.json"), level.to_string()).unwrap();
    fs::write(folder.path().join("walk.jsonl"), r#"{"tick":20,"move":[-1,0]}"#).unwrap();
    folder
}

#[test]
fn why_explains_an_agent_and_a_node() {
    let folder = project();
    assert_prints(
        &folder,
        "why yard --agent g1 --tick 9 --node fight",
        0,
        &["`fight` did not run", "14.0 m away"],
    );
    assert_prints(
        &folder,
        "why yard --agent g1 --tick 220 --input walk.jsonl",
        0,
        &["g1 is in `fight/", "in the cone and in light"],
    );
    assert_prints(&folder, "why yard --agent g2 --tick 9", 1, &["did you mean \"g1\"?"]);
    assert_prints(&folder, "why yard --tick 9", 2, &["--agent"]);
}

#[test]
fn a_replay_needs_no_other_file_and_names_the_first_tick_that_differs() {
    let folder = project();
    assert_prints(&folder, "run yard --ticks 220 --input walk.jsonl --record run.json", 0, &[]);
    fs::remove_dir_all(folder.path().join("levels")).unwrap();
    assert_prints(&folder, "replay run.json", 0, &["plays as recorded, from tick 0 to 220"]);
    assert_prints(&folder, "why run.json --agent g1 --tick 220", 0, &["g1 is in `fight/"]);
    let (path, text) =
        (folder.path().join("run.json"), fs::read_to_string(folder.path().join("run.json")).unwrap());
    fs::write(&path, text.replace("\"tick\":20,", "\"tick\":30,")).unwrap();
    assert_prints(&folder, "replay run.json --verify", 1, &["first differs on tick 21"]);
    fs::write(&path, &text[..text.len() - 99]).unwrap();
    assert_prints(&folder, "replay run.json --verify", 1, &["run.json:", "error"]);
}

#[test]
fn test_runs_a_folder_over_many_seeds_and_says_why_one_fails() {
    let folder = project();
    let write = |name: &str, expect| {
        let scenario =
            json!({ "kind": "scenario", "level": "yard", "input": "../walk.jsonl", "expect": [expect] });
        fs::write(folder.path().join("scenarios").join(name), scenario.to_string()).unwrap();
    };
    assert_prints(&folder, "test scenarios", 1, &["holds no file"]);
    write("fight.json", json!({ "by": 300, "agent": "g1", "in": "fight" }));
    assert_prints(&folder, "test . --seeds 3", 0, &["(3 seeds)", "1 passed, 0 failed"]);
    assert_prints(&folder, "check .", 0, &["checked 2 files: 0 errors"]);
    write("toss.json", json!({ "by": 5, "agent": "coin", "in": "heads" }));
    assert_prints(
        &folder,
        "test scenarios --seeds 12",
        1,
        &["of 12 seeds", "drew `tails`", "1 passed, 1 failed"],
    );
    fs::write(folder.path().join("scenarios/toss.json"), "{ \"kind\": \"scena").unwrap();
    assert_prints(&folder, "test scenarios", 1, &["toss.json cannot be read", "1 passed, 1 failed"]);
}

#[test]
fn the_demo_levels_pass_their_scenarios() {
    let (exit, text) = glassmind(&TempDir::new().unwrap(), &["test", &format!("{TESTS}/scenarios")]);
    assert_eq!(exit, 0, "{text}");
}
