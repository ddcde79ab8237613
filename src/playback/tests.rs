use serde_json::{Value as Plain, json};

use super::*;
use crate::{
    geometry::Rect,
    project::tests::level,
    world::{Outcome, guide::Control},
};

fn play(playback: &mut Playback, ticks: usize, inputs: &[Command]) {
    for _ in 0..ticks {
        playback.step(inputs, &|_, _| false);
    }
}

#[test]
fn ticks_follow_the_clock_but_not_a_stall_or_a_pause() {
    let mut playback = Playback::new(World::new(&level(json!({})), 0));
    let ticks_in = |playback: &mut Playback, seconds| {
        playback.clock.pass_time(seconds);
        std::iter::from_fn(|| playback.clock.take_due_tick().then_some(())).count()
    };
    assert_eq!([0.01, 0.01, 60.0].map(|seconds| ticks_in(&mut playback, seconds)), [0, 1, 6]);
    playback.clock.step_once();
    assert_eq!([1.0, 1.0].map(|seconds| ticks_in(&mut playback, seconds)), [1, 0]);
}

#[test]
fn in_the_past_a_move_takes_over_and_idle_controls_do_not() {
    let level = level(json!({ "player": { "at": [5, 5] } }));
    let mut playback = Playback::new(World::new(&level, 0));
    let step = |playback: &mut Playback, inputs: &[Command]| drop(playback.step(inputs, &|_, _| false));
    for _ in 0..9 {
        step(&mut playback, &[Command::Move(Point::X)]);
    }
    playback.seek(2);
    step(&mut playback, &[Command::Move(Point::ZERO), Command::Strike, Command::Aim(Point::ONE)]);
    assert!(playback.is_past() && playback.world.player_body().unwrap().is_moving());
    step(&mut playback, &[Command::Move(Point::Y)]);
    assert_eq!((playback.is_past(), playback.timeline.recording.end()), (false, 4));
}

/// Walking east from x = 2, the player crosses `mat` and loses in `pit`.
fn corridor(guide: Plain) -> Playback {
    let zone = |id, x| json!({ "id": id, "type": "zone", "rect": [x, 0, 2, 4], "detects": "player" });
    let props = [zone("mat", 4), zone("pit", 10)];
    let level = level(json!({ "player": { "at": [2, 2] }, "props": props, "lose": "pit", "guide": guide }));
    Playback::new(World::new(&level, 0)).guided(level.guide.clone())
}

const EAST: &[Command] = &[Command::Move(Point::X)];

#[test]
fn an_objective_stays_done_until_the_run_goes_back_before_it() {
    let objectives = json!([{ "text": "a", "done": "mat" }, { "text": "b", "show": "mat" }]);
    let mut playback = corridor(json!({ "objectives": objectives }));
    let listed = |playback: &Playback| -> Vec<bool> {
        playback.guidance.objectives(playback.world.tick()).map(|(_, done)| done.is_some()).collect()
    };
    assert_eq!(listed(&playback), [false]);
    play(&mut playback, 100, EAST);
    assert_eq!((playback.world.signal("mat"), listed(&playback)), (Some(false.into()), vec![true, false]));
    playback.seek(5);
    assert_eq!(listed(&playback), [false]);
    playback.seek(100);
    assert_eq!(listed(&playback), [true, false]);
    playback.seek(5);
    play(&mut playback, 120, &[Command::Move(Point::Y)]);
    assert_eq!(listed(&playback), [false]);
}

#[test]
fn a_save_keeps_its_place_in_the_guide_even_if_the_level_gains_an_objective() {
    let guide = |first: &[Plain]| {
        let rest = [json!({ "text": "a", "done": "mat" }), json!({ "text": "{use}", "show": "mat" })];
        let (objectives, prompts) = ([first, &rest].concat(), json!([{ "text": "a", "done": "mat" }]));
        json!({ "objectives": objectives, "prompts": prompts, "checkpoints": [{ "when": "mat" }] })
    };
    let mut saved = corridor(guide(&[]));
    play(&mut saved, 100, EAST);
    let text =
        crate::history::save_text(&saved.world, "yard", &saved.guidance.bookmarks(100), &Default::default())
            .unwrap();
    let read = |text: &str| {
        let problems = &mut crate::Problems::default();
        let file = crate::document::Document::from_text("save", text, problems).unwrap();
        crate::history::StoredRun::read(&file, saved.world.registry(), problems).ok_or(problems.to_string())
    };
    let run = read(&text).unwrap();
    let mut loaded = Playback::of(run.timeline);
    loaded.guidance = corridor(guide(&[json!({ "text": "new" })])).guidance;
    loaded.guidance.resume(&run.guide, &loaded.world);
    let listed: Vec<_> = loaded.guidance.objectives(100).map(|(_, done)| done.is_some()).collect();
    assert_eq!((listed, loaded.checkpoint()), (vec![false, true, false], Some(100)));
    assert!(loaded.guidance.prompt(&loaded.world, false).is_none());
    let damaged = read(&text.replace("\"listed\"", "\"lasted\"")).err().unwrap();
    assert!(damaged.contains("in \"guide\", unknown variant `lasted`"), "{damaged}");
}

