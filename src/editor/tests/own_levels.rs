use super::{
    tools::{YARD, at, yard},
    *,
};

impl Desk {
    fn name_level(&mut self, button: &str, name: &str) {
        self.click_on(&[button]);
        self.type_text(name);
        self.key(Key::Enter);
        self.harness.run_steps(2);
    }

    fn drawing_built_in(level: &str) -> Self {
        let mut desk = Self::start_level(folder(&[]), level);
        desk.key(Key::F4);
        desk
    }

    fn is_test_run(&self) -> bool {
        self.editor().is_test_run(&self.harness.state().playback)
    }

    fn own_levels(&self) -> Vec<String> {
        Project::open(self.folder.path(), crate::registry()).own_levels().into_keys().collect()
    }
}

#[test]
fn a_new_level_is_saved_at_once_under_a_free_name_and_can_be_renamed() {
    let mut desk = Desk::drawing_built_in("wilds");
    desk.name_level("New level…", "Vault");
    assert!(desk.shows("already a level named Vault"));
    desk.type_text("porch");
    desk.key(Key::Enter);
    assert!(
        desk.own_levels() == ["porch"] && desk.world().signal("goal").is_some() && desk.editor().is_drawing()
    );

    let scenario = |level: &str| json!({ "kind": "scenario", "level": level, "ticks": 1, "expect": [{ "if": "goal.off" }] });
    desk.write("scenarios/a.json", &scenario("porch").to_string());
    desk.write("scenarios/b.json", &scenario("../levels/porch.json").to_string());
    desk.name_level("Rename…", "hall");
    desk.play("hall");
    desk.press(CTRL, Key::S);
    assert_eq!(desk.own_levels(), ["hall"]);
    assert_eq!(
        [desk.json("scenarios/a.json"), desk.json("scenarios/b.json")],
        [scenario("hall"), scenario("../levels/hall.json")]
    );
    assert_eq!(desk.errors(), [""; 0]);
}

#[test]
fn save_as_takes_the_edits_and_leaves_the_built_in_level_untouched() {
    let mut desk = Desk::drawing_built_in("first_night");
    desk.place("Lever", 4.0, 4.0);
    desk.name_level("Save as…", "mine");
    assert!(desk.own_levels() == ["mine"] && desk.read("levels/mine.json").contains("lever_1"));
    assert!(!desk.editor().has_unsaved_edits() && desk.editor().runs.level == "mine");
    desk.play("first_night");
    assert!(desk.world().signal("lever_1").is_none());
}

#[test]
fn deleting_a_door_takes_what_names_it_and_leaves_a_level_that_check_takes() {
    let mut desk = Desk::drawing_built_in("first_night");
    let before = desk.drawn();
    desk.click(at(13.4, 11.0));
    desk.key(Key::Delete);
    assert!(desk.shows("Deleted door, and took it out of the level's guide"));
    desk.press(CTRL, Key::S);
    assert!(!desk.read("levels/first_night.json").contains("door.on") && desk.errors().is_empty());
    desk.press(CTRL, Key::Z);
    assert_eq!(desk.drawn(), before);
}

#[test]
fn whatever_is_deleted_from_a_built_in_level_leaves_nothing_that_names_it() {
    for level in ["first_night", "vault", "workshop"] {
        let mut desk = Desk::drawing_built_in(level);
        let things =
            ["props", "agents"].map(|field| desk.drawn()[field].as_array().unwrap().clone()).concat();
        for place in
            things.iter().filter(|thing| thing["id"].is_string()).filter_map(|thing| thing["at"].as_array())
        {
            desk.click(at(place[0].as_f64().unwrap(), place[1].as_f64().unwrap()));
            desk.key(Key::Delete);
            assert_eq!(
                desk.editor().reload.errors().map(ToString::to_string).collect::<Vec<_>>(),
                [""; 0],
                "{level}"
            );
        }
        desk.press(CTRL, Key::A);
        desk.key(Key::Delete);
        desk.press(CTRL, Key::S);
        assert!(desk.drawn()["agents"] == json!([]) && desk.own_levels() == [level], "{level}");
        assert_eq!(desk.errors(), [""; 0]);
    }
}

