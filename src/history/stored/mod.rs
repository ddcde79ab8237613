//! Saves and replays as files. A save is a world; a replay is a save with what followed it.
//!
//! Every later release has to open them. `tests/samples` holds one of each, which fails to load when a type
//! in `world::stored` gains a field with no `#[serde(default)]`, or a stored field or a command changes its name.

pub(super) mod commands;
mod elsewhere;
mod guide;
mod library;
mod packing;
#[cfg(feature = "app")]
mod summary;
mod world;

use std::{fmt::Write, sync::Arc};

use glassmind_core::debug::Digest;
use serde_json::{Value as Plain, json};

#[cfg(feature = "app")]
pub(crate) use self::elsewhere::LeftLevel;
#[cfg(feature = "app")]
pub(crate) use self::guide::{GuidePart, Headway};
#[cfg(feature = "app")]
pub(crate) use self::summary::Summary;
pub(crate) use self::{elsewhere::Elsewhere, guide::Bookmark};
use super::{Recording, Timeline};
use crate::{
    document::{
        Described, Document, Json, Problems, Report, Shape, VERSION, check_members, limits, quoted, read,
    },
    tree::Registry,
    world::{Mind, World},
};

const HEX_DIGITS: usize = 2 * size_of::<Digest>();
const DIGESTS_PER_ROW: usize = 60;
const DAMAGED: &str = "use another copy of the file";

/// The kinds of file that are about a run, and so are not content.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RunFile {
    Save,
    Replay,
    Scenario,
}

impl RunFile {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Save => "save",
            Self::Replay => "replay",
            Self::Scenario => "scenario",
        }
    }

    /// The kind that `json` says it is.
    pub fn of(json: &Json) -> Option<Self> {
        let keyword = json.text_of("kind")?.trim();
        [Self::Save, Self::Replay, Self::Scenario]
            .into_iter()
            .find(|kind| kind.keyword().eq_ignore_ascii_case(keyword))
    }

    /// The file's kind, if it is one of `wanted` and this release can read it.
    pub(super) fn check(json: &Json, wanted: &[Self], report: &mut Report) -> Option<Self> {
        let Some(kind) = Self::of(json).filter(|kind| wanted.contains(kind)) else {
            let wanted = wanted[0].keyword();
            let found =
                json.text_of("kind").map_or(String::new(), |kind| format!(": its kind is {}", quoted(kind)));
            let remedy = format!("name a file with \"kind\": \"{wanted}\"");
            report.error(json.span_of("kind"), format!("this is not a {wanted}{found}"), remedy);
            return None;
        };
        let Some(given) = json.get("version") else { return Some(kind) };
        let version: u64 = read(given, &Shape::Integer { min: 1, max: u64::MAX }, "\"version\"", report)?;
        if version > VERSION {
            let message =
                format!("this is format version {version}, and this Glassmind reads up to version {VERSION}");
            report.error(given.span, message, "open it with a newer Glassmind");
            return None;
        }
        Some(kind)
    }
}

/// A save or a replay that has been read.
#[cfg_attr(
    any(not(feature = "app"), target_arch = "wasm32"),
    expect(dead_code, reason = "the window and the command line each read a part")
)]
pub(crate) struct StoredRun {
    pub kind: RunFile,
    /// How its level was opened. Only a restart needs it.
    pub level: String,
    pub made_by: String,
    /// Whether its commands and digests are as they were written.
    pub is_untouched: bool,
    pub timeline: Timeline,
    /// At its first tick.
    pub guide: Vec<Bookmark>,
    /// Whether it was saved in a test run from the editor, and so can set no best time.
    pub is_test: bool,
    pub elsewhere: Elsewhere,
}

/// The text of a save. It is read back first, since a save that does not load is worse than none.
#[cfg(feature = "app")]
pub(crate) fn save_text(
    world: &World,
    level: &str,
    guide: &[Bookmark],
    elsewhere: &Elsewhere,
) -> Result<String, String> {
    checked(file_text(fields(RunFile::Save, level, guide, world, elsewhere.fields()?)?), world)
}

