use proptest::prelude::*;

use super::*;

proptest! {
    #![proptest_config(crate::seeded(1))]

    #[test]
    fn in_every_demo_level_a_seek_runs_on_to_the_original_hashes_across_live_edits(
        seed: u64,
        seeks in prop::collection::vec(0..=600_u64, 8),
    ) {
        for (name, level) in demo_levels() {
            let (recording, hashes) = played(&level, seed, 600);
            let mut world = recording.world_at(0);
            let mut timeline = Timeline::new(recording);
            for &tick in &seeks {
                timeline.seek(&mut world, tick);
                prop_assert_eq!(world.hash(), hashes[tick as usize], "{} at {}", &name, tick);
                for next in (tick + 1..=600).take(95) {
                    timeline.step(&mut world, &[], NOBODY);
                    prop_assert_eq!(world.hash(), hashes[next as usize], "{} from {} at {}", &name, tick, next);
                }
            }
        }
    }
}

#[test]
fn a_tenth_of_the_budget_holds_a_tenth_of_five_minutes_of_every_demo_level() {
    for (name, level) in demo_levels() {
        let mut world = World::new(&level, 1);
        let mut recording = Recording::new(&world);
        let budget = recording.budget() / 10;
        recording.set_budget(budget);
        while world.tick() < 30 * 60 {
            let inputs = antics(&world, 1);
            recording.step(&mut world, &inputs);
        }
        assert!(recording.start() == 0 && recording.bytes() <= budget, "{name}: {}", recording.bytes());
    }
}

#[test]
fn a_tight_budget_thins_snapshots_and_only_then_gives_up_the_oldest_ticks() {
    let mut world = World::new(&level(post([30.0, 30.0], json!({}))), 1);
    let (mut recording, budget) = (Recording::new(&world), 14 * world.footprint());
    recording.set_budget(budget);
    let mut hashes = vec![world.hash()];
    while world.tick() < 12_000 {
        let inputs = if world.tick().is_multiple_of(400) {
            vec![Command::Move(direction(world.tick() as f64))]
        } else {
            vec![]
        };
        recording.step(&mut world, &inputs);
        hashes.push(world.hash());
        assert!(recording.bytes() <= budget);
        // Unthinned, 14 snapshots would last 420 ticks.
        assert!(recording.end() - recording.start() >= world.tick().min(1500));
    }
    assert!(recording.start() > 0);
    assert_eq!(recording.world_at(0).tick(), recording.start());
    for tick in (recording.start()..=12_000).step_by(271) {
        assert_eq!(recording.world_at(tick).hash(), hashes[tick as usize]);
    }
}

/// The player walks into the guard's sight, and is killed.
fn caught() -> (Timeline, World) {
    let script = [(0, Command::Move([-1.0, 0.0].into())), (240, Command::Move([0.0, 0.0].into()))];
    let recording = recorded(post([28.0, 10.0], json!({})), 900, &script);
    let world = recording.world_at(900);
    assert!(!world.player_body().unwrap().is_alive());
    (studied(recording), world)
}

#[test]
fn a_defeat_is_traced_to_the_sighting_that_began_it() {
    let (timeline, _) = caught();
    let sighting =
        timeline.chronicle.observer.marks.iter().find(|mark| mark.kind == MarkKind::Sighting).unwrap();
    assert_eq!(trouble(&timeline.recording, 900), (sighting.tick, Some("g1".into())));
}

#[test]
fn a_defeat_is_traced_to_the_first_sighting_though_the_guard_lost_the_player_in_between() {
    // The guard stands still. The player steps out of his sight for a long while, and then back.
    let guard =
        json!({ "id": "g1", "at": [10, 10], "team": "guards", "tree": "idle", "sight": { "range": 10 } });
    let [west, east, stop] = [-1.0, 1.0, 0.0].map(|x| Command::Move([x, 0.0].into()));
    let script = [
        (0, west.clone()),
        (200, east),
        (400, stop.clone()),
        (1400, west),
        (1600, stop),
        (1800, Command::Kill(crate::world::PLAYER.into())),
    ];
    let level = post([24.0, 10.0], json!({ "agents": [guard] }));
    let timeline = studied(recorded(level, 1900, &script));
    let marks = timeline.chronicle.observer.marks.iter();
    let sightings: Vec<_> =
        marks.filter(|mark| mark.kind == MarkKind::Sighting).map(|mark| mark.tick).collect();
    assert!(sightings.len() == 2 && sightings[1] > sightings[0] + 1200, "{sightings:?}");
    assert_eq!(trouble(&timeline.recording, 1900), (sightings[0], Some("g1".into())));
}

fn pacifist(id: &str) -> Command {
    Command::EditTree(source("guard", json!({ "id": id, "type": "patrol" })))
}

#[test]
fn a_what_if_keeps_the_players_inputs_and_finds_the_first_tick_that_differs() {
    let (mut timeline, mut world) = caught();
    let (first_hash, log) = (world.hash(), timeline.chronicle.agent_log("g1").unwrap());
    let noticed = log.stints.iter().find(|stint| stint.branch.as_deref() != Some("patrol")).unwrap().start;
    timeline.seek(&mut world, 50);
    timeline.edit(&mut world, pacifist("patrol"));
    timeline.study(1 << 40, None);
    let difference = timeline.difference().unwrap();
    assert!(
        difference.tick == noticed && difference.text.starts_with("g1 is in `patrol`, and was in"),
        "{}",
        difference.text
    );
    assert!(timeline.chronicle.observer.marks.iter().all(|mark| mark.kind != MarkKind::Death));

    while timeline.is_past(&world) {
        timeline.step(&mut world, &[], NOBODY);
    }
    let player = world.player_body().unwrap();
    assert!(player.is_alive() && player.at.x < 20.0);
    assert_eq!(timeline.ghost(&world).unwrap().hash(), first_hash);
    assert_eq!(timeline.recording.world_at(900).hash(), world.hash());

    timeline.end_what_if(&mut world, false);
    timeline.study(1 << 40, None);
    assert_eq!(world.hash(), first_hash);
    assert!(timeline.chronicle.observer.marks.iter().any(|mark| mark.kind == MarkKind::Death));
}

