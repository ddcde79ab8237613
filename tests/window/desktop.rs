//! The game in a real window on a private X server, with a hand on the mouse and an eye on the screen.

use std::{
    ffi::OsString,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use tempfile::TempDir;

use crate::picture::Picture;

const PATIENCE: Duration = Duration::from_secs(40);

/// Ends its process when dropped, so that a failed test leaves nothing running.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    game: Option<Process>,
    _server: Process,
    display: String,
    window: String,
    project: TempDir,
    /// Long enough for several frames of software rendering on a busy machine.
    pub beat: Duration,
    /// More for what it launches. `None` takes a variable away.
    pub variables: Vec<(&'static str, Option<OsString>)>,
}

impl Desktop {
    /// Plays `level`, from a project that holds nothing else.
    pub fn play(level: &serde_json::Value) -> Self {
        let mut desktop = Self::new();
        std::fs::create_dir(desktop.path("levels")).unwrap();
        std::fs::write(desktop.path("levels/test.json"), level.to_string()).unwrap();
        desktop.restart();
        desktop
    }

    /// With an empty folder, and no window yet.
    pub fn new() -> Self {
        Self::of_size([1280, 720])
    }

    pub fn of_size([width, height]: [u32; 2]) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{width}x{height}x24")])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(xvfb.spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            game: None,
            _server: server,
            display: format!(":{number}"),
            window: String::new(),
            project: TempDir::with_prefix("my café ").unwrap(),
            beat: Duration::from_millis(250),
            variables: Vec::new(),
        }
    }

    pub fn restart(&mut self) {
        self.restart_with(&["play", "test"]);
    }

    pub fn restart_with(&mut self, arguments: &[&str]) {
        self.launch(env!("CARGO_BIN_EXE_glassmind").as_ref(), arguments, "^Glassmind$");
    }

    /// Kills what was running, and waits for a window whose title matches.
    pub fn launch(&mut self, program: &Path, arguments: &[&str], title: &str) {
        self.game = None;
        sleep(self.beat);
        let mut game = Command::new(program);
        game.args(arguments)
            .current_dir(&self.project)
            .env("DISPLAY", &self.display)
            .env("GLASSMIND_HOME", self.path("home"));
        for (name, value) in &self.variables {
            match value {
                Some(value) => game.env(name, value),
                None => game.env_remove(name),
            };
        }
        self.game = Some(Process(game.spawn().unwrap()));
        self.window = self.find_window(title);
        // There is no window manager to place it or give it the keyboard.
        self.xdotool(&format!("windowmove {0} 0 0 windowfocus --sync {0}", self.window));
        self.wait_for("the first frame", |picture| !picture.is_blank());
    }

    /// xdotool's own waiting fails if some other window closes while it looks, as Wine's do when it starts.
    fn find_window(&self, title: &str) -> String {
        let start = Instant::now();
        let mut search = Command::new("xdotool");
        search.args(["search", "--onlyvisible", "--name", title]).env("DISPLAY", &self.display);
        loop {
            let found = search.output().unwrap();
            if found.status.success() {
                return String::from_utf8(found.stdout).unwrap().trim().to_owned();
            }
            assert!(start.elapsed() < 2 * PATIENCE, "no window is called {title}: {found:?}");
            sleep(self.beat);
        }
    }

    /// Gives the keyboard to the root window, does something, and gives it back.
    pub fn look_away(&self, meanwhile: &str) {
        let root =
            String::from_utf8(self.run("xdotool", &["search", "--maxdepth", "0", "--name", ".*"])).unwrap();
        self.xdotool(&format!("windowfocus {}", root.trim()));
        self.xdotool(meanwhile);
        self.xdotool(&format!("windowfocus --sync {}", self.window));
    }

    pub fn close(&mut self) {
        self.game = None;
    }

    /// By its name in XKB, such as `fr`.
    pub fn use_layout(&self, layout: &str) {
        // xdotool's keyboard takes the server's layout only once it has been used.
        self.key("Shift_L");
        self.run("setxkbmap", &[layout]);
    }

    /// As another program would, before the window has the keyboard again. xclip ends with the X server.
    pub fn copy_elsewhere(&self, text: &str) {
        let file = self.path("copied.txt");
        std::fs::write(&file, text).unwrap();
        let mut xclip = Command::new("xclip");
        xclip.args(["-selection", "clipboard"]).arg(file).env("DISPLAY", &self.display);
        assert!(xclip.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success());
        self.look_away("sleep 0");
    }

    /// `form` is an X11 target.
    pub fn clipboard(&self, form: &str) -> String {
        String::from_utf8(self.run("xclip", &["-out", "-selection", "clipboard", "-target", form])).unwrap()
    }

    /// Call before the window opens.
    pub fn set_dots_per_inch(&self, dots: u32) {
        let property = ["-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER"];
        self.run("xprop", &[&property[..], &[&format!("Xft.dpi: {dots}")]].concat());
    }

    pub fn window_size(&self) -> [u32; 2] {
        let geometry =
            String::from_utf8(self.run("xdotool", &["getwindowgeometry", "--shell", &self.window])).unwrap();
        ["WIDTH=", "HEIGHT="]
            .map(|name| geometry.lines().find_map(|it| it.strip_prefix(name)?.parse().ok()).unwrap())
    }

    pub fn resize(&self, [width, height]: [u32; 2]) {
        self.xdotool(&format!("windowsize {} {width} {height}", self.window));
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.project.path().join(file)
    }

    /// The quick saves, from the oldest. Those of a project are in a folder of their own.
    pub fn saves(&self) -> Vec<PathBuf> {
        let entries =
            |folder: PathBuf| std::fs::read_dir(folder).into_iter().flatten().map(|it| it.unwrap().path());
        let number =
            |path: &PathBuf| path.file_stem()?.to_str()?.rsplit_once("-quick-")?.1.parse::<u32>().ok();
        let mut saves: Vec<_> =
            entries(self.path("home/saves")).flat_map(|it| entries(it.clone()).chain([it])).collect();
        saves.retain(|path| number(path).is_some());
        saves.sort_by_key(number);
        saves
    }

    /// Presses F6, and reads what it wrote.
    pub fn quick_save(&self) -> serde_json::Value {
        self.save_by("key F6")
    }

    pub fn save_by(&self, command: &str) -> serde_json::Value {
        let before = self.saves().pop();
        self.xdotool(command);
        self.wait_for("the quick save", |_| self.saves().pop() != before);
        serde_json::from_slice(&std::fs::read(self.saves().pop().unwrap()).unwrap()).unwrap()
    }

    fn run(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.display).output().unwrap();
        assert!(
            output.status.success(),
            "{program} {arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }

    pub fn xdotool(&self, command: &str) {
        self.run("xdotool", &command.split(' ').collect::<Vec<_>>());
        sleep(self.beat);
    }

    pub fn key(&self, keys: &str) {
        for key in keys.split(' ') {
            self.xdotool(&format!("key {key}"));
        }
    }

    pub fn type_text(&self, text: &str) {
        self.run("xdotool", &["type", "--delay", "40", text]);
        sleep(self.beat);
    }

    pub fn point_at(&self, [x, y]: [u32; 2]) {
        self.xdotool(&format!("mousemove {x} {y}"));
    }

    pub fn click(&self, at: [u32; 2]) {
        self.point_at(at);
        self.xdotool("click 1");
    }

    pub fn double_click(&self, at: [u32; 2]) {
        self.point_at(at);
        self.xdotool("click --repeat 2 --delay 250 1");
    }

    pub fn drag(&self, from: [u32; 2], to: [u32; 2]) {
        self.point_at(from);
        self.xdotool("mousedown 1");
        self.point_at([0, 1].map(|axis| from[axis].midpoint(to[axis])));
        self.point_at(to);
        self.xdotool("mouseup 1");
    }

    pub fn look(&self) -> Picture {
        Picture::from_png(&self.run("import", &["-silent", "-window", "root", "-quality", "1", "png24:-"]))
    }

    pub fn wait_for(&self, what: &str, is_so: impl Fn(&Picture) -> bool) -> Picture {
        self.wait_up_to(PATIENCE, what, is_so)
    }

    /// The first screenshot that `is_so` accepts. If none does, the last is left in `target/tmp`.
    pub fn wait_up_to(&self, patience: Duration, what: &str, is_so: impl Fn(&Picture) -> bool) -> Picture {
        let start = Instant::now();
        loop {
            let picture = self.look();
            if is_so(&picture) {
                return picture;
            }
            if start.elapsed() > patience {
                let test = std::thread::current().name().unwrap_or("window").replace("::", "-");
                let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{test}.png"));
                picture.save(&path);
                panic!("never saw {what}; see {}", path.display());
            }
        }
    }
}
