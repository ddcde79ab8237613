use proptest::prelude::*;

use super::{
    tools::{YARD, at, yard},
    *,
};
use crate::{document::Shape, world::format::level_shape};

impl Desk {
    pub(super) fn drawing(level: Plain) -> Self {
        let mut desk = Self::start(folder(&[(YARD, level)]));
        desk.key(Key::F4);
        desk
    }

    fn drawn_text(&self) -> String {
        String::clone(self.editor().workspace.level().unwrap().text())
    }

    /// The level as a save would write it.
    pub(super) fn drawn(&self) -> Plain {
        serde_json::from_str(&self.drawn_text()).unwrap()
    }

    pub(super) fn place(&mut self, what: &str, x: f64, y: f64) {
        self.click_on(&[what]);
        self.click(at(x, y));
    }

    fn wire(&mut self, from: Pos2, to: Pos2) {
        self.key(Key::L);
        self.click(from);
        self.click(to);
        self.key(Key::V);
    }

    pub(super) fn body_at(&self, id: &str) -> [f64; 2] {
        self.world().stage.bodies.iter().find(|body| body.id.as_str() == id).unwrap().at.to_array()
    }
}

#[test]
fn a_wall_is_drawn_moved_resized_turned_duplicated_and_deleted_with_one_undo_for_each() {
    let mut desk = Desk::drawing(yard());
    let mut versions = vec![desk.walls()];
    let mut expect = |desk: &Desk, added: &[[i32; 4]]| {
        assert_eq!(desk.walls()[1..], *added);
        versions.push(desk.walls());
    };
    desk.click_on(&["Wall"]);
    desk.drag(at(48.1, 45.9), at(40.2, 40.1));
    assert_eq!(desk.drawn()["walls"][1], json!({ "rect": [40, 40, 8, 6] }));
    expect(&desk, &[[40, 40, 8, 6]]);
    desk.key(Key::Escape);
    desk.drag(at(44.0, 43.0), at(40.0, 45.0));
    expect(&desk, &[[36, 42, 8, 6]]);
    desk.drag(at(44.4, 48.4), at(46.4, 46.4));
    expect(&desk, &[[36, 42, 10, 4]]);
    desk.drag(at(41.0, 39.0), at(50.0, 44.0));
    expect(&desk, &[[39, 39, 4, 10]]);
    desk.press(CTRL, Key::D);
    expect(&desk, &[[39, 39, 4, 10], [40, 40, 4, 10]]);
    desk.key(Key::Delete);
    for version in versions.iter().rev() {
        desk.press(CTRL, Key::Z);
        assert_eq!(desk.walls(), *version);
    }
}

#[test]
fn polygons_are_clicked_out_and_their_corners_moved_added_and_removed() {
    let mut desk = Desk::drawing(yard());
    desk.click_on(&["Polygon"]);
    for (x, y) in [(40.0, 40.0), (50.0, 40.0), (50.0, 50.0), (40.0, 40.0)] {
        desk.click(at(x, y));
    }
    desk.key(Key::V);
    desk.drag(at(50.0, 50.0), at(52.0, 52.0));
    desk.drag(at(46.0, 46.0), at(40.0, 50.0));
    assert_eq!(desk.drawn()["walls"][1]["polygon"], json!([[40, 40], [50, 40], [52, 52], [40, 50]]));
    desk.click_with(at(50.0, 40.0), PointerButton::Secondary);
    assert_eq!(desk.world().walls()[1].corners().len(), 3);
    desk.click(at(25.0, 25.0));
    desk.press(Modifiers::SHIFT, Key::R);
    assert_eq!(desk.drawn()["walls"][0]["polygon"][0], json!([21.464, 18.876]));
}

#[test]
fn a_stroke_paints_cells_or_rubs_them_out() {
    let mut desk = Desk::drawing(json!({ "kind": "level", "size": [6, 3] }));
    desk.click_on(&["Cells"]);
    desk.drag(at(1.5, 1.5), at(9.5, 1.5));
    desk.click(at(3.5, 1.5));
    assert_eq!(desk.drawn()["grid"]["rows"], json!(["......", ".##.##", "......"]));
    assert!(desk.world().stage.map.solid.contains(Point::new(2.5, 1.5)));
    desk.click_on(&["Undo", "Undo"]);
    assert_eq!(desk.drawn().get("grid"), None);
}

#[test]
fn the_world_follows_a_drag_before_it_ends_and_escape_takes_it_back() {
    let mut desk = Desk::drawing(yard());
    desk.place("Guard", 40.0, 10.0);
    desk.send(Event::PointerMoved(at(40.0, 10.0)));
    desk.button(at(40.0, 10.0), PointerButton::Primary, true);
    desk.send(Event::PointerMoved(at(45.0, 12.0)));
    desk.harness.run_steps(2);
    assert_eq!(desk.body_at("guard_1"), [45.0, 12.0]);
    desk.key(Key::Escape);
    desk.button(at(45.0, 12.0), PointerButton::Primary, false);
    assert_eq!(desk.body_at("guard_1"), [40.0, 10.0]);
}