#[test]
fn a_made_up_id_that_is_named_does_not_pass_to_another_thing() {
    let mut level = yard();
    level["props"] = [10, 20, 30].map(|y| json!({ "type": "lever", "at": [40, y] })).into();
    level["win"] = "lever_1 or lever_3".into();
    let mut desk = Desk::drawing(level);
    desk.click(at(40.0, 10.0));
    desk.key(Key::Delete);
    assert_eq!(
        (&desk.drawn()["win"], &desk.drawn()["props"][1]["id"]),
        (&json!("lever_3"), &json!("lever_3"))
    );
}

#[test]
fn a_slip_in_the_guide_names_its_row_and_is_not_saved() {
    let mut level = yard();
    level["guide"] = json!({ "prompts": [{ "text": "Go", "done": "player.dead" }] });
    let mut desk = Desk::drawing(level.clone());
    desk.harness.state_mut().editor.workspace.level_mut().unwrap().set(
        "guide",
        Some(json!({ "prompts": [{ "text": "Go", "done": "door.on" }] }).into()),
        None,
    );
    desk.press(CTRL, Key::S);
    assert!(
        desk.shows("Guide › Prompts › Entry 1 › Done: The level has nothing named")
            && desk.shows("Did not save")
    );
    assert_eq!(desk.json(YARD), level);
}

#[test]
fn a_level_with_an_error_opens_to_be_mended_and_is_then_played() {
    let mut level = yard();
    level["player"]["at"] = json!([25, 25]);
    let mut desk = Desk::start(folder(&[(YARD, level)]));
    desk.play("yard");
    assert!(desk.editor().is_drawing() && desk.shows("player › At: "));
    desk.key(Key::Tab);
    assert!(desk.shows("cannot be played") && desk.world().player.is_none());
    desk.key(Key::F4);
    desk.drag(at(25.0, 25.0), at(45.0, 25.0));
    desk.press(CTRL, Key::S);
    desk.key(Key::F4);
    desk.harness.run_steps(5);
    assert!(desk.errors().is_empty() && desk.body_at("player") == [45.0, 25.0] && desk.world().tick() > 0);
}

#[test]
fn a_level_that_is_not_well_formed_is_mended_as_text() {
    let folder = folder(&[]);
    let text = yard().to_string();
    save(&folder.path().join(YARD), &text[..text.len() - 1]).unwrap();
    let mut desk = Desk::start(folder);
    desk.play("yard");
    desk.click_on(&["The text of its file"]);
    desk.press(CTRL, Key::End);
    desk.type_text("}");
    desk.press(CTRL, Key::S);
    assert_eq!(desk.read(YARD), text);
}

#[test]
fn f4_twice_keeps_the_run_and_only_a_run_from_an_edit_is_a_test() {
    let mut desk = Desk::start(folder(&[(YARD, yard())]));
    desk.harness.run_steps(100);
    desk.key(Key::F4);
    desk.place("Lever", 40.0, 40.0);
    desk.press(CTRL, Key::Z);
    desk.key(Key::F4);
    assert!(desk.world().tick() > 100 && !desk.is_test_run());
    desk.key(Key::F4);
    desk.place("Lever", 40.0, 40.0);
    desk.press(CTRL, Key::S);
    desk.key(Key::F4);
    assert!(desk.world().tick() < 10 && desk.is_test_run());
    desk.play("yard");
    assert!(!desk.is_test_run());
}

