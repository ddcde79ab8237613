//! The editor on a Bevy game in another process.

use std::{
    fs::File,
    path::Path,
    process::{Child, Command},
    time::Duration,
};

use crate::{
    WHILE_FIELD,
    desktop::Desktop,
    picture::{Area, Picture},
    running_cards,
};

const PLUGIN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/bevy");
const WHY_TEXT: Area = Area { min: [465, 478], max: [1279, 680] };
const TICK_LABEL: Area = Area { min: [960, 4], max: [1085, 30] };
const STATUS: Area = Area { min: [4, 4], max: [452, 26] };

struct Game(Child);

impl Drop for Game {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Game {
    /// What it prints is in `game.txt`.
    fn start(desktop: &Desktop, program: &Path, address: &str) -> Self {
        let mut game = Command::new(program);
        game.arg(address).env("BEVY_ASSET_ROOT", desktop.path(""));
        Self(game.stdout(File::create(desktop.path("game.txt")).unwrap()).spawn().unwrap())
    }
}

fn printed(desktop: &Desktop) -> String {
    std::fs::read_to_string(desktop.path("game.txt")).unwrap()
}

fn has_gold(picture: &Picture, within: Area) -> bool {
    !picture.patches(within, 3, |[red, green, blue]| red > 170 && green > 130 && blue + 60 < red).is_empty()
}

/// Where the running root, branch and leaf are.
fn running(picture: &Picture) -> Option<[[u32; 2]; 3]> {
    <[Area; 3]>::try_from(running_cards(picture)).ok().map(|cards| cards.map(Area::centre))
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_bevy_game_is_watched_edited_and_questioned_and_either_side_can_be_killed() {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("..");
    let mut build = Command::new(env!("CARGO"));
    build.current_dir(PLUGIN).args(["build", "--locked", "--features", "link", "--example", "guards"]);
    assert!(build.arg("--target-dir").arg(&target).status().unwrap().success());
    let (mut desktop, guards) = (Desktop::new(), target.join("debug/examples/guards"));
    let file = desktop.path("assets/trees/guard.json");
    std::fs::create_dir_all(desktop.path("assets/trees")).unwrap();
    std::fs::copy(format!("{PLUGIN}/assets/trees/guard.json"), &file).unwrap();
    let game = Game::start(&desktop, &guards, "0");
    desktop.wait_for("the guards walk", |_| printed(&desktop).contains(" is at "));
    let address =
        printed(&desktop).lines().find_map(|it| it.strip_prefix("listening on ")).unwrap().to_owned();
    let attach = |desktop: &mut Desktop| {
        desktop.launch(env!("CARGO_BIN_EXE_glassmind").as_ref(), &["attach", &address], "^Glassmind editor$");
    };
    attach(&mut desktop);

    let [root, patrol, leaf] = running(&desktop.wait_for("the patrol", |it| running(it).is_some())).unwrap();
    desktop.wait_for("the green node move", |picture| {
        running(picture).is_some_and(|[_, branch, other]| branch == patrol && other[0].abs_diff(leaf[0]) > 50)
    });

    // `chase` is across the root from `patrol`.
    desktop.click([2 * root[0] - patrol[0], patrol[1]]);
    desktop.xdotool("sleep 1");
    assert!(!printed(&desktop).contains("Stop, thief!"));
    desktop.click(WHILE_FIELD);
    desktop.key("ctrl+a");
    desktop.type_text("thief != null");
    desktop.key("Return");
    desktop.wait_for("the chase", |_| printed(&desktop).contains("Stop, thief!"));
    assert!(printed(&desktop).contains("breaks off the walk"));

    drop(game);
    desktop.wait_for("that it waits", |picture| has_gold(picture, STATUS));
    let _game = Game::start(&desktop, &guards, &address);
    desktop.wait_for("the unsaved edit in the new run", |_| printed(&desktop).contains("Stop, thief!"));

    desktop.key("F9");
    desktop.wait_for("the breakpoint", |picture| has_gold(picture, TICK_LABEL));
    desktop.key("F2");
    desktop.wait_for("why it chases", |picture| has_gold(picture, WHY_TEXT));
    let at_the_stop = printed(&desktop);
    // Longer than a chase takes, and than the game waits for an editor that is silent.
    std::thread::sleep(Duration::from_secs(6));
    assert_eq!(printed(&desktop), at_the_stop);

    attach(&mut desktop);
    desktop.wait_for("the game go on", |_| printed(&desktop).len() > at_the_stop.len());
    desktop.key("Return");
    desktop.key("ctrl+s");
    desktop.wait_for("the recovered edit saved", |_| {
        std::fs::read_to_string(&file).unwrap().contains("thief != null")
    });
}
