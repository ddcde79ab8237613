//! The projects in `games/`, and the commands as a game's author uses them.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

/// Whether it succeeded, and all that it printed.
fn glassmind(folder: &Path, arguments: &[&str]) -> (bool, String) {
    let output = cargo_bin_cmd!("glassmind").current_dir(folder).args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn in_games(arguments: &[&str]) -> (bool, String) {
    glassmind(&Path::new(env!("CARGO_MANIFEST_DIR")).join("games"), arguments)
}

fn on_files(files: &[(&str, Value)], arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (name, json) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, json.to_string()).unwrap();
    }
    glassmind(folder.path(), arguments).1
}

#[test]
fn each_game_is_free_of_problems_and_passes_its_scenarios() {
    for game in ["maze", "ecology", "shooter", "../examples/minds"] {
        let (is_good, said) = in_games(&["check", game]);
        assert!(is_good && !said.contains("warning:"), "{said}");
        let (has_passed, said) = in_games(&["test", game]);
        assert!(has_passed, "{said}");
    }
    assert!(include_bytes!("../../games/maze/levels/maze.json").len() < 5000);
}

#[test]
#[ignore = "it simulates a hundred minutes"]
fn the_ecology_lasts_on_eight_of_ten_seeds() {
    let lasts = |seed: u32| {
        let (_, line) =
            in_games(&["run", "ecology/levels/meadow.json", "--ticks", "36000", "--seed", &seed.to_string()]);
        serde_json::from_str::<Value>(line.lines().last().unwrap()).unwrap()["outcome"] == "won"
    };
    // So small a level keeps only one core busy.
    let lasted: Vec<bool> = std::thread::scope(|scope| {
        let runs: Vec<_> = (1..=10).map(|seed| scope.spawn(move || lasts(seed))).collect();
        runs.into_iter().map(|run| run.join().unwrap()).collect()
    });
    assert!(lasted.iter().filter(|&&has_lasted| has_lasted).count() >= 8, "{lasted:?}");
}

#[test]
fn check_finds_each_misspelt_name() {
    let steps = json!([{ "type": "add", "key": "var.scor" }, { "type": "find", "tag": "fod", "where": "get(it, 'helth') > 1", "into": "x" },
        { "type": "send", "event": "ring" }, { "type": "wait_for_event", "event": "rinf" }, { "type": "attack", "using": "bwo" }, { "type": "play", "emitter": "hti" }]);
    let agent = json!({ "at": [2, 2], "tags": "food", "attacks": { "bow": {} }, "tree": { "root": { "type": "sequence", "children": steps } } });
    let said = on_files(
        &[(
            "a.json",
            json!({ "kind": "level", "size": [9, 9], "variables": { "score": 0 }, "agents": [agent] }),
        )],
        &["check", "a.json"],
    );
    for wanted in [
        "no variable \"scor\"",
        "id \"fod\"",
        "field \"helth\"",
        "sends the event \"rinf\"",
        "named \"bwo\"",
        "no emitter named",
    ] {
        assert!(said.contains(wanted), "{wanted}: {said}");
    }
    assert!(!said.contains("never written"), "{said}");
    let tree = json!({ "kind": "tree", "root": { "type": "spawn", "archetype": "monstr" } });
    assert!(on_files(&[("t.json", tree)], &["check", "t.json"]).contains("did you mean \"monster\""));
}

#[test]
fn why_names_the_removed_coin_that_added_to_a_variable() {
    let coin = json!({ "id": "coin", "at": [2, 2], "tree": { "root": { "type": "sequence", "children": [
        { "type": "wait", "seconds": 0.1 }, { "id": "pay", "type": "add", "key": "var.score", "by": 10 }, { "type": "remove" }] } } });
    let director = json!({ "root": { "id": "cheer", "type": "wait", "while": "var.score > 5" } });
    let files = [(
        "a.json",
        json!({ "kind": "level", "size": [9, 9], "variables": { "score": 0 }, "agents": [coin], "tree": director }),
    )];
    let said = on_files(&files, &["why", "a.json", "--agent", "director", "--tick", "20"]);
    assert!(said.contains("`pay` of coin added 10 to `var.score` on tick 7"), "{said}");
    let said = on_files(&files, &["why", "a.json", "--agent", "coin", "--tick", "20"]);
    assert!(said.contains("it was removed on tick 7"), "{said}");
}

