use super::*;
use crate::{
    Problems,
    document::{Document, files},
};

pub(super) fn read(text: &str) -> Result<StoredRun, String> {
    let mut problems = Problems::default();
    let document = Document::from_text("run.json", text, &mut problems);
    document
        .and_then(|document| StoredRun::read(&document, &crate::registry().into(), &mut problems))
        .ok_or_else(|| problems.to_string())
}

pub(super) fn replay_of(recording: Recording) -> String {
    replay_text(&recording, &recording.digests(|_| {}), "yard", &[]).unwrap()
}

fn walk() -> String {
    replay_of(recorded(post([28.0, 10.0], json!({})), 200, &[(40, Command::Move([-1.0, 0.0].into()))]))
}

#[test]
fn a_replay_of_every_demo_level_plays_its_inputs_and_edits_to_the_same_hash() {
    for (name, level) in demo_levels() {
        let (recording, hashes) = played(&level, 3, 300);
        let mut run = read(&replay_of(recording)).unwrap();
        run.timeline.study(1 << 40, None);
        assert!(run.is_untouched && run.timeline.broken_promise().is_none(), "{name}");
        assert_eq!(run.timeline.recording.world_at(300).hash(), hashes[300], "{name}");
    }
}

#[test]
fn a_save_of_every_demo_level_goes_on_as_the_world_does() {
    for (name, level) in demo_levels() {
        let mut world = played(&level, 4, 400).0.world_at(400);
        let mut loaded = read(&save_text(&world, &name, &[], &Default::default()).unwrap())
            .unwrap()
            .timeline
            .recording
            .world_at(0);
        for _ in 0..120 {
            let inputs = antics(&world, 4);
            assert_eq!(loaded.step(&inputs), world.step(&inputs));
        }
        assert_eq!(loaded.hash(), world.hash(), "{name}");
    }
}

#[test]
fn a_save_names_the_nodes_that_are_running() {
    let world = recorded(post([30.0, 30.0], json!({})), 5, &[]).world_at(5);
    let save: Plain =
        serde_json::from_str(&save_text(&world, "yard", &[], &Default::default()).unwrap()).unwrap();
    assert_eq!(save["world"]["state"]["agents"][0]["task"]["nodes"]["patrol"]["result"], "Running");
}

#[test]
fn a_replay_that_plays_otherwise_opens_and_names_the_first_tick() {
    let mut run = read(&walk().replace("\"tick\":40,", "\"tick\":77,")).unwrap();
    run.timeline.study(1 << 40, None);
    assert_eq!((run.timeline.broken_promise(), run.is_untouched), (Some(41), false));
}

#[test]
fn a_replay_survives_being_formatted_with_its_fields_sorted() {
    let mut plain: Plain = serde_json::from_str(&walk()).unwrap();
    plain.sort_all_objects();
    assert!(
        read(&serde_json::to_string_pretty(&plain).unwrap().replace(".0,", ",").replace('\n', "\r\n"))
            .unwrap()
            .is_untouched
    );
}

#[test]
fn a_damaged_file_gets_a_clear_error() {
    let text = walk();
    for (damaged, wanted) in [
        (text[..text.len() / 2].to_owned(), "run.json:"),
        (text.replacen("\"health\":80.0", "\"health\":8.0", 1), "its world does not match its checksum"),
        (text.replace("\"end\": 200", "\"end\": 99999999999"), "has digests for 200 ticks"),
        (text.replace("\"Move\"", "\"Mve\""), "this is no command: unknown variant `Mve`"),
        (text.replace("\"tick\":40,", "\"tick\":400,"), "tick 400 is outside the run"),
        (text.replace("\"digests\": [\n    \"", "\"digests\": [\n    \"é!!"), "4 hexadecimal digits"),
        (text.replace("\"version\": 1", "\"version\": 2"), "open it with a newer Glassmind"),
        (text.replace("\"world_checksum\"", "\"note\""), "it has no \"world_checksum\""),
        (r#"{ "kind": "level" }"#.to_owned(), "this is not a replay"),
        ("[]".to_owned(), "this is not a replay"),
    ] {
        let error = read(&damaged).err().unwrap_or_else(|| panic!("it loaded, and should say {wanted}"));
        assert!(error.contains(wanted), "{error}");
    }
}

/// Whether `new` has all that `old` has.
fn holds_all(new: &Plain, old: &Plain) -> bool {
    match (new, old) {
        (Plain::Object(new), Plain::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| holds_all(new, old)))
        }
        (Plain::Array(new), Plain::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds_all(new, old))
        }
        _ => new == old,
    }
}

