//! What keeps the tools quick among many agents gives the same as what does not.

use glassmind_core::link::{Answer, Inspector, Interest, Request};

use super::{
    files::{read, replay_of},
    *,
};
use crate::{id::Id, playback::Playback};

/// Enough of `swarm`'s agents to be packed and to be a crowd, as close together as they are there.
fn throng() -> World {
    let team = |team| json!({ "name": team, "archetype": "brawler", "team": team, "count": 130 });
    let walls = json!([{ "rect": [20, 10, 2, 9] }]);
    World::new(&level(json!({ "size": [46, 46], "walls": walls, "scatter": [team("red"), team("blue")] })), 1)
}

fn about(agent: &Id, tick: u64, recording: &mut Recording) -> Chronicle {
    let mut chronicle = Chronicle::about([agent.clone()], tick, recording);
    while chronicle.read_tick(recording, |_, _, _| {}) {}
    chronicle
}

#[test]
fn following_one_agent_gives_the_answers_that_following_all_does() {
    let mut through_others = 0;
    for (name, level) in demo_levels() {
        let Timeline { recording, chronicle, .. } = studied(played(&level, 5, 150).0);
        let world = recording.world_at(150);
        let logged: Vec<_> =
            world.living_agents().filter(|(_, body)| chronicle.agent_log(&body.id).is_some()).collect();
        for (_, body) in logged.iter().step_by(logged.len() / 2 + 1) {
            let mut own = recording.clone();
            let narrow = about(&body.id, 150, &mut own);
            assert_eq!(narrow.shared_writes(), chronicle.shared_writes(), "{name}");
            let keys = world.task(&body.id).unwrap().tree().keys.shared_names().iter().take(3).cloned();
            for question in [Question::Doing, Question::Keys(keys.chain(["sense.target".into()]).collect())] {
                let answer = explain(&own, &narrow, &body.id, 150, &question).unwrap();
                assert_eq!(
                    answer,
                    explain(&recording, &chronicle, &body.id, 150, &question).unwrap(),
                    "{name}"
                );
                let is_anothers = |line: &Line| line.text.contains("was set to") && line.node.is_none();
                through_others += usize::from(answer.lines.iter().any(is_anothers));
            }
        }
    }
    assert!(through_others > 0);
}

#[test]
fn in_a_crowd_why_is_answered_on_another_thread_and_ends_with_the_whole_answer() {
    let mut playback = Playback::new(throng());
    for _ in 0..40 {
        playback.step(&[], NOBODY);
    }
    playback.clock.paused = true;
    let (mut inspector, agent) = (Inspector::default(), Id::from("blue_99"));
    let interest = Interest { is_open: true, why: true, agent: Some(agent.clone()), ..Interest::default() };
    inspector.serve(&mut playback, Request::Watch(Box::new(interest)));
    inspector.snapshot(&mut playback);
    let answer = loop {
        // Studying waits for the answer, and may start again in the very snapshot that gives it.
        assert_eq!(playback.timeline.chronicle.ticks(), 0);
        match inspector.snapshot(&mut playback).why.unwrap() {
            Answer::Given { explanation, .. } if !explanation.to_string().contains("So far") => {
                break explanation;
            }
            Answer::Given { explanation, .. } => {
                assert!(explanation.lines[0].text.starts_with("blue_99 is in"))
            }
            other => assert!(matches!(other, Answer::Reading(_)), "{other:?}"),
        }
        std::thread::yield_now();
    };
    assert_eq!(answer, playback.timeline.why(&agent, 40, &Question::Doing).unwrap());
}

#[test]
fn an_agent_between_two_thoughts_says_so_and_answers_as_of_the_last() {
    let mut json = loner(json!({ "id": "stroll", "type": "wander" }));
    json["agents"][0]["lod"] = json!({ "distance": 5, "interval": 10 });
    json["player"] = json!({ "at": [30, 15] });
    let answer = Timeline::new(recorded(json, 25, &[])).why("a", 25, &Question::Doing).unwrap().to_string();
    let lines: Vec<_> = answer.lines().collect();
    assert!(
        lines[0].starts_with(
            "a is over 5 m from the player, so it thinks once in 10 ticks. It last did on tick 19"
        )
    );
    assert_eq!(lines[1], "  a is in `stroll` (wander).");
    assert!(lines[2].contains("started on tick 1 "), "{answer}");
}

fn midway() -> Recording {
    let mut world = throng();
    for _ in 0..60 {
        world.step(&[]);
    }
    let mut recording = Recording::new(&world);
    for _ in 0..20 {
        recording.step(&mut world, &[]);
    }
    recording
}

#[test]
fn a_crowd_is_packed_small_and_comes_back_whole() {
    let recording = midway();
    let text = replay_of(recording.clone());
    assert!(text.len() < 1000 * 260, "{} bytes", text.len());
    assert_eq!(read(&text).unwrap().timeline.verify(|_| {}).unwrap().hash(), recording.world_at(80).hash());
    let damaged = text.replacen("\"agents\":[\"", "\"agents\":[\"AAAA", 1);
    assert!(read(&damaged).err().unwrap().contains("does not match its checksum"));
}

/// `ADD_SAMPLES=1` writes it if it is missing.
#[test]
fn the_packed_samples_of_every_release_open_whole() {
    let path =
        std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/packed/v1-replay.json"));
    if std::env::var_os("ADD_SAMPLES").is_some() && !path.exists() {
        crate::document::files::save(path, &replay_of(midway())).unwrap();
    }
    let run = read(&std::fs::read_to_string(path).unwrap()).unwrap();
    let world = run.timeline.recording.unedited_at(0);
    let remembered: usize = world.agents.iter().map(|agent| agent.mind.perception.percepts().len()).sum();
    assert!(
        run.is_untouched && world.agents.len() == 260 && remembered > 1000 && !world.stage.sounds.is_empty()
    );
    assert_eq!(run.timeline.verify(|_| {}).unwrap().tick(), 80);
}
