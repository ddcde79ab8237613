//! A level's walls as the editor holds them: their history and their file.
//!
//! Only `walls` is held. A save puts that into a fresh reading of the file, so it never undoes
//! what a text editor, or the saving of an inline tree, has done to the rest.

use std::{path::PathBuf, sync::Arc};

use super::blocker::Blocker;
use crate::{
    document::{Document, FileKind, Json, JsonValue, Problems, files},
    project::{Loader, Origin, Project},
};

const MOST_UNDO_STEPS: usize = 500;

/// Versions share the blockers that they have in common.
type Version = Vec<Arc<Blocker>>;

pub(super) struct LevelDraft {
    pub origin: Origin,
    blockers: Version,
    /// The walls that its file held when it could last be read.
    saved: Version,
    /// The hash of the file's bytes at the last look.
    seen: Option<u64>,
    /// Why the file's walls cannot be read.
    pub unreadable: Option<String>,
    /// Whether the file's walls have changed under unsaved edits.
    pub is_overtaken: bool,
    /// Grows whenever the blockers change.
    pub revision: u64,
    undo: Vec<Version>,
    redo: Vec<Version>,
    /// The gesture of the last edit. Further edits in it join its step.
    gesture: Option<u64>,
}

impl LevelDraft {
    pub fn open(origin: Origin, project: &Project) -> Self {
        let mut draft = Self {
            origin,
            blockers: Vec::new(),
            saved: Vec::new(),
            seen: None,
            unreadable: None,
            is_overtaken: false,
            revision: 0,
            undo: Vec::new(),
            redo: Vec::new(),
            gesture: None,
        };
        draft.look_at_file(project);
        draft.undo.clear();
        draft
    }

    pub fn blockers(&self) -> &[Arc<Blocker>] {
        &self.blockers
    }

    pub fn is_dirty(&self) -> bool {
        !is_same(&self.blockers, &self.saved)
    }

    /// One step of the history, unless the last edit had the same `gesture`.
    pub fn edit(&mut self, gesture: Option<u64>, edit: impl FnOnce(&mut Version)) {
        let before = self.blockers.clone();
        edit(&mut self.blockers);
        if is_same(&before, &self.blockers) {
            return;
        }
        if gesture.is_none() || gesture != self.gesture {
            self.undo.drain(..self.undo.len().saturating_sub(MOST_UNDO_STEPS - 1));
            self.undo.push(before);
        }
        self.redo.clear();
        (self.gesture, self.revision) = (gesture, self.revision + 1);
    }

    /// Takes back all that a gesture has done, and leaves no step for it.
    pub fn cancel(&mut self, gesture: u64) {
        if self.gesture == Some(gesture) {
            self.step_history(false);
            self.redo.clear();
        }
    }

    pub fn can_step_history(&self, forward: bool) -> bool {
        !(if forward { &self.redo } else { &self.undo }).is_empty()
    }

    pub fn step_history(&mut self, forward: bool) {
        let (from, to) =
            if forward { (&mut self.redo, &mut self.undo) } else { (&mut self.undo, &mut self.redo) };
        if let Some(version) = from.pop() {
            to.push(std::mem::replace(&mut self.blockers, version));
            (self.gesture, self.revision) = (None, self.revision + 1);
        }
    }

    /// Goes back to what the file holds, as a step that can be undone.
    pub fn revert(&mut self) {
        let saved = self.saved.clone();
        self.edit(None, |blockers| *blockers = saved);
        self.is_overtaken = false;
    }

    /// Takes in the walls that another program has written, unless that would lose edits.
    pub fn look_at_file(&mut self, project: &Project) {
        // A copy in the project hides a built-in level.
        if matches!(self.origin, Origin::BuiltIn { .. })
            && let Ok(origin) = project.locate(FileKind::Level, self.origin.name())
        {
            self.origin = origin;
        }
        let seen = Some(xxhash_rust::xxh3::xxh3_64(&self.origin.bytes().unwrap_or_default()));
        if std::mem::replace(&mut self.seen, seen) == seen {
            return;
        }
        let read = self.document().and_then(|document| Blocker::read_all(document.root.items_of("walls")));
        self.unreadable = read.as_ref().err().cloned();
        let Ok(blockers) = read else { return };
        let (found, was_dirty) = (blockers.into_iter().map(Arc::new).collect::<Version>(), self.is_dirty());
        if !is_same(&found, &self.saved) {
            self.saved = found;
            self.is_overtaken = was_dirty && self.is_dirty();
            if !was_dirty {
                self.revert();
            }
        }
    }

    fn document(&self) -> Result<Document, String> {
        let mut problems = Problems::default();
        let document = self.origin.read(&mut problems);
        if let Some(error) = problems.first_error() {
            return Err(format!("{}:{}:{}: {}", error.file, error.line, error.column, error.message));
        }
        let is_level = |document: &Document| {
            let walls = document.root.get("walls");
            document.root.is_object() && walls.is_none_or(|walls| matches!(walls.value, JsonValue::List(_)))
        };
        document.filter(is_level).ok_or_else(|| "it holds no level with a list of walls".to_owned())
    }

    /// Gives the file written. A built-in level is copied into the project.
    pub fn save(&mut self, project: &Project) -> Result<PathBuf, String> {
        self.look_at_file(project);
        if let Some(why) = &self.unreadable {
            return Err(format!("its file cannot be read ({why})"));
        }
        if self.is_overtaken {
            return Err(
                "the walls in its file have changed, so choose in the Tools tab which to keep".to_owned()
            );
        }
        let mut document = self.document()?;
        let entries: Vec<Json> = self.blockers.iter().map(|blocker| blocker.json.clone()).collect();
        if !entries.is_empty() || document.root.get("walls").is_some() {
            document.root.set("walls", JsonValue::List(entries));
        }
        let text = document.root.to_file_text();
        check_it_opens(&document.source.file, &text, project)?;
        let path = project.save_path(FileKind::Level, self.origin.name(), Some(&self.origin))?;
        files::save(&path, &text).map_err(|error| format!("{}: {error}", files::shown(&path)))?;
        (self.saved, self.origin) = (self.blockers.clone(), Origin::Disk(files::resolved(&path)));
        self.gesture = None;
        Ok(path)
    }
}

fn is_same(a: &Version, b: &Version) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| Arc::ptr_eq(a, b) || a == b)
}

/// A wall over a starting place would make a level that the editor cannot open to mend it.
fn check_it_opens(file: &str, text: &str, project: &Project) -> Result<(), String> {
    let mut problems = Problems::default();
    if let Some(document) = Document::from_text(file, text, &mut problems) {
        Loader::new(project).for_editing().level(&document, &mut problems);
    }
    problems
        .first_error()
        .map_or(Ok(()), |error| Err(format!("it would not open again, as {}", error.message)))
}
