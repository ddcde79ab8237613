//! The real window, driven by xdotool and judged from screenshots alone.
//!
//! `cargo test --test window -- --ignored`, with Xvfb, xdotool and ImageMagick installed.
#![cfg(test)]
#![cfg(all(feature = "app", target_os = "linux"))]

mod adventure;
mod aquarium;
mod attach;
mod circuits;
mod desktop;
mod drafts;
mod drawing;
mod flow;
mod games;
mod images;
mod keyboards;
mod machines;
mod maps;
mod picture;
mod puzzles;
mod rewind;
mod saves;
mod siege;
mod swarm;
mod tools;
mod wine;

use desktop::Desktop;
use picture::{Area, Picture};
use serde_json::{Value, json};

/// Where things are at 1280×720: the world below the HUD, then the same with the editor open.
const WORLD: Area = Area { min: [0, 130], max: [1279, 660] };
const WORLD_BESIDE_EDITOR: Area = Area { min: [0, 70], max: [455, 320] };
const CANVAS: Area = Area { min: [465, 64], max: [1279, 680] };
const WHILE_FIELD: [u32; 2] = [700, 600];

/// Small enough for the camera to hold still. The monster is magenta and harmless, and flees slowly enough to be watched.
fn pen(sight: f64) -> Value {
    let attack = json!({ "damage": 0, "knockback": 0 });
    let monster = json!({ "archetype": "monster", "at": [10, 5], "speed": 1, "color": "#ff00ff", "attack": attack, "sight": { "range": sight } });
    json!({ "kind": "level", "size": [16, 10], "player": { "at": [2, 5] }, "agents": [monster] })
}

fn near(color: [i32; 3], wanted: [i32; 3]) -> bool {
    color.iter().zip(wanted).all(|(channel, wanted)| (channel - wanted).abs() <= 3)
}

/// The colour of a what-if.
fn has_violet(picture: &Picture, within: Area) -> bool {
    !picture
        .patches(within, 8, |[red, green, blue]| blue > 200 && red > green + 30 && blue > red + 25)
        .is_empty()
}

/// By the blue of its robe.
fn player(picture: &Picture, within: Area) -> Option<[u32; 2]> {
    let patches =
        picture.patches(within, 12, |[red, green, blue]| blue > 170 && blue > red + 90 && green > red);
    patches.first().map(|patch| patch.centre())
}

fn monster(picture: &Picture) -> Option<[u32; 2]> {
    let patches = picture.patches(WORLD_BESIDE_EDITOR, 20, |[red, green, blue]| red.min(blue) > green + 70);
    patches.first().map(|patch| patch.centre())
}

/// Whether the monster is this many pixels from the player. A metre is 16.
fn monster_is_at(picture: &Picture, gap: std::ops::Range<u32>) -> bool {
    let places = monster(picture).zip(player(picture, WORLD_BESIDE_EDITOR));
    places.is_some_and(|(a, b)| {
        gap.contains(&(a[0].abs_diff(b[0]).pow(2) + a[1].abs_diff(b[1]).pow(2)).isqrt())
    })
}

/// The cards that glow green, from the root down.
fn running_cards(picture: &Picture) -> Vec<Area> {
    picture.patches(CANVAS, 300, |color| near(color, [0x16, 0x40, 0x31]))
}

/// By their fill: running or not, linked or not.
fn cards(picture: &Picture) -> Vec<Area> {
    let fills = [[0x16, 0x40, 0x31], [0x25, 0x2d, 0x43], [0x17, 0x1c, 0x2b]];
    let is_card = |patch: &Area| (80..250).contains(&patch.width()) && patch.max[1] - patch.min[1] < 140;
    fills
        .into_iter()
        .flat_map(|fill| picture.patches(CANVAS, 1200, move |color| color == fill))
        .filter(is_card)
        .collect()
}

