use super::*;

fn walker() -> Desk {
    let tree = json!({ "kind": "tree", "blackboard": { "post": [5, 5], "pace": 2 }, "root": { "id": "go", "type": "move_to", "target": [10, 30] } });
    let mut desk = Desk::with_tree(tree);
    desk.select("go");
    // Its blackboard has widgets like the node's.
    desk.click_on(&["Agents"]);
    desk
}

#[test]
fn typing_in_a_field_is_one_step_and_applies_at_once() {
    let mut desk = Desk::new();
    desk.select("first");
    desk.fill("while", "mood > 5");
    assert_eq!([desk.leaf("ann"), desk.leaf("bob")], ["second", "second"]);
    desk.press(CTRL, Key::Z);
    assert_eq!((desk.editor().draft().unwrap().is_dirty(), desk.leaf("bob")), (false, "first"));
}

#[test]
fn a_parameter_is_bound_to_a_key_of_a_fitting_type_and_reset() {
    let mut desk = walker();
    desk.click_on(&["speed options"]);
    assert!(!desk.shows("post"));
    desk.click_on(&["pace"]);
    assert_eq!(desk.node("go")["speed"], "$pace");
    desk.click_on(&["speed options", "Reset to default", "false"]);
    assert_eq!(
        desk.node("go"),
        json!({ "id": "go", "type": "move_to", "target": [10, 30], "partial": true })
    );
}

#[test]
fn a_point_is_picked_in_the_world() {
    let mut desk = walker();
    desk.click_on(&["Pick"]);
    desk.click(Pos2::new(305.0, 100.0));
    assert_eq!(desk.node("go")["target"], json!([30.5, 10]));
    assert_eq!(
        desk.editor().nodes.chosen().unwrap().as_str(),
        "ann",
        "the click did not choose bob, who stands there"
    );
}

#[test]
fn a_node_is_renamed_unless_the_id_is_taken() {
    let mut desk = Desk::new();
    desk.select("first");
    desk.fill("id", "second");
    assert!(desk.shows("Another node has the id second"));
    desk.fill("id", "nap");
    assert_eq!(desk.leaf("ann"), "nap");
}

#[test]
fn an_invalid_draft_is_marked_and_listed_while_agents_keep_the_last_valid_one() {
    let mut desk = Desk::new();
    desk.drag(desk.pin("top", true), desk.grid());
    desk.pick("invert");
    desk.select("first");
    desk.key(Key::Delete);
    assert!(desk.shows("Agents keep the last valid version"));
    assert_eq!(desk.leaf("ann"), "first");
    desk.key(Key::F7);
    desk.click_on(&["Error in invert: invert is a decorator, and needs exactly one child.Give it a child."]);
    assert_eq!(desk.editor().nodes.sheet.selected(), Some("invert"));
    desk.key(Key::Delete);
    assert_eq!((desk.leaf("ann"), desk.shows("not valid")), ("second", false));
}

#[test]
fn keys_are_added_to_a_tree_and_notes_to_the_canvas() {
    let mut desk = Desk::new();
    desk.click_on(&["Keys"]);
    desk.fill("New key", "fear");
    assert_eq!(desk.world().task("bob").unwrap().blackboard().get("fear").as_number(), Some(0.0));
    desk.click(desk.grid());
    desk.key(Key::N);
    assert_eq!(desk.editor().draft().unwrap().root().items_of("notes").len(), 1);
    desk.key(Key::Escape);
    desk.key(Key::Delete);
    assert!(desk.editor().draft().unwrap().root().get("notes").is_none());
}

#[test]
fn an_agent_is_given_another_tree_from_the_drop_down() {
    let mut desk = Desk::new();
    desk.give_tree("idle");
    assert_eq!(
        [desk.leaf("ann"), desk.leaf("bob"), &desk.editor().nodes.sheet.name],
        ["stand", "first", "idle"]
    );
}
