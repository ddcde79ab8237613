//! Starting a project, copying content into it, and the tutorial, as a user goes through them.

use std::{fs, path::Path};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

/// What `play` says once it has loaded its level, as these tests have no display.
const NO_WINDOW: &str = "these commands work without one";

/// The exit code, and all that it printed.
fn glassmind(folder: &Path, arguments: &str) -> (i32, String) {
    let home = TempDir::new().unwrap();
    let mut command = cargo_bin_cmd!("glassmind");
    command
        .current_dir(folder)
        .env("GLASSMIND_HOME", home.path())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    let output = command.args(arguments.split_whitespace()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[track_caller]
fn assert_says(folder: &Path, arguments: &str, code: i32, text: &str) {
    let found = glassmind(folder, arguments);
    assert!(
        found.0 == code && found.1.contains(text),
        "glassmind {arguments} gave {}:\n{}",
        found.0,
        found.1
    );
}

fn shipped(file: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap()
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// The schema that a file names is there, and is of its kind.
fn assert_has_schema(path: &Path) {
    let read = |path: &Path| serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap();
    let file = read(path);
    let schema = read(&path.with_file_name(file["$schema"].as_str().unwrap()));
    assert_eq!(schema["title"], format!("Glassmind {}", file["kind"].as_str().unwrap()));
}

#[test]
fn the_tutorial_does_what_it_says() {
    let folder = TempDir::new().unwrap();
    let page = shipped("docs/tutorial.md").replace('\r', "");
    let parts: Vec<&str> = page.split("```").collect();
    let mut commands = 0;
    for [prose, block] in parts.as_chunks::<2>().0 {
        let (language, block) = block.split_once('\n').unwrap();
        if language == "console" {
            for step in block.split("$ glassmind ").skip(1) {
                let (arguments, shown) = step.split_once('\n').unwrap();
                let (code, shown) = if arguments.starts_with("play") { (1, NO_WINDOW) } else { (0, shown) };
                let (found, printed) = glassmind(folder.path(), arguments);
                let is_printed = |line| printed.replace('\\', "/").contains(line);
                assert!(found == code && shown.lines().all(is_printed), "glassmind {arguments}:\n{printed}");
                commands += 1;
            }
            continue;
        }
        let instruction = prose.replace('\n', " ");
        let quoted_after = |words: &str| instruction.split_once(words)?.1.split('`').nth(1);
        if let Some(file) = quoted_after("Save this as") {
            write(&folder.path().join(file), block);
            assert_has_schema(&folder.path().join(file));
        } else {
            let path = folder.path().join(quoted_after("Add this to").unwrap());
            let (text, mark) =
                (fs::read_to_string(&path).unwrap(), quoted_after("on the line before").unwrap());
            let line_start = text[..text.find(mark).unwrap()].rfind('\n').unwrap() + 1;
            write(&path, &[&text[..line_start], block, &text[line_start..]].concat());
        }
    }
    assert_eq!(commands, page.matches("$ glassmind").count());
}

#[test]
fn a_new_project_is_free_of_problems_and_can_be_won() {
    let folder = TempDir::new().unwrap();
    assert_says(folder.path(), "new game", 0, "glassmind play game");
    assert_says(folder.path(), "check game", 0, "checked 5 files: 0 errors, 0 warnings");
    let game = folder.path().join("game");
    for file in
        ["levels/start", "graphs/trees/watchman", "graphs/circuits/timed_gate", "assets/archetypes/watchman"]
    {
        assert_has_schema(&game.join(format!("{file}.json")));
    }
    assert_eq!(
        glassmind(&game, "schema Tree").1,
        fs::read_to_string(game.join("schemas/tree.json")).unwrap()
    );
    write(&game.join("win.jsonl"), &shipped("tests/inputs/starter-win.jsonl"));
    assert_says(&game, "run start --ticks 1200 --input win.jsonl", 0, "\"outcome\":\"won\"");
}

#[test]
fn new_writes_nothing_if_any_file_is_in_its_way() {
    let folder = TempDir::new().unwrap();
    let path = |file| folder.path().join(file);
    write(&path("schemas/tree.json"), "mine");
    assert_says(folder.path(), "new .", 1, "tree.json exists already");
    assert_says(folder.path(), "new schemas/tree.json", 1, "tree.json exists already");
    assert_says(folder.path(), "new games/Con", 2, "Windows keeps the name Con for a device");
    assert!(!path("levels").exists() && !path("games").exists());
    assert_eq!(fs::read_to_string(path("schemas/tree.json")).unwrap(), "mine");

    write(&path("other/.vscode/settings.json"), "mine");
    assert_says(folder.path(), "new other", 0, "start.json");
    assert_eq!(fs::read_to_string(path("other/.vscode/settings.json")).unwrap(), "mine");
}

/// A limit on the size of a file stands in for a full disk. The starter's content fits, and its schemas do not.
#[cfg(unix)]
#[test]
fn a_command_that_runs_out_of_room_leaves_nothing_behind_and_can_be_run_again() {
    let folder = TempDir::new().unwrap();
    for arguments in
        ["new deep/game", "copy level siege --into other", "run wilds --ticks 1 --record runs/a.json"]
    {
        let before = fs::read_dir(&folder).unwrap().count();
        let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {arguments}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_glassmind")]);
        let output = shell.current_dir(&folder).env("GLASSMIND_HOME", folder.path()).output().unwrap();
        let told = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && told.contains("nothing was changed"), "{told}");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), before, "{arguments}");
        assert_says(folder.path(), arguments, 0, "");
    }
}

