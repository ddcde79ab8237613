//! Checks a file at its place in the project, as `glassmind check` would.

use std::path::Path;

use super::placing::{self, Format};
use crate::{
    app,
    assets::{Fault, Folder},
    crossword::WordList,
    document::{Document, Problems, files, limits},
    fonts,
    history::{RunFile, Scenario, StoredRun},
    images::{self, Pixels},
    project::{Loader, Manifest, Project},
    sounds,
};

pub(super) fn check(key: &str, project: &Project, problems: &mut Problems) -> Option<()> {
    if placing::is_bookkeeping(key) {
        return None;
    }
    let path = &files::resolved(Path::new(key));
    let stem = path.file_stem()?.to_str()?;
    let image = placing::within(key, images::FOLDER).and_then(|file| Some(file.rsplit_once('.')?.0));
    let verdict = match (Format::of(key), image) {
        // With its sheet, whose frames have to fit it.
        (Some(Format::Image | Format::Json), Some(name)) if project.images().names().contains(name) => {
            project.images().get(name).map(drop)
        }
        (Some(Format::Json), Some(_)) => return files::read_document(path, problems).map(drop),
        (Some(Format::Image), _) => {
            Pixels::decode(key, &files::read(path).unwrap_or_default(), limits::IMAGE_PIXELS).map(drop)
        }
        (Some(Format::Sound), _) => {
            let folder = project.sounds();
            check_name(&folder, path, stem).and_then(|()| sounds::read(&folder, path)?.verify())
        }
        (Some(Format::Font), _) => {
            let folder = fonts::folder(project.folder());
            check_name(&folder, path, stem).and_then(|()| fonts::read(&folder, stem).map(drop))
        }
        _ => return check_text(key, path, project, problems),
    };
    let Fault { message, remedy } = verdict.err()?;
    let message =
        message.strip_prefix(&format!("{key} ")).map_or(message.clone(), |it| format!("the file {it}"));
    problems.about_file(key, message, remedy);
    Some(())
}

/// `gong.wav` would be stored in vain beside `gong.ogg`.
fn check_name(folder: &Folder, path: &Path, name: &str) -> Result<(), Fault> {
    match folder.find(name) {
        Some(found) if found == path => Ok(()),
        Some(found) => {
            let message = format!("{} has the same name, and is used in its place", files::shown(found));
            Err(Fault::new(message, "delete that one first"))
        }
        None => Err(folder.lacks("file", name, &[])),
    }
}

fn check_text(key: &str, path: &Path, project: &Project, problems: &mut Problems) -> Option<()> {
    let (source, stem) = (files::read_source(path, problems)?, path.file_stem()?.to_str()?);
    if key == format!("assets/{stem}.txt") {
        WordList::read(&source, &mut problems.about(&source));
        return Some(());
    }
    // Such as the licence of a font.
    if Format::of(key) == Some(Format::Text) {
        return None;
    }
    let document = Document::parse(source, problems)?;
    let due = placing::by_kind(stem, &document, problems)?;
    if !due.eq_ignore_ascii_case(key) {
        let message = "the game does not look for this kind of file here";
        problems.about_file(key, message, format!("move it to {due}"));
    }
    match RunFile::of(&document.root) {
        Some(RunFile::Scenario) => drop(Scenario::read(&document, path, project, problems)),
        Some(_) => drop(StoredRun::read(&document, &project.registry, problems)),
        None if Manifest::is_one(&document.root) => {
            project.check_manifest(&document, problems);
            project.check_font(&document, problems);
            project.check_icon(&document, problems);
        }
        None if !due.contains('/') => app::check_user_file(&document, problems),
        None => Loader::new(project).check(&document, problems),
    }
    Some(())
}
