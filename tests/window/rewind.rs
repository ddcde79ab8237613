//! Caught by a guard, and after a rewind and an edit, not.

use serde_json::{Value, json};

use crate::{WHILE_FIELD, desktop::Desktop, flow::says_defeat, has_violet, picture::Area, running_cards};

const REWIND_BUTTON: [u32; 2] = [640, 208];
const START_AGAIN_BUTTON: [u32; 2] = [200, 330];
const MARKS: Area = Area { min: [0, 402], max: [455, 416] };
const WORLD: Area = Area { min: [0, 60], max: [455, 250] };
const NODE_TAB: [u32; 2] = [492, 461];

/// The tick, the outcome and the player's health, by way of a quick save.
fn state(desktop: &Desktop) -> (u64, Value, f64) {
    let save = desktop.quick_save();
    let state = &save["world"]["state"];
    (
        state["tick"].as_u64().unwrap(),
        state["outcome"].clone(),
        state["bodies"][0]["health"].as_f64().unwrap(),
    )
}

fn caught() -> Desktop {
    let guard = json!({ "id": "g1", "archetype": "guard", "at": [14, 3], "facing": 180, "sight": { "range": 7 }, "hearing": { "acuity": 0 } });
    let level = json!({ "kind": "level", "size": [16, 10], "player": { "at": [1, 5], "health": 25 }, "agents": [guard] });
    let desktop = Desktop::play(&level);
    desktop.xdotool("keydown d");
    desktop.wait_for("the defeat", says_defeat);
    desktop.xdotool("keyup d");
    desktop
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_player_who_has_asked_why_tries_again_with_one_click() {
    let desktop = caught();
    desktop.click(REWIND_BUTTON);
    desktop.wait_for("the guard's tree", |picture| !running_cards(picture).is_empty());
    desktop.click(START_AGAIN_BUTTON);
    desktop.wait_for("the editor close", |picture| running_cards(picture).is_empty());
    let save = desktop.quick_save();
    assert_eq!(save["world"]["state"]["bodies"][0]["at"], json!([1.0, 5.0]));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_player_who_is_caught_rewinds_edits_the_guards_tree_and_is_not_caught() {
    let desktop = caught();
    desktop.click(REWIND_BUTTON);
    let spotted = desktop.wait_for("the guard's tree, before the defeat", |picture| {
        !says_defeat(picture) && running_cards(picture).len() == 2
    });
    assert!(!has_violet(&spotted, MARKS));
    let (spotted_on, ..) = state(&desktop);
    // The branch that runs on this tick is `fight`. The dock has come up since that first sight of it.
    let branch = running_cards(&desktop.look()).into_iter().max_by_key(|card| card.min[0]).unwrap();
    desktop.click(branch.centre());
    desktop.key("bracketleft");
    desktop.click(NODE_TAB);
    desktop.click(WHILE_FIELD);
    desktop.key("ctrl+a");
    desktop.type_text("self.health < 80");
    desktop.key("Return");
    desktop.wait_for("the flag on the first tick that differs", |picture| has_violet(picture, MARKS));

    desktop.key("F5");
    desktop.wait_for("the ghosts", |picture| has_violet(picture, WORLD));
    // It pauses there, so two looks find the same tick.
    let end = desktop.wait_for("the end of the recording", |_| {
        let (tick, ..) = state(&desktop);
        tick > spotted_on && tick == state(&desktop).0
    });
    let (_, outcome, health) = state(&desktop);
    assert!(outcome.is_null() && health == 25.0 && !says_defeat(&end));
}
