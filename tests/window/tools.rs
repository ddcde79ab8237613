//! The Tools tab and the debug lines.

use serde_json::{Value, json};

use crate::{
    desktop::Desktop,
    picture::{Area, Picture},
};

const SCREEN: Area = Area { min: [0, 0], max: [1279, 719] };
const TOOLS_TAB: [u32; 2] = [590, 16];
/// From the left of the panel, and the top of the window.
const FIND_PATH: [u32; 2] = [150, 281];
const ADD_BLOCKER: [u32; 2] = [50, 363];

/// With no player, the camera holds still on the middle.
fn field() -> Value {
    json!({ "kind": "level", "size": [24, 18] })
}

/// The box round all of one colour.
fn extent(picture: &Picture, wanted: [i32; 3]) -> Option<Area> {
    picture.patches(SCREEN, 1, |color| color == wanted).into_iter().reduce(|a, b| Area {
        min: [0, 1].map(|axis| a.min[axis].min(b.min[axis])),
        max: [0, 1].map(|axis| a.max[axis].max(b.max[axis])),
    })
}

/// Whether the drawn path is this many pixels from top to bottom.
fn path_spans(picture: &Picture, height: std::ops::Range<u32>) -> bool {
    let path = extent(picture, [0xff, 0x4f, 0xd8]);
    path.is_some_and(|path| path.width() > 250 && height.contains(&(path.max[1] - path.min[1])))
}

/// Gives the left of its panel.
fn open_tools(desktop: &Desktop) -> u32 {
    desktop.key("Tab");
    desktop.click(TOOLS_TAB);
    let panel = |picture: &Picture| {
        let foot = Area { min: [0, 560], max: [1279, 562] };
        picture.patches(foot, 900, |color| color == [0x17, 0x1c, 0x2b]).first().map(|patch| patch.min[0])
    };
    panel(&desktop.wait_for("the slim panel", |picture| panel(picture).is_some_and(|left| left > 600)))
        .unwrap()
}

fn find_path(desktop: &Desktop, left: u32) {
    desktop.click([left + FIND_PATH[0], FIND_PATH[1]]);
    desktop.click([left / 2 - 200, 360]);
    desktop.click([left / 2 + 200, 360]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn find_path_follows_a_new_blocker_and_a_dragged_marker_and_the_blocker_is_saved() {
    let mut desktop = Desktop::play(&field());
    let left = open_tools(&desktop);
    let middle = left / 2;
    find_path(&desktop, left);
    desktop.wait_for("a straight path", |picture| path_spans(picture, 0..8));

    desktop.click([left + ADD_BLOCKER[0], ADD_BLOCKER[1]]);
    desktop.drag([middle - 40, 280], [middle + 40, 520]);
    desktop.wait_for("the path bend over the blocker", |picture| path_spans(picture, 85..110));
    desktop.drag([middle + 200, 360], [middle + 200, 150]);
    desktop.wait_for("the path follow the marker", |picture| path_spans(picture, 190..215));

    desktop.key("ctrl+s");
    let file = desktop.path("levels/test.json");
    desktop.wait_for("the saved wall", |_| std::fs::read_to_string(&file).unwrap().contains("rect"));
    desktop.restart();
    find_path(&desktop, open_tools(&desktop));
    desktop.wait_for("the path bend after a restart", |picture| path_spans(picture, 85..110));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn comma_shows_the_debug_lines_and_period_hides_them() {
    let has_outlines = |picture: &Picture| extent(picture, [0x3f, 0xd6, 0xc6]).is_some();
    let mut level = field();
    level["walls"] = json!([{ "rect": [10, 8, 4, 2] }]);
    let desktop = Desktop::play(&level);
    assert!(!has_outlines(&desktop.look()));
    desktop.key("comma");
    desktop.wait_for("the waypoint outlines", has_outlines);
    desktop.key("period");
    desktop.wait_for("the lines go", |picture| !has_outlines(picture));
}
