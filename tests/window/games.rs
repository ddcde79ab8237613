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

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn an_export_plays_its_own_levels_in_order_with_progress_of_its_own_and_no_editor() {
    let mut desktop = Desktop::new();
    let level = |color: &str, win: &str| {
        let marker = json!({ "id": "marker", "at": [14, 8], "look": "disc", "radius": 1.5, "color": color, "team": "neutral", "tree": "idle" });
        json!({ "kind": "level", "size": [20, 16], "player": { "at": [10, 8] }, "agents": [marker], "win": win })
    };
    let manifest =
        json!({ "kind": "project", "title": "Fox & Hen", "levels": ["yard", "barn"], "editor": false });
    std::fs::create_dir_all(desktop.path("p/levels")).unwrap();
    for (name, json) in [
        ("project", manifest),
        ("levels/yard", level("#208020", "level.time > 0.2")),
        ("levels/barn", level("#ff00ff", "level.time > 900")),
    ] {
        std::fs::write(desktop.path(&format!("p/{name}.json")), json.to_string()).unwrap();
    }
    let mut export = std::process::Command::new(env!("CARGO_BIN_EXE_glassmind"));
    assert!(
        export
            .current_dir(desktop.path(""))
            .args(["export", "p", "--out", "dist"])
            .status()
            .unwrap()
            .success()
    );
    std::fs::remove_dir_all(desktop.path("p")).unwrap();

    let program = desktop.path("dist/fox-hen");
    desktop.launch(&program, &[], "^Fox & Hen$");
    desktop.key("Return");
    let progress = desktop.path("home/games/fox-hen/progress.json");
    desktop.wait_for("the first level's win", |_| {
        std::fs::read_to_string(&progress).is_ok_and(|text| text.contains("\"yard\""))
    });
    desktop.launch(&program, &[], "^Fox & Hen$");
    desktop.key("Return");
    desktop.wait_for("the second level", |picture| discs(picture, WORLD) == 1);
    for key in ["Tab", "F4", "F6"] {
        desktop.key(key);
    }
    desktop.wait_for("a save, with no editor over the level", |picture| {
        desktop.path("home/games/fox-hen/saves/barn-quick-1.json").exists()
            && discs(picture, WORLD) == 1
            && discs(picture, WORLD_BESIDE_EDITOR) == 0
    });
}
