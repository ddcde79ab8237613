//! Keyboards of other countries, keys of the user's own, and a dense screen.

use serde_json::{Value, json};

use crate::{desktop::Desktop, pen};

/// X's numbers for keys, by what an American keyboard has there.
pub const W: u8 = 25;
pub const Y: u8 = 29;
pub const Z: u8 = 52;
const A: u8 = 38;
const C: u8 = 54;
const EQUALS: u8 = 21;
const BACKTICK: u8 = 49;
const SPACE: u8 = 65;
const BACKSPACE: u8 = 22;
const CONTROL: u8 = 37;
const FIVE: u8 = 14;
const SIX: u8 = 15;
const ALT: u8 = 64;
const ALT_GRAPH: u8 = 108;

pub fn chord(held: u8, key: u8) -> String {
    format!("keydown {held} key {key} keyup {held}")
}

pub fn player_at(save: &Value) -> [f64; 2] {
    let state = &save["world"]["state"];
    serde_json::from_value(state["bodies"][state["player"]["body"].as_u64().unwrap() as usize]["at"].clone())
        .unwrap()
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap and ImageMagick"]
fn a_french_keyboard_moves_rewinds_and_has_digits_and_a_russian_one_moves() {
    let desktop = Desktop::play(&pen(0.0));
    for layout in ["fr", "ru"] {
        desktop.use_layout(layout);
        let [x, y] = player_at(&desktop.save_by(&chord(ALT, SIX)));
        desktop.xdotool(&format!("keydown {W} keydown {A} sleep 0.2 keyup {A} sleep 0.3 keyup {W}"));
        let [left, up] = player_at(&desktop.quick_save());
        assert!(left < x && up < y, "{layout}: from {x}, {y} to {left}, {up}");
        assert_eq!(player_at(&desktop.quick_save()), [left, up], "{layout}: a key is stuck");
    }
    desktop.use_layout("fr");
    desktop.xdotool(&chord(ALT, FIVE));
    let tick = || desktop.quick_save()["world"]["state"]["tick"].as_u64().unwrap();
    let paused = tick();
    desktop.xdotool(&chord(ALT_GRAPH, FIVE));
    assert_eq!(tick(), paused - 60);
}

#[test]
#[ignore = "needs Xvfb, xdotool, xprop and ImageMagick"]
fn a_dense_screen_gets_a_larger_window_and_the_editors_keys_are_the_users() {
    let mut desktop = Desktop::of_size([1920, 1080]);
    desktop.set_dots_per_inch(120);
    let settings = json!({ "version": 1, "kind": "settings", "editor_keys": { "quick_save": "ctrl+b" } });
    std::fs::create_dir(desktop.path("home")).unwrap();
    std::fs::write(desktop.path("home/settings.json"), settings.to_string()).unwrap();
    desktop.restart_with(&["play", "wilds"]);
    desktop.wait_for("the window grow", |_| desktop.window_size() == [1600, 900]);
    desktop.key("F6");
    desktop.save_by("key ctrl+b");
    assert_eq!(desktop.saves().len(), 1);
    assert!(desktop.saves()[0].ends_with("wilds-quick-1.json"), "F6 has saved too");
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap, xclip and ImageMagick"]
fn a_note_takes_dead_keys_and_the_clipboard_of_other_programs() {
    let desktop = Desktop::play(&pen(0.0));
    desktop.copy_elsewhere("zażółć");
    desktop.xdotool("keydown ctrl keydown c sleep 0.5 keyup c keyup ctrl");
    // The keys before this one have been dealt with.
    desktop.quick_save();
    assert_eq!(desktop.clipboard("UTF8_STRING"), "zażółć", "nothing was selected");

    // Looking away has opened the menu.
    desktop.key("Escape Tab");
    desktop.click([900, 300]);
    desktop.key("n ctrl+v");
    desktop.use_layout("de");
    for key in [EQUALS, A, BACKTICK, A, BACKTICK, SPACE, EQUALS, BACKSPACE, Y] {
        desktop.xdotool(&format!("keydown {key} sleep 0.3 keyup {key}"));
    }
    desktop.xdotool(&chord(CONTROL, A));
    desktop.xdotool(&format!("keydown {CONTROL} keydown {C} sleep 0.5 keyup {C} keyup {CONTROL}"));
    desktop.wait_for("the note be copied", |_| desktop.clipboard("UTF8_STRING") == "zażółćáâ^z");
    assert!(desktop.clipboard("TARGETS").contains("UTF8_STRING"));
}