#[test]
fn a_retry_goes_on_from_the_checkpoint_as_one_run_that_replays() {
    let endings =
        json!([{ "outcome": "won", "text": "a" }, { "outcome": "lost", "when": "pit", "text": "b" }]);
    let checkpoints = json!([{ "when": "mat" }, { "when": "pit" }]);
    let mut playback = corridor(json!({ "checkpoints": checkpoints, "endings": endings }));
    assert_eq!(playback.checkpoint(), None);
    play(&mut playback, 200, EAST);
    assert_eq!(playback.world.outcome(), Some(Outcome::Lost));
    assert_eq!(playback.guidance.ending(200).unwrap().1, [crate::world::guide::Piece::Words("b".into())]);
    let tick = playback.checkpoint().unwrap();
    let hash = playback.timeline.recording.world_at(tick).hash();

    playback.retry();
    assert_eq!((playback.world.hash(), playback.world.signal("mat")), (hash, Some(true.into())));
    assert!(!playback.clock.paused && !playback.is_past() && !playback.timeline.is_what_if());
    play(&mut playback, 200, &[Command::Move(Point::ZERO)]);
    assert!(playback.guidance.ending(u64::MAX).is_none() && playback.checkpoint() == Some(tick));
    assert_eq!(playback.timeline.recording.world_at(u64::MAX).hash(), playback.world.hash());
}

#[test]
fn prompts_take_turns_and_end_by_key_by_time_or_by_signal() {
    let prompts = json!([
        { "text": "0", "in_editor": true, "seconds": 9 },
        { "text": "1", "press": "minds" },
        { "text": "2", "seconds": 0.15 },
        { "text": "3", "done": "mat" },
        { "text": "4", "show": "mat" },
    ]);
    let mut playback = corridor(json!({ "prompts": prompts }));
    let mut shown = Vec::new();
    for (ticks, key) in [(0, Control::Use), (0, Control::Minds), (0, Control::Up), (0, Control::Up)]
        .into_iter()
        .chain([0, 50, 50].map(|ticks| (ticks, Control::Up)))
    {
        play(&mut playback, ticks, EAST);
        let Playback { guidance, world, .. } = &mut playback;
        let text = guidance.prompt(world, false).map(|prompt| format!("{:?}", prompt.text));
        shown.push(text.and_then(|text| text.chars().find(char::is_ascii_digit)).unwrap_or('-'));
        // A stall must not use up a prompt's time.
        guidance.read_prompt(world, false, 60.0, |control| control == key);
    }
    assert_eq!(String::from_iter(shown), "112234-");
}

#[test]
fn the_census_of_a_moving_crowd_finds_just_those_in_an_area() {
    let tree = json!({ "root": { "type": "move_to", "target": "=self.home + [20, 0]", "speed": 9 } });
    let agent = |nth: u32| json!({ "at": [2 + nth % 40 * 2, 2 + nth / 40 * 2], "tree": "idle" });
    let mut agents: Vec<_> = (0..1200).map(agent).collect();
    agents.push(json!({ "at": [5, 70], "tree": tree }));
    let mut playback = Playback::new(World::new(&level(json!({ "size": [90, 80], "agents": agents })), 0));
    let area = Rect { min: Point::new(8.5, 55.0), max: Point::new(13.0, 75.0) };
    let mut counts = std::collections::BTreeSet::new();
    for _ in 0..40 {
        play(&mut playback, 1, &[]);
        let world = &playback.world;
        let inside = world.living_agents().filter(|(_, body)| area.grown(body.radius()).contains(body.at));
        let count = playback.census.within(world, area).count();
        assert_eq!(count, inside.count());
        counts.insert(count);
    }
    assert_eq!(counts.len(), 2, "the runner never came in");
}