#[test]
fn an_earlier_edit_is_not_undone_by_a_later_one_that_was_recorded() {
    let (mut timeline, mut world) = caught();
    for (tick, id) in [(400, "old"), (50, "new")] {
        timeline.seek(&mut world, tick);
        timeline.edit(&mut world, pacifist(id));
    }
    assert_eq!(timeline.recording.world_at(900).task("g1").unwrap().tree().labels[0].id.as_str(), "new");
}

#[test]
fn taking_over_drops_the_later_inputs_and_leaves_ghosts() {
    let (mut timeline, mut world) = caught();
    timeline.seek(&mut world, 20);
    timeline.take_over(&world);
    timeline.step(&mut world, &[Command::Move([1.0, 0.0].into())], NOBODY);
    for _ in 0..300 {
        timeline.step(&mut world, &[], NOBODY);
    }
    timeline.study(1 << 40, None);
    assert_eq!((timeline.recording.end(), timeline.difference().unwrap().tick), (321, 21));
    assert!(
        world.player_body().unwrap().at.x > 38.0
            && timeline.ghost(&world).unwrap().player_body().unwrap().at.x < 20.0
    );
}

#[test]
fn a_chronicle_that_was_cut_back_comes_to_what_a_fresh_one_does() {
    let (mut timeline, mut world) = caught();
    timeline.seek(&mut world, 350);
    timeline
        .edit(&mut world, Command::SetKey { agent: "g1".into(), key: "run_speed".into(), value: 0.5.into() });
    timeline.study(1 << 40, None);
    let summary = |chronicle: &Chronicle| {
        let log = chronicle.agent_log("g1").unwrap();
        let stints: Vec<_> = log.stints.iter().map(|stint| (stint.start, &stint.running)).collect();
        let marks: Vec<_> = chronicle.observer.marks.iter().map(|mark| (mark.tick, &mark.text)).collect();
        let heat = chronicle.heat(world.agent("g1").unwrap().task.tree().name());
        assert!(!heat.is_empty());
        format!(
            "{stints:?} {marks:?} {heat:?} {:?} {:?}",
            log.runs.spans("fight"),
            log.changes.spans("self.at")
        )
    };
    assert_eq!(summary(&timeline.chronicle), summary(&studied(timeline.recording.clone()).chronicle));
    assert_eq!(timeline.chronicle.agent_log("g1").unwrap().changes.spans("run_speed"), [[351, 351]]);
}

#[test]
fn marks_show_sightings_sounds_signals_and_deaths() {
    let door = json!({ "props": [{ "id": "gate", "type": "door", "rect": [30, 30, 1, 2] }] });
    let script =
        [(5, Command::Throw([12.0, 14.0].into())), (9, Command::Switch { prop: "gate".into(), on: true })];
    let timeline = studied(recorded(post([15.0, 10.0], door), 700, &script));
    let texts: Vec<_> = timeline.chronicle.observer.marks.iter().map(|mark| &*mark.text).collect();
    for wanted in [
        "g1 sees the player",
        "g1 hears the player's stone landing",
        "gate turns on",
        "The player dies",
        "The level is lost",
    ] {
        assert!(texts.contains(&wanted), "{wanted} is not in {texts:?}");
    }
}

#[test]
fn heat_counts_time_results_flips_and_what_is_never_reached() {
    let scripted = |id: &str, results: &str| json!({ "id": id, "type": "scripted", "results": results });
    let barred = json!({ "id": "barred", "type": "wait", "while": "false" });
    let calm = json!({ "id": "calm", "type": "force_success", "children": [scripted("idle", "R")] });
    let children = [barred, scripted("twitch", "FFFR"), calm, scripted("last", "R")];
    let timeline =
        studied(recorded(loner(json!({ "type": "reactive_selector", "children": children })), 400, &[]));
    let heat = timeline.chronicle.heat(timeline.recording.world_at(0).agents[0].task.tree().name());
    let tally = |id: &str| &heat[id];
    assert_eq!([tally("twitch").share(), tally("calm").share()], [0.25, 0.75]);
    assert_eq!([tally("twitch").success_rate(), tally("calm").success_rate()], [Some(0.0), None]);
    assert_eq!([tally("calm").halts, tally("calm").flips, tally("idle").flips], [100, 99, 0]);
    assert!(!tally("barred").is_reached() && !tally("last").is_reached());
}

#[test]
fn an_agent_deep_in_a_crowd_gets_a_log_when_it_is_chosen() {
    let agents: Vec<_> = (0..70)
        .map(|n| json!({ "id": format!("a{n}"), "at": [2 + n % 30, 2 + n / 30], "tree": "idle" }))
        .collect();
    let mut timeline = studied(recorded(json!({ "agents": agents }), 5, &[]));
    assert!(timeline.chronicle.agent_log("a69").is_none());
    timeline.study(1 << 40, Some(&"a69".into()));
    assert_eq!(timeline.chronicle.agent_log("a69").unwrap().stints[0].start, 1);
}
