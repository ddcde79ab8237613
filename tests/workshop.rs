//! The workshop, played from recorded input and fed by a sensor, as a user runs it.
#![cfg(test)]

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

fn run(home: &TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_glassmind"));
    command.current_dir(home).env("GLASSMIND_HOME", home.path()).args(["run", "workshop"]).args(arguments);
    command
}

fn last_line(recording: &str) -> Value {
    let input = format!("{}/tests/inputs/workshop-{recording}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let output = run(&TempDir::new().unwrap(), &["--ticks", "4200", "--input", &input]).output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_workshop_is_won_by_making_a_lantern() {
    let last = last_line("win-lantern");
    assert_eq!(
        (&last["outcome"], &last["quests"]["festival_light"]["routes"]),
        (&json!("won"), &json!(["by_hand"]))
    );
    assert_eq!(last["inventory"], json!({ "charm": 1, "knife": 1 }));
    assert_eq!([&last["props"]["puzzle_box"]["on"], &last["props"]["gong"]["on"]], [false, false]);
}

#[test]
fn the_workshop_is_won_by_the_crossword_and_the_chimes() {
    let last = last_line("win-moonstone");
    assert_eq!(
        (&last["outcome"], &last["quests"]["festival_light"]["routes"]),
        (&json!("won"), &json!(["by_wit"]))
    );
    assert_eq!([&last["props"]["store_door"]["on"], &last["props"]["gong"]["on"]], [false, true]);
}

#[test]
#[ignore = "needs oscsend, from liblo-tools"]
fn oscsend_opens_a_door_over_loopback() {
    let home = TempDir::new().unwrap();
    let mut command = run(&home, &["--ticks", "1800", "--every", "5", "--listen", "0"]);
    let mut game = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let announcement = BufReader::new(game.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    let port = announcement.strip_prefix("listening for OSC on 127.0.0.1:").expect(&announcement);
    let send = |z| {
        let sent =
            Command::new("oscsend").args(["127.0.0.1", port, "/accelerometer", "fff", "0", "0", z]).status();
        assert!(sent.expect("oscsend is not installed").success());
    };
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
    let mut door_once_it_reads = |value: f64| {
        let mut states = lines.by_ref().map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
        states
            .find(|state| state["sensors"]["shake"]["value"] == value)
            .map(|state| state["props"]["store_door"]["on"] == true)
    };

    send("9.5");
    let at_rest = door_once_it_reads(9.5);
    send("30.5");
    let shaken = door_once_it_reads(30.5);
    game.kill().unwrap();
    game.wait().unwrap();
    assert_eq!((at_rest, shaken), (Some(false), Some(true)));
}
