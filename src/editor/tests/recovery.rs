use super::{
    tools::{YARD, yard},
    *,
};

impl Desk {
    fn draft_new_tree(&mut self, leaf: &str) {
        self.click_on(&["New"]);
        self.click(self.grid());
        self.key(Key::Space);
        self.pick(leaf);
        self.harness.run_steps(4);
    }
}

#[test]
fn an_emitters_edits_come_back_after_a_crash() {
    let mut desk = Desk::at_particles(None);
    desk.click_on(&["On"]);
    let mut desk = desk.restart();
    assert!(desk.hit().on);
    desk.click_on(&["Restore"]);
    assert!(!desk.hit().on && desk.shows("Try in game"));
}

#[test]
fn an_inline_trees_edits_come_back_to_their_level_from_another() {
    let mut desk = Desk::start(folder(&[(YARD, level_file(sample())), ("levels/hall.json", yard())]));
    desk.select("first");
    desk.key(Key::Delete);
    desk.harness.run_steps(4);
    let mut desk = desk.restart_in("hall");
    desk.click_on(&["Restore"]);
    assert_eq!([desk.leaf("ann"), desk.leaf("bob")], ["second", "first"]);
    desk.press(CTRL, Key::S);
    assert!(!desk.path("graphs/trees").exists());
    assert_eq!(desk.restart().leaf("ann"), "second");
}

#[test]
fn two_drafts_of_one_name_both_come_back_and_each_keeps_its_users() {
    let mut first = Desk::new();
    let mut second = first.beside("yard");
    first.draft_new_tree("wander");
    second.draft_new_tree("look_around");
    second.give_tree("untitled");
    drop(second);
    let mut desk = first.restart();
    desk.click_on(&["Restore"]);
    assert!(desk.shows("untitled is now untitled_2"));
    desk.press(CTRL | Modifiers::SHIFT, Key::S);
    let roots = ["untitled", "untitled_2"]
        .map(|name| desk.json(&format!("graphs/trees/{name}.json"))["root"]["type"].clone());
    assert_eq!(roots, ["wander", "look_around"]);
    assert_eq!(desk.json(YARD)["agents"][0]["tree"], "untitled_2");
}

#[test]
fn a_second_window_leaves_the_first_ones_live_edits_alone() {
    let mut first = Desk::new();
    first.draft_new_tree("wander");
    assert!(!first.beside("yard").editor().has_dialog());
    // Nor is the copy gone for good if something removes it.
    std::fs::remove_dir_all(first.path("home/recovery")).unwrap();
    first.harness.run_steps(4);
    let offered = first.restart();
    assert!(offered.editor().has_dialog() && !offered.beside("yard").editor().has_dialog());
}

#[test]
fn a_file_that_another_window_saves_under_the_same_new_name_is_not_replaced() {
    let mut first = Desk::new();
    let mut second = first.beside("yard");
    first.draft_new_tree("wander");
    second.draft_new_tree("look_around");
    first.press(CTRL, Key::S);
    second.press(CTRL, Key::S);
    assert!(second.shows("in the way"));
    second.fill("Graph Name", "mine");
    second.press(CTRL, Key::S);
    assert!(
        first.read("graphs/trees/untitled.json").contains("wander")
            && first.read("graphs/trees/mine.json").contains("look_around")
    );
}

#[test]
fn what_a_killed_save_left_behind_is_cleared_and_one_under_way_is_not() {
    let desk = Desk::new();
    let [left, live] = ["levels/.saving-left", "levels/.saving-live"].map(|name| desk.path(name));
    std::fs::write(&left, "half").unwrap();
    std::fs::write(&live, "half").unwrap();
    let writer = std::fs::File::open(&live).unwrap();
    writer.lock().unwrap();
    let _desk = desk.restart();
    assert!(!left.exists() && live.exists());
}
