//! Rewiring a door while the game runs.

use serde_json::json;

use crate::{WORLD, cards, desktop::Desktop, picture::Picture, player, running_cards};

/// The wall with the door in it stands at about this x.
const WALL: u32 = 640;

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_door_that_needs_two_levers_is_rewired_to_need_one() {
    let mut desktop = Desktop::play(&json!({
        "kind": "level", "size": [16, 10], "player": { "at": [3, 5] },
        "walls": [{ "rect": [7.5, 0, 1, 4] }, { "rect": [7.5, 6, 1, 4] }],
        "props": [
            { "id": "pulled", "type": "lever", "at": [2, 1], "on": true },
            { "id": "beyond", "type": "lever", "at": [14, 1] },
            { "id": "gate", "type": "door", "rect": [7.5, 4, 1, 2] },
        ],
        "circuits": [{ "graph": "both", "inputs": { "a": "pulled", "b": "beyond" }, "outputs": { "open": "gate" } }],
    }));
    let is_past = |x: u32| move |picture: &Picture| player(picture, WORLD).is_some_and(|at| at[0] > x);
    desktop.xdotool("keydown d");
    desktop.wait_for("the player reach the door", is_past(WALL - 45));
    desktop.xdotool("sleep 1 keyup d");
    assert!(!is_past(WALL)(&desktop.look()), "the door was open from the start");

    desktop.key("Tab");
    let shown = desktop
        .wait_for("the circuit", |picture| cards(picture).len() == 4 && running_cards(picture).len() == 1);
    let (input, output) =
        (running_cards(&shown)[0], cards(&shown).into_iter().max_by_key(|card| card.min[0]).unwrap());
    desktop.drag([input.max[0] + 2, input.centre()[1]], output.centre());
    desktop.wait_for("the output glow", |picture| running_cards(picture).len() == 2);
    desktop.key("ctrl+s Tab");
    desktop.xdotool("keydown d");
    desktop.wait_for("the player pass the door", is_past(WALL + 60));
    desktop.xdotool("keyup d");

    desktop.restart();
    desktop.key("Tab");
    desktop.wait_for("the new wire after a restart", |picture| running_cards(picture).len() == 2);
}
