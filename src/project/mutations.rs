//! Damages the shipped files at random. Each must then run, or get an error with a place.
//!
//! `MUTATIONS=200 cargo test mutated` tries that many for each file.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value as Plain, json};

use super::{Loader, Project, registry, tests::pointers};
use crate::{
    document::{Document, FileKind, Problems, Severity, files},
    particles::{Burst, Emitter},
    world::{Command, World},
};

/// So long that only a hang lasts it.
const PATIENCE: Duration = Duration::from_secs(300);

/// Every built-in file, with its kind and name. A level scatters only a few agents, so that it is quick to run.
pub(crate) fn shipped() -> Vec<(FileKind, String, Plain)> {
    let project = Project::built_in(registry());
    let of_kind = |kind| {
        project.list(kind).into_iter().map(move |(name, origin)| {
            let mut json = origin.read(&mut Problems::default()).unwrap().root.to_plain();
            let scatter = json.get_mut("scatter").and_then(Plain::as_array_mut);
            for entry in scatter.into_iter().flatten() {
                entry["count"] = 10.into();
            }
            (kind, name, json)
        })
    };
    FileKind::ALL.into_iter().flat_map(of_kind).collect()
}

pub(crate) struct Mutator(Pcg64Mcg);

impl Mutator {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    fn below(&mut self, count: usize) -> usize {
        (self.0.next_u64() % count as u64) as usize
    }

    fn any_of(&mut self, values: &Plain) -> Plain {
        values[self.below(values.as_array().unwrap().len())].clone()
    }

    /// `json` with one value dropped, of another type, or extreme; and what was done.
    pub fn changed(&mut self, json: &Plain) -> (Plain, String) {
        let (mut json, mut places) = (json.clone(), Vec::new());
        pointers(&json, String::new(), &mut places);
        places.retain(|place| !place.is_empty() && json.pointer(place).is_some());
        let is_number = |place: &&String| json.pointer(place).is_some_and(Plain::is_number);
        let numbers: Vec<String> = places.iter().filter(is_number).cloned().collect();
        let (place, value) = match self.below(4) {
            0 => {
                let place = &places[self.below(places.len())];
                let (parent, last) = place.rsplit_once('/').unwrap();
                match json.pointer_mut(parent).unwrap() {
                    Plain::Array(items) => drop(items.remove(last.parse().unwrap())),
                    object => drop(object.as_object_mut().unwrap().shift_remove(last)),
                }
                return (json, format!("without {place}"));
            }
            // Most are at the very ends of some field's range, since those load and then have to run.
            1 | 2 if !numbers.is_empty() => {
                let extremes = json!([
                    0,
                    -0.0,
                    -1,
                    1e-300,
                    1e-9,
                    0.001,
                    0.01,
                    0.05,
                    8,
                    64,
                    100,
                    360,
                    1000,
                    1024,
                    16384,
                    -32768,
                    36000,
                    1e7,
                    1e9,
                    u32::MAX,
                    u64::MAX,
                    1e308,
                    -1e308
                ]);
                (&numbers[self.below(numbers.len())], self.any_of(&extremes))
            }
            _ => {
                let others = json!([
                    null,
                    true,
                    false,
                    0,
                    1.5,
                    "",
                    "x",
                    "$x",
                    "=1/0",
                    "é.é",
                    [],
                    [0, 0],
                    [[]],
                    {},
                    [{}]
                ]);
                (&places[self.below(places.len())], self.any_of(&others))
            }
        };
        let change = format!("with {place} = {value}");
        *json.pointer_mut(place).unwrap() = value;
        (json, change)
    }

    /// The same, or else the file cut short.
    fn damaged(&mut self, json: &Plain) -> (String, String) {
        if self.below(8) > 0 {
            let (json, change) = self.changed(json);
            return (format!("{json:#}"), change);
        }
        let text = format!("{json:#}");
        let length = text.floor_char_boundary(self.below(text.len()));
        (text[..length].to_owned(), format!("cut to {length} bytes"))
    }
}

