//! Keeps a level's draft and its file in step: saving, and noticing what other programs write.

use std::path::{Path, PathBuf};

use super::{Fields, LevelDraft, differences, recovery::Recovery, take_fields};
use crate::{
    document::{Document, FileKind, Json, JsonValue, Problems, files},
    editor::panels::sentence,
    project::{Loader, Origin, Project},
};

impl LevelDraft {
    /// `home` is where unsaved edits are kept against a crash.
    pub(super) fn open(origin: Origin, project: Project, home: Option<&Path>) -> Self {
        let path = project.save_path(FileKind::Level, origin.name(), Some(&origin));
        let mut draft = Self {
            recovery: Recovery::new(home, &path.unwrap_or_else(|_| origin.name().into())),
            origin,
            project,
            fields: Fields::new(),
            saved: Fields::new(),
            frame: JsonValue::Object(Vec::new()).into(),
            original: None,
            version: 0,
            seen: None,
            unreadable: None,
            clashes: Default::default(),
            undo: Vec::new(),
            redo: Vec::new(),
            gesture: None,
        };
        draft.look_at_file();
        draft
    }

    /// Takes in what another program has written, except where that would lose edits.
    pub(super) fn look_at_file(&mut self) {
        // A copy in the project hides a built-in level.
        if matches!(self.origin, Origin::BuiltIn { .. })
            && let Ok(origin) = self.project.locate(FileKind::Level, self.origin.name())
        {
            self.origin = origin;
        }
        let seen = self.origin.bytes().map(|bytes| xxhash_rust::xxh3::xxh3_64(&bytes));
        if std::mem::replace(&mut self.seen, seen) == seen {
            return;
        }
        // With its file gone, the draft is all that is left of the level, and a save writes it anew.
        let is_gone = matches!(&self.origin, Origin::Disk(path) if !files::is_file(path));
        self.unreadable = if is_gone { None } else { self.read().map(|file| self.take_in(file)).err() };
    }

    fn read(&self) -> Result<Document, String> {
        let mut problems = Problems::default();
        let document = self.origin.read(&mut problems);
        if let Some(error) = problems.first_error() {
            return Err(format!("{}:{}:{}: {}", error.file, error.line, error.column, error.message));
        }
        document
            .filter(|file| file.root.is_object())
            .ok_or_else(|| "it does not hold a JSON object".to_owned())
    }

    fn take_in(&mut self, file: Document) {
        let mut root = self.original.insert(file).root.clone();
        let found = take_fields(&mut root);
        let (edited, untouched): (Vec<_>, Vec<_>) = differences(&found, &self.saved)
            .cloned()
            .partition(|name| self.fields.get(name) != self.saved.get(name));
        for name in edited.iter().chain(&untouched) {
            match found.get(name) {
                Some(value) => self.saved.insert(name.clone(), value.clone()),
                None => self.saved.remove(name),
            };
        }
        self.frame = root;
        self.clashes.extend(edited);
        // Only where the history has the field is this a step: undo must not take back others' work unseen.
        let (stepped, quiet): (Vec<_>, Vec<_>) = untouched
            .into_iter()
            .partition(|name| self.undo.iter().chain(&self.redo).any(|step| step.contains_key(name)));
        self.swap(self.as_saved(&quiet));
        self.commit(self.as_saved(&stepped), None);
    }

    /// The fields that both the file and the draft have changed, each in its own way.
    pub fn clashes(&self) -> Vec<String> {
        self.unsaved_fields().filter(|name| self.clashes.contains(*name)).cloned().collect()
    }

    /// The version that is not kept stays in the undo history, or in the file until the next save.
    pub fn resolve_clashes(&mut self, keeps_draft: bool) {
        let clashes = std::mem::take(&mut self.clashes);
        if !keeps_draft {
            self.commit(self.as_saved(&clashes), None);
        }
    }

    /// The whole level, as a save would write it.
    fn text(&self) -> String {
        let mut root = self.frame.clone();
        if let Some(members) = root.members_mut() {
            members.retain(|member| self.fields.contains_key(&member.key.to_lowercase()));
        }
        self.fields.iter().for_each(|(name, value)| root.set(name, Json::clone(value)));
        self.original.as_ref().map_or_else(|| root.to_file_text(), |original| root.to_text_like(original))
    }

    /// That text parsed, so that problems have the lines that they have, or will have, in the file.
    pub fn document(&self, problems: &mut Problems) -> Option<Document> {
        let file = self.original.as_ref().map_or(self.origin.name(), |original| &original.source.file);
        Document::from_text(file, &self.text(), problems)
    }

    /// Either way, gives a sentence for the user. A built-in level is copied into the project.
    pub fn save(&mut self) -> Result<String, String> {
        self.look_at_file();
        let what =
            if matches!(self.origin, Origin::Disk(_)) { "" } else { "a copy of the built-in level as " };
        let path = self.write().map_err(|why| {
            sentence(&format!("the level {} was not saved: {why}. Your edits are kept", self.origin.name()))
        })?;
        Ok(format!("Saved {what}{}.", files::shown(&path)))
    }

    fn write(&mut self) -> Result<PathBuf, String> {
        if let Some(why) = &self.unreadable {
            return Err(format!("its file cannot be read ({why})"));
        }
        if !self.clashes().is_empty() {
            return Err("its file has changed, so choose which version to keep".to_owned());
        }
        let path = self.project.save_path(FileKind::Level, self.origin.name(), Some(&self.origin))?;
        let text = self.text();
        self.check_it_opens(&files::shown(&path), &text)?;
        files::save(&path, &text).map_err(|error| format!("{}: {error}", files::shown(&path)))?;
        (self.saved, self.origin) = (self.fields.clone(), Origin::Disk(files::resolved(&path)));
        self.gesture = None;
        self.clashes.clear();
        self.look_at_file();
        self.keep_unsaved();
        Ok(path)
    }

    /// A wall over a starting place would make a level that the editor cannot open to mend it.
    fn check_it_opens(&self, file: &str, text: &str) -> Result<(), String> {
        let mut problems = Problems::default();
        if let Some(document) = Document::from_text(file, text, &mut problems) {
            Loader::new(&self.project).for_editing().level(&document, &mut problems);
        }
        let error = problems.first_error();
        error.map_or(Ok(()), |error| Err(format!("it would not open again, as {}", error.message)))
    }
}
