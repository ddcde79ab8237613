//! Ten thousand agents, and the mind of one.

use std::time::Duration;

use serde_json::json;

use crate::{
    card_count,
    desktop::Desktop,
    picture::{Area, Picture},
    running_cards,
};

/// Clear of the HUD and of the crowd's panel.
const FIELD: Area = Area { min: [240, 120], max: [980, 620] };
const PANEL: Area = Area { min: [1000, 0], max: [1279, 400] };
/// Still the world once the editor is open, so that a click too many does no harm.
const LEFT_FIELD: Area = Area { min: [40, 120], max: [440, 380] };
/// A march lasts up to seven seconds of a world that a slow machine steps a few times a second.
const LONGEST_MARCH: Duration = Duration::from_secs(300);

fn red_team(picture: &Picture, within: Area) -> Vec<Area> {
    picture.patches(within, 8, |[red, green, blue]| red > 120 && red > green.max(blue) + 60)
}

fn running_places(picture: &Picture) -> Vec<[u32; 2]> {
    running_cards(picture).into_iter().map(|card| card.centre().map(|pixel| pixel / 20)).collect()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_swarm_opens_and_a_click_on_an_agent_shows_its_live_tree() {
    let mut desktop = Desktop::play(&json!({ "kind": "level", "size": [16, 10] }));
    desktop.restart_with(&["play", "swarm"]);
    let crowd = desktop.wait_for("the crowd and its panel", |picture| {
        red_team(picture, FIELD).len() > 30
            && !picture.patches(PANEL, 20_000, |color| color == [0x17, 0x1c, 0x2b]).is_empty()
    });
    assert_eq!(card_count(&crowd), 0);

    // An agent may have walked on by the time that the click lands.
    desktop.wait_for("a click open a tree", |picture| {
        let is_open = card_count(picture) > 0;
        if let Some(agent) = red_team(picture, LEFT_FIELD).first().filter(|_| !is_open) {
            desktop.click(agent.centre());
        }
        is_open
    });
    let first = desktop.wait_for("a running branch", |picture| running_cards(picture).len() >= 2);
    desktop.wait_up_to(LONGEST_MARCH, "the agent go on to another branch", |picture| {
        running_cards(picture).len() >= 2 && running_places(picture) != running_places(&first)
    });
}