/// It starts with shots in the air, slots held, keys down and barrels rolling.
#[cfg(feature = "app")]
fn gunfight() -> Recording {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/games/shooter/levels/storehouse.json");
    let mut world = World::new(&Project::built_in(crate::registry()).load_level(path).unwrap(), 1);
    let hold = |action: &str| Command::Act { action: action.into(), held: true };
    world.step(&[Command::Aim([30.0, 11.0].into()), hold("shoot")]);
    while world.tick() < 520 {
        world.step(&Vec::from_iter((world.tick() == 500).then(|| hold("bomb"))));
    }
    let mut recording = Recording::new(&world);
    for _ in 0..120 {
        recording.step(&mut world, &[Command::Aim([6.0, 11.0].into()), hold("dash")]);
    }
    recording
}

/// It starts with a state active, a plan half done and an option running.
#[cfg(feature = "app")]
fn three_minds() -> Recording {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/content/minds/levels/yard.json");
    let mut world = World::new(&Project::built_in(crate::registry()).load_level(path).unwrap(), 1);
    while world.tick() < 500 {
        world.step(&[]);
    }
    let mut recording = Recording::new(&world);
    for _ in 0..120 {
        recording.step(&mut world, &[]);
    }
    recording
}

/// `ADD_SAMPLES=1` writes those that are missing. One that a release has written is never replaced.
#[test]
#[cfg(feature = "app")]
fn the_samples_of_every_release_open_whole() {
    let folder = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples"));
    for (name, level) in std::env::var_os("ADD_SAMPLES").into_iter().flat_map(|_| demo_levels()) {
        let mut world = played(&level, 6, 420).0.world_at(420);
        let mut recording = Recording::new(&world);
        let guide = crate::playback::Playback::new(world.clone()).guided(level.guide.clone()).guidance;
        let save = (name == "courtyard").then(|| {
            ("save", save_text(&world, &name, &guide.bookmarks(world.tick()), &Default::default()).unwrap())
        });
        for nth in 0..240 {
            let (edit, inputs) =
                (meddling(&world, (nth / 60) << 16).filter(|_| nth % 60 == 30), antics(&world, 6));
            recording.apply(&mut world, edit.as_slice());
            recording.step(&mut world, &inputs);
        }
        for (kind, text) in
            save.into_iter().chain([("replay", replay_of(recording).replacen("yard", &name, 1))])
        {
            let path = folder.join(format!("v1-{name}-{kind}.json"));
            _ = (!path.exists()).then(|| files::save(&path, &text).unwrap());
        }
    }
    for (name, record) in [("shooter", gunfight as fn() -> Recording), ("minds", three_minds)] {
        let path = folder.join(format!("v1-{name}-replay.json"));
        if std::env::var_os("ADD_SAMPLES").is_some() && !path.exists() {
            files::save(&path, &replay_of(record())).unwrap();
        }
    }
    let mut kinds = std::collections::BTreeSet::new();
    for path in files::entries(folder).into_iter().filter(|path| files::is_file(path)) {
        let (text, mut problems) = (std::fs::read_to_string(&path).unwrap(), Problems::default());
        let document = files::read_document(&path, &mut problems).unwrap();
        let kind = RunFile::of(&document.root).unwrap();
        kinds.insert(kind.keyword());
        if kind == RunFile::Scenario {
            Scenario::read(&document, &path, &Project::built_in(crate::registry()), &mut problems);
            assert!(problems.is_empty(), "{problems}");
            continue;
        }
        let run = read(&text).unwrap_or_else(|problems| panic!("{}: {problems}", path.display()));
        let recording = run.timeline.recording;
        let again = save_text(&recording.unedited_at(0), "", &run.guide, &Default::default()).unwrap();
        let [new, old] = [&again, &text].map(|text| serde_json::from_str::<Plain>(text).unwrap());
        assert!(run.is_untouched && holds_all(&new["world"], &old["world"]), "{}", path.display());
        assert_eq!(new["guide"], old["guide"]);
        assert_eq!(recording.world_at(u64::MAX).tick(), old["end"].as_u64().unwrap_or(recording.start()));
    }
    assert_eq!(Vec::from_iter(kinds), ["replay", "save", "scenario"]);
}
