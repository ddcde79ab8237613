//! Turns a level that has been built into files, with what its author has added since the last import.

use std::path::{Path, PathBuf};

use super::{
    Imported, Options, Output,
    entry::{Read, refusal},
    level::Built,
    merge,
    notes::Notes,
    past::{Earlier, Past},
    record::{Edition, Link, MOST_EDITIONS, Record},
};
use crate::{
    document::{Document, FileKind, Json, Problems, VERSION, files},
    geometry::Point,
    project::{Loader, Project},
};

pub(super) struct Update<'a> {
    pub project: &'a Project,
    /// The file that was given.
    pub map: &'a Path,
    pub options: &'a Options,
}

fn path_of(kind: FileKind, name: &str) -> PathBuf {
    Path::new(kind.folder()).join(format!("{name}.json"))
}

/// The text of the author's level, with what the map has changed.
fn merged(earlier: &Earlier, new: &Edition, notes: &mut Notes) -> String {
    let (old, theirs) = (&earlier.edition, Json::from(new.level.clone()));
    let (mut base, mut ours) = (earlier.base(), earlier.document.root.clone());
    merge::follow_renames(&mut base, &ours);
    let moved = if old.scale != new.scale {
        None
    } else if old.origin != new.origin || old.size == new.size {
        Some((old.origin - new.origin) / new.scale)
    } else {
        // A map that is resized does not say on which side.
        merge::common_move(&base, &theirs)
    };
    match moved {
        Some(Point::ZERO) => {}
        Some(by) => {
            merge::shift(&mut base, by);
            merge::shift(&mut ours, by);
        }
        None => notes.add(
            "warning: the map's size or scale has changed, and what you added stays where it was".into(),
        ),
    }
    merge::level(&base, &ours, &theirs, notes).to_text_like(&earlier.document)
}

impl Update<'_> {
    pub fn files(&self, built: Built, Past { key, record: old, earlier }: Past) -> Read<Imported> {
        let Built {
            name,
            fields,
            tilemap,
            mut notes,
            bounds,
            scale,
            ids,
            images,
            mut outputs,
            source,
            identity,
            ..
        } = built;
        let mut edition =
            Edition { origin: bounds.min, size: bounds.max - bounds.min, scale, ids, level: fields.into() };
        let fingerprint = merge::plain_fingerprint(&edition.level.clone().into());
        edition.level["imported"] = format!("{key} {}", &fingerprint[..8]).into();
        let text = match &earlier {
            None => Json::from(edition.level.clone()).to_file_text(),
            Some(earlier) => merged(earlier, &edition, &mut notes),
        };
        self.prove(&name, &text, earlier.is_some())?;
        let (old_tilemap, mut editions) = old.map(|old| (old.tilemap, old.editions)).unwrap_or_default();
        editions.retain(|old| old.level["imported"] != edition.level["imported"]);
        editions.insert(0, edition);
        editions.truncate(MOST_EDITIONS);
        let [map, source] = [self.map, &source].map(|file| Link::to(file, self.options.out.as_deref()));
        let options = self.options.clone();
        let mut record = Record {
            version: VERSION,
            map,
            source,
            identity,
            options,
            images,
            tilemap: old_tilemap.clone(),
            editions,
        };
        if let Some(text) = tilemap {
            let new = Document::from_text("", &text, &mut Problems::default());
            record.tilemap = new.map(|new| merge::plain_fingerprint(&new.root));
            outputs.extend(self.tilemap(&key, text, [&old_tilemap, &record.tilemap])?);
        }
        let bytes = serde_json::to_value(&record).map(|it| Json::from(it).to_file_text()).unwrap_or_default();
        outputs.push(Output { path: Record::path(&key), bytes: bytes.into_bytes(), replaces: true });
        let is_update = earlier.is_some();
        let path = earlier.map_or_else(|| path_of(FileKind::Level, &name), |earlier| earlier.path);
        Ok(Imported { path, text, is_update, others: outputs, notes: notes.lines() })
    }

    /// A property can still name something that is not there, as a `win` can.
    fn prove(&self, name: &str, text: &str, is_merged: bool) -> Read<()> {
        let (file, mut problems) = (format!("{name}.json (not written)"), Problems::default());
        let level = Document::from_text(&file, text, &mut problems)
            .and_then(|document| Loader::new(self.project).level(&document, &mut problems));
        if level.is_none() && is_merged {
            let message =
                "the level would have these errors, with what has been added to it since the last import";
            problems.about_file(&file, message, "mend the level or the map, and import it again");
        }
        problems.into_result(level).map(drop)
    }

    /// Its tiles are numbered afresh each time, so two sets of changes to it cannot be merged.
    fn tilemap(&self, name: &str, text: String, [old, new]: [&Option<String>; 2]) -> Read<Option<Output>> {
        let path = path_of(FileKind::Tilemap, name);
        let Some(file) =
            self.options.out.as_ref().map(|out| out.join(&path)).filter(|file| files::exists(file))
        else {
            return Ok(Some(Output { path, bytes: text.into_bytes(), replaces: false }));
        };
        let document = files::read_document(&file, &mut Problems::default());
        let is_tilemap =
            document.as_ref().is_some_and(|it| FileKind::of(&it.root) == Some(FileKind::Tilemap));
        let there = &document.map(|document| merge::plain_fingerprint(&document.root));
        if is_tilemap && (there == old || self.options.is_forced) {
            Ok(Some(Output { path, bytes: text.into_bytes(), replaces: true }))
        } else if there == new || old == new {
            Ok(None)
        } else {
            let message = "this file is not as an import left it, and the map's art has changed, so nothing was written";
            Err(refusal(&files::shown(&file), message, "move it away, and import the map again"))
        }
    }
}
