use super::*;

const START: &str = "top(first both(second third))";

#[test]
fn the_grid_menu_creates_a_node_where_it_was_opened() {
    let mut desk = Desk::new();
    let at = desk.grid();
    desk.click_with(at, PointerButton::Secondary);
    assert!(desk.shows("Save Graph") && desk.shows("Validate"));
    desk.click_on(&["Create…"]);
    assert!(desk.shows("Composites") && desk.shows("Runs its first child, then the others"));
    desk.pick("runs away");
    assert_eq!(desk.outline(), format!("{START} flee"));
    assert!(desk.pin("flee", false).distance(at) < 2.0);
}

#[test]
fn a_wire_links_in_either_direction_and_children_run_in_the_order_linked() {
    let mut desk = Desk::new();
    desk.drag(desk.pin("top", true), desk.card("third"));
    desk.drag(desk.pin("second", false), desk.pin("top", true));
    assert_eq!(desk.outline(), "top(first both third second)");
    let mut numbers: Vec<_> =
        desk.editor().nodes.sheet.graph.wires.iter().filter_map(|wire| wire.label.clone()).collect();
    numbers.sort();
    assert_eq!(numbers, ["1", "2", "3", "4"]);
}

#[test]
fn a_link_that_would_loop_is_refused() {
    let mut desk = Desk::new();
    desk.drag(desk.pin("both", true), desk.card("top"));
    assert!(desk.shows("would make a loop"));
    assert!(!desk.editor().draft().unwrap().is_dirty());
}

#[test]
fn alt_click_disconnects_and_the_link_menu_joins_again() {
    let mut desk = Desk::new();
    desk.harness.input_mut().modifiers = Modifiers::ALT;
    desk.click(desk.pin("first", false));
    desk.harness.input_mut().modifiers = Modifiers::NONE;
    assert_eq!((desk.outline().as_str(), desk.leaf("bob")), ("top(both(second third)) first", "second"));
    desk.click_with(desk.card("both"), PointerButton::Secondary);
    desk.click_on(&["Link", "first"]);
    assert_eq!(desk.outline(), "top(both(second third first))");
}

#[test]
fn dragging_a_wires_number_changes_the_order() {
    let mut desk = Desk::new();
    desk.drag(desk.pin("both", false) - Vec2::Y * 22.0, desk.card("first") - Vec2::X * 100.0);
    assert_eq!((desk.outline().as_str(), desk.leaf("ann")), ("top(both(second third) first)", "second"));
}

#[test]
fn a_wire_dropped_on_the_grid_creates_a_linked_node() {
    let mut desk = Desk::new();
    desk.drag(desk.pin("both", true), desk.grid());
    desk.pick("wait");
    assert_eq!(desk.outline(), "top(first both(second third wait))");
}

#[test]
fn a_decorator_is_inserted_on_a_wire_and_deleting_it_mends_the_wire() {
    let mut desk = Desk::new();
    desk.click_with(desk.pin("both", false) - Vec2::Y * 22.0, PointerButton::Secondary);
    desk.click_on(&["Insert above…"]);
    desk.pick("invert");
    assert_eq!(desk.outline(), "top(first invert(both(second third)))");
    desk.key(Key::Delete);
    assert_eq!(desk.outline(), START);
}

#[test]
fn a_box_selects_and_one_drag_is_one_step() {
    let mut desk = Desk::new();
    desk.drag(desk.card("second") + Vec2::new(-110.0, 60.0), desk.card("third"));
    let before = ["second", "third", "top"].map(|id| desk.card(id));
    let by = Vec2::new(60.0, 30.0);
    desk.drag(before[0], before[0] + by);
    let after = ["second", "third", "top"].map(|id| desk.card(id));
    assert!(
        [by, by, Vec2::ZERO]
            .iter()
            .enumerate()
            .all(|(index, by)| after[index].distance(before[index] + *by) < 1.5)
    );
    desk.press(CTRL, Key::Z);
    assert!(!desk.editor().draft().unwrap().is_dirty());
    desk.press(CTRL | Modifiers::SHIFT, Key::Z);
    assert_eq!(desk.card("third"), after[1]);
}

#[test]
fn copies_are_json_and_independent() {
    let mut desk = Desk::new();
    desk.select("both");
    desk.key(Key::B);
    desk.send(Event::Copy);
    let text = desk.harness.state().clipboard.clone();
    assert_eq!(serde_json::from_str::<Plain>(&text).unwrap()["detached"][0], desk.node("both"));
    desk.send(Event::PointerMoved(desk.grid()));
    desk.send(Event::Paste(text));
    desk.select("both_2");
    desk.fill("note", "copy");
    assert_eq!(desk.node("both")["note"], Plain::Null);
    desk.select("first");
    desk.press(CTRL, Key::D);
    assert_eq!(desk.outline(), format!("{START} both_2(second_2 third_2) first_2"));
    desk.send(Event::Paste("not json".to_owned()));
    assert!(desk.shows("The clipboard holds no nodes"));
}

#[test]
fn an_extracted_branch_shares_its_keys_glows_inside_and_is_saved_with_its_user() {
    let guarded = json!({ "id": "inner", "type": "wait", "seconds": 100, "while": "mood == 1" });
    let mut desk =
        Desk::with_tree(tree_file(parent("top", "selector", [parent("part", "sequence", [guarded])])));
    desk.select("part");
    desk.press(CTRL, Key::E);
    assert_eq!(
        desk.node("part"),
        json!({ "id": "part", "type": "subtree", "tree": "part", "with": { "mood": "$mood" } })
    );
    assert_eq!(desk.leaf("ann"), "part/inner");
    desk.press(CTRL, Key::S);
    assert!(desk.read("graphs/trees/part.json").contains("mood == 1"));
    desk.key(Key::O);
    assert_eq!(desk.outline(), "part(inner)");
    assert_eq!(desk.marks("inner").symbol, Some((glassmind_editor::canvas::Symbol::Running, 1.0)));
    desk.click_on(&["⏴ Back to mind"]);
    assert_eq!(desk.outline(), "top(part)");
}

