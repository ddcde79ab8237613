//! Every control of the siege.

use std::time::Duration;

use serde_json::{Value, json};

use crate::{
    desktop::Desktop,
    flow::{PAUSE_ROWS, says_defeat, shows_menu},
    near,
    picture::{Area, Picture},
};

/// Where things are at 1280×720, until the player moves. A metre is 24 pixels.
const FIELD: Area = Area { min: [0, 100], max: [1040, 580] };
const DEFEND_CARD: [u32; 2] = [475, 628];
const ATTACK_CARD: [u32; 2] = [618, 628];
const PROFILER: Area = Area { min: [900, 250], max: [1279, 600] };

/// The siege, in colours that nothing else has, and with no waves to hurry a slow machine.
fn siege() -> Value {
    let mut level: Value = serde_json::from_str(include_str!("../../levels/siege.json")).unwrap();
    level["waves"] = json!([]);
    level["minions"]["types"][0]["color"] = "#ff00ff".into();
    level["minions"]["types"][1]["color"] = "#00ffff".into();
    level["agents"][0]["color"] = "#00ff00".into();
    level
}

fn around([x, y]: [u32; 2], reach: u32) -> Area {
    Area { min: [x - reach, y - reach], max: [x + reach, y + reach] }
}

fn shows(picture: &Picture, within: Area, least: usize, is_wanted: impl Fn([i32; 3]) -> bool) -> bool {
    !picture.patches(within, least, is_wanted).is_empty()
}

fn is_magenta([red, green, blue]: [i32; 3]) -> bool {
    red.min(blue) > green + 50
}

fn is_cyan([red, green, blue]: [i32; 3]) -> bool {
    green.min(blue) > red + 50
}

fn is_white(color: [i32; 3]) -> bool {
    near(color, [255; 3])
}

fn has_leader_at(picture: &Picture, at: [u32; 2]) -> bool {
    shows(picture, around(at, 40), 8, |[red, green, blue]| red > 200 && green > 180 && blue < 60)
}

fn shows_panel(picture: &Picture, within: Area) -> bool {
    shows(picture, within, 5000, |color| color == [0x17, 0x1c, 0x2b])
}

/// The card of the group on this key, from 1 to 10.
fn group_card(key: u32) -> Area {
    around([612 + 45 * key, 645], 2)
}

fn shrine(picture: &Picture) -> Option<[u32; 2]> {
    let eaves = picture.patches(FIELD, 10, |[red, green, blue]| green > red.max(blue) + 120);
    Some([eaves.iter().map(|patch| patch.min[0]).min()?, eaves.first()?.min[1]])
}