/// A level that puts the file of this name to work.
fn stage_for(kind: FileKind, name: &str, original: &Plain) -> Plain {
    let mut level = json!({
        "kind": "level", "size": [24, 16], "walls": [{ "rect": [11, 4, 1, 6] }], "player": { "at": [9, 12] },
        "lights": [{ "type": "point", "at": [8, 8] }],
        "props": [{ "id": "gem", "type": "item", "at": [4, 4] }, { "id": "lever", "type": "lever", "at": [9, 13] }],
    });
    let pair = |field: &str| {
        let agent =
            |y| json!({ "at": [6, y], "route": [[6, y], [18, 6]], "archetype": "raider", field: name });
        json!([agent(11), agent(13)])
    };
    match kind {
        FileKind::Tree => level["agents"] = pair("tree"),
        FileKind::Archetype => level["agents"] = pair("archetype"),
        FileKind::Circuit => {
            let nodes = original["nodes"].as_array().unwrap().iter().filter(|node| node["type"] == "input");
            let inputs: Plain = nodes.map(|node| (node["id"].as_str().unwrap(), "lever")).collect();
            level["circuits"] = json!([{ "graph": name, "inputs": inputs }]);
        }
        FileKind::Adventure => {
            let uses_it = |(_, _, json): &(_, _, Plain)| json["adventure"] == name;
            level = shipped().into_iter().find(uses_it).unwrap().2;
        }
        FileKind::Level | FileKind::Emitter | FileKind::Tilemap => {}
    }
    level
}

/// Whether it ran.
fn try_out(kind: FileKind, name: &str, text: &str, stage: &Plain) -> bool {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join(kind.folder()).join(format!("{name}.json"));
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, text).unwrap();
    let (project, mut problems) = (Project::open(&folder, registry()), Problems::default());
    let file = files::read_document(&files::resolved(&path), &mut problems);
    if let Some(file) = &file {
        Loader::new(&project).check(file, &mut problems);
    }
    let level = file.filter(|_| !problems.has_errors()).and_then(|file| {
        if kind == FileKind::Emitter {
            let emitter = Arc::new(Emitter::read(&file, &mut problems)?);
            let mut burst = Burst::new(emitter.clone(), 1);
            for tick in 0..100 {
                burst.seek(&emitter, f64::from(tick) / 60.0);
                assert!(burst.specks().all(|speck| speck.offset.is_finite()));
            }
        }
        let stage = Document::from_text("stage.json", &format!("{stage:#}"), &mut problems)?;
        Loader::new(&project).level(if kind == FileKind::Level { &file } else { &stage }, &mut problems)
    });
    let Some(level) = level else {
        let errors: Vec<_> = problems.iter().filter(|problem| problem.severity == Severity::Error).collect();
        assert!(!errors.is_empty(), "it neither loads nor has an error");
        for error in errors {
            let is_placed = error.span.end > 0 || text.is_empty();
            assert!(is_placed && !error.message.is_empty() && !error.remedy.is_empty(), "{error}");
        }
        return false;
    };
    let mut world = World::new(&level, level.seed());
    world.step(&[Command::Interact, Command::Move([1.0, 0.2].into())]);
    for _ in 1..100 {
        world.step(&[]);
    }
    assert!(world.stage.bodies.iter().all(|body| body.at.is_finite() && body.facing.is_finite()));
    true
}

#[test]
fn a_mutated_shipped_file_runs_for_100_ticks_or_gets_a_located_error() {
    let each: usize = std::env::var("MUTATIONS").map_or(8, |count| count.parse().unwrap());
    let (mut mutator, mut outcomes, mut panicked) = (Mutator::new(1), [0; 2], Vec::new());
    for (kind, name, json) in shipped() {
        let stage = stage_for(kind, &name, &json);
        // A level has many more places to go wrong in.
        for _ in 0..if kind == FileKind::Level { 2 * each } else { each } {
            let (text, change) = mutator.damaged(&json);
            let case = format!("the {} {name} {change}", kind.keyword());
            let ((sender, receiver), name, stage) = (mpsc::channel(), name.clone(), stage.clone());
            thread::spawn(move || {
                let result = panic::catch_unwind(AssertUnwindSafe(|| try_out(kind, &name, &text, &stage)));
                _ = sender.send(result.ok());
            });
            match receiver.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("{case} hangs")) {
                Some(ran) => outcomes[usize::from(ran)] += 1,
                None => panicked.push(case),
            }
        }
    }
    assert!(panicked.is_empty(), "{panicked:#?}");
    let [refused, ran] = outcomes;
    println!("{refused} were refused, and {ran} ran");
    assert!(refused > 10 * each && ran > 10 * each, "{refused} were refused, and {ran} ran");
}
