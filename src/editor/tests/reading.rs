//! What the canvas tells at a glance: gates, subtrees in place, the running path, plans and scores.

use glassmind_editor::canvas::{Bar, Row};

use super::*;

fn gated(mut node: Plain, gate: &str) -> Plain {
    node["while"] = gate.into();
    node
}

/// `top(sulk, work)`, which both call `job(steps(one, two))`. It sulks while `mood` is 2.
fn caller() -> Desk {
    let call = |id: &str| json!({ "id": id, "type": "subtree", "tree": "job" });
    let mind =
        tree_file(parent("top", "reactive_selector", [gated(call("sulk"), "mood == 2"), call("work")]));
    let job = json!({ "kind": "tree", "root": parent("steps", "sequence", [wait("one"), wait("two")]) });
    let level = level_file("mind".into());
    Desk::start(folder(&[
        ("levels/yard.json", level),
        ("graphs/trees/mind.json", mind),
        ("graphs/trees/job.json", job),
    ]))
}

impl Desk {
    pub(super) fn ids(&self) -> String {
        Vec::from_iter(self.editor().nodes.sheet.graph.cards.iter().map(|card| card.id.as_str())).join(" ")
    }

    fn bars(&self, id: &str) -> Vec<String> {
        let words = |Bar { label, remark, value, .. }: Bar| format!("{label}|{remark}|{value}");
        let rows = self.marks(id).rows.unwrap().into_iter();
        rows.filter_map(|row| if let Row::Bar(bar) = row { Some(words(bar)) } else { None }).collect()
    }

    fn chips(&self, id: &str) -> Vec<String> {
        let words = |chips: Vec<(String, _)>| Vec::from_iter(chips.into_iter().map(|chip| chip.0)).join(", ");
        let rows = self.marks(id).rows.unwrap().into_iter();
        rows.filter_map(|row| if let Row::Chips { chips, .. } = row { Some(words(chips)) } else { None })
            .collect()
    }

    fn assert_no_wire_is_behind_a_card(&self) {
        let sheet = &self.editor().nodes.sheet;
        let cards = sheet.graph.cards.iter().filter(|card| !card.is_box);
        let rects: Vec<_> = cards.map(|card| sheet.canvas.screen_rect(card).shrink(1.5)).collect();
        for (index, rect) in rects.iter().enumerate() {
            assert!(rects[..index].iter().all(|other| !other.intersects(*rect)), "{}", sheet.name);
        }
        for wire in &sheet.graph.wires {
            for ends in sheet.canvas.screen_wire(&sheet.graph, wire).windows(2) {
                let piece = egui::Rect::from_two_pos(ends[0], ends[1]);
                let to = &sheet.graph.cards[wire.to.card].id;
                assert!(rects.iter().all(|rect| !rect.intersects(piece)), "to {to} in {}", sheet.name);
            }
        }
    }
}

#[test]
fn a_false_while_is_a_closed_gate_with_its_value_and_no_failure() {
    let mut desk = caller();
    let marks = desk.marks("sulk");
    assert_eq!((marks.closed.as_deref(), marks.symbol), (Some("mood = 1"), None));
    desk.fill("mood", "2");
    assert!(desk.marks("sulk").glows && desk.marks("sulk").closed.is_none());
}

#[test]
fn a_gate_that_is_no_longer_tested_shows_no_old_value() {
    let branches = [gated(wait("first"), "mood == 2"), gated(wait("second"), "mood > 1"), wait("third")];
    let mut desk = Desk::with_tree(tree_file(parent("top", "reactive_selector", branches)));
    assert_eq!(desk.marks("second").closed.as_deref(), Some("mood = 1"));
    desk.fill("mood", "2");
    assert!(desk.marks("first").glows && desk.marks("second").closed.is_none());
}

