use super::{
    tools::{YARD, at, yard},
    *,
};

const SAVED: [[i32; 4]; 1] = [[20, 20, 10, 10]];
const MOVED: [[i32; 4]; 1] = [[25, 20, 10, 10]];

impl Desk {
    fn move_blocker(mut self) -> Self {
        self.drag(at(23.0, 23.0), at(28.0, 23.0));
        self
    }

    fn quit(&mut self, answer: &str) {
        self.harness.state_mut().editor.ask_to_quit();
        self.harness.run_steps(3);
        self.click_on(&[answer]);
    }
}

fn yard_with(field: &str, value: Plain) -> String {
    let mut level = yard();
    level[field] = value;
    level.to_string()
}

#[test]
fn a_save_changes_only_the_line_that_was_edited() {
    let text = r#"// head
{
  "$schema": "s",
  "kind": "level",
  // before
  "Walls": [
    // why
    { "id": "block", "rect": [20, 20, 10, 10], "note": "mine" }, // after
    { "polygon": [[1.25, 40], [3, 40], [2, 44]] }
    // closing
  ],
  "size": [60, 60]
}
"#;
    let mut desk = Desk::in_yard();
    desk.write(YARD, text);
    let mut desk = desk.move_blocker();
    desk.press(CTRL, Key::S);
    assert_eq!(desk.read(YARD), text.replace("[20, 20,", "[25, 20,"));
    desk.press(CTRL, Key::Z);
    desk.press(CTRL, Key::S);
    assert_eq!(desk.read(YARD), text);
}

#[test]
fn edits_outlast_a_restart_of_the_level_and_a_visit_to_another() {
    let mut desk = Desk::in_yard().move_blocker();
    desk.play("yard");
    assert_eq!(desk.walls(), MOVED);
    desk.play("vault");
    assert_ne!(desk.walls(), MOVED);
    desk.play("yard");
    desk.click_on(&["Undo"]);
    assert_eq!(desk.walls(), SAVED);
    desk.click_on(&["Redo"]);
    desk.play("vault");
    desk.quit("Save all and quit");
    assert!(desk.editor().has_quit() && !desk.path("levels/vault.json").exists());
    let desk = desk.restart();
    assert!(desk.walls() == MOVED && !desk.editor().has_dialog());
}

#[test]
fn after_a_crash_or_a_quit_the_level_offers_its_edits_back() {
    let mut desk = Desk::in_yard().move_blocker().restart();
    desk.click_on(&["Ask me next time"]);
    assert_eq!(desk.walls(), SAVED);
    let mut desk = desk.restart();
    desk.click_on(&["Restore"]);
    assert_eq!(desk.walls(), MOVED);
    desk.quit("Quit and keep for later");
    let mut desk = desk.restart();
    desk.click_on(&["Discard"]);
    let desk = desk.restart();
    assert!(desk.walls() == SAVED && !desk.editor().has_dialog());
}

#[test]
fn restored_edits_do_not_silently_replace_newer_walls() {
    let desk = Desk::in_yard().move_blocker();
    let theirs = yard_with("walls", json!([]));
    save(&desk.path(YARD), &theirs).unwrap();
    let mut desk = desk.restart();
    desk.click_on(&["Restore", "Save Level"]);
    assert!(desk.shows("unsaved edits in walls") && desk.read(YARD) == theirs);
}

#[test]
fn a_text_editors_change_to_another_field_is_kept_through_save_and_undo() {
    let mut desk = Desk::in_yard().move_blocker();
    desk.write(YARD, &yard_with("name", "Theirs".into()));
    desk.press(CTRL, Key::S);
    assert!(desk.read(YARD).contains("Theirs") && desk.read(YARD).contains("[25,20,10,10]"));
    desk.click_on(&["Undo", "Save Level"]);
    assert!(desk.read(YARD).contains("Theirs") && desk.read(YARD).contains("[20,20,10,10]"));
}

#[test]
fn walls_changed_under_unsaved_edits_ask_which_to_keep() {
    for (answer, walls) in [("Keep my edits", MOVED), ("Load the file", [[40, 40, 1, 1]])] {
        let mut desk = Desk::in_yard().move_blocker();
        let theirs = yard_with("walls", json!([{ "rect": [40, 40, 1, 1] }]));
        save(&desk.path(YARD), &theirs).unwrap();
        desk.press(CTRL, Key::S);
        desk.harness.run_steps(2);
        assert_eq!(desk.read(YARD), theirs);
        desk.click_on(&[answer, "Save Level"]);
        assert_eq!(desk.restart().walls(), walls);
    }
}

#[test]
fn a_text_editors_walls_enter_the_game_once_they_are_sound() {
    let mut desk = Desk::in_yard();
    let negative = yard_with("walls", json!([{ "rect": [1, 1, -1, 1] }]));
    for (broken, words) in [("{ \"kind\": ".to_owned(), "cannot be read"), (negative, "need mending")] {
        desk.write(YARD, &broken);
        desk.click_on(&["Save Level"]);
        assert!(desk.shows(words) && desk.walls() == SAVED && desk.read(YARD) == broken);
    }
    desk.write(YARD, &yard_with("walls", json!([{ "rect": MOVED[0] }])));
    assert!(!desk.shows("need mending") && desk.walls() == MOVED);
}

#[test]
fn a_level_that_would_not_open_is_not_saved_and_one_whose_file_is_gone_is() {
    let mut desk = Desk::in_yard();
    desk.drag(at(25.0, 25.0), at(6.0, 6.0));
    desk.click_on(&["Save Level"]);
    assert!(desk.shows("starts inside a wall"));
    assert_eq!(desk.read(YARD), yard().to_string());
    desk.click_on(&["Revert"]);
    std::fs::remove_file(desk.path(YARD)).unwrap();
    let mut desk = desk.move_blocker();
    desk.click_on(&["Save Level"]);
    assert_eq!(desk.restart().walls(), MOVED);
}

#[test]
fn saving_a_built_in_level_copies_it_into_the_project() {
    let mut desk = Desk::start_level(folder(&[]), "wilds");
    desk.click_on(&["Tools", "Add Blocker"]);
    desk.click(at(1.0, 1.0));
    desk.click_on(&["Save Level"]);
    assert!(desk.shows("Saved") && desk.shows("wilds.json"));
    let (built_in, copy) = (include_str!("../../../levels/wilds.json"), desk.read("levels/wilds.json"));
    assert_eq!(copy.lines().count(), built_in.lines().count() + 1);
    desk.play("wilds");
    assert!(desk.walls().last() == Some(&[0, 0, 2, 2]) && !desk.shows("unsaved"));
}
