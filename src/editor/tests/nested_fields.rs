use super::*;

const MIND: &str = "graphs/trees/mind.json";

/// Selects a node without a click, as how a machine or a planner is drawn does not matter here.
fn inspect(desk: &mut Desk, node: &str) {
    desk.harness.state_mut().editor.nodes.sheet.canvas.selection = [node.to_owned()].into();
    desk.harness.run_steps(8);
}

#[test]
fn a_transition_is_added_filled_in_and_fires() {
    let mut desk =
        Desk::with_tree(tree_file(parent("moods", "state_machine", [wait("calm"), wait("angry")])));
    inspect(&mut desk, "calm");
    desk.click_on(&["Add to transitions", "+ when"]);
    desk.type_text("moo");
    desk.key(Key::Tab);
    desk.type_text(" > 5");
    desk.key(Key::Enter);
    desk.click_on(&["to"]);
    desk.type_text("an");
    desk.key(Key::Tab);
    desk.key(Key::Enter);
    desk.harness.run_steps(2);
    assert_eq!(desk.node("calm")["transitions"], json!([{ "to": "angry", "when": "mood > 5" }]));
    assert!(desk.shows("= false") && desk.leaf("ann") == "calm");
    desk.fill("mood", "9");
    desk.harness.run_steps(2);
    assert!(desk.shows("= true") && desk.leaf("ann") == "angry");
}

#[test]
fn entries_are_edited_moved_and_removed_with_their_comments() {
    let mut desk = Desk::new();
    desk.write(
        MIND,
        r#"{ "kind": "tree", "root": { "type": "state_machine", "children": [
            { "id": "calm", "type": "wait", "seconds": 99, "transitions": [
                // Bored.
                { "to": "angry", "After": 50 },
                // Provoked.
                { "to": "angry", "event": "poked" }
            ] },
            { "id": "angry", "type": "wait", "seconds": 99 }] } }"#,
    );
    inspect(&mut desk, "calm");
    desk.fill("after", "60");
    desk.click_on(&["Move transitions 1 later"]);
    let both = json!([{ "to": "angry", "event": "poked" }, { "to": "angry", "After": 60 }]);
    assert_eq!(desk.node("calm")["transitions"], both);
    desk.click_on(&["Remove transitions 1"]);
    desk.press(CTRL, Key::S);
    assert!(desk.read(MIND).contains("// Bored.") && !desk.read(MIND).contains("poked"));
    desk.press(CTRL, Key::Z);
    assert_eq!(desk.node("calm")["transitions"], both);
}

#[test]
fn a_maps_entries_are_added_renamed_and_removed_at_any_depth() {
    let mut rest = wait("rest");
    rest["gives"] = json!({ "rested": true, "calm": true });
    let mut planner = parent("plan", "planner", [rest]);
    planner["goals"] = json!([{ "id": "relax", "wants": { "rested": true } }]);
    let mut desk = Desk::with_tree(tree_file(planner));
    desk.harness.state_mut().editor.panel_layout().0.entry("dock".to_owned()).or_default().size = Some(0.7);
    inspect(&mut desk, "plan");
    // The blackboard has a row for each fact too.
    desk.click_on(&["Agents", "Names for wants", "calm", "Remove rested"]);
    assert_eq!(desk.node("plan")["goals"][0]["wants"], json!({ "calm": true }));
    desk.fill("Add to facts", "glad");
    desk.fill("Name of glad", "happy");
    assert_eq!(desk.node("plan")["facts"], json!({ "happy": "true" }));
    desk.fill("Add to facts", "happy");
    assert!(desk.shows("it is there already"));
}
