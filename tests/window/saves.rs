//! Saving and loading, by key and from the menus.

use serde_json::{Value, json};

use crate::{
    WORLD,
    desktop::Desktop,
    flow::{PAUSE_ROWS, says_defeat, shows_menu},
    picture::Picture,
    player,
};

fn field() -> Value {
    json!({ "kind": "level", "size": [16, 10], "player": { "at": [2, 5] } })
}

/// Where the player is drawn across the screen, while the level is in play.
fn place(picture: &Picture) -> Option<u32> {
    player(picture, WORLD).filter(|_| !shows_menu(picture) && !says_defeat(picture)).map(|[x, _]| x)
}

fn wait_for_place(desktop: &Desktop, what: &str, x: u32) {
    desktop.wait_for(what, |picture| place(picture).is_some_and(|now| now.abs_diff(x) < 20));
}

/// Gives where the player stops.
fn walk_right(desktop: &Desktop) -> u32 {
    let look = || place(&desktop.wait_for("the player", |picture| place(picture).is_some())).unwrap();
    let start = look();
    while look() < start + 80 {
        desktop.xdotool("keydown d sleep 0.3 keyup d sleep 0.5");
    }
    look()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn saves_outlast_a_defeat_and_a_restart_and_are_in_the_menus() {
    let mut desktop = Desktop::play(&field());
    let first = walk_right(&desktop);
    desktop.quick_save();
    let second = walk_right(&desktop);
    desktop.key("Escape");
    desktop.wait_for("the pause menu", shows_menu);
    desktop.quick_save();
    let saves = desktop.saves();

    desktop.key("Escape k");
    desktop.wait_for("the defeat", says_defeat);
    desktop.key("F6 F8");
    wait_for_place(&desktop, "F8 load the living player", second);
    assert_eq!(desktop.saves(), saves, "F6 saved a defeat");

    desktop.key("Escape");
    desktop.wait_for("the pause menu", shows_menu);
    desktop.click(PAUSE_ROWS.load);
    desktop.click([300, 195]);
    wait_for_place(&desktop, "the save before", first);

    for key in ["Return", "F8"] {
        desktop.restart_with(&[]);
        desktop.wait_for("the title screen", shows_menu);
        desktop.key(key);
        wait_for_place(&desktop, &format!("{key} continue from the latest save"), second);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_one_quick_save_of_version_1_is_loaded_from_the_menu() {
    let desktop = Desktop::play(&field());
    std::fs::create_dir_all(desktop.path("home/saves")).unwrap();
    let sample = include_str!("../samples/v1-courtyard-save.json");
    std::fs::write(desktop.path("home/saves/quick.json"), sample).unwrap();
    desktop.key("F8");
    assert_eq!(desktop.quick_save()["level"], "test");

    desktop.key("Escape");
    desktop.wait_for("the pause menu", shows_menu);
    desktop.click(PAUSE_ROWS.load);
    desktop.click([300, 225]);
    desktop.wait_for("the courtyard", |picture| !shows_menu(picture));
    let save = desktop.quick_save();
    assert!(save["level"] == "courtyard" && save["world"]["state"]["tick"].as_u64() >= Some(420));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_crowd_is_saved_on_another_thread_and_a_load_waits_for_that() {
    let mut desktop = Desktop::new();
    desktop.restart_with(&["play", "swarm", "--agents", "1500"]);
    let tick = |save: serde_json::Value| save["world"]["state"]["tick"].as_u64().unwrap();
    desktop.key("F5");
    desktop.xdotool("key F6 F8");
    desktop.wait_for("the save", |_| desktop.saves().len() == 1);
    let first = tick(serde_json::from_slice(&std::fs::read(&desktop.saves()[0]).unwrap()).unwrap());
    // A load ends the pause.
    desktop.wait_for("the loaded world run on", |_| tick(desktop.quick_save()) > first);
}
