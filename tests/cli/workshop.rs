//! The workshop, fed by a sensor, as a user runs it.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

fn run(home: &TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_glassmind"));
    command.current_dir(home).env("GLASSMIND_HOME", home.path()).args(["run", "workshop"]).args(arguments);
    command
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