#[test]
fn a_subtree_opens_in_place_with_its_own_marks_and_is_edited_in_its_file() {
    let mut desk = caller();
    for call in ["sulk", "work"] {
        desk.click(desk.shown(call).fold_button(desk.rect(call)).unwrap().center());
    }
    assert_eq!(desk.ids(), "top sulk sulk/steps sulk/one sulk/two work work/steps work/one work/two");
    assert_eq!(["sulk/one", "work/one"].map(|id| desk.marks(id).glows), [false, true]);
    desk.assert_no_wire_is_behind_a_card();
    desk.select("work/two");
    desk.key(Key::Delete);
    desk.drag(desk.title("top"), desk.grid());
    assert!(desk.shows("Close the subtrees") && !desk.editor().draft().unwrap().is_dirty());
    desk.double_click(desk.title("work/two"));
    let sheet = &desk.editor().nodes.sheet;
    assert_eq!((sheet.name.as_str(), sheet.selected()), ("job", Some("two")));
}

#[test]
fn following_opens_what_runs_folds_the_rest_and_writes_no_layout() {
    let mut desk = caller();
    desk.click_on(&["Follow"]);
    assert_eq!(desk.ids(), "top sulk work work/steps work/one work/two");
    desk.fill("mood", "2");
    assert_eq!(desk.ids(), "top sulk sulk/steps sulk/one sulk/two work");
    desk.drag(desk.pin("top", true), desk.grid());
    desk.pick("wait");
    assert_eq!(desk.outline(), "top(sulk work wait)");
    assert!(desk.editor().draft().unwrap().root().get("layout").is_none());
    desk.click_on(&["Follow"]);
    assert_eq!(desk.ids(), "top sulk work wait");
}

#[test]
fn every_shipped_tree_fits_at_a_size_to_read_with_no_wire_behind_a_card() {
    let mut desk = Desk::new();
    let names = desk.editor().workspace.catalogue(crate::document::FileKind::Tree);
    assert!(names.contains_key("guard") && names.contains_key("infiltrator"));
    for name in names.keys() {
        let Editor { nodes, workspace, .. } = &mut desk.harness.state_mut().editor;
        nodes.open(workspace, name);
        desk.harness.run_steps(2);
        desk.assert_no_wire_is_behind_a_card();
        let first = &desk.editor().nodes.sheet.graph.cards[0];
        let zoom = desk.rect(&first.id).width() / first.rect.width();
        assert!(zoom > if name == "guard" { 0.85 } else { 0.5 }, "{name} is shown at {zoom}");
    }
}

#[test]
fn far_out_every_card_of_a_list_keeps_its_name_and_no_two_names_overlap() {
    let names = Vec::from_iter((1..=12).map(|number| format!("errand_{number}")));
    let mut desk = Desk::with_tree(tree_file(parent(
        "top",
        "sequence",
        Vec::from_iter(names.iter().map(|id| wait(id))),
    )));
    desk.click_on(&["Follow"]);
    let zoom = desk.rect("top").width() / desk.shown("top").rect.width();
    let canvas = &mut desk.harness.state_mut().editor.nodes.sheet.canvas;
    canvas.zoom_by(0.2 / zoom, canvas.area.center());
    let area = canvas.area;
    desk.harness.run_steps(2);
    let mut written: Vec<egui::Rect> = Vec::new();
    for name in &names {
        let text = desk.harness.output().shapes.iter().find_map(|it| match &it.shape {
            egui::Shape::Text(text) if text.galley.text() == name && area.contains(text.pos) => Some(text),
            _ => None,
        });
        let text = text.unwrap_or_else(|| panic!("{name} is not written"));
        let rect = text.galley.rect.translate(text.pos.to_vec2()).shrink(1.5);
        assert!(!text.galley.elided && text.galley.size().y >= 10.0);
        assert!(written.iter().all(|other| !other.intersects(rect)), "{name}");
        written.push(rect);
    }
}

#[test]
fn placing_one_node_by_hand_leaves_the_others_where_the_arrangement_had_them() {
    for name in ["guard", "infiltrator", "squad_lead"] {
        let mut desk = Desk::new();
        let Editor { nodes, workspace, .. } = &mut desk.harness.state_mut().editor;
        nodes.open(workspace, name);
        desk.harness.run_steps(2);
        let before = desk.editor().nodes.sheet.graph.clone();
        let root = desk.rect(&before.cards[0].id).center();
        desk.drag(root, root - Vec2::Y * 12.0);
        assert!(desk.editor().draft().unwrap().is_dirty() && !desk.editor().draft().unwrap().has_errors());
        for card in &before.cards[1..] {
            let now = desk.shown(&card.id).rect;
            assert!(now.min.distance(card.rect.min) < 1.5 && now.size() == card.rect.size(), "{}", card.id);
        }
    }
}

