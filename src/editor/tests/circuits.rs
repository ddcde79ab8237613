use super::*;

const LOGIC: &str = "graphs/circuits/mind.json";

/// `a` and `b` open the door together.
fn both() -> Plain {
    let nodes = [("a", "input"), ("b", "input"), ("g", "and"), ("open", "output")];
    let nodes = nodes.map(|(id, node_type)| json!({ "id": id, "type": node_type }));
    json!({ "kind": "circuit", "nodes": nodes, "wires": [["a", "g"], ["b", "g"], ["g", "open"]] })
}

/// The lever `left` is on and `right` is off. The circuit has the name of the agents' tree.
fn wired(graph: Plain, others: &[(&str, Plain)]) -> Desk {
    let mut level = level_file("mind".into());
    level["props"] = json!([
        { "id": "left", "type": "lever", "at": [10, 20], "on": true },
        { "id": "right", "type": "lever", "at": [20, 20] },
        { "id": "gate", "type": "door", "rect": [30, 20, 1, 2] },
    ]);
    let (inputs, outputs) = (json!({ "a": "left", "b": "right" }), json!({ "open": "gate" }));
    level["circuits"] = json!([{ "id": "logic", "graph": graph, "inputs": inputs, "outputs": outputs }]);
    let files = [("levels/yard.json", level), ("graphs/trees/mind.json", sample()), (LOGIC, both())];
    let mut desk = Desk::start(folder(&[&files, others].concat()));
    desk.click(Pos2::new(305.0, 210.0));
    desk
}

fn desk() -> Desk {
    wired("mind".into(), &[])
}

impl Desk {
    fn is_open(&self) -> bool {
        self.world().signal("gate.on") == Some(true.into())
    }

    fn wires(&self) -> Plain {
        self.editor().draft().unwrap().root().to_plain()["wires"].clone()
    }

    fn switch(&mut self, id: &str) {
        let view = &self.editor().nodes.sheet;
        let card = &view.graph.cards[view.graph.index_of(id).unwrap()];
        self.click(card.switch(view.canvas.screen_rect(card)).unwrap().center());
    }

    fn glowing(&self) -> Vec<&str> {
        let graph = &self.editor().nodes.sheet.graph;
        let marks = self.editor().nodes.marks(&self.editor().workspace);
        graph.cards.iter().zip(marks).filter(|(_, marks)| marks.glows).map(|(card, _)| &*card.id).collect()
    }

    fn alt_click(&mut self, at: Pos2) {
        self.harness.input_mut().modifiers = Modifiers::ALT;
        self.click(at);
        self.harness.input_mut().modifiers = Modifiers::NONE;
    }
}

#[test]
fn clicking_a_door_shows_its_circuit_live_from_left_to_right() {
    let desk = desk();
    assert_eq!(
        (&*desk.editor().nodes.sheet.name, desk.editor().nodes.sheet.selected().unwrap()),
        ("circuits/mind", "open")
    );
    assert!(desk.card("a").x < desk.card("g").x && desk.card("g").x < desk.card("open").x);
    assert_eq!(desk.glowing(), ["a"]);
}

#[test]
fn a_switch_forces_an_input_and_then_frees_it() {
    let mut desk = desk();
    desk.switch("b");
    assert!(desk.is_open());
    assert_eq!(desk.glowing(), ["a", "b", "g", "open"]);
    desk.switch("b");
    assert!(!desk.is_open() && desk.world().stage.circuits.instances[0].forced.is_empty());
}

#[test]
fn rewiring_moves_the_door_at_once_and_undoes() {
    let mut desk = desk();
    desk.drag(desk.pin("a", true), desk.pin("open", false));
    assert_eq!(desk.wires(), json!([["a", "g"], ["b", "g"], ["a", "open"]]));
    assert!(desk.is_open());
    desk.press(CTRL, Key::Z);
    assert!(!desk.is_open());
    desk.alt_click(desk.pin("b", true));
    assert!(desk.is_open());
}

#[test]
fn a_node_goes_into_a_wire_and_named_pins_are_written_out() {
    let mut desk = desk();
    desk.click_with(desk.pin("g", true).lerp(desk.pin("open", false), 0.5), PointerButton::Secondary);
    desk.click_on(&["Insert a node…"]);
    desk.pick("latch");
    desk.key(Key::T);
    let view = &desk.editor().nodes.sheet;
    let reset = Pin { card: view.graph.index_of("latch").unwrap(), is_output: false, index: 1 };
    desk.drag(desk.pin("a", true), view.canvas.screen_pin(&view.graph, reset));
    let wires = json!([["a", "g"], ["b", "g"], ["g", "latch"], ["latch", "open"], ["a", "latch.reset"]]);
    assert_eq!(desk.wires(), wires);
}

#[test]
fn a_cycle_is_marked_and_the_level_keeps_the_last_valid_version() {
    let mut desk = desk();
    desk.switch("b");
    desk.drag(desk.pin("g", true), desk.grid());
    desk.pick("not");
    desk.drag(desk.pin("not", true), desk.pin("g", false));
    assert!(desk.shows("The last valid version keeps running") && desk.is_open());
    assert!(desk.editor().draft().unwrap().errors().all(|finding| finding.node.is_some()));
}

