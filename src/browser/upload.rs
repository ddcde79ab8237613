//! Checks uploaded files as `glassmind check` would, and stores all of them or none.

use std::{collections::BTreeMap, path::Path};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

use super::{bundle, store};
use crate::{
    app,
    crossword::WordList,
    document::{Document, FileKind, Problems, Severity, Source, check_header, files, name_fault, quoted},
    history::{RunFile, Scenario, StoredRun},
    project::{Loader, Project},
};

#[derive(Deserialize)]
pub(super) struct Upload {
    files: Vec<Chosen>,
    /// Whether the player has seen an [`Outcome::Asks`], and wants to go on.
    is_confirmed: bool,
}

#[derive(Deserialize)]
struct Chosen {
    name: String,
    base64: String,
}

#[derive(Serialize)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub(super) enum Outcome {
    Refused {
        problems: String,
    },
    /// The editor saves graphs that have errors, so a whole project may hold some, and has to come back.
    Asks {
        replaces: Vec<String>,
        has_errors: bool,
        problems: String,
    },
    Stored {
        paths: Vec<String>,
        problems: String,
    },
}

struct Arrival {
    path: String,
    text: String,
    is_bundled: bool,
}

impl Upload {
    pub fn carry_out(self, project: &Project) -> Result<Outcome, String> {
        let (mut faults, mut flaws) = (Problems::default(), Problems::default());
        let mut arrivals = Vec::new();
        for Chosen { name, base64 } in &self.files {
            let bytes = STANDARD.decode(base64).map_err(|error| format!("{name}: {error}"))?;
            let mut problems = Problems::default();
            arrivals.extend(unpack(name, &bytes, &mut problems).unwrap_or_default());
            // Warnings are found again, under the file's new path.
            if problems.has_errors() {
                faults.absorb(problems, Severity::Error);
            }
        }
        let mut texts = BTreeMap::new();
        let stored = store::latest_keys();
        for Arrival { path, text, .. } in &mut arrivals {
            // Names are looked up in any letter case.
            let twin = texts.keys().chain(&stored).find(|known| known.eq_ignore_ascii_case(path));
            *path = twin.unwrap_or(path).clone();
            if texts.insert(path.clone(), text.clone()).is_some() {
                faults.about_file(path, "two of the files would be stored here", "upload one of them");
            }
        }
        store::on_trial(&texts, || {
            for Arrival { path, is_bundled, .. } in &arrivals {
                let mut problems = Problems::default();
                check(path, project, &mut problems);
                if *is_bundled { &mut flaws } else { &mut faults }.absorb(problems, Severity::Error);
            }
        });
        let is_refused = faults.has_errors();
        faults.absorb(flaws, Severity::Error);
        let (problems, has_errors) = (faults.to_string(), faults.has_errors());
        if is_refused {
            return Ok(Outcome::Refused { problems });
        }
        let differs = |path: &&String| store::latest(path).ok().as_ref() != texts.get(*path);
        let replaces: Vec<_> =
            texts.keys().filter(|path| stored.contains(*path)).filter(differs).cloned().collect();
        if !self.is_confirmed && (has_errors || !replaces.is_empty()) {
            return Ok(Outcome::Asks { replaces, has_errors, problems });
        }
        store::write_all(&texts).map_err(|error| format!("Nothing was stored: {error}."))?;
        Ok(Outcome::Stored { paths: texts.into_keys().collect(), problems })
    }
}

/// The file at its place in the project, or those of a bundle.
fn unpack(name: &str, bytes: &[u8], problems: &mut Problems) -> Option<Vec<Arrival>> {
    let source = Source::decode(name, bytes, problems)?;
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let (stem, text) = (without_copy_number(stem), source.text.clone());
    let path = if extension.eq_ignore_ascii_case("txt") {
        format!("assets/{stem}.txt")
    } else {
        let document = Document::parse(source, problems)?;
        if bundle::is_one(&document.root) {
            let files = bundle::read(&document, problems).into_iter();
            return Some(files.map(|(path, text)| Arrival { path, text, is_bundled: true }).collect());
        }
        place(stem, &document, problems)?
    };
    if let Some(fault) = name_fault(stem.strip_suffix(".save").unwrap_or(stem)) {
        problems.about_file(name, format!("{} cannot be a name: {fault}", quoted(stem)), "rename the file");
        return None;
    }
    Some(vec![Arrival { path, text, is_bundled: false }])
}

/// A browser calls the second download of `guard.json` `guard (1).json`.
fn without_copy_number(stem: &str) -> &str {
    let parts = stem.strip_suffix(')').and_then(|stem| stem.rsplit_once('('));
    parts.filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(stem, |(stem, _)| stem.trim_end())
}

/// Where the game looks for a file of this kind.
fn place(stem: &str, Document { root, source }: &Document, problems: &mut Problems) -> Option<String> {
    if let Some(kind) = root.text_of("kind").filter(|kind| app::USER_FILE_KINDS.contains(kind)) {
        return Some(format!("{kind}.json"));
    }
    let folder = match RunFile::of(root) {
        // A scenario keeps the save that it starts from beside itself.
        Some(RunFile::Save) if !stem.ends_with(".save") => "saves",
        Some(RunFile::Save | RunFile::Scenario) => "scenarios",
        Some(RunFile::Replay) => "replays",
        None => check_header(root, None, false, &mut problems.about(source)).map(FileKind::folder)?,
    };
    Some(format!("{folder}/{stem}.json"))
}

fn check(key: &str, project: &Project, problems: &mut Problems) -> Option<()> {
    // The game wrote these for itself, and passes over any that it cannot read.
    if key.starts_with("recovery/") || key.contains(".damaged-") {
        return None;
    }
    let path = &files::resolved(Path::new(key));
    let (source, stem) = (files::read_source(path, problems)?, path.file_stem()?.to_str()?);
    if key == format!("assets/{stem}.txt") {
        WordList::read(&source, &mut problems.about(&source));
        return Some(());
    }
    let document = Document::parse(source, problems)?;
    let due = place(stem, &document, problems)?;
    if !due.eq_ignore_ascii_case(key) {
        problems.about_file(
            key,
            "the game does not look for this kind of file here",
            format!("move it to {due}"),
        );
    }
    match RunFile::of(&document.root) {
        Some(RunFile::Scenario) => drop(Scenario::read(&document, path, project, problems)),
        Some(_) => drop(StoredRun::read(&document, &project.registry, problems)),
        None if !due.contains('/') => app::check_user_file(&document, problems),
        None => Loader::new(project).check(&document, problems),
    }
    Some(())
}
