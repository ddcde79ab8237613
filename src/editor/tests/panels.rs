use super::*;

fn canvas(desk: &Desk) -> egui::Rect {
    desk.editor().nodes.sheet.canvas.area
}

#[test]
fn the_canvas_has_the_docks_room_until_a_node_is_selected_and_again_once_that_is_folded() {
    let mut desk = Desk::new();
    let idle = canvas(&desk).height();
    assert!(idle > 600.0, "{idle}");
    desk.select("third");
    assert!(canvas(&desk).height() < idle - 100.0 && canvas(&desk).contains(desk.card("third")));
    desk.click_on(&["Fold the tabs"]);
    desk.select("first");
    assert_eq!(canvas(&desk).height(), idle);
    desk.key(Key::F2);
    assert!(canvas(&desk).height() < idle - 100.0);
}

#[test]
fn panels_are_dragged_and_folded_and_another_editor_takes_that_over() {
    let mut desk = Desk::new();
    let names = ["Resize editor", "Resize agents", "Resize agent list"];
    let moves = [Vec2::X * -80.0, Vec2::Y * -90.0, Vec2::X * 30.0];
    for (name, by) in names.into_iter().zip(moves) {
        let from = desk.widget(name);
        desk.drag(from, from + by);
        assert!(desk.widget(name).distance(from + by) < 1.5, "{name}");
    }
    desk.click_on(&["Fold the timeline"]);
    let (places, layout) = (names.map(|name| desk.widget(name)), desk.editor().nodes.panels.clone());
    let mut desk = desk.restart();
    *desk.harness.state_mut().editor.panel_layout() = layout;
    desk.harness.run_steps(2);
    assert_eq!(names.map(|name| desk.widget(name)), places);
    assert!(desk.shows("Unfold the timeline"));
}

#[test]
fn nine_keys_of_a_blackboard_are_in_sight_at_once() {
    let mut tree = sample();
    tree["blackboard"] = (1..=9).map(|key| (format!("key_{key}"), json!(key))).collect();
    let mut desk = Desk::with_tree(tree);
    desk.harness.run_steps(2);
    assert!((1..=9).all(|key| desk.widget(&format!("key_{key}")).y < 704.0));
}

#[test]
fn debug_lines_follow_the_chosen_agent_once_that_is_asked_for() {
    let mut desk = Desk::new();
    assert_eq!(desk.editor().debug_focus(), None);
    desk.click_on(&["Graphics", "Only the chosen agent"]);
    assert_eq!(desk.editor().debug_focus(), Some(&"ann".into()));
    assert_ne!(desk.editor().debug_layers(), Layers::NONE);
}