#[test]
fn copies_keep_their_own_wires_and_renaming_or_deleting_a_node_takes_its_wires_along() {
    let mut desk = desk();
    desk.select("b");
    desk.key(Key::B);
    desk.press(CTRL, Key::D);
    desk.key(Key::F);
    desk.select("g_2");
    desk.fill("id", "twin");
    assert_eq!(
        desk.wires(),
        json!([["a", "g"], ["b", "g"], ["g", "open"], ["b_2", "twin"], ["twin", "open_2"]])
    );
    desk.select("twin");
    desk.key(Key::Delete);
    assert_eq!(desk.wires(), both()["wires"]);
}

#[test]
fn a_circuit_is_saved_and_renamed_apart_from_the_tree_of_its_name() {
    let mut desk = desk();
    desk.alt_click(desk.pin("b", true));
    desk.press(CTRL, Key::S);
    desk.fill("Graph Name", "lock");
    desk.press(CTRL, Key::S);
    assert!(!desk.path(LOGIC).exists() && desk.path("graphs/trees/mind.json").exists());
    assert_eq!(desk.world().stage.circuits.instances[0].circuit().name().as_str(), "lock");
    let desk = desk.restart();
    assert!(desk.is_open());
    assert_eq!(desk.leaf("ann"), "first");
}

#[test]
fn an_inline_circuit_is_saved_into_its_level() {
    let mut desk = wired(both(), &[]);
    desk.alt_click(desk.pin("b", true));
    desk.press(CTRL, Key::S);
    let level: Plain = serde_json::from_str(&desk.read("levels/yard.json")).unwrap();
    assert_eq!(level["circuits"][0]["graph"]["wires"], json!([["a", "g"], ["g", "open"]]));
}

#[test]
fn unsaved_wiring_comes_back_after_a_crash_and_a_changed_file_reloads() {
    let mut desk = desk();
    desk.alt_click(desk.pin("b", true));
    let mut desk = desk.restart();
    desk.click_on(&["Restore"]);
    assert!(desk.is_open());
    desk.press(CTRL, Key::S);
    desk.write(LOGIC, &both().to_string());
    assert!(!desk.is_open());
}

#[test]
fn a_level_still_opens_when_a_saved_circuit_has_lost_a_bound_input() {
    let mut desk = desk();
    desk.select("b");
    desk.key(Key::Delete);
    assert!(desk.shows("binds right to an input named b"));
    desk.press(CTRL, Key::S);
    assert!(desk.restart().is_open());
}

#[test]
fn a_wire_to_nowhere_is_a_problem_that_one_click_removes() {
    let mut desk = desk();
    let mut broken = both();
    broken["wires"][1] = json!(["bee", "g"]);
    desk.write(LOGIC, &broken.to_string());
    desk.click_on(&["Problems (1)", "Remove the wires that lead nowhere"]);
    assert!(desk.is_open());
}

#[test]
fn a_nested_circuit_shows_the_copy_that_was_opened() {
    let mut outer = both();
    outer["nodes"][2] = json!({ "id": "g", "type": "circuit", "graph": "mind" });
    outer["wires"] = json!([["a", "g.b"], ["b", "g.a"], ["g.open", "open"]]);
    let mut desk = wired("outer".into(), &[("graphs/circuits/outer.json", outer)]);
    desk.select("g");
    desk.key(Key::O);
    assert_eq!((&*desk.editor().nodes.sheet.name, desk.glowing()), ("circuits/mind", vec!["b"]));
    desk.alt_click(desk.pin("a", true));
    assert!(desk.is_open());
}

#[test]
fn a_new_circuit_can_be_tried_before_any_level_uses_it() {
    let mut desk = desk();
    desk.click_on(&["Graph", "New circuit"]);
    desk.click(desk.grid());
    desk.key(Key::Space);
    desk.pick("input");
    desk.drag(desk.pin("input", true), desk.pin("input", true) + Vec2::X * 90.0);
    desk.pick("not");
    assert_eq!(desk.glowing(), ["not"]);
    desk.switch("input");
    assert_eq!(desk.glowing(), ["input"]);
}

#[test]
fn the_levels_binding_follows_a_renamed_input_and_is_saved_with_it() {
    for graph in ["mind".into(), both()] {
        let mut desk = wired(graph, &[]);
        desk.select("a");
        desk.fill("id", "pulled");
        assert_eq!(desk.glowing(), ["pulled"]);
        desk.select("b");
        desk.key(Key::Delete);
        desk.click_on(&["Problems (1)", "Remove the binding"]);
        desk.press(CTRL, Key::S);
        let level: Plain = serde_json::from_str(&desk.read("levels/yard.json")).unwrap();
        assert_eq!(level["circuits"][0]["inputs"], json!({ "pulled": "left" }));
        assert!(desk.restart().is_open());
    }
}

#[test]
fn a_node_put_into_a_wire_is_given_room_and_a_long_wire_goes_round_it() {
    let mut desk = desk();
    desk.drag(desk.card("g"), desk.card("g") + Vec2::Y * 12.0);
    desk.click_with(desk.pin("g", true).lerp(desk.pin("open", false), 0.5), PointerButton::Secondary);
    desk.click_on(&["Insert a node…"]);
    desk.pick("sequence");
    desk.drag(desk.pin("g", true), desk.pin("open", false));
    let graph = &desk.editor().nodes.sheet.graph;
    let rects: Vec<_> = graph.cards.iter().map(|card| card.rect).collect();
    assert!((1..5).all(|card| rects[..card].iter().all(|other| !other.intersects(rects[card]))));
    assert_ne!(graph.wires.last().unwrap().route, glassmind_editor::canvas::Route::Curve(0.0));
}
