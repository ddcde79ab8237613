use super::*;

const MIND: &str = "graphs/trees/mind.json";

fn only(id: &str) -> String {
    tree_file(wait(id)).to_string()
}

fn edited() -> Desk {
    let mut desk = Desk::new();
    desk.select("first");
    desk.key(Key::Delete);
    desk
}

#[test]
fn an_invalid_draft_survives_a_save_with_all_that_its_file_held() {
    let mut desk = Desk::new();
    desk.write(MIND, "// head\n{ \"$schema\": \"s\", \"kind\": \"tree\", \"odd\": 1, \"root\": { \"id\": \"top\", \"type\": \"invert\", \"children\": [\n// why\n{ \"type\": \"wait\" } ] } }");
    desk.select("wait_1");
    desk.key(Key::U);
    desk.click_on(&["Save Graph"]);
    let saved = desk.read(MIND);
    assert!(
        ["// head", "\"$schema\": \"s\"", "\"odd\": 1", "// why", "\"detached\"", "\"layout\""]
            .iter()
            .all(|part| saved.contains(part)),
        "{saved}"
    );
    let desk = desk.restart();
    assert_eq!((desk.outline().as_str(), desk.leaf("ann")), ("top wait_1", "tree_has_errors"));
    assert!(desk.shows("Its agents stand still until it is mended"));
}

#[test]
fn a_text_editors_changes_reload_through_a_half_written_file_a_rename_and_an_error() {
    let mut desk = Desk::new();
    desk.write(MIND, &only("a")[..20]);
    assert!(desk.shows("cannot be read") && desk.leaf("ann") == "first");
    std::fs::remove_file(desk.path(MIND)).unwrap();
    desk.harness.run_steps(8);
    desk.write(MIND, &only("b"));
    assert_eq!(desk.leaf("ann"), "b");
    desk.write(MIND, &only("c").replace("wait", "wiat"));
    assert!(desk.shows("Agents keep the last valid version") && desk.leaf("ann") == "b");
    desk.key(Key::Tab);
    desk.write(MIND, &only("d"));
    assert_eq!(desk.leaf("bob"), "d");
}

#[test]
fn a_file_changed_under_unsaved_edits_asks_which_to_keep() {
    for (answer, leaf) in [("Keep my edits", "second"), ("Load the file", "theirs")] {
        let mut desk = edited();
        save(&desk.path(MIND), &only("theirs")).unwrap();
        desk.press(CTRL, Key::S);
        assert_eq!((desk.read(MIND), desk.leaf("ann")), (only("theirs"), "second"));
        desk.click_on(&[answer, "Save Graph"]);
        assert!(desk.leaf("ann") == leaf && desk.read(MIND).contains(leaf));
    }
}

#[test]
fn a_failed_save_says_why_and_keeps_the_draft() {
    let mut desk = edited();
    let mut permissions = std::fs::metadata(desk.path(MIND)).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.path(MIND), permissions).unwrap();
    desk.press(CTRL, Key::S);
    assert!(desk.shows("the file is read-only") && desk.editor().draft().unwrap().is_dirty());
}

#[test]
fn saving_a_built_in_tree_copies_it_into_the_project_and_says_where() {
    let mut desk = Desk::new();
    desk.click_on(&["Open Graph"]);
    assert!(desk.shows("On disk") && desk.shows("Built in"));
    desk.pick("idle");
    desk.click_on(&["Save Graph"]);
    assert!(desk.path("graphs/trees/idle.json").exists() && desk.shows("idle.json"));
}

#[test]
fn no_way_of_leaving_a_draft_loses_it() {
    let mut desk = edited();
    desk.click_on(&["New", "bob", "Clear Graph"]);
    assert_eq!((desk.outline().as_str(), desk.leaf("ann")), ("", "second"));
    desk.press(CTRL, Key::Z);
    desk.harness.state_mut().editor.ask_to_quit();
    desk.harness.run_steps(3);
    assert!(!desk.editor().has_quit());
    desk.click_on(&["Save all and quit"]);
    assert!(desk.editor().has_quit());
    assert_eq!(desk.restart().outline(), "top(both(second third))");
}