#[test]
fn a_scenario_counts_agents_and_says_why_a_node_never_ran() {
    let root = json!({ "type": "sequence", "children": [{ "type": "wait", "seconds": 0.1 }, { "id": "is_rich", "type": "check", "if": "var.gold > 5" }, { "id": "buy", "type": "wait" }] });
    let level = json!({ "kind": "level", "size": [9, 9], "variables": { "gold": 2 }, "scatter": [{ "count": 3, "tags": "folk", "tree": { "root": root } }] });
    let expect =
        json!([{ "agent": "folk", "in": "buy" }, { "always": true, "agent": "folk", "count": { "max": 2 } }]);
    let said = on_files(
        &[
            ("a.json", level),
            ("s.json", json!({ "kind": "scenario", "level": "a", "ticks": 30, "expect": expect })),
        ],
        &["test", "s.json"],
    );
    assert!(
        said.contains("On 4 ticks, `is_rich` failed")
            && said.contains("var.gold = 2")
            && said.contains("It held of 3"),
        "{said}"
    );
}

#[test]
fn check_finds_what_would_be_misread_and_points_into_the_tree_file() {
    let steps = json!([{ "type": "set", "key": "var.done", "value": "false" }, { "type": "check", "if": "var.phase > 3" },
        { "type": "add", "key": "gold" }, { "type": "say", "text": "{var.gold} left" }, { "type": "add", "key": "var.glod" },
        { "type": "check", "if": "phase == 'day'" }]);
    let tree = json!({ "kind": "tree", "root": { "type": "sequence", "children": steps } });
    let level = json!({ "kind": "level", "size": [9, 9], "variables": { "done": false, "phase": "day", "gold": 0 }, "tree": "rules",
        "agents": [{ "id": "ball", "at": [2, 2], "knows": "bal" }] });
    let said =
        on_files(&[("levels/a.json", level), ("graphs/trees/rules.json", tree)], &["check", "levels/a.json"]);
    for wanted in [
        "but is given text",
        "var.phase > 3",
        "not the variable \"gold\"",
        "var.gold in it is not read",
        "did you mean \"gold\"?",
        "did you mean \"var.phase\"?",
        "knows \"bal\"",
        "in the level \"a\", the level has no variable",
    ] {
        assert!(said.contains(wanted), "{wanted}: {said}");
    }
    assert_eq!((said.matches("rules.json:").count(), said.matches("warning:").count()), (6, 7), "{said}");
}

#[test]
fn why_gives_the_cause_behind_a_clean_up_a_measure_and_an_action_that_has_ended() {
    let work = json!([{ "id": "near", "type": "check", "if": "distance(self.at, [5, 6]) < 1" }, { "id": "tidy", "type": "check", "if": "false" }]);
    let tree = json!({ "root": { "type": "finally", "children": work } });
    let level = json!({ "kind": "level", "size": [9, 9], "player": { "at": [2, 2], "actions": { "kick": { "key": "k", "tree": tree } } },
        "variables": { "gold": "much" }, "tree": { "root": { "type": "for_each", "in": "$var.gold", "into": "x", "children": [{ "type": "wait", "seconds": 1 }] } } });
    let files = [("a.json", level), ("in.jsonl", json!({ "tick": 3, "press": "kick" }))];
    let ask = |more: &[&str]| {
        on_files(
            &files,
            &[&["why", "a.json", "--input", "in.jsonl", "--tick", "20", "--agent"], more].concat(),
        )
    };
    let said = ask(&["player_kick"]);
    assert!(
        said.contains("last ran on tick 4")
            && said.contains("failed at `near`")
            && said.contains("was false (5, from"),
        "{said}"
    );
    assert!(ask(&["player"]).contains("ask about player_kick"));
    assert!(ask(&["director"]).contains("neither a list nor a number"));
    assert!(ask(&["director", "--key", "var.glod"]).contains("did you mean \"gold\"?"));
}