#[test]
fn a_guard_walks_its_drawn_route_and_a_save_has_it_where_it_was_placed() {
    let mut desk = Desk::drawing(yard());
    desk.place("Guard", 40.0, 40.0);
    desk.key(Key::T);
    desk.click(at(40.0, 55.0));
    desk.key(Key::F4);
    desk.harness.run_steps(120);
    assert!(!desk.editor().is_open && desk.body_at("guard_1")[1] > 41.0);
    desk.key(Key::F4);
    assert_eq!((desk.world().tick(), desk.body_at("guard_1")), (0, [40.0, 40.0]));
    desk.press(CTRL, Key::S);
    let guard = r#"{ "id": "guard_1", "archetype": "guard", "at": [40, 40], "route": [[40, 40], [40, 55]] }"#;
    let start = yard().to_string();
    assert_eq!(desk.read(YARD), format!("{},\"agents\": [\n  {guard}\n]}}", &start[..start.len() - 1]));
}

#[test]
fn a_look_at_the_tab_leaves_the_run_as_it_was_and_shift_f4_plays_from_the_pointer() {
    let mut desk = Desk::start(folder(&[(YARD, yard())]));
    desk.harness.run_steps(100);
    desk.click_on(&["Level"]);
    assert_eq!(desk.world().tick(), 0);
    desk.key(Key::Tab);
    assert!(desk.world().tick() > 100);
    desk.key(Key::F4);
    desk.send(Event::PointerMoved(at(50.0, 12.0)));
    desk.press(Modifiers::SHIFT, Key::F4);
    assert_eq!(desk.body_at("player"), [50.0, 12.0]);
    assert_eq!(desk.drawn(), yard());
}

#[test]
fn a_button_wired_to_a_door_opens_it_and_the_wire_follows_a_rename_a_copy_and_a_delete() {
    let mut desk = Desk::drawing(yard());
    desk.place("Button", 6.0, 5.0);
    desk.click_on(&["Door"]);
    desk.drag(at(40.0, 4.0), at(42.0, 8.0));
    desk.wire(at(6.0, 5.0), at(41.0, 6.0));
    desk.click(at(41.0, 6.0));
    desk.fill("Id", "gate");
    let wire = |id, from, to| json!({ "id": id, "graph": "flip", "inputs": { "in": from }, "outputs": { "out": to } });
    assert_eq!(desk.drawn()["circuits"], json!([wire("wire_1", "button_1", "gate")]));

    desk.key(Key::F4);
    desk.harness.state_mut().playback.step(&[crate::world::Command::Interact], &|_, _| false);
    desk.harness.run_steps(90);
    assert_eq!(desk.world().signal("gate.on"), Some(true.into()));

    desk.key(Key::F4);
    desk.drag(at(50.0, 12.0), at(5.5, 2.0));
    desk.click_on(&["Duplicate"]);
    assert_eq!(desk.drawn()["circuits"][1], wire("wire_2", "button_2", "gate_1"));
    desk.click(at(40.3, 4.3));
    desk.key(Key::Delete);
    assert_eq!(desk.drawn()["circuits"], json!([wire("wire_2", "button_2", "gate_1")]));
}

#[test]
fn the_ports_of_any_circuit_are_wired_and_cut_by_clicking() {
    let mut level = yard();
    level["props"] = json!([{ "type": "lever", "at": [40, 40] }, { "type": "lever", "at": [40, 50] }]);
    level["lights"] = json!([{ "type": "point", "at": [55, 45] }]);
    let mut desk = Desk::drawing(level);
    desk.click_on(&["Circuit…", "Both"]);
    desk.place("Wire a…", 40.0, 40.0);
    desk.place("Wire b…", 40.0, 50.0);
    let output = &serde_json::from_str::<Plain>(include_str!("../../../graphs/circuits/both.json")).unwrap();
    let output = output["nodes"].as_array().unwrap().last().unwrap()["id"].as_str().unwrap();
    desk.place(&format!("Wire {output}…"), 5.0, 5.0);
    assert!(desk.shows("Nothing can switch player"));
    desk.place(&format!("Wire {output}…"), 55.0, 45.0);
    desk.click_on(&["lever_1 ×"]);
    let circuit = &desk.drawn()["circuits"][0];
    assert_eq!(
        [&circuit["inputs"], &circuit["outputs"]],
        [&json!({ "b": "lever_2" }), &json!({ output: "light_1" })]
    );
    assert!(!desk.editor().reload.has_errors());
}

#[test]
fn every_kind_of_light_and_prop_can_be_placed_and_has_a_row_for_each_field() {
    let mut desk = Desk::drawing(yard());
    let title = |name: &str| glassmind_editor::words::capitalised(&name.replace('_', " "));
    for list in level_shape().fields() {
        let Shape::Each { item, .. } = &list.shape else { continue };
        let (Shape::Tagged(records), "lights" | "props") = (&**item, list.name) else { continue };
        for (tag, record) in records {
            desk.click_on(&[&title(tag)]);
            if desk.drawn().get(list.name).is_none() {
                desk.click(at(40.0, 40.0));
            }
            assert_eq!(desk.drawn()[list.name][0]["type"], *tag);
            // A pickup names a ware, and this level has none.
            assert_eq!(desk.editor().reload.has_errors(), *tag == "pickup", "{tag}");
            for field in record.fields().iter().filter(|field| field.name != "polygon") {
                assert!(desk.shows(&title(field.name)), "{tag} has no row for {}", field.name);
            }
            desk.click_on(&["Undo"]);
        }
    }
}