/// The first level, and the recorded input that wins it.
fn first_night() -> (crate::world::Level, Playback, Vec<(u64, Command)>) {
    let level = crate::Project::built_in(crate::registry()).load_level("first_night").unwrap();
    let lines = include_str!("../../tests/inputs/first_night-win.jsonl");
    let source = crate::document::Source::new("input", lines.to_owned());
    let input = crate::world::input::read_input(&source, Some(&level), &mut crate::Problems::default());
    let playback = Playback::new(World::new(&level, level.seed())).guided(level.guide.clone());
    (level, playback, input)
}

fn step_by(playback: &mut Playback, input: &[(u64, Command)]) {
    let due = input.iter().filter(|(tick, _)| *tick == playback.world.tick());
    let due: Vec<_> = due.map(|(_, command)| command.clone()).collect();
    play(playback, 1, &due);
}

#[test]
fn the_first_level_says_to_slip_through_the_gate_only_while_its_keeper_is_away() {
    const STONE: u64 = 1158;
    const DELAY: u64 = 1300;
    // The player throws a stone, dawdles until the guard is back, and does it all again.
    let (_, mut playback, win) = first_night();
    let first = win.iter().filter(|(tick, _)| *tick <= STONE).cloned();
    let again = win.iter().filter(|(tick, _)| *tick >= STONE).map(|(tick, it)| (tick + DELAY, it.clone()));
    let input: Vec<_> = first.chain(again).collect();
    let mut advice = Vec::new();
    while playback.world.outcome().is_none() && playback.world.tick() < 4000 {
        step_by(&mut playback, &input);
        let Playback { guidance, world, .. } = &mut playback;
        guidance.read_prompt(world, false, 0.0, |control| control == Control::Minds);
        let Some(prompt) = guidance.prompt(world, false).filter(|_| world.tick() > STONE + 100) else {
            continue;
        };
        let text = crate::world::guide::spelled(&prompt.text);
        let (_, keeper) = world.living_agents().find(|(_, body)| body.id.as_str() == "gatekeeper").unwrap();
        assert!(!text.starts_with("Slip") || keeper.at.distance(Point::new(51.4, 11.0)) > 5.0);
        advice.push(text[..8].to_owned());
    }
    advice.dedup();
    assert_eq!(advice, ["He heard", "Slip thr", "He is to", "Slip thr"]);
    assert_eq!(playback.world.outcome(), Some(Outcome::Won));
}

#[test]
fn the_recorded_win_of_the_first_level_meets_each_lesson_in_turn() {
    let (level, mut playback, input) = first_night();
    let (mut prompts, mut checkpoints) = (Vec::new(), Vec::new());
    while playback.world.outcome().is_none() && playback.world.tick() < 3000 {
        step_by(&mut playback, &input);
        checkpoints.extend(playback.checkpoint());
        let Playback { guidance, world, .. } = &mut playback;
        let shown = guidance.prompt(world, false);
        prompts.extend(
            level.guide.prompts.iter().position(|it| shown.is_some_and(|shown| std::ptr::eq(it, shown))),
        );
        guidance.read_prompt(world, false, 0.0, |control| control == Control::Minds);
    }
    prompts.dedup();
    checkpoints.dedup();
    // The first two are for a player who is seen, and the sixth for the editor.
    assert_eq!((prompts, checkpoints.len()), (vec![2, 3, 4, 6, 7, 8, 9, 10], 3));
    let done: Vec<_> = playback.guidance.objectives(u64::MAX).filter_map(|(_, done)| done).collect();
    assert!(done.len() == level.guide.objectives.len() && done.is_sorted());
}

#[test]
fn a_seek_through_a_replay_notes_what_held_only_on_the_ticks_that_it_passes_over() {
    let mut played = corridor(json!({ "objectives": [{ "text": "a", "done": "mat" }] }));
    play(&mut played, 110, EAST);
    let done = |playback: &Playback| playback.guidance.objectives(110).next().unwrap().1;
    let timeline = Timeline::new(played.timeline.recording.clone());
    let mut replay = Playback::of(timeline).guided(played.guidance.guide.clone());
    replay.seek(110);
    assert_eq!(replay.world.stage.signal("mat"), Some(false.into()));
    assert!(done(&played).is_some() && done(&replay) == done(&played));
}
