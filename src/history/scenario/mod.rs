//! Behaviour tests: a level, what the player does, and what should come of it.

#[cfg(not(target_arch = "wasm32"))]
mod account;
#[cfg(feature = "app")]
mod capture;
mod claim;
mod expectation;
mod trial;
#[cfg(not(target_arch = "wasm32"))]
mod unreached;

use std::path::Path;

#[cfg(feature = "app")]
pub(crate) use self::capture::capture;
use self::expectation::{Expectation, ExpectationFile};
use super::{
    Recording, RunFile, StoredRun,
    stored::commands::{self, CommandLine},
};
use crate::{
    document::{
        Described, Document, Field, FileKind, Json, JsonValue, Problems, Shape, check, check_members, files,
        header_fields, name_fault, read,
    },
    project::{Loader, Project},
    world::{
        Command, Level, World,
        input::{read_input, read_input_lines},
    },
};

/// A day of play.
const MOST_TICKS: u64 = 24 * 60 * 60 * 60;
const TICK: Shape = Shape::Integer { min: 0, max: MOST_TICKS };
pub(crate) const MOST_SEEDS: u64 = 1_000_000;

/// `level`, `solution`, `input` and `commands` take more forms than a [`Shape`] can say, and are checked as they are read.
pub(crate) fn scenario_shape() -> Shape {
    let seeds = Shape::Integer { min: 1, max: MOST_SEEDS };
    let expect = Shape::list(ExpectationFile::shape(), usize::MAX);
    let own = [
        Field::optional("level", "A level's name, its path from here, or the level inline.", Shape::Text),
        Field::optional("save", "In place of a level: the path of a save to start from.", Shape::Text),
        Field::optional("solution", "For a puzzle: its changed graphs, by their owners.", Shape::Value),
        Field::optional("seed", "The first seed. Left out: the level's.", u64::shape()),
        Field::optional("seeds", "How many seeds to try. Left out: one.", seeds),
        Field::optional("ticks", "The last tick. Left out: the last that an expectation names.", TICK),
        Field::optional("stop_at_outcome", "Whether it ends when the level is won or lost.", Shape::Bool),
        Field::optional("input", "Lines of recorded input, or the path of a file of them.", Shape::Text),
        Field::optional("commands", "Any other commands, as a replay has them.", Shape::Value),
        Field { required: true, ..Field::optional("expect", "What should come of it.", expect) },
    ];
    Shape::Record(header_fields().into_iter().chain(own).collect())
}

pub(crate) struct Scenario {
    start: Start,
    pub seed: u64,
    /// How many seeds it is tried with, counting up from `seed`.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only the command line reports it"))]
    pub seeds: u64,
    ticks: u64,
    stops_at_outcome: bool,
    commands: Vec<CommandLine>,
    expectations: Vec<Expectation>,
}

enum Start {
    Level(Box<Level>),
    Save(Box<World>),
}

impl Start {
    fn world(&self, seed: u64) -> World {
        match self {
            Self::Level(level) => World::new(level, seed),
            Self::Save(world) => World::clone(world),
        }
    }
}

impl Scenario {
    /// `path` is where the document lies. Names are looked up in the project that holds it, or else in `project`.
    pub fn read(
        document: &Document,
        path: &Path,
        project: &Project,
        problems: &mut Problems,
    ) -> Option<Self> {
        let (json, source) = (&document.root, &*document.source);
        let report = &mut problems.about(source);
        RunFile::check(json, &[RunFile::Scenario], report)?;
        check_members(
            json,
            &mut scenario_shape().fields().iter().map(|field| field.name),
            "the scenario",
            report,
        );
        json.get("name").and_then(|name| check(name, &Shape::Text, "\"name\"", report));
        let mut field =
            |name: &str, shape: Shape| check(json.get(name)?, &shape, &format!("\"{name}\""), report);
        let seed = field("seed", u64::shape()).and_then(|seed| seed.as_u64());
        let seeds =
            field("seeds", Shape::Integer { min: 1, max: MOST_SEEDS }).and_then(|seeds| seeds.as_u64());
        let ticks = field("ticks", TICK).and_then(|ticks| ticks.as_u64());
        let stops_at_outcome = field("stop_at_outcome", Shape::Bool).is_some_and(|stops| stops == true);
        if json.items_of("expect").is_empty() {
            let remedy = "write \"expect\": [{ \"by\": 300, \"agent\": \"g1\", \"in\": \"investigate\" }]";
            report.error(json.span_of("expect"), "the scenario has no list of expectations", remedy);
        }
        let shape = ExpectationFile::shape();
        let read_one = |json| Some((read(json, &shape, "this expectation", report)?, json));
        let expected: Vec<(ExpectationFile, &Json)> =
            json.items_of("expect").iter().filter_map(read_one).collect();
        let ticks = ticks.or_else(|| expected.iter().filter_map(|(file, _)| file.last_tick()).max());
        if ticks.is_none() && !expected.is_empty() && json.get("ticks").is_none() {
            report.error(
                json.span,
                "nothing says how long the scenario runs",
                "add \"ticks\": 600, for ten seconds",
            );
        }

        let folder = path.parent().unwrap_or(Path::new(""));
        let (start, solution) = read_start(document, folder, &project.holding(path), problems)?;
        let level = if let Start::Level(level) = &start { Some(&**level) } else { None };
        let seed = seed.or(level.map(Level::seed)).unwrap_or(0);
        let (world, ticks) = (start.world(seed), ticks?);
        let inputs = match json.get("input").map(|input| (input, &input.value)) {
            None => Vec::new(),
            Some((_, JsonValue::List(lines))) => read_input_lines(lines.clone(), source, level, problems),
            Some((_, JsonValue::Text(file))) => {
                read_input(&files::read_source(&folder.join(file), problems)?, level, problems)
            }
            Some((input, _)) => {
                let message = format!("\"input\" cannot be {}", input.description());
                problems.about(source).error(
                    input.span,
                    message,
                    "write a list of input lines, or a file's path",
                );
                return None;
            }
        };
        let report = &mut problems.about(source);
        for field in
            ["seed", "seeds"].into_iter().filter_map(|field| json.get(field)).filter(|_| level.is_none())
        {
            report.error(
                field.span,
                "a save has made its random choices, so it takes no seed",
                "remove this",
            );
        }
        if inputs.first().is_some_and(|(tick, _)| *tick < world.tick()) {
            let message = format!("the input starts before the save, which is at tick {}", world.tick());
            report.error(json.span_of("input"), message, "count its ticks from the start of the level");
        }
        let listed = json.get("commands").map(|list| commands::read(list, world.tick()..=MOST_TICKS, report));
        let inputs = inputs.into_iter().map(|(tick, command)| CommandLine { tick, is_edit: false, command });
        let solution = solution.into_iter().map(|command| CommandLine { tick: 0, is_edit: true, command });
        let commands = solution.chain(listed.into_iter().flatten()).chain(inputs).collect();
        let link = |(file, json)| Expectation::new(file, json, &world, ticks, report);
        let expectations = expected.into_iter().filter_map(link).collect();
        let seeds = seeds.unwrap_or(1);
        (!problems.has_errors()).then_some(Self {
            start,
            seed,
            seeds,
            ticks,
            stops_at_outcome,
            commands,
            expectations,
        })
    }