#[test]
fn the_inspector_overrides_one_field_of_an_archetype_and_takes_it_back() {
    let mut desk = Desk::drawing(yard());
    desk.place("Guard", 40.0, 40.0);
    desk.fill("Facing", "90");
    desk.place("Pick", 44.0, 44.0);
    desk.scroll_and_click("Facing", "Sight");
    desk.fill("Range", "4");
    let guard = json!({ "id": "guard_1", "archetype": "guard", "at": [44, 44], "facing": 90, "sight": { "range": 4 } });
    assert_eq!(desk.drawn()["agents"][0], guard);
    let sight = &desk.world().stage.bodies[1].traits.sight;
    assert_eq!((sight.range, sight.interval), (4.0, 3));
    desk.click_on(&["Remove Range"]);
    assert_eq!(desk.drawn()["agents"][0].get("sight"), None);
}

#[test]
fn a_level_with_an_error_says_so_and_is_neither_played_nor_saved() {
    let mut desk = Desk::drawing(yard());
    desk.place("Guard", 25.0, 25.0);
    desk.key(Key::F4);
    desk.press(CTRL, Key::S);
    assert!(desk.shows("starts inside a wall") && desk.editor().is_drawing());
    assert_eq!(desk.read(YARD), yard().to_string());
    desk.drag(at(25.0, 25.0), at(45.0, 25.0));
    assert!(!desk.shows("starts inside a wall") && desk.body_at("guard_1") == [45.0, 25.0]);
}

const HAND_WRITTEN: &str = r#"{ "kind":"level", "size":[ 60,60 ],
    "walls":[ {"rect":[20,20,10,10.0]},   // the keep
              /* a rock */ {"polygon":[[40,8],[46,8],[43,14]]} ],
    "props":[ {"type":"lever","at":[10,40]}, {"type":"door","rect":[40,40,1,4]} ],
    "player":{"at":[5,5]} // by the gate
}"#;

proptest! {
    #![proptest_config(crate::seeded(12))]

    #[test]
    fn any_drawing_can_be_undone_and_redone_and_survives_a_save(
        gestures in prop::collection::vec((0..14_usize, [0..7_usize, 0..7_usize]), 1..10),
    ) {
        let mut desk = Desk::drawing(yard());
        desk.write(YARD, HAND_WRITTEN);
        let places = [(25.0, 25.0), (43.0, 10.0), (10.0, 40.0), (40.5, 42.0), (52.0, 52.0), (14.0, 14.0), (5.0, 5.0)];
        let mut versions = vec![desk.drawn_text()];
        for (gesture, ends) in gestures {
            let [from, to] = ends.map(|place| at(places[place].0, places[place].1));
            match gesture {
                0..8 => {
                    desk.click_on(&[["Select", "Select", "Wall", "Cells", "Wire", "Monster", "Spot", "Plate"][gesture]]);
                    desk.drag(from, to);
                }
                _ => {
                    desk.key(Key::V);
                    desk.click(from);
                    let keys = [Key::Delete, Key::Delete, Key::R, Key::ArrowLeft, Key::D, Key::R];
                    let modifiers = [CTRL, Modifiers::SHIFT].get((gesture - 8).wrapping_sub(4)).copied();
                    desk.press(modifiers.unwrap_or_default(), keys[gesture - 8]);
                }
            }
            versions.push(desk.drawn_text());
        }
        versions.dedup();
        for forward in [false, true] {
            let mut seen = vec![desk.drawn_text()];
            while desk.editor().can(if forward { Action::Redo } else { Action::Undo }) {
                desk.press(CTRL, if forward { Key::Y } else { Key::Z });
                seen.push(desk.drawn_text());
            }
            seen.dedup();
            if !forward {
                seen.reverse();
            }
            prop_assert_eq!(&seen, &versions);
        }
        let (text, hash, has_errors) = (desk.drawn_text(), desk.world().hash(), desk.editor().reload.has_errors());
        prop_assert!(text.starts_with(r#"{ "kind":"level", "size":[ 60,60 ],"#), "{text}");
        desk.press(CTRL, Key::S);
        prop_assert_eq!(desk.read(YARD), if has_errors { HAND_WRITTEN } else { &text });
        if !has_errors {
            let level = Project::open(desk.folder.path(), crate::registry()).load_level("yard").unwrap();
            prop_assert_eq!(World::new(&level, 0).hash(), hash);
        }
    }
}

#[test]
fn mistakes_of_design_are_listed_while_drawing() {
    let mut level = yard();
    level["walls"] = json!([{ "rect": [20, 5, 1, 10] }]);
    level["props"] = json!([{ "id": "gate", "type": "door", "rect": [20, 8, 1, 2] }]);
    assert!(Desk::drawing(level).shows("is inside a wall, so opening it makes no way"));
}
