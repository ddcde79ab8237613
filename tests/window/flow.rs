//! From the title screen to a win, and what is kept from one start to the next.

use serde_json::{Value, json};

use crate::{
    desktop::Desktop,
    picture::{Area, Picture},
};

/// The word on the card that ends a level, with the editor open or not.
const VERDICT: Area = Area { min: [130, 20], max: [760, 140] };
/// The mark beside the chosen row of a menu.
const MARK: Area = Area { min: [70, 0], max: [73, 719] };

/// Of a pause menu with no checkpoint, clear of the HUD's cards.
pub struct PauseRows {
    pub resume: [u32; 2],
    pub load: [u32; 2],
    pub levels: [u32; 2],
}

pub const PAUSE_ROWS: PauseRows = PauseRows { resume: [400, 126], load: [400, 206], levels: [400, 286] };

fn is_red([red, green, blue]: [i32; 3]) -> bool {
    red > 180 && red > green.max(blue) + 90
}

pub fn says_defeat(picture: &Picture) -> bool {
    let letters = picture.patches(VERDICT, 40, is_red);
    letters.iter().filter(|letter| letter.width() < 32 && letter.max[1] - letter.min[1] > 16).count() >= 5
}

pub fn shows_menu(picture: &Picture) -> bool {
    !picture.patches(MARK, 60, is_red).is_empty()
}

/// Waits for each key to move the mark, as two presses within one slow frame count as one.
pub fn steer(desktop: &Desktop, keys: &str) {
    let mark = |picture: &Picture| picture.patches(MARK, 60, is_red).first().map(|mark| mark.centre()[1]);
    let mut row = mark(&desktop.look());
    for key in keys.split(' ') {
        desktop.key(key);
        let has_moved = |picture: &Picture| mark(picture).is_some_and(|now| Some(now) != row);
        row = mark(&desktop.wait_for(&format!("{key} move the mark"), has_moved));
    }
}

/// Won by a few steps to the right.
fn stroll() -> Value {
    let goal = json!({ "id": "goal", "type": "zone", "rect": [8, 0, 8, 10], "detects": "player" });
    json!({ "kind": "level", "size": [16, 10], "player": { "at": [2, 5] }, "props": [goal], "win": "goal" })
}

fn read(desktop: &Desktop, file: &str) -> Value {
    let path = desktop.path(file);
    desktop.wait_for(file, |_| path.exists());
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn win_by(desktop: &Desktop, key: &str) {
    desktop.xdotool(&format!("keydown {key}"));
    let progress = read(desktop, "home/progress.json");
    desktop.xdotool(&format!("keyup {key}"));
    assert!(progress["won"].as_object().unwrap().keys().all(|level| level.ends_with("test.json")));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_key_is_rebound_on_the_title_screen_and_wins_the_level_after_a_restart() {
    let mut desktop = Desktop::play(&stroll());
    desktop.restart_with(&[]);
    desktop.wait_for("the title screen", shows_menu);
    steer(&desktop, "Down Down Return Up Up Up Return Down Down Down");
    desktop.key("Return");
    // A letter on the same frame as Enter comes too soon.
    desktop.wait_for("the new key saved", |_| {
        desktop.key("l");
        desktop.path("home/settings.json").exists()
    });

    assert_eq!(read(&desktop, "home/settings.json")["keys"]["right"], "L");

    desktop.restart_with(&[]);
    desktop.wait_for("the title screen", shows_menu);
    desktop.key("Return");
    desktop.wait_for("the level", |picture| !shows_menu(picture));
    win_by(&desktop, "l");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn damaged_settings_are_set_aside_and_the_game_goes_on_after_a_message() {
    let mut desktop = Desktop::play(&stroll());
    std::fs::create_dir_all(desktop.path("home")).unwrap();
    std::fs::write(desktop.path("home/settings.json"), "{ \"volume\": ").unwrap();
    desktop.restart();
    let button = Area { min: [270, 300], max: [290, 460] };
    desktop.wait_for("the message", |picture| !picture.patches(button, 60, is_red).is_empty());
    let kept = std::fs::read_to_string(desktop.path("home/settings.damaged-1.txt")).unwrap();
    assert_eq!(kept, "{ \"volume\": ");
    desktop.key("Return");
    win_by(&desktop, "d");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn losing_the_focus_pauses_and_lets_go_of_the_keys_and_no_size_does_harm() {
    let desktop = Desktop::play(&stroll());
    desktop.xdotool("keydown a sleep 3");
    desktop.look_away("keyup a");
    desktop.wait_for("the pause menu", shows_menu);
    for size in [[1, 1], [200, 120], [1280, 130], [210, 720], [1280, 720]] {
        desktop.resize(size);
    }
    desktop.key("Escape");
    // If A were still held, D would only cancel it.
    win_by(&desktop, "d");
}
