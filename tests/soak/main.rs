//! Every built-in level under seeded random play: `cargo test --release --test soak -- --ignored --nocapture`.
//!
//! `SOAK_SECONDS` shortens each level's run, `SOAK_SEED` picks another, and `SOAK_LEVEL` runs one level alone.
#![cfg(test)]

mod churn;
mod ground;
mod player;

use std::{
    fs,
    sync::{Mutex, PoisonError},
};

use glassmind::{
    Project,
    history::Recording,
    profile::{self, Allocator},
    world::{Command, Event, Level, TICKS_PER_SECOND, World},
};
use serde_json::{Value as Json, json};

use self::{ground::Ground, player::Player};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator::new();

/// The allocator counts for the whole process, so the tests take turns.
static TURN: Mutex<()> = Mutex::new(());

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Agents. A level with this many is soaked for a tenth of the time, and looked at less often.
const CROWD: usize = 1000;
/// How many times in a run memory is measured. The first half are the warm-up.
const SAMPLES: u64 = 20;
/// Bytes by which routes, memories and sounds come and go, on top of a twentieth of the world.
const EBB: usize = 64 << 10;
/// Bytes. The dead keep their place, so each newcomer is paid for to the end.
const NEWCOMER: usize = 4 << 10;

fn read(file: &str) -> Json {
    serde_json::from_str(&fs::read_to_string(format!("{ROOT}/{file}")).unwrap()).unwrap()
}

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} is no whole number")))
}

fn live_bytes() -> usize {
    profile::memory().unwrap().iter().map(|row| row.bytes).sum()
}

struct Soak {
    file: Json,
    seed: u64,
    ticks: u64,
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    bytes: usize,
    newcomers: usize,
    /// The recording's, if there is one.
    budget: usize,
    hash: u64,
}

impl Soak {
    fn new(name: &str, seed: u64, most_seconds: u64) -> Self {
        let mut file = read(&format!("levels/{name}.json"));
        // Random play would soon be the death of it, and the dead give no input. It gives up near the end.
        if file["player"].is_object() {
            file["player"]["health"] = json!(1_000_000);
        }
        let mut soak = Self { file, seed, ticks: 0 };
        let seconds = if soak.level().scattered() >= CROWD { 60 } else { 600 };
        soak.ticks = seconds.min(most_seconds).max(1) * TICKS_PER_SECOND as u64;
        soak
    }

    fn level(&self) -> Level {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("soaked.json");
        fs::write(&path, self.file.to_string()).unwrap();
        Project::built_in(glassmind::registry()).load_level(path.to_str().unwrap()).unwrap()
    }

    /// It is played twice, since what a recording shares with the world cannot be told apart in one run.
    fn run(&self, meddle: &dyn Fn(u64) -> Vec<Command>) -> Result<String, String> {
        let (plain, tally) = self.play(false, meddle)?;
        let (warming, warm) = plain.split_at(plain.len() / 2);
        let (peak, newcomers) = (warming.iter().map(|sample| sample.bytes).max().unwrap(), warm[0].newcomers);
        let allowed = |sample: &Sample| peak + peak / 20 + EBB + NEWCOMER * (sample.newcomers - newcomers);
        let kibs = Vec::from_iter(plain.iter().map(|sample| sample.bytes >> 10));
        if warm.iter().any(|sample| sample.bytes > allowed(sample)) {
            return Err(format!("the world's memory grows. In KiB: {kibs:?}"));
        }
        let mut held = 0;
        for (recorded, plain) in self.play(true, meddle)?.0.iter().zip(&plain) {
            held = recorded.bytes.saturating_sub(plain.bytes);
            if recorded.hash != plain.hash {
                return Err("the same input played differently the second time".to_owned());
            }
            if held > recorded.budget + EBB {
                return Err(format!("the recording holds {held} bytes, on a budget of {}", recorded.budget));
            }
        }
        Ok(format!("{} ticks, {tally}\n  world {kibs:?} KiB, recording {} KiB", self.ticks, held >> 10))
    }

