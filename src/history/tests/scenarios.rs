use std::path::Path;

use super::*;
use crate::{
    Problems,
    document::{Document, files},
    project::tests::folder,
};

fn read(path: &Path, text: &str) -> Result<Scenario, String> {
    let mut problems = Problems::default();
    let document = Document::from_text("test.json", text, &mut problems).unwrap();
    Scenario::read(&document, path, &Project::built_in(crate::registry()), &mut problems)
        .ok_or_else(|| problems.to_string())
}

/// The player walks up to the guard and is killed. Gives what is wrong, or nothing.
fn verdict(expectation: Plain) -> String {
    let input = json!([{ "tick": 0, "move": [-1, 0] }, { "tick": 240, "move": [0, 0] }]);
    let scenario = json!({ "kind": "scenario", "level": post([28.0, 10.0], json!({})), "ticks": 900, "input": input, "expect": [expectation] });
    let empty = folder(&[]);
    read(&empty.path().join("test.json"), &scenario.to_string())
        .map_or_else(|problems| problems, |scenario| scenario.account(&scenario.try_seed(0), 0))
}

#[test]
fn expectations_that_hold_pass() {
    for expectation in [
        json!({ "by": 400, "agent": "g1", "in": "fight" }),
        json!({ "in": "chase", "seen": "player" }),
        json!({ "always": true, "until": 60, "agent": "guards", "in": "patrol" }),
        json!({ "never": true, "until": 60, "seen": "player" }),
        json!({ "at": 900, "outcome": "lost", "if": "player.dead and g1.health == 80" }),
        json!({ "from": 100, "by": 400, "agent": "g1", "if": "sense.awareness > 0.5 and run_speed > 4" }),
    ] {
        assert_eq!(verdict(expectation), "");
    }
}

#[test]
fn a_failure_says_when_and_why() {
    for (expectation, wanted) in [
        (
            json!({ "by": 30, "agent": "g1", "in": "fight" }),
            ["by tick 30, g1 is in `fight`", "beyond its sight of 10 m"],
        ),
        (json!({ "never": true, "seen": "player" }), ["But it was so on tick", "in the cone and in light"]),
        (
            json!({ "always": true, "agent": "g1", "in": "patrol" }),
            ["But it was not so on tick", "`patrol` was stopped"],
        ),
        (json!({ "outcome": "won" }), ["The level was lost", "The player dies"]),
        (json!({ "at": 5, "if": "g1.health < 10" }), ["`g1.health < 10` was false", "`g1.health` is 80"]),
        (
            json!({ "at": 5, "agent": "g1", "if": "run_speed > 9" }),
            ["`run_speed` of g1 is 4.6", "No node has written"],
        ),
    ] {
        let verdict = verdict(expectation);
        assert!(wanted.iter().all(|wanted| verdict.contains(wanted)), "{wanted:?}:\n{verdict}");
    }
}

#[test]
fn a_mistake_in_an_expectation_never_passes() {
    for (expectation, wanted) in [
        (json!({ "never": true, "agent": "g2", "in": "fight" }), "did you mean \"g1\"?"),
        (json!({ "never": true, "in": "investigat" }), "did you mean \"investigate\"?"),
        (json!({ "never": true, "seen": "playr" }), "did you mean \"player\"?"),
        (json!({ "never": true, "agent": "g1", "if": "run_sped > 1" }), "did you mean \"run_speed\"?"),
        (json!({ "never": true, "agent": "g1", "if": "sense.targt" }), "did you mean \"sense.target\"?"),
        (json!({ "never": true, "if": "g1.ded" }), "did you mean \"dead\"?"),
        (json!({ "never": false, "in": "fight" }), "\"never\" cannot be false"),
        (json!({ "nevr": true, "in": "fight" }), "unknown field"),
        (json!({ "by": 5, "never": true, "in": "fight" }), "cannot have both"),
        (json!({ "never": true, "from": 901, "in": "fight" }), "the run goes from 1 to 900"),
        (json!({ "by": 5, "agent": "g1" }), "claims nothing of g1"),
        (json!({}), "claims nothing"),
    ] {
        let verdict = verdict(expectation);
        assert!(verdict.contains(wanted), "{wanted}:\n{verdict}");
    }
}

#[test]
fn a_run_of_every_demo_level_becomes_a_scenario_that_passes() {
    for (name, level) in demo_levels().into_iter().filter(|(_, level)| level.scattered() == 0) {
        let (home, project) = (folder(&[]), Project::built_in(crate::registry()));
        let (whole, path) = (played(&level, level.seed(), 300).0, home.path().join("scenarios/run.json"));
        let mut world = whole.world_at(200);
        let mut resumed = Recording::new(&world);
        for _ in 0..60 {
            resumed.step(&mut world, &[]);
        }
        for (recording, count) in [(whole, 1), (resumed, 2)] {
            let Timeline { recording, chronicle, .. } = studied(recording);
            let made = capture(&recording, &chronicle, None, &name, &project, &path).unwrap();
            assert_eq!(made.files.len(), count, "{name}");
            for (path, text) in made.files.iter() {
                files::save(path, text).unwrap();
            }
            let scenario = read(&path, &made.files[count - 1].1).unwrap();
            let misses = scenario.try_seed(scenario.seed);
            assert!(misses.is_empty(), "{name}: {}", scenario.account(&misses, scenario.seed));
        }
    }
}

#[test]
fn never_is_not_satisfied_by_a_misspelt_name_or_a_node_that_succeeds_at_once() {
    for (claim, wanted) in [
        (json!({ "if": "sense.target == @playr" }), "did you mean \"player\""),
        (json!({ "if": "signal.playr.dead" }), "did you mean \"player\""),
        (json!({ "in": "call_others" }), "But it was so on tick"),
    ] {
        let mut expectation = claim;
        expectation["never"] = true.into();
        expectation["agent"] = "g1".into();
        let verdict = verdict(expectation);
        assert!(verdict.contains(wanted), "{verdict}");
    }
}
