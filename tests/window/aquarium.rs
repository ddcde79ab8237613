//! The editor on a world that is not the game's.

use std::{path::Path, process::Command};

use crate::{
    WHILE_FIELD,
    desktop::Desktop,
    has_violet,
    picture::{Area, Picture},
    running_cards,
};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/aquarium");
const NODE_TAB: [u32; 2] = [492, 461];
const WHY_TEXT: Area = Area { min: [465, 478], max: [1279, 680] };
const TICK_LABEL: Area = Area { min: [960, 4], max: [1085, 30] };
const TANK: Area = Area { min: [8, 8], max: [452, 250] };

/// Whether `feed` runs, which is left of the root, or `idle`, which is right of it.
fn is_feeding(picture: &Picture) -> Option<bool> {
    let [root, branch, _] = running_cards(picture)[..] else { return None };
    Some(branch.centre()[0] < root.centre()[0])
}

/// While `idle` runs, it is across the root from that.
fn feed_card(picture: &Picture) -> [u32; 2] {
    let [root, idle, _] = running_cards(picture)[..] else { panic!("three cards run") };
    [2 * root.centre()[0] - idle.centre()[0], idle.centre()[1]]
}

fn has_gold(picture: &Picture, within: Area) -> bool {
    !picture.patches(within, 3, |[red, green, blue]| red > 170 && green > 130 && blue + 60 < red).is_empty()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_tree_of_another_program_is_watched_reloaded_stopped_rewound_questioned_and_edited() {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("..");
    let mut build = Command::new(env!("CARGO"));
    build.current_dir(EXAMPLE).args(["build", "--locked", "--target-dir"]).arg(&target);
    assert!(build.status().unwrap().success());
    let mut desktop = Desktop::new();
    let file = desktop.path("fish.json");
    let tree = std::fs::read_to_string(format!("{EXAMPLE}/trees/fish.json")).unwrap();
    let with_appetite = |appetite: u32| tree.replace("\"appetite\": 6", &format!("\"appetite\": {appetite}"));
    std::fs::write(&file, with_appetite(9000)).unwrap();
    desktop.launch(&target.join("debug/aquarium"), &["."], "^Aquarium$");
    desktop.wait_for("a fish at rest", |picture| is_feeding(picture) == Some(false));
    std::thread::sleep(std::time::Duration::from_secs(4));

    desktop.click(feed_card(&desktop.look()));
    desktop.key("F9");
    // Plain keys are the world's once that is clicked. This is where the chosen fish rests.
    desktop.click([129, 245]);
    desktop.key("Delete");
    assert!(!has_gold(&desktop.look(), TICK_LABEL));
    std::fs::write(&file, with_appetite(1)).unwrap();
    desktop.wait_for("the breakpoint", |picture| {
        is_feeding(picture) == Some(true) && has_gold(picture, TICK_LABEL)
    });

    desktop.key("F9 bracketleft");
    let before = desktop.wait_for("the second before", |picture| is_feeding(picture) == Some(false));
    assert!(!has_violet(&before, TANK));
    desktop.key("F2");
    desktop.wait_for("why it rests", |picture| has_gold(picture, WHY_TEXT));

    desktop.click(NODE_TAB);
    desktop.wait_for("the whole canvas", |picture| !has_gold(picture, WHY_TEXT));
    desktop.click(feed_card(&desktop.look()));
    desktop.xdotool("sleep 1");
    desktop.click(WHILE_FIELD);
    desktop.key("ctrl+a");
    desktop.type_text("self.hunger > 0.5");
    desktop.key("Return F5");
    desktop.wait_for("the what-if", |picture| is_feeding(picture) == Some(true) && has_violet(picture, TANK));

    let saved = || std::fs::read_to_string(&file).unwrap();
    desktop.key("ctrl+s");
    desktop.wait_for("the edit saved", |_| saved().contains("self.hunger > 0.5"));
    desktop.key("ctrl+z ctrl+s");
    desktop.wait_for("the undo saved", |_| saved() == with_appetite(1));
}
