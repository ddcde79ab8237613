//! The commands, run as a user runs them.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::TempDir;

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    fn lines(&self) -> Vec<Value> {
        assert_eq!(self.code, 0, "{}", self.stderr);
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn glassmind(folder: &TempDir, arguments: &str) -> Run {
    let mut command = cargo_bin_cmd!("glassmind");
    command
        .current_dir(folder)
        .env("GLASSMIND_HOME", folder.path())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    let output = command.args(arguments.split_whitespace()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn crowd(count: usize) -> String {
    let agents = vec![json!({ "archetype": "monster", "at": [20, 20] }); count];
    json!({ "kind": "level", "size": [40, 40], "walls": [{ "rect": [16, 17, 1, 6] }], "player": { "at": [14, 20] }, "agents": agents }).to_string()
}

#[test]
fn two_processes_give_the_same_hashes_with_fifty_agents_on_one_point() {
    let folder = folder(&[
        ("crowd.json", &crowd(50)),
        ("in.jsonl", "{\"tick\":0,\"move\":[0,1]}\n{\"tick\":90,\"strike\":true}\n"),
    ]);
    let run = |seed| {
        glassmind(&folder, &format!("run crowd.json --ticks 300 --every 20 --input in.jsonl --seed {seed}"))
            .lines()
    };
    let lines = run(1);
    assert_eq!((lines.len(), &lines), (15, &run(1)));
    assert_ne!(lines[14]["hash"], run(2)[14]["hash"]);
    let places: Vec<[f64; 2]> = lines[14]["agents"]
        .as_array()
        .unwrap()
        .iter()
        .map(|agent| serde_json::from_value(agent["at"].clone()).unwrap())
        .collect();
    let gaps = places
        .iter()
        .enumerate()
        .flat_map(|(index, a)| places[..index].iter().map(move |b| (a[0] - b[0]).hypot(a[1] - b[1])));
    assert!(gaps.fold(f64::MAX, f64::min) > 0.4, "the pile has spread out");
}

#[test]
fn the_number_of_threads_does_not_change_the_result() {
    let folder = folder(&[("crowd.json", &crowd(600))]);
    let run = |threads| glassmind(&folder, &format!("run crowd.json --ticks 20 --threads {threads}")).lines();
    assert_eq!(run(1), run(3));
}

#[test]
fn input_applies_before_the_step_after_its_tick() {
    let input =
        "{\"tick\":60,\"move\":[0,0],\"kill\":\"player\"}\n{\"tick\":0,\"move\":[1,0],\"stance\":\"RUN\"}\n";
    let folder =
        folder(&[("l.json", r#"{"kind":"level","size":[20,9],"player":{"at":[2,3]}}"#), ("in.jsonl", input)]);
    let lines = glassmind(&folder, "run l.json --ticks 61 --every 60 --input in.jsonl").lines();
    let summary = |line: &Value| json!([line["tick"], line["player"]["at"], line["outcome"]]);
    assert_eq!(
        lines.iter().map(summary).collect::<Vec<_>>(),
        [json!([60, [8, 3], null]), json!([61, [8, 3], "lost"])]
    );
}

#[test]
fn trace_prints_leaves_in_order_with_the_halt_first() {
    let leaf = |id, results| json!({ "id": id, "type": "scripted", "results": results });
    let tree = json!({ "kind": "tree", "root": { "type": "reactive_selector", "children": [leaf("a", "F"), leaf("b", "FR"), leaf("c", "R")] } });
    let run = glassmind(&folder(&[("t.json", &tree.to_string())]), "trace t.json --ticks 2");
    assert_eq!(
        run.stdout.lines().last(),
        Some(
            r#"{"tick":2,"status":"R","calls":["a=F","c=halt","b=R"],"active":["reactive_selector_1","b"]}"#
        )
    );
}

#[test]
fn path_answers_each_query_and_places_a_bad_one() {
    let level = r#"{"kind":"level","size":[20,20],"walls":[{"rect":[4,0,2,5]}]}"#;
    let folder = folder(&[
        ("l.json", level),
        ("q.txt", "\u{FEFF}# round the wall\r\n1,1,9,1\r\n\r\n1 1 5 1\r\n"),
        ("bad.txt", "1 1 2 2\n1 x 2 2"),
    ]);
    let expected = [
        json!({ "length": 12.0, "points": [[1.0, 1.0], [4.0, 5.0], [6.0, 5.0], [9.0, 1.0]] }),
        json!({ "length": null }),
    ];
    assert_eq!(glassmind(&folder, "path l.json --queries q.txt --radius 0").lines(), expected);
    let bad = glassmind(&folder, "path l.json --queries bad.txt");
    assert!(
        bad.code == 1 && bad.stdout.is_empty() && bad.stderr.starts_with("bad.txt:2:3: error:"),
        "{}",
        bad.stderr
    );
}

#[test]
fn check_tells_each_problem_of_a_project_once() {
    let folder = folder(&[
        (
            "levels/a.json",
            r#"{"kind":"level","size":[9,9],"agents":[{"at":[1,1],"tree":"bad"},{"at":[2,2],"tree":"bad"}]}"#,
        ),
        ("graphs/trees/bad.json", r#"{"kind":"tree","root":{"type":"wiat"}}"#),
        ("package.json", r#"{"name":"not ours"}"#),
    ]);
    let run = glassmind(&folder, "check .");
    assert_eq!((run.code, run.stderr.as_str()), (1, "checked 2 files: 1 error, 0 warnings\n"));
    assert!(run.stdout.contains("bad.json:1:31: error: unknown node type \"wiat\""), "{}", run.stdout);
    assert_eq!(glassmind(&folder, "check wilds").code, 0);
}

#[test]
fn fmt_rewrites_good_files_once_and_leaves_broken_ones() {
    let broken = r#"{"a": 1, "a": 2}"#;
    let folder = folder(&[("a.json", "{\"kind\":\"tree\", // why\n\"odd\":[1,2,],}"), ("b.json", broken)]);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let first = glassmind(&folder, "fmt a.json b.json");
    assert_eq!((first.code, first.stdout.as_str()), (1, "a.json\n"));
    assert_eq!(
        [read("a.json"), read("b.json")],
        ["{\n  \"kind\": \"tree\", // why\n  \"odd\": [1, 2]\n}\n", broken]
    );
    assert_eq!(glassmind(&folder, "fmt a.json").stdout, "");
}

#[test]
fn no_command_replaces_a_file_of_another_kind() {
    let level = crowd(1);
    let files = [
        ("levels/yard.json", level.as_str()),
        ("in.jsonl", "{\"tick\":0,\"move\":[0,1]}\n"),
        ("none.jsonl", ""),
        ("words.txt", "cat: Purrs"),
        ("save.json", include_str!("../samples/v1-courtyard-save.json")),
    ];
    let folder = folder(&files);
    for (arguments, why) in [
        ("run yard --ticks 5 --record levels/yard.json", "not a replay: its kind is \"level\""),
        ("run yard --ticks 5 --input in.jsonl --record ./in.jsonl", "is the input of this run"),
        ("run yard --ticks 5 --input none.jsonl --record none.jsonl", "is the input of this run"),
        ("run yard --ticks 5 --record in.jsonl", "not a replay"),
        ("run yard --ticks 5 --record words.txt", "not a replay"),
        ("run yard --ticks 5 --record save.json", "its kind is \"save\""),
        ("run yard --ticks 5 --record levels", "not a plain file"),
        ("run yard --ticks 5 --every 1 --record words.txt/run.json", "words.txt exists already"),
        ("fmt in.jsonl", "is left as it is"),
    ] {
        let run = glassmind(&folder, arguments);
        assert!(
            run.code == 1 && run.stdout.is_empty() && run.stderr.contains(why),
            "{arguments}: {}",
            run.stderr
        );
    }
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    // An empty file, as mktemp makes, and then a replay.
    for ticks in [5, 9] {
        glassmind(&folder, &format!("run yard --ticks {ticks} --record none.jsonl")).lines();
        let verdict = glassmind(&folder, "replay none.jsonl").stdout;
        assert!(verdict.contains(&format!("from tick 0 to {ticks}")), "{verdict}");
    }
}

#[test]
fn bad_usage_exits_with_2_and_bad_content_with_1() {
    let folder = folder(&[]);
    assert_eq!(glassmind(&folder, "run wilds --ticks 1 --every 0").code, 2);
    let missing = glassmind(&folder, "run wildz --ticks 1");
    assert!(missing.code == 1 && missing.stderr.contains("did you mean \"wilds\"?"), "{}", missing.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_one_line_names_the_headless_commands() {
    let run = glassmind(&folder(&[]), "");
    assert_eq!((run.code, run.stderr.lines().count()), (1, 1));
    assert!(["check", "run", "trace", "path"].iter().all(|command| run.stderr.contains(command)));
}

#[test]
fn trace_gives_a_circuits_outputs_and_names_a_bad_line_of_inputs() {
    let folder = folder(&[("good.txt", "10\r\n0 0\r\n\r\n11"), ("bad.txt", "10\n1\n1x\n")]);
    let outputs =
        [(1, "1"), (2, "1"), (3, "0")].map(|(tick, outputs)| json!({ "tick": tick, "outputs": outputs }));
    assert_eq!(glassmind(&folder, "trace remember --inputs good.txt").lines(), outputs);

    let bad = glassmind(&folder, "trace remember --inputs bad.txt");
    assert_eq!((bad.code, bad.stdout.as_str()), (1, ""));
    assert!(bad.stderr.contains("bad.txt:2:1") && bad.stderr.contains("bad.txt:3:2"), "{}", bad.stderr);
    assert_eq!(glassmind(&folder, "trace remember --inputs good.txt --ticks 3").code, 2);
}

#[test]
fn crossword_prints_a_numbered_grid_or_json_and_reports_what_is_unplaced() {
    let folder = folder(&[("words.txt", "Pêche: A fruit\n\nhat\nzoo"), ("bad.txt", "pear\nr2d2")]);
    let answer = &glassmind(&folder, "crossword words.txt --json").lines()[0];
    assert_eq!((&answer["words"][0]["word"], &answer["unplaced"]), (&json!("PECHE"), &json!(["ZOO"])));
    let text = glassmind(&folder, "crossword words.txt --blank").stdout;
    assert!(
        text.contains("1. A fruit (5)") && text.contains("Unplaced: ZOO") && !text.contains("PECHE"),
        "{text}"
    );
    let bad = glassmind(&folder, "crossword bad.txt");
    assert!(bad.code == 1 && bad.stderr.starts_with("bad.txt:2:1: error"), "{}", bad.stderr);
}

#[test]
fn check_reads_a_text_file_as_a_word_list() {
    let folder = folder(&[
        ("good.txt", "pear: A fruit - green\njack-o'-lantern"),
        ("bad.txt", "pear\ntorch - a light"),
    ]);
    let good = glassmind(&folder, "check good.txt");
    assert_eq!((good.code, good.stdout.as_str()), (0, ""));
    let bad = glassmind(&folder, "check bad.txt");
    assert_eq!(bad.code, 1);
    assert!(bad.stdout.contains("bad.txt:2:1") && bad.stdout.contains("torch: a light"), "{}", bad.stdout);
}

#[test]
fn an_imported_level_is_formatted_runs_and_is_replaced_only_when_asked() {
    let map = r#"<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
        <objectgroup><object type="guard" x="8" y="8"/><object type="Bush" x="8" y="24"/></objectgroup></map>"#;
    let folder = folder(&[("Yard.tmx", map), ("game/levels/yard.json", "mine")]);
    let refused = glassmind(&folder, "import Yard.tmx --out game");
    assert!(refused.code == 1 && refused.stderr.contains("--force"), "{}", refused.stderr);
    assert_eq!(fs::read_to_string(folder.path().join("game/levels/yard.json")).unwrap(), "mine");

    let other_kind = glassmind(&folder, "import Yard.tmx --out game --force");
    assert!(other_kind.code == 1 && other_kind.stderr.contains("it is not a level"), "{}", other_kind.stderr);
    assert_eq!(fs::read_to_string(folder.path().join("game/levels/yard.json")).unwrap(), "mine");

    fs::write(folder.path().join("game/levels/yard.json"), crowd(1)).unwrap();
    let forced = glassmind(&folder, "import Yard.tmx --out game --force");
    assert!(forced.stdout.trim().ends_with("yard.json") && forced.stderr.contains("skipped \"Bush\""));
    assert_eq!(glassmind(&folder, "fmt game/levels/yard.json").stdout, "");
    assert_eq!(glassmind(&folder, "check game").code, 0);
    assert_eq!(
        glassmind(&folder, "run game/levels/yard.json --ticks 5").lines()[0]["agents"][0]["id"],
        "guard"
    );
}

#[test]
fn run_and_why_resize_a_crowd_alike() {
    let level = r#"{ "kind": "level", "size": [20, 20], "scatter": [{ "name": "ant", "count": 2, "tree": "idle" }] }"#;
    let folder = folder(&[("hill.json", level)]);
    let state = glassmind(&folder, "run hill.json --ticks 1 --agents 5").lines();
    assert_eq!(state[0]["agents"].as_array().unwrap().len(), 5);
    let why = |flags| glassmind(&folder, &format!("why hill.json --agent ant_5 --tick 1 {flags}")).code;
    assert_eq!(["--agents 5", "", "--agents 99999"].map(why), [0, 1, 2]);
}

#[cfg(feature = "app")]
#[test]
fn check_reads_the_settings_and_progress_in_a_data_directory() {
    let settings = r#"{ "version": 1, "kind": "settings", "volume": "loud" }"#;
    let progress = include_str!("../samples/player/v1-progress.json");
    let run = glassmind(&folder(&[("settings.json", settings), ("progress.json", progress)]), "check .");
    let said = run.stdout + &run.stderr;
    assert!(said.contains("settings.json:1:47: error") && said.contains("2 files: 1 error"), "{said}");
}

#[test]
fn check_passes_over_a_browsers_download_unless_it_is_named() {
    let download = r#"{ "version": 1, "kind": "project", "files": {} }"#;
    let folder = folder(&[("glassmind-project.json", download), ("levels/yard.json", &crowd(0))]);
    assert_eq!(glassmind(&folder, "check .").code, 0);
    let named = glassmind(&folder, "check glassmind-project.json");
    assert!(named.code == 1 && (named.stdout + &named.stderr).contains("unpack it"));
}