#[test]
fn new_finishes_a_project_that_it_was_stopped_in_the_middle_of() {
    let folder = TempDir::new().unwrap();
    write(&folder.path().join("levels/start.json"), &shipped("starter/levels/start.json"));
    assert_says(folder.path(), "new .", 0, "watchman.json");
    assert_says(folder.path(), "check .", 0, "checked 5 files: 0 errors");
    assert_says(folder.path(), "new .", 1, "project.json exists already");
}

#[test]
fn a_copy_of_any_kind_lands_in_the_project_and_overwrites_nothing() {
    let folder = TempDir::new().unwrap();
    assert_says(folder.path(), "new .", 0, "");
    let inside = folder.path().join("graphs/trees");
    for (kind, place) in [
        ("level", "levels"),
        ("tree", "graphs/trees"),
        ("circuit", "graphs/circuits"),
        ("archetype", "assets/archetypes"),
        ("emitter", "assets/particles"),
        ("adventure", "assets/adventures"),
    ] {
        let names = glassmind(&inside, &format!("copy {kind}")).1;
        let name = names.lines().next().unwrap();
        assert_says(&inside, &format!("copy {kind} {name}"), 0, name);
        assert_has_schema(&folder.path().join(format!("{place}/{name}.json")));
        assert_says(
            &inside,
            &format!("copy {kind} {name} --as {}", name.to_uppercase()),
            1,
            "exists already",
        );
    }
    assert_says(folder.path(), "check .", 0, "checked 11 files: 0 errors, 0 warnings");
    assert_says(folder.path(), "copy level vault --as bank --into elsewhere", 0, "bank.json");
    assert_says(folder.path(), "run elsewhere/levels/bank.json --ticks 1", 0, "\"tick\":1");
    assert_says(folder.path(), "copy tree gaurd", 1, "did you mean \"guard\"?");
    assert_says(folder.path(), "copy tree guard --as ../up", 2, "no folder");
}

#[cfg(feature = "app")]
#[test]
fn play_opens_a_projects_own_levels() {
    let folder = TempDir::new().unwrap();
    let game = folder.path().join("game");
    fs::create_dir(&game).unwrap();
    assert_says(folder.path(), "play game", 1, "holds no level");
    write(&game.join("levels/broken.json"), r#"{ "kind": "level" }"#);
    for (folder, arguments) in [(folder.path(), "play game"), (&game, "")] {
        let (_, printed) = glassmind(folder, arguments);
        assert!(printed.contains("broken.json:1:1: error") && !printed.contains(NO_WINDOW), "{printed}");
    }
    write(&game.join("levels/good.json"), r#"{ "kind": "level", "size": [9, 9] }"#);
    assert_says(folder.path(), "play game", 1, NO_WINDOW);
}
