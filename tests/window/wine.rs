//! The archive for Windows, under Wine. `WINDOWS_ZIP` names it, and `scripts/release` makes it.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

use crate::{
    WORLD, card_count,
    desktop::Desktop,
    flow::{shows_menu, steer},
    keyboards::{W, Y, Z, chord, player_at},
    player, running_cards,
};

const USER: &str = "Zoë Müller";
const CONTROL: u8 = 37;

/// A Windows of its own, with the archive unpacked in it.
struct Windows {
    root: TempDir,
    /// The archive's folder.
    folder: PathBuf,
}

fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

impl Windows {
    fn new() -> Self {
        let archive = std::env::var_os("WINDOWS_ZIP").expect("WINDOWS_ZIP names the archive for Windows");
        let root = TempDir::new().unwrap();
        let downloads = root.path().join("Mes téléchargements");
        succeed(Command::new("unzip").arg("-q").arg(archive).arg("-d").arg(&downloads));
        let folder = downloads.join(concat!("glassmind-", env!("CARGO_PKG_VERSION")));
        let windows = Self { root, folder };
        succeed(&mut windows.command("wineboot", &["--init"]));
        // Rust asks for this on any Windows, and Wine 8 has it under an older name.
        let library = windows.root.path().join("wine/drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            let exports = windows.root.path().join("exports.def");
            fs::write(&exports, "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n").unwrap();
            let mut link = Command::new("x86_64-w64-mingw32-gcc");
            succeed(link.args(["-shared", "-nostdlib", "-Wl,-e,0", "-o"]).arg(library).arg(exports));
        }
        windows.server("--wait");
        windows
    }

    fn server(&self, order: &str) {
        let mut server = Command::new("wineserver");
        self.with_variables(&mut server)
            .arg(order)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .unwrap();
    }

    fn variables(&self) -> Vec<(&'static str, Option<OsString>)> {
        let texts = [
            ("WINEDEBUG", "-all"),
            ("WINEDLLOVERRIDES", "mscoree,mshtml="),
            ("LC_ALL", "C.UTF-8"),
            ("USER", USER),
        ];
        let paths = [("WINEPREFIX", self.root.path().join("wine")), ("HOME", self.root.path().to_owned())];
        let given = texts.map(|(name, text)| (name, Some(text.into())));
        given
            .into_iter()
            .chain(paths.map(|(name, path)| (name, Some(path.into()))))
            .chain([("GLASSMIND_HOME", None)])
            .collect()
    }

    fn with_variables<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env_remove("DISPLAY").env_remove("GLASSMIND_HOME");
        command.envs(self.variables().into_iter().filter_map(|(name, value)| Some((name, value?))))
    }

    fn command(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Command {
        let mut command = Command::new("wine");
        self.with_variables(&mut command).arg(program.as_ref()).args(arguments);
        command
    }

    fn data_folder(&self) -> PathBuf {
        self.root.path().join(format!("wine/drive_c/users/{USER}/AppData/Roaming/glassmind"))
    }
}

impl Drop for Windows {
    fn drop(&mut self) {
        self.server("--kill");
    }
}

/// Whether a program is marked so that Windows gives it no console.
fn is_marked_as_window(program: &Path) -> bool {
    let headers = succeed(Command::new("x86_64-w64-mingw32-objdump").arg("--private-headers").arg(program));
    String::from_utf8_lossy(&headers.stdout).contains("(Windows GUI)")
}