    /// A save plays the same with any seed.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn takes_seeds(&self) -> bool {
        matches!(self.start, Start::Level(_))
    }

    /// The run, not yet played.
    pub fn recording(&self, seed: u64) -> Recording {
        let mut recording = Recording::new(&self.start.world(seed));
        for line in self.commands.iter().filter(|line| line.tick <= self.ticks) {
            line.add_to(&mut recording);
        }
        recording.add(self.ticks, &[], &[]);
        recording
    }
}

/// With the edits that make the scenario's solution.
fn read_level(
    project: &Project,
    level: &Document,
    scenario: &Document,
    problems: &mut Problems,
) -> Option<(Start, Vec<Command>)> {
    let mut loader = Loader::new(project);
    let linked = loader.level(level, problems)?;
    let mut edits = Vec::new();
    if let Some(solution) = scenario.root.get("solution") {
        if level.root.get("puzzle").is_none() || !solution.is_object() {
            let (message, remedy) = match solution.is_object() {
                true => ("this level is no puzzle, so it has no solution", "give it a \"puzzle\""),
                false => ("a solution is an object", "write { \"guard\": { \"root\": … } }"),
            };
            problems.about(&scenario.source).error(solution.span, message, remedy);
            return None;
        }
        let puzzle = loader.puzzle_of(&linked, level, problems)?;
        edits = loader.solution(&puzzle, solution, scenario, problems);
    }
    Some((Start::Level(Box::new(linked)), edits))
}

fn read_start(
    document: &Document,
    folder: &Path,
    project: &Project,
    problems: &mut Problems,
) -> Option<(Start, Vec<Command>)> {
    let (json, source) = (&document.root, &document.source);
    // Apart, as a level does not link while there is any error.
    let mut found = Problems::default();
    let start = match (json.get("level"), json.get("save")) {
        (Some(level), None) if level.is_object() => {
            let mut root = level.clone();
            if root.get("kind").is_none() {
                root.set("kind", "level");
            }
            read_level(project, &Document { source: source.clone(), root }, document, &mut found)
        }
        (Some(level), None) => {
            let name: String = read(level, &Shape::Text, "\"level\"", &mut problems.about(source))?;
            let is_path = name_fault(&name).is_some();
            if !is_path && let Err(remedy) = project.locate(FileKind::Level, &name) {
                let message = format!("there is no level named {}", crate::document::quoted(&name));
                problems.about(source).error(level.span, message, remedy);
                return None;
            }
            let name = if is_path { files::resolved(&folder.join(name)).display().to_string() } else { name };
            let file = project.resolve(FileKind::Level, &name, &mut found);
            file.and_then(|(project, file)| read_level(&project, &file, document, &mut found))
        }
        (None, Some(save)) => {
            let file: String = read(save, &Shape::Text, "\"save\"", &mut problems.about(source))?;
            let file = files::read_document(&folder.join(file), &mut found);
            let run = file.and_then(|file| StoredRun::read(&file, &project.registry, &mut found));
            if run.as_ref().is_some_and(|run| run.kind == RunFile::Replay) {
                let message = "this is a replay, and not a save";
                problems.about(source).error(
                    save.span,
                    message,
                    "name a save, or make a scenario of the replay in the editor",
                );
            }
            if let Some(solution) = json.get("solution") {
                let message = "a solution is for the start of a level, and not for a save";
                problems.about(source).error(solution.span, message, "name the level");
            }
            run.map(|run| (Start::Save(Box::new(run.timeline.recording.unedited_at(0))), Vec::new()))
        }
        (level, _) => {
            let message = if level.is_some() {
                "the scenario has both a level and a save"
            } else {
                "the scenario has no level"
            };
            problems.about(source).error(
                json.span_of("save"),
                message,
                "give one, such as \"level\": \"courtyard\"",
            );
            None
        }
    };
    problems.absorb(found, crate::Severity::Error);
    start
}
