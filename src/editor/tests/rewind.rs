use super::*;
use crate::document::files;
use crate::history::{Scenario, StoredRun};

/// `top(alarm, work(early, late))`: each agent is in `early` for a second, and in `alarm` while its mood is 2.
fn desk() -> Desk {
    let alarm = json!({ "id": "alarm", "type": "wait", "seconds": 100, "while": "mood > 1" });
    let work =
        parent("work", "sequence", [json!({ "id": "early", "type": "wait", "seconds": 1 }), wait("late")]);
    let mut desk = Desk::with_tree(tree_file(parent("top", "reactive_selector", [alarm, work])));
    desk.run_to(100);
    let upset = crate::world::Command::SetKey { agent: "ann".into(), key: "mood".into(), value: 2.0.into() };
    desk.harness.state_mut().playback.command(upset);
    desk.run_to(130);
    desk.harness.state_mut().playback.clock.paused = true;
    desk.harness.step();
    desk
}

impl Desk {
    fn run_to(&mut self, tick: u64) {
        let steps = tick - self.world().tick();
        self.harness.run_steps(steps as usize);
        assert_eq!(self.world().tick(), tick);
    }

    fn scrub_to(&mut self, tick: u64) {
        self.click(self.editor().nodes.scrubber().place_of(tick).unwrap());
        assert_eq!(self.world().tick(), tick);
    }

    fn playback(&self) -> &Playback {
        &self.harness.state().playback
    }

    fn mood(&self) -> Option<f64> {
        self.world().task("ann").unwrap().blackboard().get("mood").as_number()
    }
}

#[test]
fn the_scrubber_moves_the_world_the_blackboard_and_the_highlights_to_a_tick() {
    let mut desk = desk();
    desk.scrub_to(70);
    assert_eq!((desk.leaf("ann"), desk.mood()), ("late", Some(1.0)));
    desk.select("early");
    assert!(desk.shows("Succeeded 0.1 s ago"));
    desk.key(Key::OpenBracket);
    desk.press(Modifiers::SHIFT, Key::CloseBracket);
    assert_eq!((desk.world().tick(), desk.leaf("ann")), (11, "early"));

    desk.key(Key::F5);
    desk.harness.run_steps(140);
    assert_eq!((desk.world().tick(), desk.leaf("ann"), desk.playback().clock.paused), (130, "alarm", true));
    assert!(!desk.playback().timeline.is_what_if());
}

#[test]
fn jumps_go_to_when_a_node_ran_and_when_a_key_changed() {
    let mut desk = desk();
    desk.select("late");
    desk.click_on(&["Previous time"]);
    assert_eq!(desk.world().tick(), 61);
    desk.click_on(&["Jump by", "mood", "Next time"]);
    assert_eq!((desk.world().tick(), desk.mood()), (101, Some(2.0)));
}

#[test]
fn one_click_says_why_and_a_click_on_a_node_says_why_not() {
    let mut desk = desk();
    desk.click_on(&["Why?"]);
    assert!(desk.shows("ann is in alarm") && desk.shows("mood was set to 2 by hand on tick 100"));
    desk.scrub_to(50);
    desk.select("alarm");
    assert!(desk.shows("alarm did not run: mood > 1 was false (1)."));
}

#[test]
fn an_edit_in_the_past_starts_a_what_if_that_can_be_left_again() {
    let mut desk = desk();
    desk.scrub_to(30);
    desk.select("alarm");
    desk.fill("while", "mood > 5");
    desk.harness.run_steps(3);
    assert!(desk.shows("First differs on tick 101: ann is in late, and was in alarm."));
    desk.scrub_to(120);
    assert_eq!((desk.leaf("ann"), desk.mood()), ("late", Some(2.0)));
    desk.click_on(&["Back to the first"]);
    assert_eq!(desk.leaf("ann"), "alarm");
    desk.click_on(&["Use mine from here", "Take over"]);
    assert!(desk.leaf("ann") != "alarm" && !desk.playback().is_past() && !desk.playback().clock.paused);
}

