//! An adventure played through its panels, by the keyboard alone.

use serde_json::json;

use super::{Area, Desktop, Picture, near};

const SCREEN: Area = Area { min: [0, 0], max: [1279, 719] };

fn shows(color: [i32; 3], least: usize) -> impl Fn(&Picture) -> bool {
    move |picture| !picture.patches(SCREEN, least, |found| near(found, color)).is_empty()
}

#[test]
#[ignore = "needs Xvfb"]
fn crafting_unlocks_a_reply_that_finishes_a_quest() {
    let desktop = Desktop::play(&json!({
        "kind": "level", "size": [16, 10], "player": { "at": [8, 5] },
        "props": [{ "id": "statue", "type": "sign", "at": [9, 5] }],
        "adventure": {
            "wares": [{ "id": "reed", "count": 1, "color": "#00ffff" }, { "id": "flute" }, { "id": "prize", "color": "#ff00ff" }],
            "recipes": [{ "makes": "flute", "needs": ["reed"] }],
            "dialogues": [{ "id": "plea", "with": "statue", "lines": [
                { "id": "ask", "text": "Play.", "options": [{ "text": "Here.", "take": { "flute": 1 }, "next": "thanks" }] },
                { "id": "thanks", "text": "Thanks." },
            ] }],
            "quests": [{ "id": "music", "title": "Music", "goal": "plea.thanks", "give": { "prize": 1 } }],
        },
    }));
    let (reed, name_plate) = (shows([0, 255, 255], 200), shows([0xc8, 0x4a, 0x3a], 1000));
    desktop.key("i");
    desktop.wait_for("the reed in the inventory", &reed);
    desktop.key("Return");
    desktop.wait_for("the reed used up", |picture| !reed(picture));
    for key in ["Escape", "r"] {
        desktop.key(key);
    }
    desktop.wait_for("the talk", &name_plate);
    for key in ["1", "Return"] {
        desktop.key(key);
    }
    desktop.wait_for("the end of the talk", |picture| !name_plate(picture));
    desktop.key("i");
    desktop.wait_for("the quest's prize", shows([255, 0, 255], 300));
}

#[test]
#[ignore = "needs Xvfb"]
fn typing_a_crossword_raises_its_signal() {
    let mut desktop = Desktop::play(&json!({ "kind": "level", "size": [16, 10] }));
    let level = json!({
        "kind": "level", "size": [16, 10], "player": { "at": [8, 5] },
        "props": [{ "id": "lock", "type": "terminal", "at": [9, 5], "words": "pets" },
                  { "id": "cheer", "type": "message", "text": "IIIIII", "seconds": 0, "color": "#ff00ff" }],
        "circuits": [{ "graph": "relay", "inputs": { "in": "lock" }, "outputs": { "out": "cheer" } }],
    });
    std::fs::write(desktop.path("levels/test.json"), level.to_string()).unwrap();
    std::fs::write(desktop.path("levels/pets.txt"), "cat: Purrs\ncow: Moos").unwrap();
    desktop.restart();
    desktop.key("r");
    desktop.wait_for("the empty grid", shows([0xee, 0xe6, 0xd0], 1000));
    for (text, key) in [("cax", "BackSpace"), ("at", "Return"), ("cow", "Escape")] {
        desktop.type_text(text);
        desktop.key(key);
    }
    let is_magenta = |[red, green, blue]: [i32; 3]| red.min(blue) > green + 70;
    desktop.wait_for("the message", |picture| !picture.patches(SCREEN, 6, is_magenta).is_empty());
}
