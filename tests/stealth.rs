//! The stealth levels, played from recorded input as a user runs them.
#![cfg(test)]

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

/// A state line for each half second, up to the one that has an outcome.
fn play(level: &str, recording: &str) -> Vec<Value> {
    let input = format!("{}/tests/inputs/{level}-{recording}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let home = tempfile::TempDir::new().unwrap();
    let mut command = cargo_bin_cmd!("glassmind");
    command.current_dir(&home).env("GLASSMIND_HOME", home.path());
    let output =
        command.args(["run", level, "--ticks", "9000", "--every", "30", "--input", &input]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut lines: Vec<Value> =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect();
    let end = lines.iter().position(|line| !line["outcome"].is_null()).expect("the level never ended");
    lines.truncate(end + 1);
    lines
}

fn last_line(level: &str, recording: &str) -> Value {
    play(level, recording).pop().unwrap()
}

#[test]
fn the_courtyard_is_won_unseen_by_the_breach_and_by_the_postern() {
    for (recording, uses_the_key) in [("win", false), ("win-postern", true)] {
        let lines = play("courtyard", recording);
        let mut guards = lines.iter().flat_map(|line| line["agents"].as_array().unwrap());
        assert!(guards.all(|guard| guard["cue"] != "alert"));
        let last = lines.last().unwrap();
        assert_eq!(last["outcome"], "won");
        assert_eq!(last["props"]["private_door"]["on"], uses_the_key);
    }
}

#[test]
fn the_courtyard_is_lost_by_running_at_the_gate() {
    let last = last_line("courtyard", "lose");
    assert!(last["outcome"] == "lost" && last["player"]["health"] == 0, "{last}");
}

#[test]
fn the_vault_is_won_by_catching_every_thief() {
    let last = last_line("vault", "win");
    assert!(last["outcome"] == "won" && last["agents"] == Value::Array(Vec::new()), "{last}");
}

#[test]
fn the_vault_is_lost_by_skulking_in_the_guardroom() {
    let last = last_line("vault", "lose");
    assert!(last["outcome"] == "lost" && last["props"]["relic"]["carrier"].is_string(), "{last}");
}
