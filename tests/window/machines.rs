//! Building a state machine with the mouse while its agent runs.

use serde_json::{Value, json};

use crate::{
    cards,
    desktop::Desktop,
    near,
    picture::{Area, Picture},
    running_cards,
};

/// From where the context menu is opened.
const INSERT_ABOVE: [u32; 2] = [60, 20];
const DOCK_TOP: u32 = 554;
/// The button that gives the selected arrow an `after`.
const SET_AFTER: [u32; 2] = [584, 655];
/// Where the second and third states go, by the middle of their top edges.
const PLACES: [[u32; 2]; 2] = [[1130, 150], [1130, 440]];

fn top_edge(card: Area) -> [u32; 2] {
    [card.centre()[0] + 30, card.min[1] - 3]
}

fn between(a: Area, b: Area) -> [u32; 2] {
    [0, 1].map(|axis| a.centre()[axis].midpoint(b.centre()[axis]))
}

/// The only one, as a machine's box is not filled as a card is.
fn active_state(picture: &Picture) -> Option<Area> {
    let [state] = running_cards(picture)[..] else { return None };
    Some(state)
}

/// Whether the arrow that passes here is gold.
fn is_lit(picture: &Picture, at: [u32; 2]) -> bool {
    let around = Area { min: at.map(|it| it - 45), max: at.map(|it| it + 45) };
    !picture.patches(around, 250, |color| near(color, [0xf2, 0xc6, 0x6d])).is_empty()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_machine_of_three_states_is_built_with_the_mouse_and_seen_to_switch() {
    let tree = json!({ "root": { "id": "first", "type": "wait", "seconds": 100 } });
    let agent = json!({ "id": "ann", "at": [10, 5], "tree": tree });
    let desktop = Desktop::play(
        &json!({ "kind": "level", "size": [16, 10], "player": { "at": [2, 5] }, "agents": [agent] }),
    );
    desktop.key("Tab");
    let [x, y] =
        active_state(&desktop.wait_for("the one node", |it| active_state(it).is_some())).unwrap().centre();
    desktop.point_at([x, y]);
    desktop.xdotool("click 3");
    desktop.click([x + INSERT_ABOVE[0], y + INSERT_ABOVE[1]]);
    desktop.type_text("state_machine");
    desktop.key("Return");
    desktop.xdotool("sleep 1");
    let mut states =
        vec![active_state(&desktop.wait_for("the state", |it| active_state(it).is_some())).unwrap()];

    // A new arrow waits for nothing, so the agent follows each at once.
    for place in PLACES {
        desktop.drag(top_edge(states[states.len() - 1]), place);
        desktop.type_text("wait");
        desktop.key("Return");
        let is_there = |picture: &Picture| active_state(picture).is_some_and(|state| state.contains(place));
        states.extend(active_state(&desktop.wait_for("the agent enter the new state", is_there)));
    }
    desktop.drag(top_edge(states[2]), states[0].centre());
    desktop.xdotool("sleep 1");
    desktop.click(SET_AFTER);
    for pair in states.windows(2) {
        desktop.click(between(pair[0], pair[1]));
        desktop.xdotool("sleep 1");
        desktop.click(SET_AFTER);
    }

    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        let label = between(states[from], states[to]);
        desktop.wait_for("the next state glow, and the arrow to it lit", |picture| {
            is_lit(picture, label)
                && cards(picture).iter().filter(|card| card.max[1] < DOCK_TOP).count() == 3
                && active_state(picture).is_some_and(|it| it.contains(states[to].centre()))
        });
    }
    desktop.key("ctrl+s");
    let saved = || std::fs::read_to_string(desktop.path("levels/test.json")).unwrap();
    desktop.wait_for("the saved machine", |_| saved().contains("state_machine"));
    let level: Value = serde_json::from_str(&saved()).unwrap();
    let saved_states = level["agents"][0]["tree"]["root"]["children"].as_array().unwrap();
    let transitions: Vec<_> = saved_states.iter().map(|state| state["transitions"].clone()).collect();
    assert_eq!(transitions, ["wait", "wait_2", "first"].map(|to| json!([{ "to": to, "after": 1 }])));
}
