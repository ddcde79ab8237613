//! What is typed is taken before a save, or else the save is called off.

use super::{
    tools::{YARD, at, yard},
    *,
};

const MIND: &str = "graphs/trees/mind.json";

impl Desk {
    /// Without leaving the field.
    fn type_into(&mut self, label: &str, text: &str) {
        self.click_on(&[label]);
        self.press(CTRL, Key::A);
        self.type_text(text);
    }

    /// With the press and the release on one frame, as a touchpad's tap has them.
    fn tap(&mut self, label: &str) {
        let (pos, button, modifiers) = (self.widget(label), PointerButton::Primary, Modifiers::NONE);
        self.send(Event::PointerMoved(pos));
        let events = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        self.harness.input_mut().events.extend(events);
        self.harness.run_steps(4);
    }
}

const WAYS_TO_SAVE: [fn(&mut Desk); 3] =
    [|desk| desk.press(CTRL, Key::S), |desk| desk.click_on(&["Save Graph"]), |desk| desk.tap("Save Graph")];

#[test]
fn a_name_or_an_id_that_is_still_being_typed_is_saved() {
    for way_to_save in WAYS_TO_SAVE {
        let mut desk = Desk::new();
        desk.type_into("Graph Name", "coward");
        way_to_save(&mut desk);
        assert!(desk.path("graphs/trees/coward.json").exists() && !desk.path(MIND).exists());
        desk.select("first");
        desk.type_into("id", "nap");
        way_to_save(&mut desk);
        assert!(desk.read("graphs/trees/coward.json").contains("nap"));
    }
}

#[test]
fn a_refused_name_or_number_calls_the_save_off() {
    for way_to_save in WAYS_TO_SAVE {
        for (field, text, why) in [
            ("Graph Name", "idle", "already a tree"),
            ("seconds", "1,000", "1000 or 1.000"),
            ("seconds", "-2", "the least is 0"),
        ] {
            let mut desk = Desk::new();
            desk.select("second");
            desk.key(Key::Delete);
            desk.select("first");
            desk.type_into(field, text);
            way_to_save(&mut desk);
            assert!(desk.shows("Nothing was saved") && desk.shows(why), "{field}");
            assert_eq!(
                (desk.read(MIND), &desk.node("first")["seconds"]),
                (sample().to_string(), &json!(100))
            );
        }
    }
}

#[test]
fn a_number_with_a_decimal_comma_is_saved_whole() {
    let mut desk = Desk::new();
    desk.select("first");
    desk.type_into("seconds", "0,3");
    desk.press(CTRL, Key::S);
    assert_eq!(desk.json(MIND)["root"]["children"][0]["seconds"], 0.3);
}

#[test]
fn escape_drops_what_was_typed() {
    let mut desk = Desk::new();
    desk.type_into("Graph Name", "coward");
    desk.key(Key::Escape);
    assert!(desk.editor().nodes.sheet.name == "mind" && !desk.editor().has_unsaved_edits());
}

#[test]
fn a_things_id_is_taken_by_a_save_by_play_by_another_tab_and_by_a_quit() {
    let ways: [fn(&mut Desk); 4] = [
        |desk| desk.press(CTRL, Key::S),
        |desk| desk.key(Key::F4),
        |desk| desk.tap("Tools"),
        |desk| {
            desk.harness.state_mut().editor.ask_to_quit();
            desk.harness.run_steps(3);
        },
    ];
    for (nth, way) in ways.into_iter().enumerate() {
        let mut level = yard();
        level["props"] = json!([{ "id": "lever", "type": "lever", "at": [40, 40] }]);
        let mut desk = Desk::drawing(level);
        desk.click(at(40.0, 40.0));
        desk.type_into("Id", "crank");
        way(&mut desk);
        assert_eq!(desk.drawn()["props"][0]["id"], "crank", "{nth}");
        assert_eq!(desk.read(YARD).contains("crank"), nth == 0);
        assert!(desk.world().signal("crank").is_some() && !desk.editor().has_quit(), "{nth}");
    }
}
