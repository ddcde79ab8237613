//! How the commands behave in a shell: help, completions, closed pipes and progress bars.

use std::{
    fs, io,
    process::{Command, Output},
};

use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_glassmind");

fn in_folder(program: &str, folder: &TempDir) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env("GLASSMIND_HOME", folder.path());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

fn glassmind(folder: &TempDir, arguments: &str) -> Command {
    let mut command = in_folder(BINARY, folder);
    command.args(arguments.split(' '));
    command
}

fn printed(arguments: &str) -> String {
    let Output { status, stdout, stderr } = glassmind(&TempDir::new().unwrap(), arguments).output().unwrap();
    assert!(status.success() && stderr.is_empty(), "{arguments}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// As `--help` lists them.
fn commands() -> Vec<String> {
    let help = printed("--help");
    let listed = help.lines().skip_while(|line| *line != "Commands:").take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names = Vec::from_iter(names.filter(|name| !matches!(*name, "" | "help")).map(str::to_owned));
    assert!(names.len() >= 15, "{help}");
    names
}

fn project() -> TempDir {
    let folder = TempDir::new().unwrap();
    let files = [
        ("yard.json", r#"{"kind":"level","size":[9,9],"agents":[{"id":"a","at":[2,2],"tree":"idle"}]}"#),
        ("bad.json", r#"{"kind":"level"}"#),
        ("broken.json", "{"),
        ("fails.json", r#"{"kind":"scenario","level":"yard","ticks":5,"expect":[{"outcome":"won"}]}"#),
        ("trips.txt", "1 1 5 5"),
        ("map.tmx", r#"<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16"/>"#),
    ];
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[test]
fn the_version_is_the_packages() {
    assert_eq!(printed("--version"), concat!("glassmind ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn every_command_has_an_example_a_place_in_the_manual_and_completions() {
    let scripts =
        ["bash", "zsh", "fish", "elvish", "powershell"].map(|it| printed(&format!("completions {it}")));
    for command in commands() {
        assert!(printed(&format!("{command} --help")).contains(&format!("Examples:\n  glassmind {command}")));
        assert!(
            include_str!("../../docs/commands.md").contains(&format!("`glassmind {command} ")),
            "{command}"
        );
        assert!(scripts.iter().all(|script| script.contains(&command) && script.contains("ticks")));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_commands_and_flags() {
    let complete = r#"source <("$0" completions bash); COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _glassmind "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}""#;
    for (words, offer) in [("glassmind cro", "crossword\n"), ("glassmind run wilds --ti", "--ticks\n")] {
        let output = Command::new("bash").args(["-c", complete, BINARY]).args(words.split(' ')).output();
        assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap(), offer);
    }
}

#[test]
fn with_nobody_reading_no_command_panics_loses_a_file_or_changes_its_verdict() {
    let mut runs = vec![
        ("--help", 0),
        ("--version", 0),
        ("nonesuch", 2),
        ("completions bash", 0),
        ("play nonesuch", 1),
        ("attach --trace nonesuch", 1),
        ("new game", 0),
        ("export game --out dist", 0),
        ("copy tree", 0),
        ("schema level", 0),
        ("check yard.json", 0),
        ("check bad.json", 1),
        ("fmt yard.json broken.json", 1),
        ("run yard.json --ticks 1000000000 --every 1", 0),
        ("run yard.json --ticks 200 --every 1 --record run.json", 0),
        ("replay run.json --verify", 0),
        ("why yard.json --agent a --tick 5", 0),
        ("test fails.json", 1),
        ("trace idle --ticks 1000000000", 0),
        ("path yard.json --queries trips.txt", 0),
        ("crossword", 0),
        ("import map.tmx --out maps", 0),
    ];
    let helps = Vec::from_iter(commands().into_iter().map(|command| {
        assert!(runs.iter().any(|(run, _)| run.starts_with(&command)), "{command} is not tried");
        format!("{command} --help")
    }));
    runs.extend(helps.iter().map(|help| (help.as_str(), 0)));
    let folder = project();
    for (arguments, code) in runs {
        let closed = || io::pipe().unwrap().1;
        let status = glassmind(&folder, arguments).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(status.code(), Some(code), "{arguments}");
    }
    assert!(
        ["game/levels/start.json", "maps/levels/map.json"].iter().all(|it| folder.path().join(it).exists())
    );
}

/// `script` gives the command a terminal. Listening holds a run to 60 ticks a second, however fast the machine.
#[cfg(target_os = "linux")]
#[test]
fn a_long_run_shows_a_bar_only_on_a_terminal_and_never_among_its_results() {
    const RUN: &str = "run yard.json --ticks 150 --listen 127.0.0.1:0";
    let folder = project();
    let on_screen = |rest: &str| {
        let mut script = in_folder("script", &folder);
        script.env("TERM", "xterm").args(["-qec", &format!("'{BINARY}' {RUN} {rest}"), "/dev/null"]);
        let output = script.output().expect("`script` is installed");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();

    let screen = on_screen("");
    let (_, after_the_bar) = screen.rsplit_once("/150 ticks").expect("there was a bar");
    assert!(after_the_bar.contains("\x1b[2K") && after_the_bar.contains(r#"{"tick":150,"#), "{screen:?}");
    assert!(on_screen("--every 50 >out").contains("/150 ticks"));
    assert!(read("out").lines().count() == 3 && !read("out").contains('\x1b'));
    assert!(!on_screen("--every 50 | cat").contains("/150"));
    assert!(!on_screen("2>log").contains("/150") && !read("log").contains("/150"));
}