#[test]
fn a_dialog_is_answered_by_keys_and_starts_on_the_answer_that_loses_nothing() {
    let mut desk = edited();
    for (keys, quits) in [([Key::ArrowLeft, Key::Enter], false), ([Key::ArrowRight, Key::Enter], true)] {
        desk.harness.state_mut().editor.ask_to_quit();
        desk.harness.run_steps(3);
        for key in keys {
            desk.key(key);
        }
        assert_eq!((desk.editor().has_quit(), desk.editor().is_asking_to_quit()), (quits, false));
    }
    let mut desk = desk.restart();
    assert_eq!(desk.leaf("ann"), "first");
    // The desk starts with a Tab, which has chosen the second answer.
    for key in [Key::ArrowLeft, Key::Enter] {
        desk.key(key);
    }
    assert_eq!(desk.leaf("ann"), "second");
}

#[test]
fn after_a_crash_the_next_start_offers_the_edits_back() {
    let mut desk = edited().restart();
    desk.click_on(&["Ask me next time"]);
    let mut desk = desk.restart();
    assert_eq!(desk.leaf("ann"), "first");
    desk.click_on(&["Restore"]);
    assert_eq!((desk.outline().as_str(), desk.leaf("ann")), ("top(both(second third))", "second"));
    desk.press(CTRL, Key::S);
    assert!(!desk.restart().editor().has_dialog());
}

#[test]
fn renaming_rewrites_the_users_of_the_old_name_and_can_be_undone() {
    let mut desk = edited();
    desk.write(
        "graphs/trees/user.json",
        &tree_file(json!({ "type": "subtree", "tree": "Mind" })).to_string(),
    );
    desk.fill("Graph Name", "idle");
    assert!(desk.shows("already a tree named idle"));
    desk.fill("Graph Name", "brain");
    assert_eq!(desk.world().task("ann").unwrap().tree().name().as_str(), "brain");
    assert!(desk.path(MIND).exists() && !desk.path("graphs/trees/brain.json").exists());
    desk.press(CTRL, Key::S);
    assert_eq!(desk.read("levels/yard.json"), level_file("brain".into()).to_string());
    assert!(desk.read("graphs/trees/user.json").contains("brain") && !desk.path(MIND).exists());

    desk.press(CTRL, Key::Z);
    desk.press(CTRL, Key::Z);
    assert_eq!(
        (desk.editor().nodes.sheet.name.as_str(), desk.tree_of("bob"), desk.leaf("bob")),
        ("mind", "mind", "first")
    );
    desk.press(CTRL, Key::S);
    assert_eq!(desk.read("levels/yard.json"), level_file("mind".into()).to_string());
    assert_eq!(desk.read(MIND), sample().to_string());
    assert!(!desk.path("graphs/trees/brain.json").exists());
}

#[test]
fn renaming_a_built_in_tree_copies_its_built_in_users_and_undoing_that_removes_the_copies() {
    let mut desk = Desk::new();
    desk.press(CTRL, Key::O);
    desk.pick("monster");
    desk.fill("Graph Name", "troll");
    desk.press(CTRL, Key::S);
    assert!(desk.read("assets/archetypes/monster.json").contains("\"tree\": \"troll\""));
    assert!(desk.path("graphs/trees/troll.json").exists());
    desk.press(CTRL, Key::Z);
    desk.press(CTRL, Key::S);
    let copies = ["assets/archetypes/monster.json", "graphs/trees/troll.json", "graphs/trees/monster.json"];
    assert!(copies.iter().all(|copy| !desk.path(copy).exists()));
}

#[test]
fn an_inline_tree_is_saved_back_into_its_level() {
    let mut desk = Desk::start(folder(&[("levels/yard.json", level_file(sample()))]));
    desk.select("first");
    desk.key(Key::Delete);
    desk.press(CTRL, Key::S);
    let desk = desk.restart();
    assert_eq!([desk.leaf("ann"), desk.leaf("bob")], ["second", "first"]);
}

#[test]
fn renaming_an_archetypes_tree_never_restarts_the_run() {
    let level =
        json!({ "kind": "level", "size": [40, 40], "agents": [{ "archetype": "sage", "at": [9, 9] }] });
    let mut desk = Desk::start(folder(&[
        ("levels/yard.json", level),
        ("assets/archetypes/sage.json", json!({ "kind": "archetype", "tree": "mind" })),
        ("graphs/trees/mind.json", sample()),
    ]));
    // Files are polled only on some frames, so each rename falls on another.
    for nth in 0..6 {
        desk.harness.run_steps(30 + nth);
        let before = desk.world().tick();
        desk.fill("Graph Name", &format!("mind{nth}"));
        desk.press(CTRL, Key::S);
        assert!(desk.read("assets/archetypes/sage.json").contains(&format!("mind{nth}")));
        assert!(desk.world().tick() > before, "rename {nth}");
        assert_eq!(desk.tree_of("sage_1"), format!("mind{nth}"));
    }
}
