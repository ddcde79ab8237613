//! The Level tab, and reloading.

use serde_json::{Value, json};

use crate::{
    desktop::Desktop,
    picture::{Area, Picture},
};

const GUARD_BUTTON: [u32; 2] = [1048, 188];
/// Clear of the HUD and of the stones round the level, with the panel open or not.
const WORLD: Area = Area { min: [270, 100], max: [840, 640] };

/// With no player, the camera holds still on the middle.
fn field() -> Value {
    json!({ "kind": "level", "size": [24, 18] })
}

fn walls(picture: &Picture) -> Vec<Area> {
    picture.patches(WORLD, 2000, |[red, green, blue]| blue > green + 20 && green > red + 8 && blue > 70)
}

fn has_guard(picture: &Picture) -> bool {
    !picture.patches(WORLD, 12, |[red, green, blue]| red > 130 && green < 90 && blue < 80).is_empty()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_drawn_wall_and_a_placed_guard_are_saved_and_found_after_a_restart() {
    let mut desktop = Desktop::play(&field());
    let empty = desktop.look();
    assert!(walls(&empty).is_empty() && !has_guard(&empty));
    desktop.key("F4");
    let panel = Area { min: [900, 700], max: [1279, 702] };
    desktop.wait_for("the panel", |picture| {
        !picture.patches(panel, 900, |it| it == [0x17, 0x1c, 0x2b]).is_empty()
    });
    desktop.key("w");
    desktop.drag([300, 200], [560, 270]);
    desktop.click(GUARD_BUTTON);
    desktop.click([445, 430]);
    let has_both =
        |picture: &Picture| matches!(walls(picture)[..], [wall] if wall.width() > 200) && has_guard(picture);
    desktop.wait_for("the wall and the guard", has_both);

    desktop.key("ctrl+s");
    let file = desktop.path("levels/test.json");
    desktop.wait_for("the saved guard", |_| std::fs::read_to_string(&file).unwrap().contains("guard"));
    desktop.restart();
    desktop.wait_for("both after a restart", has_both);

    std::fs::write(&file, field().to_string()).unwrap();
    desktop.wait_for("the reloaded level", |picture| walls(picture).is_empty() && !has_guard(picture));
}
