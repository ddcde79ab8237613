//! Files of version 1, which every later release must read as this one does. Never edit them: add others.
//!
//! `yard` is a project that leans on no built-in file, and `shipped` is a copy of the first release's content.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use glassmind::{
    Point, Project, Value,
    tree::Phase,
    world::{Command, Event, Outcome, World},
};
use serde_json::{Value as Json, json};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");

fn project(name: &str) -> Project {
    Project::open(format!("{SAMPLES}/content/{name}"), glassmind::registry())
}

fn yard_at(tick: u64) -> World {
    let level = project("yard").load_level("yard").unwrap();
    let mut world = World::new(&level, level.seed());
    for _ in 0..tick {
        world.step(&[]);
    }
    world
}

/// What a command prints when it is run in `yard`.
fn printed(arguments: &str) -> String {
    let mut command = cargo_bin_cmd!("glassmind");
    let output = command.current_dir(format!("{SAMPLES}/content/yard")).args(arguments.split(' ')).output();
    let output = output.unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{stdout}{stderr}");
    stdout
}

fn state_after_input(ticks: u64) -> Json {
    serde_json::from_str(&printed(&format!("run yard --input inputs/win.jsonl --ticks {ticks}"))).unwrap()
}

#[test]
fn every_sample_is_free_of_errors_and_of_unknown_fields() {
    let problems = project("yard").check(format!("{SAMPLES}/content"));
    // A later release may find more mistakes of design, but may not stop knowing a field.
    let is_lost = problems.iter().any(|problem| problem.message.contains("unknown"));
    assert!(!problems.has_errors() && !is_lost, "{problems}");
}

#[test]
fn the_first_releases_levels_still_play() {
    let files = Vec::from_iter(fs::read_dir(format!("{SAMPLES}/content/shipped/levels")).unwrap());
    assert_eq!(files.len(), 7);
    for file in files {
        let path = file.unwrap().path();
        let level = project("shipped").load_level(path.to_str().unwrap()).unwrap();
        let mut world = World::new(&level, level.seed());
        for _ in 0..30 {
            world.step(&[]);
        }
        let state = world.state_line();
        let first = world.task(state["agents"][0]["id"].as_str().unwrap()).unwrap();
        assert_ne!(first.phase(), Phase::Starting, "{path:?}");
        assert_eq!(world.outcome(), None, "{path:?}");
    }
}

#[test]
fn a_level_keeps_its_walls_lights_bodies_and_goals() {
    let level = project("yard").load_level("yard").unwrap();
    let can_reach = |to: [f64; 2]| level.find_path(Point::new(2.0, 2.0), to.into(), 0.4).is_some();
    // Open floor, a cell of the grid, and behind the closed gate.
    assert_eq!(
        (level.seed(), [[3.0, 9.0], [1.0, 9.0], [17.0, 5.0]].map(can_reach)),
        (7, [true, false, false])
    );

    let mut world = yard_at(0);
    assert_eq!(Vec::from_iter(world.walls().iter().map(|wall| wall.is_glass())), [false, true]);
    let state = world.state_line();
    let (player, agents) = (&state["player"], state["agents"].as_array().unwrap());
    assert_eq!(json!([player["at"], player["in_light"]]), json!([[2, 2], true]));
    assert_eq!(json!([agents.len(), agents[0]["at"], agents[0]["facing"]]), json!([3, [6, 8], 90]));
    world.step(&[Command::Kill("porter".into())]);
    assert_eq!(world.outcome(), Some(Outcome::Lost));
}

#[test]
fn an_archetype_gives_what_its_agent_does_not_override() {
    let world = yard_at(0);
    let blackboard = world.task("porter").unwrap().blackboard();
    assert_eq!(blackboard.get("rank"), &Value::Number(2.0));
    assert_eq!(blackboard.get("post"), &Value::Point(Point::new(10.0, 8.0)));
    assert_eq!(world.state_line()["agents"][0]["health"], 35);
}