    fn play(
        &self,
        is_recorded: bool,
        meddle: &dyn Fn(u64) -> Vec<Command>,
    ) -> Result<(Vec<Sample>, String), String> {
        let mut samples = Vec::with_capacity(SAMPLES as usize);
        let before = live_bytes();
        let level = self.level();
        let mut world = World::new(&level, self.seed);
        world.prepare();
        let (ground, mut player) = (Ground::of(&self.file, &world), Player::new(&self.file, self.seed));
        let mut recording = is_recorded.then(|| Recording::new(&world));
        let look_every = if level.scattered() >= CROWD { 20 } else { 1 };
        let [mut given, mut refused, mut hits, mut switches, mut newcomers] = [0; 5];

        for tick in 0..self.ticks {
            let mut commands = meddle(tick);
            if tick % look_every == 0 {
                let state = world.state_line();
                ground.judge(&state).map_err(|fault| format!("on tick {tick}, {fault}"))?;
                commands.extend(player.act(&state, &level, tick == self.ticks - self.ticks / 50));
            }
            given += commands.len();
            let events = match &mut recording {
                Some(recording) => recording.step(&mut world, &commands),
                None => world.step(&commands),
            };
            for event in events {
                match event {
                    Event::Refused(_) => refused += 1,
                    Event::Hit { .. } => hits += 1,
                    Event::Switched { .. } => switches += 1,
                    Event::Spawned { .. } => newcomers += 1,
                    _ => {}
                }
            }
            if world.tick().is_multiple_of(self.ticks / SAMPLES) {
                let hash = hash_through_json(&world).map_err(|fault| format!("on tick {tick}, {fault}"))?;
                let budget = recording.as_ref().map_or(0, Recording::budget);
                samples.push(Sample { bytes: live_bytes().saturating_sub(before), newcomers, budget, hash });
            }
            // A small level would take an hour to fill the usual budget, so it is brought down to be met.
            if let Some(recording) = recording.as_mut().filter(|_| tick == self.ticks / 2) {
                recording.set_budget(recording.bytes().max(1 << 20).min(recording.budget()));
            }
        }
        if recording.is_some_and(|recording| recording.world_at(self.ticks).hash() != world.hash()) {
            return Err("the recording does not give the last tick back".to_owned());
        }
        let tally = format!(
            "{given} commands ({refused} refused), {hits} hits, {switches} switches, {newcomers} spawned"
        );
        Ok((samples, tally))
    }
}

/// JSON has no NaN and no infinity, so a world that holds one anywhere does not come back the same.
fn hash_through_json(world: &World) -> Result<u64, String> {
    let text = serde_json::to_string(&world.snapshot()).unwrap();
    let snapshot = serde_json::from_str(&text).map_err(|error| format!("a number is not finite: {error}"))?;
    let hash =
        World::restore(snapshot, glassmind::registry()).map_err(|problems| problems.to_string())?.hash();
    if hash == world.hash() { Ok(hash) } else { Err("a number is not finite, or is not saved".to_owned()) }
}

#[test]
#[ignore = "takes minutes, even with --release"]
fn every_level_stands_up_to_random_play() {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let files = fs::read_dir(format!("{ROOT}/levels")).unwrap();
    let mut names =
        Vec::from_iter(files.map(|file| file.unwrap().path().file_stem().unwrap().display().to_string()));
    names.retain(|name| std::env::var("SOAK_LEVEL").ok().is_none_or(|only| only == *name));
    // A crowd leaves scratch space behind, which the next level would free, and so seem to take nothing.
    names.sort_by_cached_key(|name| (Soak::new(name, 1, 1).level().scattered(), name.clone()));
    assert!(!names.is_empty(), "SOAK_LEVEL names no level");
    let mut faults = Vec::new();
    for name in names {
        let seconds = setting("SOAK_SECONDS").unwrap_or(u64::MAX);
        let result = Soak::new(&name, setting("SOAK_SEED").unwrap_or(1), seconds).run(&|_| Vec::new());
        println!("{name}: {}", result.as_ref().unwrap_or_else(|fault| fault));
        faults.extend(result.err().map(|fault| format!("{name}: {fault}")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_soak_notices_a_leak_and_a_number_that_is_not_finite() {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let file = json!({ "kind": "level", "size": [9, 9], "player": { "at": [2, 2] },
        "agents": [{ "id": "a", "at": [7, 7], "tree": "idle" }] });
    let soak = Soak { file, seed: 1, ticks: 120 };
    let set = |key: String, value| vec![Command::SetKey { agent: "a".into(), key: key.into(), value }];
    soak.run(&|_| set("same".to_owned(), "x".repeat(4000).into())).unwrap();
    let leak = soak.run(&|tick| set(format!("key_{tick}"), "x".repeat(4000).into())).unwrap_err();
    assert!(leak.contains("memory grows"), "{leak}");
    let nan = soak.run(&|_| set("odd".to_owned(), glassmind::Value::Number(f64::NAN))).unwrap_err();
    assert!(nan.contains("not finite"), "{nan}");
}

#[test]
fn the_soak_notices_a_body_where_none_can_be() {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let file = json!({ "kind": "level", "size": [9, 9], "walls": [{ "polygon": [[4, 0], [6, 0], [5, 4]] }],
        "props": [{ "id": "gate", "type": "door", "rect": [4, 5, 1, 2] }] });
    let soak = Soak { file, seed: 1, ticks: 0 };
    let ground = Ground::of(&soak.file, &World::new(&soak.level(), 1));
    let judge = |at: Json, is_open: bool| {
        ground.judge(&json!({ "agents": [{ "id": "a", "at": at }], "props": { "gate": { "on": is_open } } }))
    };
    assert_eq!([judge(json!([2, 2]), false), judge(json!([4.5, 6]), true)], [Ok(()), Ok(())]);
    let places = [json!([5, 1]), json!([5, 4.05]), json!([4.5, 6]), json!([9.5, 2]), json!([null, 2])];
    for (at, fault) in places.into_iter().zip(["wall", "wall", "gate", "outside", "not finite"]) {
        assert!(judge(at, false).unwrap_err().contains(fault), "{fault}");
    }
}