fn card_count(picture: &Picture) -> usize {
    cards(picture).len()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn keys_move_the_player_and_tab_shows_the_running_nodes_in_green() {
    let desktop = Desktop::play(&pen(0.0));
    let start = desktop.wait_for("the player", |picture| player(picture, WORLD).is_some());
    assert!(running_cards(&start).is_empty());
    let [x, y] = player(&start, WORLD).unwrap();
    for (key, has_moved) in
        [("d", &(|at: [u32; 2]| at[0] > x + 90) as &dyn Fn(_) -> bool), ("s", &|at: [u32; 2]| at[1] > y + 90)]
    {
        desktop.xdotool(&format!("keydown {key}"));
        desktop.wait_for("the player move", |picture| player(picture, WORLD).is_some_and(has_moved));
        desktop.xdotool(&format!("keyup {key}"));
    }
    desktop.key("Tab");
    // mind, roam, pick, and then a leaf or a sequence and a leaf.
    desktop.wait_for("the running path", |picture| {
        matches!(running_cards(picture).len(), 4 | 5) && card_count(picture) == 12
    });
    desktop.key("Tab");
    desktop.wait_for("the editor close", |picture| running_cards(picture).is_empty());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_flee_branch_is_built_while_the_monster_runs_and_is_there_after_a_restart() {
    const FLEE_PIN: [u32; 2] = [550, 125];
    /// On the notice that other levels share the tree, which lies over the lowest cards.
    const AS_INTENDED: [u32; 2] = [1146, 529];
    let flee_glows = |picture: &Picture| {
        running_cards(picture).iter().any(|card| card.contains([FLEE_PIN[0], FLEE_PIN[1] + 18]))
    };
    let flees = |picture: &Picture| monster_is_at(picture, 90..999);
    let mut desktop = Desktop::play(&pen(30.0));
    desktop.key("Tab");
    let hunting = desktop.wait_for("the monster close in", |picture| {
        running_cards(picture).len() == 3 && monster_is_at(picture, 0..45)
    });
    let (root, stood) = (running_cards(&hunting)[0], player(&hunting, WORLD_BESIDE_EDITOR).unwrap());

    desktop.drag([root.centre()[0], root.max[1] + 2], FLEE_PIN);
    desktop.type_text("flee");
    desktop.key("Return");
    desktop.click(WHILE_FIELD);
    desktop.type_text("sssss aaaaa");
    desktop.key("ctrl+a");
    desktop.type_text("self.health > 0");
    desktop.key("Return Page_Up Page_Up Page_Up");
    let fleeing = desktop
        .wait_for("the monster flee and the branch glow", |picture| flee_glows(picture) && flees(picture));
    let stands = player(&fleeing, WORLD_BESIDE_EDITOR).unwrap();
    assert!(
        (0..2).all(|axis| stands[axis].abs_diff(stood[axis]) < 12),
        "typing moved the player from {stood:?} to {stands:?}"
    );

    desktop.click(AS_INTENDED);
    desktop.point_at(FLEE_PIN);
    desktop.xdotool("keydown alt click 1 keyup alt");
    desktop.wait_for("Alt+click cut the branch", |picture| {
        !flee_glows(picture) && monster_is_at(picture, 0..45)
    });
    desktop.key("ctrl+z");
    // As long as a person holds it, which is several frames.
    desktop.xdotool("keydown ctrl keydown c sleep 0.5 keyup c keyup ctrl");
    desktop.point_at([560, 430]);
    // The dock now covers the two lowest cards.
    desktop.wait_for("undo join it again", |picture| flee_glows(picture) && card_count(picture) == 11);
    desktop.key("ctrl+v");
    desktop.wait_for("the pasted node", |picture| card_count(picture) == 12);
    desktop.key("ctrl+z");
    desktop.wait_for("undo remove it", |picture| card_count(picture) == 13);
    desktop.xdotool("click --repeat 2 5");
    desktop.wait_for("two notches zoom out by a quarter", |picture| {
        (cards(picture).into_iter().min_by_key(|card| card.min[1]))
            .is_some_and(|card| (70..80).contains(&(100 * card.width() / root.width())))
    });

    desktop.key("ctrl+s");
    let file = desktop.path("graphs/trees/monster.json");
    desktop.wait_for("the saved file", |_| file.exists());
    let saved: Value = serde_json::from_str(&std::fs::read_to_string(&file).unwrap()).unwrap();
    assert_eq!(
        saved["root"]["children"][0],
        json!({ "id": "flee", "type": "flee", "while": "self.health > 0" })
    );
    desktop.restart();
    desktop.key("Tab");
    desktop.wait_for("the branch after a restart", |picture| {
        card_count(picture) == 13 && monster_is_at(picture, 160..999)
    });
}
