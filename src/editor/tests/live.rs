use glassmind_editor::canvas::Symbol;

use super::*;

fn moody() -> Desk {
    let mut tree = sample();
    tree["root"]["children"][0]["while"] = "mood == 1".into();
    Desk::with_tree(tree)
}

#[test]
fn an_agent_in_a_crowd_is_found_by_its_id_or_by_what_it_is_doing() {
    let agent = |nth: u32| {
        let root = wait(if nth == 17 { "Übel_Sulking" } else { "resting" });
        json!({ "id": format!("m{nth}"), "at": [2 + nth, 10], "tree": { "root": root } })
    };
    let level = json!({ "kind": "level", "size": [40, 40], "agents": Vec::from_iter((1..=30).map(agent)) });
    let mut desk = Desk::start(folder(&[("levels/yard.json", level)]));
    for (typed, id) in [("M2", "m2"), ("Übel_sulk", "m17")] {
        desk.fill("Find an agent", typed);
        assert!(desk.harness.query_all(by().role(Role::Button).label("m1")).next().is_none());
        assert_eq!(desk.editor().nodes.chosen().unwrap().as_str(), id);
    }
}

#[test]
fn clicking_an_agent_in_the_world_chooses_it_and_none_chosen_counts_them_all() {
    let mut desk = Desk::new();
    desk.click(Pos2::new(300.0, 100.0));
    assert_eq!(desk.editor().nodes.chosen().unwrap().as_str(), "bob");
    assert!(desk.shows("Waiting") && desk.shows("sense.target"));
    let running = |desk: &Desk| {
        ["first", "second"]
            .map(|id| desk.editor().nodes.snapshot().nodes.get(id).map_or(0, |state| state.running))
    };
    assert_eq!(running(&desk), [1, 0]);
    desk.click_on(&["All agents"]);
    assert_eq!(running(&desk), [2, 0]);
}

#[test]
fn editing_a_blackboard_changes_one_agent_and_the_value_flashes() {
    let mut desk = moody();
    desk.fill("mood", "3");
    assert_eq!([desk.leaf("ann"), desk.leaf("bob")], ["second", "first"]);
    let snapshot = desk.editor().nodes.snapshot();
    assert!(snapshot.freshness(snapshot.agent.as_ref().unwrap().blackboard[0].changed.unwrap()) > 0.5);
    desk.select("first");
    assert!(desk.shows("Its `while` was false on this tick: mood = 3"));
}

#[test]
fn a_halted_node_shows_it_and_fades() {
    let mut desk = moody();
    desk.fill("mood", "3");
    desk.fill("mood", "1");
    let result = |desk: &Desk| desk.marks("second").symbol;
    assert!(matches!(result(&desk), Some((Symbol::Halted, 0.8..))));
    desk.harness.run_steps(80);
    assert_eq!(result(&desk), None);
}

#[test]
fn the_game_pauses_steps_and_changes_speed() {
    let mut desk = Desk::new();
    desk.click_on(&["⏸ Pause"]);
    let tick = desk.world().tick();
    desk.key(Key::F10);
    desk.harness.run_steps(5);
    assert_eq!(desk.world().tick(), tick + 1);
    desk.click_on(&["Game speed", "4×", "▶ Resume"]);
    let tick = desk.world().tick();
    desk.harness.run_steps(5);
    assert_eq!(desk.world().tick(), tick + 20);
}

#[test]
fn a_breakpoint_stops_for_this_agent_or_for_any() {
    for (modifiers, stops) in [(Modifiers::NONE, false), (Modifiers::SHIFT, true)] {
        let mut desk = moody();
        desk.select("second");
        desk.press(modifiers, Key::F9);
        let upset = |agent: &str| crate::world::Command::SetKey {
            agent: agent.into(),
            key: "mood".into(),
            value: 0.0.into(),
        };
        let state = |desk: &Desk| {
            (desk.harness.state().playback.clock.paused, desk.editor().nodes.chosen().unwrap().to_string())
        };
        desk.harness.state_mut().playback.command(upset("bob"));
        desk.harness.run_steps(3);
        assert_eq!(state(&desk), (stops, if stops { "bob" } else { "ann" }.to_owned()));
        desk.harness.state_mut().playback.clock.paused = false;
        desk.harness.state_mut().playback.command(upset("ann"));
        desk.harness.run_steps(3);
        assert_eq!(state(&desk), (true, "ann".to_owned()));
    }
}

#[test]
fn a_forced_node_gives_its_result_until_it_is_freed() {
    let mut desk = Desk::new();
    desk.select("first");
    desk.click_on(&["Debug", "Force failure"]);
    assert_eq!([desk.leaf("ann"), desk.leaf("bob")], ["second", "first"]);
    desk.click_on(&["Debug", "Stop forcing"]);
    assert_eq!(desk.leaf("ann"), "first");
}

#[test]
fn a_breakpoint_leaves_a_field_that_is_being_typed_in_alone() {
    let mut desk = moody();
    desk.select("second");
    desk.key(Key::F9);
    desk.select("first");
    desk.fill("while", "mood == 22 or false");
    assert!(desk.harness.state().playback.clock.paused);
    assert_eq!(desk.node("first")["while"], "mood == 22 or false");
    assert_eq!(desk.outline(), "top(first both(second third))");
}

#[test]
fn an_expression_left_unfinished_gives_agents_the_version_from_before_the_typing() {
    let mut desk = moody();
    desk.select("first");
    desk.fill("while", "mood == 2 or");
    assert!(desk.shows("Agents keep the last valid version"));
    assert_eq!(desk.leaf("ann"), "first");
}

#[test]
fn a_breakpoint_follows_its_node_into_an_extracted_tree() {
    let mut desk = Desk::new();
    desk.select("third");
    desk.key(Key::F9);
    desk.select("both");
    desk.press(CTRL, Key::E);
    desk.key(Key::O);
    assert!(desk.editor().nodes.sheet.name == "both" && desk.marks("third").has_breakpoint);
}
