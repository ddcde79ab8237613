//! Every emitter of the project, read from its draft. The game plays them as they stand.

use std::{collections::BTreeMap, sync::Arc};

use glassmind_editor::drafts::{Content, FileId, Store};
use serde_json::Value as Plain;

use crate::{
    document::{Described, Document, FileKind, Problems},
    particles::{Emitter, Emitters, RANGES},
    project::Origin,
    workspace::Workspace,
};

pub(super) struct Entry {
    pub file: FileId,
    /// Of the draft, when it was last read.
    revision: u64,
    pub problems: Problems,
    /// What the game plays.
    pub last_valid: Option<Arc<Emitter>>,
}

impl Entry {
    pub fn has_errors(&self, store: &Store) -> bool {
        self.problems.has_errors() || store[self.file].unreadable().is_some()
    }
}

#[derive(Default)]
pub(super) struct Library {
    /// By name, in lower case.
    pub entries: BTreeMap<String, Entry>,
    pub playing: Emitters,
}

impl Library {
    /// With `lists`, it also looks for emitters that have come or gone.
    pub fn follow(&mut self, workspace: &mut Workspace, lists: bool) {
        let mut has_changed = lists;
        if lists {
            let mut old = std::mem::take(&mut self.entries);
            for (name, origin) in workspace.drafted().list(FileKind::Emitter) {
                let (key, file) =
                    (name.to_ascii_lowercase(), workspace.open_file(FileKind::Emitter, &origin));
                let entry = old.remove(&key).filter(|entry| entry.file == file).unwrap_or_else(|| {
                    // The built-in version plays for as long as the project's own has errors.
                    let problems = &mut Problems::default();
                    let built_in =
                        Origin::built_in(FileKind::Emitter, &name).and_then(|it| it.read(problems));
                    let last_valid = built_in.and_then(|it| Emitter::read(&it, problems)).map(Arc::new);
                    Entry { file, revision: 0, problems: Problems::default(), last_valid }
                });
                self.entries.insert(key, entry);
            }
        }
        self.entries.retain(|_, entry| workspace.store[entry.file].now().exists);
        for entry in self.entries.values_mut() {
            let draft = &workspace.store[entry.file];
            if std::mem::replace(&mut entry.revision, draft.revision()) != draft.revision() {
                entry.problems = Problems::default();
                let document = Document::from_text(draft.name(), draft.text(), &mut entry.problems);
                let emitter = document.and_then(|document| Emitter::read(&document, &mut entry.problems));
                entry.last_valid = emitter.map(Arc::new).or(entry.last_valid.take());
                has_changed = true;
            }
        }
        if has_changed {
            let valid = |(name, entry): (&String, &Entry)| Some((name.clone(), entry.last_valid.clone()?));
            self.playing = self.entries.iter().filter_map(valid).collect();
        }
    }
}

/// What an emitter says for a field, or else its default.
pub(super) fn value(emitter: &Content, field: &str) -> Option<Plain> {
    let default = || Emitter::shape().fields().iter().find(|known| known.name == field)?.default.clone();
    emitter.field(field).map(|json| json.to_plain()).or_else(default)
}

/// `None` leaves the field to its default. One end of a range pushes the other along.
pub(super) fn set(emitter: &mut Content, field: &str, new: Option<Plain>) {
    emitter.set(field, new.map(Into::into));
    for [low, high] in RANGES.into_iter().filter(|ends| ends.contains(&field)) {
        let number = |field| value(emitter, field)?.as_f64();
        if number(low).zip(number(high)).is_some_and(|(low, high)| low > high) {
            emitter.set(if field == low { high } else { low }, value(emitter, field).map(Into::into));
        }
    }
}