/// The text of a save, marked as one from a test run.
#[cfg(feature = "app")]
pub(crate) fn as_test_run(save: &str) -> String {
    save.replacen("{\n", "{\n  \"test_run\": true,\n", 1)
}

/// The text of a replay. `digests` are of each tick of `recording` after its start.
pub(crate) fn replay_text(
    recording: &Recording,
    digests: &[Digest],
    level: &str,
    guide: &[Bookmark],
) -> Result<String, String> {
    let hex = |row: &[Digest]| row.iter().map(|digest| format!("{digest:0HEX_DIGITS$x}")).collect::<String>();
    let digests: Plain = digests.chunks(DIGESTS_PER_ROW).map(hex).collect();
    let commands: Plain =
        recording.turns().flat_map(|(tick, turn)| commands::lines(tick, &turn.edits, &turn.inputs)).collect();
    let run = vec![
        ("end", recording.end().into()),
        ("run_checksum", world::checksum(&json!([commands, digests])).into()),
        ("commands", commands),
        ("digests", digests),
    ];
    let start = recording.unedited_at(recording.start());
    checked(file_text(fields(RunFile::Replay, level, guide, &start, run)?), &start)
}

/// Those of a file, with `run` among them.
fn fields(
    kind: RunFile,
    level: &str,
    guide: &[Bookmark],
    world: &World,
    run: Vec<(&'static str, Plain)>,
) -> Result<Vec<(&'static str, Plain)>, String> {
    let world = world::to_plain(world).map_err(|error| error.to_string())?;
    let head = [
        ("version", VERSION.into()),
        ("kind", kind.keyword().into()),
        ("made_by", concat!("Glassmind ", env!("CARGO_PKG_VERSION")).into()),
        ("level", level.into()),
    ];
    let guide = (!guide.is_empty()).then(|| ("guide", json!(guide)));
    let tail = [("world_checksum", world::checksum(&world).into()), ("world", world)];
    Ok(head.into_iter().chain(guide).chain(run).chain(tail).collect())
}

/// A line to each field and to each entry of a list.
fn file_text(fields: Vec<(&str, Plain)>) -> String {
    let mut text = "{\n".to_owned();
    for (name, value) in fields {
        _ = match value.as_array().filter(|items| !items.is_empty()) {
            Some(items) => {
                let items: Vec<_> = items.iter().map(Plain::to_string).collect();
                writeln!(text, "  \"{name}\": [\n    {}\n  ],", items.join(",\n    "))
            }
            None => writeln!(text, "  \"{name}\": {value},"),
        };
    }
    text.truncate(text.len() - ",\n".len());
    text + "\n}\n"
}

fn checked(text: String, world: &World) -> Result<String, String> {
    let mut problems = Problems::default();
    if text.len() > limits::RUN_FILE_BYTES {
        let [size, limit] = [text.len(), limits::RUN_FILE_BYTES].map(|bytes| bytes >> 20);
        let agents = world.agents.len();
        return Err(format!(
            "with {agents} agents it takes {size} MiB, and a file may have {limit}; use fewer agents"
        ));
    }
    let document = Document::from_text("the file", &text, &mut problems);
    match document.and_then(|document| StoredRun::read(&document, world.registry(), &mut problems)) {
        Some(run) if run.timeline.recording.unedited_at(world.tick()).hash() == world.hash() => Ok(text),
        Some(_) => Err("it would not load as it is now".to_owned()),
        None => Err(problems
            .iter()
            .next()
            .map(|problem| format!("it would not load: {}", problem.message))
            .unwrap_or_default()),
    }
}

impl StoredRun {
    pub fn read(
        document: &Document,
        registry: &Arc<Registry<Mind>>,
        problems: &mut Problems,
    ) -> Option<Self> {
        // What the parser made of a broken file would only add confusion.
        if problems.has_errors() {
            return None;
        }
        let (json, mark) = (&document.root, problems.error_mark());
        let report = &mut problems.about(&document.source);
        let kind = RunFile::check(json, &[RunFile::Replay, RunFile::Save], report)?;
        let run_fields =
            ["end", "run_checksum", "commands", "digests"].into_iter().filter(|_| kind == RunFile::Replay);
        let needed = ["world_checksum", "world"].into_iter().chain(run_fields);
        let known = ["$schema", "version", "kind", "name", "made_by", "level", "guide", "test_run"]
            .into_iter()
            .chain(Elsewhere::FIELDS)
            .chain(needed.clone());
        check_members(json, &mut known.into_iter(), &format!("this {}", kind.keyword()), report);
        if let Some(missing) = needed.into_iter().find(|field| json.get(field).is_none()) {
            report.error(json.span, format!("the file is damaged: it has no \"{missing}\""), DAMAGED);
            return None;
        }

        let plain = json.get("world")?.to_plain();
        let start = if json.text_of("world_checksum") == Some(&world::checksum(&plain)) {
            world::from_plain(plain, registry).map_err(|why| {
                (
                    format!("the world in this file cannot be restored: {why}"),
                    "open it with the program that made it",
                )
            })
        } else {
            Err(("the file is damaged: its world does not match its checksum".to_owned(), DAMAGED))
        };
        let start =
            start.map_err(|(message, remedy)| report.error(json.span_of("world"), message, remedy)).ok()?;
        let mut recording = Recording::new(&start);
        let (mut digests, mut is_untouched) = (Vec::new(), true);
        if kind == RunFile::Replay {
            let end: u64 = read(json.get("end")?, &u64::shape(), "\"end\"", report)?;
            digests = read_digests(json.get("digests")?, report)?;
            if end.checked_sub(start.tick()) != Some(digests.len() as u64) {
                let message = format!(
                    "the file is damaged: it runs from tick {} to {end}, but has digests for {} ticks",
                    start.tick(),
                    digests.len()
                );
                report.error(json.span_of("end"), message, DAMAGED);
                return None;
            }
            for line in commands::read(json.get("commands")?, start.tick()..=end, report).iter() {
                line.add_to(&mut recording);
            }
            recording.add(end, &[], &[]);
            let run = json!([json.get("commands")?.to_plain(), json.get("digests")?.to_plain()]);
            is_untouched = json.text_of("run_checksum") == Some(&world::checksum(&run));
            if !is_untouched {
                let message = "the commands or the digests have changed since this replay was saved";
                report.warning(
                    json.span_of("run_checksum"),
                    message,
                    "unless you changed them, use another copy",
                );
            }
        }
        let text = |field| json.text_of(field).unwrap_or_default().to_owned();
        let timeline = Timeline::of_replay(recording, digests);
        let guide = guide::read(json.get("guide"), report)?;
        let run = Self {
            kind,
            level: text("level"),
            made_by: text("made_by"),
            is_test: json.get("test_run").is_some_and(|flag| flag.to_plain() == true),
            is_untouched,
            timeline,
            guide,
            elsewhere: Elsewhere::read(document, registry, problems)?,
        };
        (problems.error_mark() == mark).then_some(run)
    }
}

fn read_digests(json: &Json, report: &mut Report) -> Option<Vec<Digest>> {
    let rows: Vec<String> = read(json, &Shape::list(Shape::Text, usize::MAX), "\"digests\"", report)?;
    let mut digests = Vec::new();
    for (row, json) in rows.iter().zip(json.items()) {
        if !row.len().is_multiple_of(HEX_DIGITS) || !row.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            let message = format!("the file is damaged: a digest is {HEX_DIGITS} hexadecimal digits");
            report.error(json.span, message, DAMAGED);
            return None;
        }
        digests.extend(
            (0..row.len())
                .step_by(HEX_DIGITS)
                .flat_map(|at| Digest::from_str_radix(&row[at..at + HEX_DIGITS], 16)),
        );
    }
    Some(digests)
}