#[test]
fn a_wire_goes_round_a_card_that_is_put_in_its_way() {
    let mut tree = sample();
    tree["layout"] = json!({ "top": [0, 0], "first": [0, 130], "both": [0, 280], "second": [-260, 100], "third": [90, 420] });
    Desk::with_tree(tree).assert_no_wire_is_behind_a_card();
}

#[test]
fn a_planner_shows_its_goals_by_priority_its_plan_and_its_facts() {
    let action = |id: &str, seconds: f64, needs: Plain, gives: Plain| json!({ "id": id, "type": "wait", "seconds": seconds, "needs": needs, "gives": gives });
    let actions = [
        action("cook", 100.0, json!({ "wood": true }), json!({ "fed": true })),
        action("chop", 0.0, json!({}), json!({ "wood": true })),
    ];
    let mut planner = parent("plan", "planner", actions);
    planner["facts"] = json!({ "rich": "mood > 5" });
    planner["goals"] = json!([
        { "id": "eat", "wants": { "fed": true }, "priority": 2 },
        { "id": "retire", "wants": { "rich": true }, "priority": 3 },
    ]);
    let mut desk = Desk::with_tree(tree_file(planner));
    desk.harness.run_steps(4);
    let goals = desk.bars("plan");
    assert!(goals[0].starts_with("retire|no plan: ") && goals[0].contains("rich"), "{goals:?}");
    assert_eq!(goals[1], "eat|pursued now|2");
    assert_eq!(desk.chips("plan"), ["✔ chop, ▶ cook", "not fed, not rich, wood"]);
    assert_eq!(desk.marks("cook").tag.unwrap().0, "step 2");
}

fn chooser() -> Desk {
    let mut eat = wait("eat");
    eat["considerations"] = json!([{ "name": "hunger", "input": "$mood", "curve": [[0, 0], [4, 1]] }]);
    let mut idle = wait("idle");
    idle["score"] = 0.5.into();
    let mut selector = parent("choose", "utility_selector", [eat, idle]);
    selector["stickiness"] = 0.1.into();
    Desk::with_tree(tree_file(selector))
}

#[test]
fn a_utility_selector_shows_each_score_and_what_holds_it_down() {
    let mut desk = chooser();
    assert_eq!(desk.bars("choose"), ["eat|held down by hunger|0.25", "idle||0.50"]);
    assert_eq!(desk.bars("eat"), ["hunger|is 1|×0.25"]);
    desk.fill("mood", "4");
    assert_eq!((desk.bars("choose")[0].as_str(), desk.leaf("ann")), ("eat||1.00", "eat"));
    desk.fill("mood", "1.8");
    assert_eq!(desk.bars("choose"), ["eat|kept by stickiness|0.45", "idle||0.50"]);
}

#[test]
fn a_curve_is_shaped_by_dragging_in_one_step_and_the_agent_follows_it() {
    let mut desk = chooser();
    desk.click(desk.title("eat"));
    desk.harness.run_steps(6);
    let middle = desk.widget("curve");
    assert!(middle.y + 52.0 <= desk.harness.ctx.screen_rect().bottom(), "it has to be scrolled to");
    desk.drag(middle, middle + Vec2::new(-90.0, -34.0));
    let curve = |desk: &Desk| desk.node("eat")["considerations"][0]["curve"].clone();
    let [x, y] = [0, 1].map(|axis| curve(&desk)[1][axis].as_f64().unwrap());
    assert!((0.8..1.2).contains(&x) && (0.85..0.95).contains(&y), "{}", curve(&desk));
    assert_eq!(desk.leaf("ann"), "eat");
    desk.click_with(middle + Vec2::new(-90.0, -34.0), PointerButton::Secondary);
    assert_eq!((curve(&desk), desk.leaf("ann")), (json!([[0, 0], [4, 1]]), "idle"));
    desk.press(CTRL, Key::Z);
    desk.press(CTRL, Key::Z);
    assert!(!desk.editor().draft().unwrap().is_dirty());
    desk.click_on(&["Shape", "Falling"]);
    assert_eq!(curve(&desk), json!([[0, 1], [4, 0]]));
}
