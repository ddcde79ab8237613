//! `run --record`, `replay --verify`, `why` and a failing `test`, each beside a plain `run` of as many ticks.
//!
//! `cargo bench --bench commands [-- LEVEL TICKS AGENT NODE]`, where the node is one that the agent does not reach.
//!
//! Each is a process of its own, which is this program under another name.

mod stopwatch;

use std::{
    error::Error,
    path::Path,
    process::{Command, ExitCode, Stdio},
};

use glassmind::profile::Allocator;
use serde_json::json;

use self::stopwatch::Cost;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator::new();

const AS_GLASSMIND: &str = "GLASSMIND_BENCH_CHILD";
/// The commands take turns, so that the machine's moods fall on all alike.
const ROUNDS: usize = 3;

fn measure([level, ticks, agent, node]: [&str; 4], folder: &Path) -> Result<(), Box<dyn Error>> {
    let [replay, scenario] =
        ["replay.json", "scenario.json"].map(|name| folder.join(name).display().to_string());
    let expect =
        json!([{ "by": ticks.parse::<u64>()?, "agent": agent, "in": node, "if": "self.health < 0" }]);
    std::fs::write(&scenario, json!({ "kind": "scenario", "level": level, "expect": expect }).to_string())?;
    let mut commands = [
        ("run", vec!["run", level, "--ticks", ticks]),
        ("run --record", vec!["run", level, "--ticks", ticks, "--record", &replay]),
        ("replay --verify", vec!["replay", &replay, "--verify"]),
        ("why", vec!["why", level, "--tick", ticks, "--agent", agent]),
        ("a failing test", vec!["test", &scenario]),
    ]
    .map(|(name, arguments)| (name, arguments, Cost::default()));
    for _ in 0..ROUNDS {
        for (name, arguments, total) in &mut commands {
            let mut command = Command::new(std::env::current_exe()?);
            command.args(&*arguments).env(AS_GLASSMIND, "1").stderr(Stdio::inherit());
            let (cost, output) = Cost::of(|| command.output());
            let output = output?;
            let is_as_expected = match arguments[0] {
                "test" => String::from_utf8_lossy(&output.stdout).contains(&format!("Of {agent}:")),
                _ => output.status.success(),
            };
            if !is_as_expected {
                return Err(format!("{name} gave {}", String::from_utf8_lossy(&output.stdout)).into());
            }
            *total += cost;
        }
    }
    println!("{level}, {ticks} ticks, {ROUNDS} times");
    for (name, _, cost) in &commands {
        println!("  {name:<16}{cost}  {}", cost.ratio_to(commands[0].2));
    }
    Ok(())
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    if std::env::var_os(AS_GLASSMIND).is_some() {
        return Ok(glassmind::main(glassmind::registry()));
    }
    let folder = tempfile::tempdir()?;
    let given: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if let [level, ticks, agent, node] = &given[..] {
        measure([level, ticks, agent, node], folder.path())?;
        return Ok(ExitCode::SUCCESS);
    }
    let war = folder.path().join("war.json");
    let armies = ["raider", "attacker"].map(|archetype| json!({ "archetype": archetype, "count": 600 }));
    std::fs::write(&war, json!({ "kind": "level", "size": [240, 150], "scatter": armies }).to_string())?;
    measure([&war.display().to_string(), "300", "raider_7", "attack"], folder.path())?;
    measure(["courtyard", "18000", "gatekeeper", "chase"], folder.path())?;
    measure(["swarm", "600", "red_7", "glare"], folder.path())?;
    Ok(ExitCode::SUCCESS)
}
