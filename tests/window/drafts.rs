//! What is typed, undone and saved in the editor is what is on disk.

use serde_json::{Value, json};

use crate::{cards, desktop::Desktop, pen};

const LEVEL: &str = "levels/test.json";
const GRAPH_NAME: [u32; 2] = [700, 46];
const SAVE_GRAPH: [u32; 2] = [806, 46];
/// In the panel under the canvas, for a circuit's node and for a `wait`.
const PORT_ID: [u32; 2] = [700, 600];
const SECONDS: [u32; 2] = [600, 656];
/// In the Level tab.
const MIDDLE_OF_LEVEL: [u32; 2] = [445, 360];
const THING_ID: [u32; 2] = [1150, 383];

impl Desktop {
    /// Without leaving the field.
    fn type_into(&self, field: [u32; 2], text: &str) {
        self.click(field);
        self.key("ctrl+a");
        self.type_text(text);
    }

    fn json(&self, file: &str) -> Value {
        serde_json::from_slice(&std::fs::read(self.path(file)).unwrap_or_default()).unwrap_or_default()
    }

    fn select_last_card(&self, count: usize) {
        let shown = self.wait_for("the graph", |picture| cards(picture).len() == count);
        self.click(cards(&shown).into_iter().max_by_key(|card| card.min[0]).unwrap().centre());
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_name_that_is_still_being_typed_is_saved_and_the_old_tree_is_not_overwritten() {
    let desktop = Desktop::play(&pen(0.0));
    desktop.key("Tab");
    desktop.wait_for("the tree", |picture| !cards(picture).is_empty());
    desktop.type_into(GRAPH_NAME, "coward");
    desktop.key("ctrl+s");
    desktop.wait_for("the renamed tree", |_| desktop.path("graphs/trees/coward.json").exists());
    desktop.type_into(GRAPH_NAME, "craven");
    desktop.click(SAVE_GRAPH);
    desktop.wait_for("the next name", |_| desktop.json("assets/archetypes/monster.json")["tree"] == "craven");
    assert!(!desktop.path("graphs/trees/monster.json").exists());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_number_with_a_comma_and_an_id_are_taken_by_a_save_and_by_play() {
    let tree = json!({ "root": { "type": "wait", "seconds": 9 } });
    let desktop = Desktop::play(
        &json!({ "kind": "level", "size": [16, 10], "agents": [{ "at": [8, 5], "tree": tree }] }),
    );
    desktop.key("Tab");
    desktop.select_last_card(1);
    desktop.type_into(SECONDS, "0,3");
    desktop.key("ctrl+s");
    desktop.wait_for("the number", |_| desktop.json(LEVEL)["agents"][0]["tree"]["root"]["seconds"] == 0.3);

    desktop.key("F4");
    desktop.xdotool("sleep 1");
    desktop.click(MIDDLE_OF_LEVEL);
    desktop.type_into(THING_ID, "sage");
    desktop.key("F4");
    desktop.xdotool("sleep 1");
    desktop.key("Tab ctrl+shift+s");
    desktop.wait_for("the id", |_| desktop.json(LEVEL)["agents"][0]["id"] == "sage");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn an_undone_rename_of_a_port_leaves_the_level_alone() {
    let level = json!({
        "kind": "level", "size": [16, 10],
        "props": [{ "id": "pull", "type": "lever", "at": [2, 1] }, { "id": "gate", "type": "door", "rect": [7, 4, 1, 2] }],
        "circuits": [{ "graph": "relay", "inputs": { "in": "pull" }, "outputs": { "out": "gate" } }],
    });
    let desktop = Desktop::play(&level);
    desktop.key("Tab");
    desktop.select_last_card(2);
    desktop.type_into(PORT_ID, "open");
    desktop.key("Return ctrl+z ctrl+s");
    desktop.wait_for("the saved circuit", |_| desktop.path("graphs/circuits/relay.json").exists());
    assert_eq!(desktop.json(LEVEL), level);
    desktop.key("ctrl+y ctrl+s");
    desktop.wait_for("the new binding", |_| desktop.json(LEVEL)["circuits"][0]["outputs"]["open"] == "gate");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn f4_twice_keeps_the_run_and_a_test_run_sets_no_best_time() {
    let goal = json!({ "id": "goal", "type": "zone", "rect": [6, 3, 4, 4], "detects": "player" });
    let desktop = Desktop::play(
        &json!({ "kind": "level", "size": [16, 10], "player": { "at": [2, 5] }, "props": [goal], "win": "goal.on" }),
    );
    let tick = |save: Value| save["world"]["state"]["tick"].as_u64().unwrap();
    desktop.xdotool("sleep 4");
    let before = tick(desktop.quick_save());
    desktop.key("F4 F4");
    assert!(tick(desktop.quick_save()) > before);

    desktop.key("F4");
    desktop.xdotool("sleep 1");
    desktop.point_at(MIDDLE_OF_LEVEL);
    desktop.key("shift+F4");
    desktop.xdotool("sleep 1");
    let save = desktop.quick_save();
    assert_eq!((&save["test_run"], &save["world"]["state"]["outcome"]), (&json!(true), &json!("won")));
    assert!(!desktop.path("home/progress.json").exists());
    // Play again.
    desktop.key("Return");
    desktop.xdotool("keydown d");
    desktop.wait_for("the win that counts", |_| desktop.path("home/progress.json").exists());
    desktop.xdotool("keyup d");
}