fn commands_give_what_they_do_on_linux(windows: &Windows) {
    let folders = ["on Linux", "on Windows"].map(|name| windows.root.path().join(name).join("mon jeu à moi"));
    let repository = Path::new(env!("CARGO_MANIFEST_DIR"));
    for folder in &folders {
        fs::create_dir_all(folder).unwrap();
        fs::copy(repository.join("tests/samples/v1-courtyard-save.json"), folder.join("save.json")).unwrap();
        let map = r#"{"type":"map","orientation":"orthogonal","width":8,"height":8,"tilewidth":16,"tileheight":16,
            "tilesets":[],"layers":[{"type":"objectgroup","name":"things","objects":[{"id":1,"type":"player","x":40,"y":40}]}]}"#;
        fs::write(folder.join("trips.txt"), "4 30 30 8\r\n").unwrap();
        fs::write(folder.join("carte.tmj"), map).unwrap();
        fs::write(folder.join("broken.json"), "{\r\n  \"kind\": \"level\",\r\n  \"size\": [9, \"é\"]\r\n}")
            .unwrap();
    }
    const MEANT_TO_FAIL: [&str; 4] = [
        "check broken.json",
        "attach --trace trips.txt",
        "copy tree NUL --into été",
        "run no_such_level --ticks 1",
    ];
    let mut commands = Vec::from(
        [
            "--version",
            "new été --template maze",
            "copy tree monster --into été",
            "schema archetype",
            "check été",
            "fmt été/graphs/trees/monster.json",
            "test été/scenarios/embers_score.json",
            "run wilds --ticks 90 --record été/replays/wilds.json",
            "replay été/replays/wilds.json --verify",
            "why save.json --agent gatekeeper --tick 430",
            "trace idle --ticks 3",
            "path courtyard --queries trips.txt",
            "crossword --seed 3",
            "import carte.tmj --out été",
            "run été/levels/carte.json --ticks 5",
            "completions powershell",
        ]
        .map(str::to_owned),
    );
    commands.extend(MEANT_TO_FAIL.map(str::to_owned));
    for level in fs::read_dir(repository.join("levels")).unwrap() {
        let level = level.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        commands.push(format!(
            "run {level} --ticks {}",
            if level == "swarm" { "10 --agents 600" } else { "120" }
        ));
    }
    let (mut differences, mut failures) = (Vec::new(), Vec::new());
    for command in &commands {
        let arguments: Vec<_> = command.split(' ').collect();
        let mut linux = Command::new(env!("CARGO_BIN_EXE_glassmind"));
        linux.args(&arguments).env("GLASSMIND_HOME", folders[0].join("home"));
        let both = [linux, windows.command(windows.folder.join("glassmind.com"), &arguments)];
        let [linux, wine] = Vec::from_iter(both.into_iter().zip(&folders).map(|(mut command, folder)| {
            let output = command.current_dir(folder).output().unwrap();
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            (output.status.code(), printed.replace('\\', "/"))
        }))
        .try_into()
        .unwrap();
        failures.extend((linux.0 != Some(0)).then_some(command));
        if linux != wine {
            differences.push(format!(
                "{command}\n  {:.600}\n  {:.600}",
                format!("{linux:?}"),
                format!("{wine:?}")
            ));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert_eq!(failures, MEANT_TO_FAIL);

    // The one for a double click prints too, and finds the site beside it.
    let exe = windows.folder.join("glassmind.exe");
    assert!(is_marked_as_window(&exe) && !is_marked_as_window(&windows.folder.join("glassmind.com")));
    let export =
        succeed(windows.command(exe, &["export", "été", "--web", "--out", "site"]).current_dir(&folders[1]));
    assert_eq!(String::from_utf8_lossy(&export.stdout).trim(), r"site\index.html");
}

/// The newest of the saves in a folder, after F6.
fn quick_save(desktop: &Desktop, folder: &Path) -> Value {
    let newest = || fs::read_dir(folder).into_iter().flatten().map(|it| it.unwrap().path()).max();
    let before = newest();
    desktop.key("F6");
    desktop.wait_for("the quick save", |_| newest() > before);
    serde_json::from_slice(&fs::read(newest().unwrap()).unwrap()).unwrap()
}

fn the_window_plays_edits_saves_restarts_and_exports(windows: &Windows) {
    let (data, exe) = (windows.data_folder(), windows.folder.join("glassmind.exe"));
    assert!(!data.exists(), "it is a first run");
    let mut desktop = Desktop::of_size([1400, 800]);
    desktop.variables = windows.variables();
    // The archive of a quick release is not optimised, and draws few frames.
    desktop.beat *= 4;
    desktop.use_layout("de");
    let launch = |desktop: &mut Desktop, program: &Path, arguments: &[&str], title| {
        desktop.launch("wine".as_ref(), &[&[program.to_str().unwrap()], arguments].concat(), title);
    };
    launch(&mut desktop, &exe, &["play", "wilds"], "^Glassmind$");
    desktop.wait_for("the player", |picture| player(picture, WORLD).is_some());
    desktop.key("Tab");
    let whole =
        card_count(&desktop.wait_for("the running nodes", |picture| !running_cards(picture).is_empty()));

    // On a German keyboard, the key that says Z is where Y is on an American one.
    desktop.click([1200, 130]);
    desktop.key("n Escape");
    desktop.xdotool(&chord(CONTROL, Y));
    desktop.xdotool(&chord(CONTROL, Z));
    desktop.key("ctrl+s");
    let tree = data.join("graphs/trees/monster.json");
    desktop.wait_for("the saved tree, with the note that was undone and redone", |_| {
        fs::read_to_string(&tree).is_ok_and(|text| text.contains("\"notes\""))
    });
    // A person holds Ctrl+C for several frames.
    desktop.key("n Escape");
    desktop.xdotool("keydown ctrl keydown c sleep 2 keyup c keyup ctrl");
    desktop.key("ctrl+v ctrl+s");
    desktop.wait_for("a second note, and its copy", |_| {
        let saved = fs::read(&tree).ok().and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
        saved.is_some_and(|saved| saved["notes"].as_array().is_some_and(|notes| notes.len() == 3))
    });

    launch(&mut desktop, &exe, &["play", "wilds"], "^Glassmind$");
    desktop.wait_for("the player", |picture| player(picture, WORLD).is_some());
    let [_, y] = player_at(&quick_save(&desktop, &data.join("saves")));
    desktop.xdotool(&format!("keydown {W} sleep 1 keyup {W}"));
    assert!(player_at(&quick_save(&desktop, &data.join("saves")))[1] < y);
    desktop.key("Tab");
    desktop.wait_for("the tree again", |picture| card_count(picture) >= whole);
    desktop.key("Tab");
    desktop.wait_for("the editor close", |picture| running_cards(picture).is_empty());
    desktop.key("Escape");
    desktop.wait_for("the menu", shows_menu);
    steer(&desktop, "Up Up Up Up Return Down Down");
    desktop.key("Return");
    desktop.wait_for("the window fill the screen", |_| desktop.window_size() == [1400, 800]);
    desktop.key("Return");
    desktop.wait_for("the window shrink again", |_| desktop.window_size() == [1280, 720]);

    let folder = windows.root.path().join("Mes jeux");
    fs::create_dir(&folder).unwrap();
    for arguments in
        [&["new", "chassé", "--template", "maze"][..], &["export", "chassé", "--out", "à donner"]]
    {
        succeed(windows.command(windows.folder.join("glassmind.com"), arguments).current_dir(&folder));
    }
    let game = folder.join("à donner/chassé.exe");
    assert!(is_marked_as_window(&game));
    launch(&mut desktop, &game, &[], "^Chass");
    desktop.wait_for("the exported game's title screen", shows_menu);
    desktop.close();
}

/// One test, as a Windows takes long to set up.
#[test]
#[ignore = "needs Wine, MinGW, unzip, Xvfb, xdotool, ImageMagick, and the archive for Windows"]
fn a_new_user_of_windows_can_do_everything() {
    let windows = Windows::new();
    // Or Windows would start up again for each command.
    windows.server("--persistent");
    succeed(windows.command("wineboot", &[]).stdout(Stdio::null()).stderr(Stdio::null()));
    commands_give_what_they_do_on_linux(&windows);
    // Its processes have no display, and would keep the window from having one.
    windows.server("--kill");
    windows.server("--wait");
    the_window_plays_edits_saves_restarts_and_exports(&windows);
}