#[test]
fn save_as_leaves_the_first_level_only_the_renames_of_graphs_and_ports() {
    let mut desk = Desk::at_relay(folder(&[]));
    desk.fill("Graph Name", "pass");
    desk.select("out");
    desk.fill("id", "open");
    desk.key(Key::F4);
    desk.fill("Name", "My Fine Title");
    // The adventure names both.
    desk.click(at(25.0, 10.0));
    desk.key(Key::Delete);
    desk.click(at(9.5, 18.0));
    desk.fill("Id", "smith");
    desk.name_level("Save as…", "mine");
    let built_in = include_str!("../../../levels/workshop.json");
    let renamed = built_in.replace("\"relay\"", "\"pass\"").replace("\"out\":", "\"open\":");
    assert_eq!(desk.json("levels/workshop.json"), serde_json::from_str::<Plain>(&renamed).unwrap());
    let mine = desk.json("levels/mine.json");
    assert_eq!(
        [&mine["name"], &mine["adventure"], &mine["agents"][0]["id"]],
        ["My Fine Title", "workshop_mine", "smith"]
    );
    assert!(!desk.path("assets/adventures/workshop.json").exists() && !desk.editor().has_unsaved_edits());
    assert_eq!(desk.errors(), [""; 0]);
}

#[test]
fn a_port_whose_rename_is_undone_after_save_as_goes_back_in_the_new_level_too() {
    let mut desk = Desk::at_relay(folder(&[]));
    desk.select("out");
    desk.fill("id", "open");
    desk.key(Key::F4);
    desk.name_level("Save as…", "mine");
    desk.click_on(&["Node Graph"]);
    desk.press(CTRL, Key::O);
    desk.pick("circuits/relay");
    desk.press(CTRL, Key::Z);
    desk.press(CTRL, Key::S);
    assert_eq!((desk.own_levels(), desk.errors()), (vec!["mine".to_owned()], Vec::new()));
}

#[test]
fn a_level_that_cannot_be_read_is_never_replaced_by_a_part_of_itself() {
    let broken = yard().to_string().replace("\"size\"", "\"oops \"size\"");
    let mut desk = Desk::drawing(yard());
    desk.place("Lever", 40.0, 40.0);
    let draft = desk.drawn();
    save(&desk.path(YARD), &broken).unwrap();
    let mut desk = desk.restart();
    desk.click_on(&["Ask me next time"]);
    desk.play("yard");
    desk.key(Key::W);
    desk.drag(at(10.0, 10.0), at(15.0, 15.0));
    assert!(!desk.editor().has_unsaved_edits() && !desk.shows("Keep the editor's version"));

    let mut desk = desk.restart();
    desk.click_on(&["Restore", "Keep the editor's version", "Save Level"]);
    assert_eq!(desk.json(YARD), draft);
}

#[test]
fn text_that_is_half_mended_comes_back_after_a_crash() {
    let folder = folder(&[]);
    save(&folder.path().join(YARD), r#"{ "kind": "level", "size": ["#).unwrap();
    let mut desk = Desk::start(folder);
    desk.play("yard");
    for rest in ["9, 9]", "}"] {
        desk.click_on(&["The text of its file"]);
        desk.press(CTRL, Key::End);
        desk.type_text(rest);
        desk.harness.run_steps(4);
        desk = desk.restart();
        desk.click_on(&["Restore"]);
    }
    desk.press(CTRL, Key::S);
    assert_eq!(desk.json(YARD), json!({ "kind": "level", "size": [9, 9] }));
}

#[test]
fn an_exit_follows_the_name_of_its_level_and_the_id_of_its_entrance() {
    let mut level = json!({ "kind": "level", "size": [60, 60], "player": { "at": [2, 2] } });
    level["props"] = json!([{ "id": "mat", "type": "lever", "at": [40, 40] }]);
    let mut desk = Desk::drawing(level.clone());
    let exit = |level: &str, entrance: &str| json!({ "type": "exit", "rect": [5, 5, 1, 1], "level": level, "entrance": entrance });
    level["props"] = json!([exit("yard", "mat"), exit("wilds", "mat")]);
    desk.write("levels/hall.json", &level.to_string());
    desk.click(at(40.0, 40.0));
    desk.fill("Id", "step");
    desk.name_level("Rename…", "court");
    desk.press(CTRL, Key::S);
    assert_eq!(desk.json("levels/hall.json")["props"], json!([exit("court", "step"), exit("wilds", "mat")]));
}