#[test]
fn a_tree_runs_its_subtree_and_then_its_guarded_branch() {
    let active = |tick| yard_at(tick).state_line()["agents"][0]["active"].clone();
    assert_eq!(active(60), json!(["top", "go", "go/steps", "go/walk"]));
    assert_eq!(active(180), json!(["top", "stand"]));
}

#[test]
fn a_circuit_keeps_its_gates_and_named_pins() {
    let text = fs::read_to_string(format!("{SAMPLES}/content/yard/graphs/circuits/lock.json")).unwrap();
    let mut board =
        glassmind::circuit::Board::new(glassmind::circuit::Registry::new().compile("lock", &text).unwrap());
    let ticks = [(true, false, false), (true, true, true), (false, true, true), (false, false, false)];
    for (tick, (weight, tune, is_open)) in (1..).zip(ticks) {
        assert!(board.set_input("weight", weight) && board.set_input("tune", tune));
        board.tick(tick, |_, _| {});
        assert_eq!(board.is_on("open"), Some(is_open), "tick {tick}");
    }
}

#[test]
fn a_prop_plays_its_emitter() {
    let mut world = yard_at(180);
    let mut events = world.step(&[Command::SetSignal { signal: "played".into(), on: true }]);
    events.extend(world.step(&[]));
    let is_spray = |event: &Event| matches!(event, Event::Emitted { emitter, .. } if emitter == "spray");
    assert!(events.iter().any(is_spray), "{events:?}");
}

#[test]
fn input_lines_play_an_adventure_to_its_end() {
    let talking = state_after_input(15);
    assert_eq!(talking["talk"], json!({ "dialogue": "plea", "line": "ask", "options": [1, 2] }));
    let end = state_after_input(200);
    assert_eq!(end["inventory"], json!({ "coin": 5, "flute": 1, "reed": 1 }));
    assert_eq!(json!([end["quests"]["music"]["state"], end["outcome"]]), json!(["done", "won"]));
    assert_eq!(json!([end["player"]["at"], end["player"]["facing"]]), json!([[8, 2], 90]));
}

#[test]
fn the_scenarios_pass() {
    assert!(printed("test scenarios ../../v1-scenario.json").ends_with("2 passed, 0 failed\n"));
}

#[test]
fn a_game_of_actions_shots_and_spawns_passes_its_scenarios() {
    assert!(printed("test ../shooter/scenarios").ends_with("4 passed, 0 failed\n"));
}

#[test]
fn the_machine_the_planner_and_the_utility_selector_do_as_they_did() {
    assert!(printed("test ../minds").contains("2 passed, 0 failed"));
}

#[test]
fn an_imported_project_still_follows_its_maps_and_its_save_holds_both_levels() {
    let (sample, folder) = (format!("{SAMPLES}/imported"), tempfile::TempDir::new().unwrap());
    let mut pending = vec![std::path::PathBuf::from(&sample)];
    while let Some(path) = pending.pop() {
        let copy = folder.path().join(path.strip_prefix(&sample).unwrap());
        if path.is_dir() {
            fs::create_dir_all(copy).unwrap();
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            fs::copy(path, copy).unwrap();
        }
    }
    let run = |arguments: &str| {
        cargo_bin_cmd!("glassmind").current_dir(&folder).args(arguments.split(' ')).assert().success();
    };
    run("check game v1-save-elsewhere.json");
    let map = folder.path().join("maps/west.tmx");
    fs::write(&map, fs::read_to_string(&map).unwrap().replace(r#"x="56" y="40""#, r#"x="72" y="40""#))
        .unwrap();
    run("import maps/land.world --out game");
    let level: Json =
        serde_json::from_slice(&fs::read(folder.path().join("game/levels/west.json")).unwrap()).unwrap();
    assert_eq!([&level["props"][0]["id"], &level["props"][1]["at"]], [&json!("mine"), &json!([4.5, 2.5])]);
}
