//! Keeps a copy of a level's unsaved edits, and offers it back after a crash or a quit.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Change, Fields, LevelDraft, differences, take_fields};
use crate::document::{Document, Json, JsonValue, Member, Problems, files};

const VERSION: u32 = 1;

/// Both texts are objects of the edited fields alone. One that only `saved` has was removed.
#[derive(Serialize, Deserialize)]
struct RecoveryFile {
    version: u32,
    /// What the file held, to tell whether it has changed since.
    saved: String,
    edited: String,
}

struct Offer {
    path: PathBuf,
    saved: Fields,
    edited: Fields,
}

pub(super) struct Recovery {
    /// This run's own, so that it cannot overwrite what an earlier run left.
    file: Option<PathBuf>,
    kept: Change,
    /// From earlier runs, oldest first.
    offers: Vec<Offer>,
    /// Why the copy could not be written, the last time that it was tried.
    fault: Option<String>,
}

impl Recovery {
    /// `level` is the file that the level is saved in.
    pub(super) fn new(home: Option<&Path>, level: &Path) -> Self {
        let name = format!("level-{:016x}", crate::hash::of(&level.to_string_lossy()));
        let folder = home.map(|home| home.join("recovery").join(name));
        let read = |path: PathBuf| {
            let file: RecoveryFile = serde_json::from_slice(&files::read(&path).ok()?).ok()?;
            let offer = Offer { path, saved: fields_of(&file.saved)?, edited: fields_of(&file.edited)? };
            (file.version == VERSION).then_some(offer)
        };
        let offers = folder.iter().flat_map(|folder| files::entries(folder)).filter_map(read).collect();
        let file = folder.map(|folder| folder.join(files::unique_name() + ".json"));
        Self { file, kept: Change::new(), offers, fault: None }
    }
}

fn fields_of(text: &str) -> Option<Fields> {
    Some(take_fields(&mut Document::from_text("", text, &mut Problems::default())?.root))
}

fn text_of(change: &Change) -> String {
    let members =
        change.iter().filter_map(|(name, value)| Some(Member::new(name, value.as_deref()?.clone())));
    Json::from(JsonValue::Object(members.collect())).to_file_text()
}

impl LevelDraft {
    /// Brings the recovery copy up to date.
    pub(super) fn keep_unsaved(&mut self) {
        let edits: Change =
            self.unsaved_fields().map(|name| (name.clone(), self.fields.get(name).cloned())).collect();
        if edits == self.recovery.kept {
            self.recovery.fault = None;
            return;
        }
        let written = match &self.recovery.file {
            None => Err("there is no data directory; set GLASSMIND_HOME".to_owned()),
            Some(path) => {
                let (saved, edited) = (text_of(&self.as_saved(edits.keys())), text_of(&edits));
                let text = serde_json::json!(RecoveryFile { version: VERSION, saved, edited }).to_string();
                let written = if edits.is_empty() { files::remove(path) } else { files::save(path, &text) };
                written.map_err(|error| format!("{}: {error}", files::shown(path)))
            }
        };
        self.recovery.fault = written.err().filter(|_| !edits.is_empty());
        if self.recovery.fault.is_none() {
            self.recovery.kept = edits;
        }
    }

    /// Why unsaved edits would not survive a crash.
    pub fn recovery_fault(&self) -> Option<&str> {
        self.recovery.fault.as_deref()
    }

    /// Whether an earlier run left unsaved edits.
    pub fn has_offer(&self) -> bool {
        !self.recovery.offers.is_empty()
    }

    /// Leaves them for the next start.
    pub fn postpone_offer(&mut self) {
        self.recovery.offers.clear();
    }

    pub fn discard_offer(&mut self) {
        self.recovery.offers.drain(..).for_each(|offer| _ = files::remove(&offer.path));
    }

    /// Brings them back as unsaved edits, with a step for each run.
    pub fn restore_offer(&mut self) {
        let offers = std::mem::take(&mut self.recovery.offers);
        for Offer { saved, edited, .. } in &offers {
            let names = || differences(saved, edited);
            self.clashes.extend(names().filter(|&name| saved.get(name) != self.saved.get(name)).cloned());
            self.commit(names().map(|name| (name.clone(), edited.get(name).cloned())).collect(), None);
        }
        self.keep_unsaved();
        if self.recovery.fault.is_none() {
            offers.iter().for_each(|offer| _ = files::remove(&offer.path));
        }
    }
}
