//! Turns a level that has been built into files, with what its author has added since the last import.

use std::path::{Path, PathBuf};

use super::{
    Imported, Output,
    entry::{Read, refusal},
    level::Built,
    merge,
    record::{Earlier, Record},
};
use crate::{
    document::{Document, FileKind, Json, Problems, files},
    project::{Loader, Project},
};

pub(super) struct Update<'a> {
    pub project: &'a Project,
    /// The project's folder.
    pub out: Option<&'a Path>,
    /// Whether what the author has changed is to be replaced.
    pub is_forced: bool,
}

fn path_of(kind: FileKind, name: &str) -> PathBuf {
    Path::new(kind.folder()).join(format!("{name}.json"))
}

impl Update<'_> {
    /// `record` is the new one, which says so far only where the level came from. `old_tilemap` is the last one's fingerprint.
    pub fn files(
        &self,
        built: Built,
        mut record: Record,
        earlier: Option<Earlier>,
        old_tilemap: Option<String>,
    ) -> Read<Imported> {
        let Built { name, key, fields, tilemap, mut notes, origin, scale, ids, images, .. } = built;
        record.level = fields.into();
        (record.origin, record.scale, record.ids, record.images) = (origin, scale, ids, images);
        let new = Json::from(record.level.clone());
        let text = match &earlier {
            None => new.to_file_text(),
            Some(Earlier { record: old, document, .. }) => {
                let (mut base, mut ours) = (Json::from(old.level.clone()), document.root.clone());
                merge::follow_renames(&mut base, &ours);
                if old.scale != scale {
                    notes.add(
                        "warning: the scale has changed, and what you have added has not moved with it"
                            .into(),
                    );
                } else if old.origin != origin {
                    merge::shift(&mut base, (old.origin - origin) / scale);
                    merge::shift(&mut ours, (old.origin - origin) / scale);
                }
                merge::level(&base, &ours, &new, &mut notes).to_text_like(document)
            }
        };
        self.prove(&name, &text, earlier.is_some())?;
        let mut others = Vec::new();
        record.tilemap.clone_from(&old_tilemap);
        if let Some(text) = tilemap {
            let new = Document::from_text("", &text, &mut Problems::default());
            record.tilemap = new.map(|new| merge::plain_fingerprint(&new.root));
            others.extend(self.tilemap(&key, text, [&old_tilemap, &record.tilemap])?);
        }
        let bytes = serde_json::to_value(&record).map(|it| Json::from(it).to_file_text()).unwrap_or_default();
        others.push(Output { path: Record::path(&key), bytes: bytes.into_bytes(), replaces: true });
        let is_update = earlier.is_some();
        let path = earlier.map_or_else(|| path_of(FileKind::Level, &name), |earlier| earlier.path);
        Ok(Imported { path, text, is_update, others, notes: notes.lines() })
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
        let Some(file) = self.out.map(|out| out.join(&path)).filter(|file| files::exists(file)) else {
            return Ok(Some(Output { path, bytes: text.into_bytes(), replaces: false }));
        };
        let document = files::read_document(&file, &mut Problems::default());
        let is_tilemap =
            document.as_ref().is_some_and(|it| FileKind::of(&it.root) == Some(FileKind::Tilemap));
        let there = &document.map(|document| merge::plain_fingerprint(&document.root));
        if is_tilemap && (there == old || self.is_forced) {
            Ok(Some(Output { path, bytes: text.into_bytes(), replaces: true }))
        } else if there == new || old == new {
            Ok(None)
        } else {
            let message = "this file is not as an import left it, and the map's art has changed, so nothing was written";
            Err(refusal(&files::shown(&file), message, "move it away, and import the map again"))
        }
    }
}
