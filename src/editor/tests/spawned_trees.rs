//! A tree in an archetype that is written inside another tree.

use super::{tools::YARD, *};

const MIND: &str = "graphs/trees/mind.json";

/// With the tree of `imp_1` on the canvas, and its one node given another id.
fn edited() -> (Desk, Id) {
    let imp = json!({ "tags": ["imp"], "tree": { "root": wait("lurk") } });
    let call = json!({ "id": "call", "type": "spawn", "archetype": imp, "at": [20, 20] });
    let tree = tree_file(parent("top", "sequence", [call, wait("rest")]));
    let level = json!({ "kind": "level", "size": [40, 40], "agents": [{ "id": "ann", "at": [5, 5], "tree": "mind" }] });
    let mut desk = Desk::start(folder(&[(YARD, level), (MIND, tree)]));
    desk.harness.run_steps(4);
    let imp = desk.world().stage.bodies.last().unwrap().id.clone();
    desk.harness.state_mut().editor.nodes.choose(Some(imp.clone()));
    desk.harness.run_steps(4);
    rename_node(&mut desk, "lurk", "prowl");
    assert_eq!(desk.leaf(&imp), "prowl");
    (desk, imp)
}

fn rename_node(desk: &mut Desk, old: &str, new: &str) {
    desk.select(old);
    desk.fill("id", new);
    desk.harness.run_steps(4);
}

fn saved_node(desk: &Desk, file: &str) -> Plain {
    desk.json(file)["root"]["children"][0]["archetype"]["tree"]["root"]["id"].clone()
}

#[test]
fn it_is_edited_live_undone_and_saved_in_the_tree_that_holds_it() {
    let (mut desk, imp) = edited();
    desk.press(CTRL, Key::Z);
    desk.harness.run_steps(2);
    assert_eq!(desk.leaf(&imp), "lurk");
    desk.click_on(&["Edit", "Redo"]);
    desk.press(CTRL, Key::S);
    assert_eq!((saved_node(&desk, MIND), desk.leaf(&imp), desk.errors()), (json!("prowl"), "prowl", vec![]));
}

#[test]
fn it_follows_a_rename_of_its_holder_and_a_move_of_its_node() {
    let (mut desk, imp) = edited();
    desk.harness.state_mut().editor.workspace.rename_graph("mind", "witch").unwrap();
    desk.harness.run_steps(4);
    rename_node(&mut desk, "prowl", "creep");
    assert_eq!(desk.leaf(&imp), "creep");
    desk.press(CTRL, Key::S);
    let file = "graphs/trees/witch.json";
    assert_eq!(saved_node(&desk, file), "creep");

    let mut moved = desk.json(file);
    moved["root"] = parent("outer", "sequence", [moved["root"].clone()]);
    desk.write(file, &moved.to_string());
    desk.harness.state_mut().editor.nodes.choose(Some(imp.clone()));
    desk.harness.run_steps(4);
    rename_node(&mut desk, "creep", "slink");
    assert_eq!(desk.leaf(&imp), "slink");
}

#[test]
fn its_edits_come_back_after_a_crash() {
    let (mut desk, _) = edited();
    desk.harness.run_steps(20);
    let mut desk = desk.restart();
    desk.click_on(&["Restore"]);
    assert_eq!(desk.leaf(&desk.world().stage.bodies.last().unwrap().id), "prowl");
}