#[test]
fn the_heat_map_covers_every_agent_on_the_tree() {
    let mut desk = desk();
    desk.click_on(&["Heat"]);
    // One of two agents, for 30 of 130 ticks.
    assert!(desk.shows("12%  0.5 s") && !desk.shows("Never reached"));
}

#[test]
fn the_run_menu_writes_a_replay_and_a_scenario_that_passes() {
    let mut desk = desk();
    desk.click_on(&["Run", "Save replay", "Run", "Make scenario"]);
    // Other threads write them.
    while desk.shows("Reading the run") {
        desk.harness.step();
    }
    let (problems, project) = (&mut Problems::default(), &desk.editor().workspace.project);
    let replay = files::read_document(&desk.path("replays/yard-1.json"), problems).unwrap();
    let replay = StoredRun::read(&replay, &project.registry, problems).unwrap();
    assert_eq!(replay.timeline.recording.world_at(130).hash(), desk.world().hash());
    let path = desk.path("scenarios/yard-1.json");
    let scenario =
        Scenario::read(&files::read_document(&path, problems).unwrap(), &path, project, problems).unwrap();
    assert!(scenario.try_seed(scenario.seed).is_empty());
    assert!(desk.read("scenarios/yard-1.json").contains(r#"{ "by": 131, "agent": "ann", "in": "alarm" }"#));
}

#[test]
fn the_run_menu_asks_the_window_to_save_and_to_load() {
    let mut desk = desk();
    desk.click_on(&["Run", "Quick save"]);

    desk.click_on(&["Run", "Quick load"]);
    assert_eq!(desk.harness.state().events, [Asked::QuickSave, Asked::QuickLoad]);
}

#[test]
fn a_look_back_at_a_defeat_offers_another_try() {
    let mut desk = desk();
    desk.scrub_to(70);
    assert!(desk.shows("Take over") && !desk.shows("Start again"));
    let Game { editor, playback, .. } = desk.harness.state_mut();
    playback.seek(130);
    playback.step(&[crate::world::Command::Kill(crate::world::PLAYER.into())], &|_, _| false);
    editor.rewind_to_trouble(playback);
    desk.harness.run_steps(3);
    desk.click_on(&["Start again"]);
    assert!(desk.harness.state().events.contains(&Asked::Retry));
}

#[test]
fn a_retry_keeps_an_edit_that_was_made_after_the_checkpoint() {
    let mut desk = Desk::new();
    let checkpoints = json!([{ "when": "player.alive" }]);
    let guided = json!({ "player": { "at": [2, 2] }, "guide": { "checkpoints": checkpoints } });
    let playback = &mut desk.harness.state_mut().playback;
    playback.guidance =
        Playback::new(playback.world.clone()).guided(crate::project::tests::level(guided).guide).guidance;
    let checkpoint = playback.checkpoint().unwrap();
    desk.harness.run_steps(20);
    desk.select("first");
    desk.key(Key::Delete);
    desk.harness.run_steps(20);
    assert_eq!(desk.leaf("ann"), "second");

    let Game { editor, playback, .. } = desk.harness.state_mut();
    editor.retry(playback);
    desk.harness.run_steps(3);
    assert_eq!((desk.world().tick(), desk.leaf("ann")), (checkpoint + 3, "second"));
}

#[test]
fn with_no_player_a_click_on_an_agent_opens_the_editor_on_its_mind() {
    let mut level = level_file("mind".into());
    level.as_object_mut().unwrap().remove("player");
    let mut desk = Desk::start(folder(&[("levels/yard.json", level), ("graphs/trees/mind.json", sample())]));
    desk.key(Key::Tab);
    assert!(!desk.editor().is_open);
    desk.click(PROJECTION.to_screen(crate::Point::new(30.0, 10.0)));
    assert!(desk.editor().is_open && desk.editor().nodes.chosen().is_some_and(|id| id.as_str() == "bob"));
}