#[test]
fn a_scenario_reads_the_goals_as_they_stood_at_the_ending() {
    let level = json!({ "size": [9, 9], "variables": { "lives": 3 }, "win": "level.time > 4", "lose": "var.lives <= 0",
        "tree": { "root": { "type": "add", "key": "var.lives", "by": -1 } } });
    let scenario = json!({ "kind": "scenario", "level": level, "ticks": 600, "expect": [{ "by": 600, "outcome": "won" }, { "by": 600, "if": "level.time > 9" }] });
    let said = on_files(&[("a.json", scenario)], &["test", "a.json"]);
    assert!(said.contains("`level.time > 4` was false") && said.contains("`var.lives` is 0"), "{said}");
}

#[test]
fn a_broken_tree_does_not_make_what_it_spawns_an_error_too() {
    let spawn = json!({ "type": "spawn", "archetype": { "tags": "foe" }, "count": "many" });
    let level =
        json!({ "kind": "level", "size": [9, 9], "win": "foe.count == 0", "tree": { "root": spawn } });
    let said = on_files(&[("a.json", level)], &["check", "a.json"]);
    assert!(said.matches("error:").count() == 1 && said.contains("\"count\" cannot be"), "{said}");
}

#[test]
fn trace_gives_a_machine_events_and_keys_and_lists_its_active_states() {
    let state =
        |id: &str, transition: Value| json!({ "id": id, "type": "wait", "transitions": [transition] });
    let states = [
        state("calm", json!({ "to": "angry", "event": "hit", "when": "near" })),
        state("angry", json!({ "to": "calm", "on": "done" })),
    ];
    let tree =
        json!({ "kind": "tree", "root": { "id": "top", "type": "state_machine", "children": states } });
    let trace = |line: Value| {
        on_files(
            &[("t.json", tree.clone()), ("in.jsonl", line)],
            &["trace", "t.json", "--ticks", "3", "--input", "in.jsonl"],
        )
    };
    let said = trace(json!({ "tick": 2, "event": "hit", "set": { "near": true } }));
    assert!(said.ends_with("{\"tick\":3,\"status\":\"R\",\"calls\":[\"calm=halt\",\"angry=R\"],\"active\":[\"top\",\"angry\"]}\n"), "{said}");
    let said = trace(json!({ "tick": 2, "evnt": "hit" }));
    assert!(said.contains("in.jsonl:1:") && said.contains("did you mean \"event\"?"), "{said}");
}

#[test]
fn check_follows_events_and_keys_into_transitions_facts_and_considerations() {
    let planner = json!({ "id": "b", "type": "planner", "facts": { "armed": "amo > 0" }, "goals": [{ "id": "g", "wants": { "won": true } }],
        "children": [{ "type": "wait", "needs": { "armed": true, "brave": true }, "gives": { "won": true } }] });
    let utility = json!({ "id": "a", "type": "utility_selector", "transitions": [{ "to": "b", "event": "alarm", "into": "place", "when": "place or tense" }],
        "children": [{ "type": "wait", "considerations": [{ "input": "$hunger" }] }] });
    let tree = json!({ "root": { "type": "state_machine", "children": [utility, planner] } });
    let level =
        json!({ "kind": "level", "size": [9, 9], "agents": [{ "id": "x", "at": [2, 2], "tree": tree }] });
    let said = on_files(&[("l.json", level)], &["check", "l.json"]);
    for key in ["amo", "brave", "tense", "hunger"] {
        assert!(said.contains(&format!("the key \"{key}\" is read but never written")), "{said}");
    }
    assert!(
        said.contains("nothing sends the event \"alarm\"") && said.matches("warning:").count() == 5,
        "{said}"
    );
}
