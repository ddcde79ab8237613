//! `project.json`, templates and `glassmind export`.

use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Whether it succeeded, and all that it printed.
fn run(program: impl AsRef<Path>, folder: &Path, arguments: &[&str]) -> (bool, String) {
    let mut command = Command::new(program.as_ref());
    let output = command
        .current_dir(folder)
        .env("GLASSMIND_HOME", folder.join("home"))
        .args(arguments)
        .output()
        .unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn glassmind(folder: &TempDir, arguments: &[&str]) -> (bool, String) {
    run(env!("CARGO_BIN_EXE_glassmind"), folder.path(), arguments)
}

fn write(folder: &TempDir, name: &str, text: impl ToString) {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text.to_string()).unwrap();
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn with_a_yard(manifest: Value) -> TempDir {
    let folder = TempDir::new().unwrap();
    write(&folder, "p/levels/yard.json", json!({ "kind": "level", "size": [9, 9] }));
    write(&folder, "p/project.json", manifest);
    folder
}

#[test]
fn every_template_makes_a_project_with_no_problems_and_a_title_and_id_of_its_own() {
    let folder = TempDir::new().unwrap();
    for template in ["starter", "maze", "shooter", "ecology", "minds"] {
        let name = format!("my_{template}");
        assert!(glassmind(&folder, &["new", &name, "--template", template]).0);
        let (is_good, said) = glassmind(&folder, &["check", &name]);
        assert!(is_good && said.contains("0 errors, 0 warnings"), "{said}");
        let manifest: Value =
            serde_json::from_slice(&fs::read(folder.path().join(name).join("project.json")).unwrap())
                .unwrap();
        assert_eq!(manifest["title"], format!("My {template}"));
        assert!(manifest["id"].as_str().unwrap().starts_with(&format!("my-{template}-")));
    }
}

#[test]
fn an_export_runs_its_game_from_another_folder_once_the_project_is_gone() {
    let folder = TempDir::new().unwrap();
    glassmind(&folder, &["new", "chase", "--template", "maze"]);
    for private in
        ["chase/assets/sketch.psd", "chase/assets/.secret.txt", "chase/notes.txt", "chase/keys.json"]
    {
        write(&folder, private, "{}");
    }
    let expected = glassmind(&folder, &["run", "chase/levels/maze.json", "--ticks", "60"]);
    assert!(glassmind(&folder, &["export", "chase", "--out", "dist"]).0 && expected.0);
    fs::remove_dir_all(folder.path().join("chase")).unwrap();
    let moved = folder.path().join("a friend's");
    fs::rename(folder.path().join("dist"), &moved).unwrap();

    let program = format!("chase{}", std::env::consts::EXE_SUFFIX);
    assert_eq!(names_in(&moved), [".glassmind-export", "LICENSE-glassmind.txt", &program, "game"]);
    assert_eq!(names_in(&moved.join("game")), ["assets", "graphs", "levels", "project.json"]);
    assert!(names_in(&moved.join("game/assets")).iter().all(|name| !name.contains('.')));
    // Even from inside another project that has a level of that name.
    write(&folder, "other/levels/maze.json", json!({ "kind": "level", "size": [9, 9] }));
    assert_eq!(
        run(moved.join(program), &folder.path().join("other"), &["run", "maze", "--ticks", "60"]),
        expected
    );
}

#[test]
fn an_export_replaces_only_an_earlier_export_and_only_when_told_to() {
    let folder = with_a_yard(json!({ "kind": "project", "title": "One" }));
    write(&folder, "dist/game/diary.txt", "mine");
    let (is_done, said) = glassmind(&folder, &["export", "p", "--out", "dist", "--force"]);
    assert!(
        !is_done && said.contains("exists already") && names_in(&folder.path().join("dist")) == ["game"],
        "{said}"
    );

    write(&folder, "out/readme.txt", "mine");
    assert!(glassmind(&folder, &["export", "p", "--out", "out"]).0);
    write(&folder, "p/project.json", json!({ "kind": "project", "title": "Fox & Hen" }));
    assert!(glassmind(&folder, &["export", "p", "--out", "out"]).1.contains("pass --force"));
    assert!(glassmind(&folder, &["export", "p", "--out", "out", "--force"]).0);
    let program = format!("fox-hen{}", std::env::consts::EXE_SUFFIX);
    assert_eq!(
        names_in(&folder.path().join("out")),
        [".glassmind-export", "LICENSE-glassmind.txt", &program, "game", "readme.txt"]
    );
    for out in [".", "p", "p/assets/dist"] {
        assert!(
            glassmind(&folder, &["export", "p", "--out", out, "--force"]).1.contains("a folder of its own")
        );
    }
}

#[test]
fn faults_in_a_manifest_are_placed_and_keep_it_from_being_exported() {
    for (manifest, wanted) in [
        (json!({ "kind": "project", "title": "A", "levels": ["yrad"] }), "there is no level \"yrad\""),
        (json!({ "kind": "project", "title": "A", "levels": ["yard", "Yard"] }), "is listed twice"),
        (json!({ "kind": "project", "title": "A", "id": "../up" }), "cannot be a name"),
        (json!({ "kind": "project", "title": "A", "icon": "hen" }), "there is no image named \"hen\""),
        (json!({ "kind": "project", "title": " " }), "a title is one line"),
        (json!({ "kind": "project", "titel": "A" }), "did you mean \"title\"?"),
        (json!({ "kind": "project", "title": "A", "version": 99 }), "newer Glassmind"),
    ] {
        let folder = with_a_yard(manifest);
        for arguments in [&["check", "p"][..], &["export", "p", "--out", "dist"]] {
            let (is_good, said) = glassmind(&folder, arguments);
            assert!(!is_good && said.contains("project.json:1:") && said.contains(wanted), "{said}");
        }
        assert!(!folder.path().join("dist").exists());
    }
    assert!(glassmind(&with_a_yard(json!({ "title": "A" })), &["check", "p"]).1.contains("is not used"));
    let anothers = with_a_yard(json!({ "name": "web-app", "targets": {} }));
    assert!(glassmind(&anothers, &["check", "p"]).1.contains("0 errors, 0 warnings"));
}

#[test]
fn a_web_export_has_the_games_title_as_text_and_says_how_to_get_a_site() {
    let folder = with_a_yard(json!({ "kind": "project", "title": "<b>Fox</b> & \"Hen\"" }));
    let arguments = ["export", "p", "--out", "dist", "--web", "--site", "site"];
    let (is_done, said) = glassmind(&folder, &arguments);
    assert!(!is_done && said.contains("web/build"), "{said}");

    write(&folder, "site/index.html", include_str!("../../web/site/index.html"));
    write(&folder, "site/glassmind.wasm", "");
    assert!(glassmind(&folder, &arguments).0);
    let page = fs::read_to_string(folder.path().join("dist/index.html")).unwrap();
    assert!(
        page.contains("<title>&lt;b&gt;Fox&lt;/b&gt; &amp; &quot;Hen&quot;</title>")
            && page.contains("data-game=\"game.json\"")
    );
    assert!(!page.to_lowercase().contains("glassmind") && !page.contains("emblem"), "{page}");
}