#[test]
fn find_expands_a_collapsed_node_to_show_what_it_hides() {
    let mut desk = Desk::new();
    desk.select("both");
    desk.key(Key::H);
    assert_eq!(desk.editor().nodes.sheet.graph.cards.len(), 3);
    desk.press(CTRL, Key::F);
    desk.pick("thi");
    assert_eq!(desk.editor().nodes.sheet.selected(), Some("third"));
}

#[test]
fn the_wheel_zooms_about_the_pointer_and_the_right_button_pans() {
    let mut desk = Desk::new();
    let (fixed, other) = (desk.card("first"), desk.card("third"));
    desk.send(Event::PointerMoved(fixed));
    desk.send(Event::MouseWheel {
        unit: egui::MouseWheelUnit::Line,
        delta: Vec2::Y * -4.0,
        modifiers: Modifiers::NONE,
    });
    desk.harness.run_steps(10);
    assert!(
        desk.card("first").distance(fixed) < 1.0
            && desk.card("third").distance(fixed) < 0.8 * other.distance(fixed)
    );
    desk.button(fixed, PointerButton::Secondary, true);
    desk.send(Event::PointerMoved(fixed + Vec2::X * 50.0));
    desk.button(fixed + Vec2::X * 50.0, PointerButton::Secondary, false);
    assert!(desk.card("first").distance(fixed + Vec2::X * 50.0) < 1.0);
    desk.key(Key::F);
    assert!(desk.card("third").distance(other) < 1.0);
}

#[test]
fn a_thousand_nodes_are_laid_out_without_overlap_in_both_directions() {
    let branch = |a: u32| {
        parent(
            &format!("b{a}"),
            "sequence",
            (0..a % 7 + 6)
                .map(|b| wait(&format!("leaf_{a}_{}", "x".repeat(3 * b as usize))))
                .collect::<Vec<_>>(),
        )
    };
    let mut desk =
        Desk::with_tree(tree_file(parent("top", "selector", (0..101).map(branch).collect::<Vec<_>>())));
    desk.click_on(&["View", "Fit"]);
    for _ in 0..2 {
        let cards = &desk.editor().nodes.sheet.graph.cards;
        assert!(cards.len() > 1000);
        assert!(
            cards
                .iter()
                .enumerate()
                .all(|(index, card)| cards[..index].iter().all(|other| !other.rect.intersects(card.rect)))
        );
        let area = desk.editor().nodes.sheet.canvas.area;
        assert!(
            cards.iter().all(|card| area.contains_rect(desk.editor().nodes.sheet.canvas.screen_rect(card)))
        );
        desk.click_on(&["View", "Top-down or left to right"]);
    }
}

#[test]
fn a_long_row_of_leaves_takes_two_levels_and_a_wire_is_picked_where_it_passes_between_two() {
    let leaves = Vec::from_iter((0..9).map(|nth| wait(&format!("leaf{nth}"))));
    let mut desk = Desk::with_tree(tree_file(parent("top", "selector", leaves)));
    let graph = desk.editor().nodes.sheet.graph.clone();
    assert!(graph.bounds().width() < 5.0 * graph.cards[1].rect.width() * 1.3);
    assert!(desk.card("leaf3").y > desk.card("leaf2").y && desk.card("leaf4").y == desk.card("leaf2").y);
    desk.click(Pos2::new(desk.card("leaf3").x, desk.card("leaf2").y));
    assert_eq!(Vec::from_iter(&desk.editor().nodes.sheet.canvas.selection), ["leaf3"]);
}

#[test]
fn the_keyboard_belongs_to_whichever_side_was_clicked_last() {
    let mut desk = Desk::new();
    assert!(!desk.editor().wants_keyboard());
    desk.select("first");
    assert!(desk.editor().wants_keyboard());
    desk.click(Pos2::new(200.0, 300.0));
    desk.key(Key::Delete);
    assert!(!desk.editor().wants_keyboard());
    assert_eq!(desk.outline(), START);
}

#[test]
fn a_new_note_is_typed_into_at_once() {
    let mut desk = Desk::new();
    desk.click(desk.grid());
    desk.key(Key::N);
    desk.type_text("tune this");
    assert_eq!(desk.editor().draft().unwrap().root().to_plain()["notes"][0]["text"], "tune this");
}

#[test]
fn a_duplicate_covers_no_card_and_stays_collapsed() {
    let mut desk = Desk::new();
    desk.select("both");
    desk.key(Key::H);
    desk.press(CTRL, Key::D);
    assert_eq!(desk.outline(), "top(first both(second third)) both_2(second_2 third_2)");
    let cards = &desk.editor().nodes.sheet.graph.cards;
    assert_eq!(cards.len(), 4);
    assert!(cards[..3].iter().all(|card| !card.rect.intersects(cards[3].rect)));
}

#[test]
fn a_huge_tree_opens_readable_on_its_running_leaf_with_a_map_to_move_by() {
    let leaves: Vec<_> = (0..200).map(|index| wait(&format!("w{index}"))).collect();
    let mut desk = Desk::with_tree(tree_file(parent("top", "sequence", leaves)));
    let is_in_view = |desk: &Desk, id| desk.editor().nodes.sheet.canvas.area.contains(desk.card(id));
    assert!(is_in_view(&desk, "w0") && !is_in_view(&desk, "w100"));
    desk.click_on(&["Overview"]);
    assert!(is_in_view(&desk, "w100") && !is_in_view(&desk, "w0"));
}
