//! One emitter as the editor holds it: its document, its history and its file.

use std::{path::PathBuf, sync::Arc};

use serde_json::{Value as Plain, json};

use crate::{
    document::{Described, Document, FileKind, Json, Problems, VERSION, files},
    particles::{Emitter, RANGES},
    project::{Origin, Project},
};

pub(super) struct Draft {
    pub name: String,
    pub json: Json,
    pub origin: Option<Origin>,
    /// What its file holds. `None` if it has no file.
    saved: Option<Json>,
    /// The file's bytes at the last look.
    seen: Option<Vec<u8>>,
    /// Why its file is not well-formed. It cannot be edited then, as a save would lose what is there.
    pub unreadable: Option<Problems>,
    /// Whether its file has changed under unsaved edits.
    pub is_overtaken: bool,
    pub problems: Problems,
    /// What the game plays.
    pub last_valid: Option<Arc<Emitter>>,
    undo: Vec<Json>,
    redo: Vec<Json>,
    /// The field and the gesture of the last edit. Further edits with the same two join its step.
    step: Option<(&'static str, u64)>,
}

pub(super) fn blank() -> Json {
    json!({ "version": VERSION, "kind": FileKind::Emitter.keyword() }).into()
}

impl Draft {
    /// A new emitter, which has no file until it is saved.
    pub fn new(name: &str, json: Json) -> Self {
        let mut draft = Self {
            name: name.to_owned(),
            json,
            origin: None,
            saved: None,
            seen: None,
            unreadable: None,
            is_overtaken: false,
            problems: Problems::default(),
            last_valid: None,
            undo: Vec::new(),
            redo: Vec::new(),
            step: None,
        };
        draft.check();
        draft
    }

    pub fn open(name: &str, project: &Project) -> Self {
        let mut draft = Self { saved: Some(blank()), last_valid: None, ..Self::new(name, blank()) };
        // The built-in version first, which then plays for as long as the project's own has errors.
        draft.look_at_file(&Project::built_in(project.registry.clone()));
        draft.look_at_file(project);
        draft.undo.clear();
        draft
    }

    pub fn is_dirty(&self) -> bool {
        self.saved.as_ref() != Some(&self.json)
    }

    pub fn has_errors(&self) -> bool {
        self.unreadable.is_some() || self.problems.has_errors()
    }

    /// What the file says for a field, or else its default.
    pub fn value(&self, field: &str) -> Option<Plain> {
        let default = || Emitter::shape().fields().iter().find(|known| known.name == field)?.default.clone();
        self.json.get(field).map(Json::to_plain).or_else(default)
    }

    /// `None` leaves the field to its default. One end of a range pushes the other along.
    pub fn set(&mut self, field: &'static str, value: Option<Plain>, gesture: u64) {
        let before = self.json.clone();
        match value {
            Some(value) => self.json.set(field, value),
            None => drop(self.json.remove(field)),
        }
        for [low, high] in RANGES.into_iter().filter(|ends| ends.contains(&field)) {
            let number = |field| self.value(field)?.as_f64();
            let is_crossed = number(low).zip(number(high)).is_some_and(|(low, high)| low > high);
            if let Some(value) = self.value(field).filter(|_| is_crossed) {
                self.json.set(if field == low { high } else { low }, value);
            }
        }
        self.commit(before, Some((field, gesture)));
    }

    fn commit(&mut self, before: Json, step: Option<(&'static str, u64)>) {
        if before != self.json {
            if step.is_none() || step != self.step {
                self.undo.push(before);
            }
            self.step = step;
            self.redo.clear();
            self.check();
        }
    }

    pub fn can_step_history(&self, forward: bool) -> bool {
        self.unreadable.is_none() && !(if forward { &self.redo } else { &self.undo }).is_empty()
    }

    pub fn step_history(&mut self, forward: bool) {
        let (from, to) =
            if forward { (&mut self.redo, &mut self.undo) } else { (&mut self.undo, &mut self.redo) };
        if let Some(json) = from.pop() {
            to.push(std::mem::replace(&mut self.json, json));
            self.step = None;
            self.check();
        }
    }

    /// Goes back to what the file holds, as a step that can be undone.
    pub fn revert(&mut self) {
        if let Some(saved) = self.saved.clone() {
            let before = std::mem::replace(&mut self.json, saved);
            self.commit(before, None);
        }
        self.is_overtaken = false;
    }

    /// Lets the next save replace whatever the file holds now.
    pub fn keep_edits(&mut self) {
        (self.is_overtaken, self.unreadable) = (false, None);
    }

    /// From the text that a save would write.
    fn check(&mut self) {
        self.problems = Problems::default();
        let document = Document::from_text(&self.name, &self.json.to_file_text(), &mut self.problems);
        if let Some(emitter) = document.and_then(|document| Emitter::read(&document, &mut self.problems)) {
            self.last_valid = Some(Arc::new(emitter));
        }
    }

    /// Takes in what another program has written, unless that would lose edits.
    pub fn look_at_file(&mut self, project: &Project) {
        self.origin = project.locate(FileKind::Emitter, &self.name).ok();
        // A file that cannot be read counts as empty here, and gets its message below.
        let bytes = self.origin.as_ref().map(|origin| origin.bytes().unwrap_or_default());
        if bytes == self.seen {
            return;
        }
        let was_dirty = self.is_dirty();
        (self.seen, self.unreadable, self.is_overtaken) = (bytes, None, false);
        let Some(origin) = &self.origin else {
            // With its file gone, the draft is all that is left of the emitter.
            self.saved = None;
            return;
        };
        let mut problems = Problems::default();
        let document = origin.read(&mut problems).filter(|_| !problems.has_errors());
        match document {
            Some(document) if document.root.is_object() => {
                let is_news = self.saved.replace(document.root) != self.saved;
                self.is_overtaken = was_dirty && is_news && self.is_dirty();
                if !was_dirty {
                    self.revert();
                }
            }
            document => {
                document.iter().for_each(|document| drop(Emitter::read(document, &mut problems)));
                (self.unreadable, self.is_overtaken) = (Some(problems), was_dirty);
            }
        }
    }

    /// Gives the file written. A built-in emitter is copied into the project.
    pub fn save(&mut self, project: &Project) -> Result<PathBuf, String> {
        self.look_at_file(project);
        if self.is_overtaken {
            return Err(
                "its file has changed, so choose in the Particles tab which version to keep".to_owned()
            );
        }
        if self.unreadable.is_some() {
            return Err("its file cannot be read, and would be lost".to_owned());
        }
        let path = project.save_path(FileKind::Emitter, &self.name, self.origin.as_ref())?;
        files::save(&path, &self.json.to_file_text())
            .map_err(|error| format!("{}: {error}", files::shown(&path)))?;
        self.saved = Some(self.json.clone());
        self.look_at_file(project);
        Ok(path)
    }
}