/// Holds that something shows while a key is down, and neither before nor after.
fn hold(desktop: &Desktop, key: &str, what: &str, is_shown: impl Fn(&Picture) -> bool) {
    desktop.wait_for(&format!("no {what} yet"), |picture| !is_shown(picture));
    desktop.xdotool(&format!("keydown {key}"));
    desktop.wait_for(what, &is_shown);
    desktop.xdotool(&format!("keyup {key}"));
    desktop.wait_for(&format!("{what} go"), |picture| !is_shown(picture));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn every_control_of_the_siege_works() {
    let desktop = Desktop::play(&siege());
    choose_and_spawn(&desktop);
    send_the_attackers(&desktop);
    open_the_overlays(&desktop);
    walk(&desktop);
    for key in ["ctrl+n", "k"] {
        desktop.wait_for("a level in play", |picture| !says_defeat(picture));
        desktop.key(key);
        desktop.wait_for(&format!("{key} kill the player"), says_defeat);
        desktop.key("Return");
    }
}

/// The gold, and how many minions there are.
fn army(desktop: &Desktop) -> (f64, usize) {
    let state = &desktop.quick_save()["world"]["state"];
    let minions = state["bodies"].as_array().unwrap().iter().filter(|body| !body["group"].is_null());
    (state["army"]["gold"].as_f64().unwrap(), minions.count())
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn an_order_in_a_pause_is_carried_out_at_once_and_no_click_on_a_card_gives_one() {
    const POST: [u32; 2] = [480, 400];
    let desktop = Desktop::play(&siege());
    desktop.key("F5");
    let (gold, _) = army(&desktop);
    // The banner of the save is on show, and after it the note of the pause.
    desktop.click([100, 50]);
    assert_eq!(army(&desktop), (gold, 0));
    desktop.click(POST);
    desktop.wait_for("the squad", |picture| shows(picture, around(POST, 60), 20, is_magenta));
    let (left, minions) = army(&desktop);
    assert!(left < gold && minions > 0);
    desktop.key("k F5");
    desktop.wait_for("the world go on", |_| army(&desktop).0 > left);
    assert_eq!(army(&desktop).1, minions);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_double_click_on_a_menu_does_not_reach_the_next_page_or_the_world() {
    let desktop = Desktop::play(&siege());
    desktop.key("Escape");
    desktop.wait_for("the pause menu", shows_menu);
    desktop.double_click(PAUSE_ROWS.levels);
    assert_eq!(desktop.quick_save()["level"], "test");
    desktop.key("Escape");
    desktop.double_click(PAUSE_ROWS.resume);
    desktop.wait_for("the level", |picture| !shows_menu(picture));
    assert_eq!(army(&desktop).1, 0);
    // Later, a click on the same spot is meant.
    desktop.wait_for("a click spawn", |_| {
        desktop.xdotool("click 1");
        army(&desktop).1 > 0
    });
}

/// Leaves defenders in group 1 and attackers in group 3, which is chosen.
fn choose_and_spawn(desktop: &Desktop) {
    const POST: [u32; 2] = [480, 480];
    const MUSTER: [u32; 2] = [480, 240];
    let is_chosen =
        |picture: &Picture, card, color: fn([i32; 3]) -> bool| shows(picture, around(card, 2), 20, color);
    desktop.key("e");
    desktop.wait_for("E choose attackers", |picture| {
        is_chosen(picture, ATTACK_CARD, is_cyan) && !is_chosen(picture, DEFEND_CARD, is_magenta)
    });
    for key in 1..=10 {
        desktop.key(&(key % 10).to_string());
        desktop.wait_for(&format!("group {key} chosen"), |picture| {
            (1..=10).all(|card| shows(picture, group_card(card), 20, is_cyan) == (card == key))
        });
    }
    desktop.key("q 1");
    desktop.wait_for("Q choose defenders", |picture| is_chosen(picture, DEFEND_CARD, is_magenta));

    // Were these to spawn, there would be no gold left for the squads below.
    for card in [[1190, 82], [1190, 127], [100, 50], [640, 692]] {
        desktop.click(card);
    }
    desktop.point_at(POST);
    hold(desktop, "space", "the reticle", |picture| shows(picture, around(POST, 30), 150, is_white));
    desktop.click(POST);
    desktop.key("e 3");
    desktop.click(MUSTER);
    desktop.wait_for("both squads", |picture| {
        [POST, MUSTER].into_iter().all(|at| has_leader_at(picture, at))
            && shows(picture, around(POST, 60), 20, is_magenta)
            && shows(picture, around(MUSTER, 60), 20, is_cyan)
    });
    let is_highlighted = |picture: &Picture, at| shows(picture, around(at, 60), 150, is_white);
    hold(desktop, "3", "the highlight", |picture| {
        is_highlighted(picture, MUSTER) && !is_highlighted(picture, POST)
    });
}

fn send_the_attackers(desktop: &Desktop) {
    const PATH: [[u32; 2]; 3] = [[700, 360], [880, 360], [680, 470]];
    desktop.point_at(PATH[0]);
    desktop.xdotool("click 3");
    desktop.wait_for("a right click send them", |picture| has_leader_at(picture, PATH[0]));
    desktop.xdotool("keydown f");
    for &point in PATH[1..].iter() {
        desktop.click(point);
    }
    desktop.xdotool("keyup f");
    for point in &PATH[1..] {
        desktop.wait_for("them take the next point", |picture| has_leader_at(picture, *point));
    }
}

fn open_the_overlays(desktop: &Desktop) {
    hold(desktop, "m", "the profiler", |picture| shows_panel(picture, PROFILER));
    // With the pointer on an agent, only that one's lines show.
    desktop.point_at([90, 400]);
    // The top of the defenders' detection radius.
    let shows_lines = |picture: &Picture| {
        shows(picture, around([480, 312], 20), 20, |[red, green, blue]| red.min(green) > blue + 50)
    };
    for (key, is_on) in [("period", false), ("comma", true), ("period", false)] {
        desktop.key(key);
        desktop.wait_for(&format!("debug lines {is_on}"), |picture| shows_lines(picture) == is_on);
    }
    for is_open in [true, false] {
        desktop.key("Escape");
        desktop.wait_for(&format!("the menu {is_open}"), |picture| shows_menu(picture) == is_open);
    }
}

/// The view follows the player, so the shrine moves the other way. Short steps keep it on the screen.
fn walk(desktop: &Desktop) {
    // The view stays still for the first seven metres, and a slow machine makes little of each step.
    const LONGEST_WALK: Duration = Duration::from_secs(180);
    for (key, axis, way) in [("d", 0, -1), ("s", 1, -1), ("w", 1, 1), ("a", 0, 1)] {
        let start = shrine(&desktop.wait_for("the shrine", |picture| shrine(picture).is_some())).unwrap();
        desktop.wait_up_to(LONGEST_WALK, &format!("{key} move the player"), |picture| {
            let has_moved =
                shrine(picture).is_some_and(|at| way * (at[axis] as i32 - start[axis] as i32) > 24);
            if !has_moved {
                desktop.xdotool(&format!("keydown {key} sleep 0.4 keyup {key}"));
            }
            has_moved
        });
    }
}
