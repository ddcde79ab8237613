//! The siege, played from recorded input as a user runs it.

use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

fn run(input: &str, ticks: &str) -> Output {
    let home = tempfile::TempDir::new().unwrap();
    std::fs::write(home.path().join("input.jsonl"), input).unwrap();
    let mut command = cargo_bin_cmd!("glassmind");
    command.current_dir(&home).env("GLASSMIND_HOME", home.path());
    command
        .args(["run", "siege", "--ticks", ticks, "--every", "60", "--input", "input.jsonl"])
        .output()
        .unwrap()
}

fn check_squads(line: &Value) {
    let agents = line["agents"].as_array().unwrap();
    for agent in agents.iter().filter(|agent| agent["squad"].is_number()) {
        let squad: Vec<_> = agents.iter().filter(|other| other["squad"] == agent["squad"]).collect();
        assert_eq!(squad.iter().filter(|member| member["leader"] == true).count(), 1, "{line}");
        assert!(squad.len() <= if agent["group"].is_number() { 12 } else { 9 }, "{line}");
    }
}

#[test]
fn every_squad_stays_in_good_order_through_the_siege() {
    let output = run(include_str!("../inputs/siege-win.jsonl"), "14400");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().map(Result::unwrap);
    assert!(lines.inspect(check_squads).any(|line| !line["outcome"].is_null()), "the level never ended");
}

#[test]
fn a_misspelt_type_is_an_error_and_a_spawn_with_too_little_gold_is_a_warning() {
    let outcome = |input: &str| {
        let output = run(input, "1");
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    let (code, said) = outcome(r#"{"tick":0,"spawn":{"type":"atack","at":[20,23]}}"#);
    assert!(code == Some(1) && said.contains("did you mean \"attack\"?"), "{said}");
    let (code, said) = outcome(&"{\"tick\":0,\"spawn\":{\"type\":\"attack\",\"at\":[20,23]}}\n".repeat(5));
    assert!(code == Some(0) && said.matches("not enough gold").count() == 1, "{said}");
}
