use super::*;

fn typing(text: &str) -> Desk {
    let mut desk = Desk::new();
    desk.select("first");
    desk.click_on(&["while"]);
    desk.type_text(text);
    desk.harness.run_steps(2);
    desk
}

#[test]
fn keys_and_functions_are_completed_by_tab_by_the_arrows_and_by_a_click() {
    let mut desk = typing("cla");
    desk.key(Key::Tab);
    desk.type_text("mo");
    desk.harness.run_steps(2);
    desk.click_on(&["Complete mood"]);
    desk.type_text(", 0, 5) < self.heal");
    desk.key(Key::ArrowDown);
    desk.key(Key::ArrowUp);
    desk.key(Key::Enter);
    desk.type_text(" + 1");
    assert_eq!(desk.node("first")["while"], "clamp(mood, 0, 5) < self.health + 1");
    assert!(desk.editor().is_open);
}

#[test]
fn escape_closes_only_the_list_and_enter_keeps_a_new_name() {
    let mut desk = typing("m");
    assert!(desk.shows("Complete mood"));
    desk.key(Key::Escape);
    assert!(!desk.shows("Complete mood"));
    desk.type_text("o");
    assert!(desk.shows("Complete mood"));
    desk.key(Key::Enter);
    assert_eq!((desk.node("first")["while"].clone(), desk.shows("Complete mood")), (json!("mo"), false));
}

#[test]
fn the_value_is_the_chosen_agents_on_the_tick_on_show() {
    let mut desk = typing("mood * 21");
    desk.key(Key::Enter);
    assert!(desk.shows("= 21"));
    let before = desk.world().tick();
    desk.harness.run_steps(3);
    desk.fill("mood", "2");
    desk.harness.run_steps(2);
    assert!(desk.shows("= 42"));
    desk.harness.state_mut().playback.seek(before);
    desk.harness.run_steps(3);
    assert!(desk.shows("= 21"));
    desk.click_on(&["All agents"]);
    assert!(!desk.shows("= 21"));
}

#[test]
fn a_levels_condition_is_completed_with_its_signals_and_variables() {
    let props = json!([{ "type": "lever", "id": "crank", "at": [3, 3] }]);
    let level = json!({ "kind": "level", "size": [9, 9], "props": props, "variables": { "score": 0 } });
    let mut desk = Desk::drawing(level);
    desk.scroll_and_click("Name", "Win");
    for typed in ["cra", " and sco"] {
        desk.type_text(typed);
        desk.key(Key::Tab);
    }
    assert_eq!(desk.drawn()["win"], "crank.on and var.score");
}
