//! A game that is made of data alone.

use super::*;

fn discs(picture: &Picture, within: Area) -> usize {
    picture.patches(within, 6, |[red, green, blue]| red.min(blue) > green + 90).len()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_click_builds_while_the_gold_lasts_and_what_it_built_shows_beside_the_editor() {
    let tower =
        json!({ "look": "disc", "radius": 1.5, "color": "#ff00ff", "team": "neutral", "fixed": true });
    let steps = json!([{ "type": "check", "if": "var.gold > 0" }, { "type": "add", "key": "var.gold", "by": -1 },
        { "type": "spawn", "archetype": tower, "at": "$input.pointer" }]);
    let build = json!({ "key": "click", "tree": { "root": { "type": "sequence", "children": steps } } });
    let desktop = Desktop::play(&json!({
        "kind": "level", "size": [90, 50], "variables": { "gold": 2 }, "hud": { "view": "whole" },
        "player": { "at": [1, 1], "look": "none", "controls": [], "actions": { "build": build } },
    }));
    for (count, x) in [(1, 500), (2, 700), (2, 900)] {
        desktop.click([x, 340]);
        desktop.wait_for("a tower for each coin", |picture| discs(picture, WORLD) == count);
    }
    desktop.key("Tab");
    desktop.wait_for("both beside the editor", |picture| {
        discs(picture, WORLD_BESIDE_EDITOR) == 2 && discs(picture, CANVAS) == 0
    });
}
