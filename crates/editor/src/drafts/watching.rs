//! Notices what other programs write.
//!
//! Files are polled by content. They are few, and unlike a watch on a file that cannot be fooled by a save
//! through a rename.

use std::io;

use super::{Backing, Bytes, Change, Content, FileId, Grain, Store, Version, merge::merge};

impl Store {
    /// Call a few times a second.
    pub fn poll(&mut self) {
        for file in Vec::from_iter(self.drafts.keys().copied()) {
            self.look_at_file(file, false);
        }
        self.keep_unsaved_soon();
    }

    pub(super) fn look_at_file(&mut self, file: FileId, at_once: bool) {
        let (draft, path) = (&self[file], &self[file].saved.path);
        let is_anothers = self
            .drafts()
            .any(|(other, it)| other != file && it.saved.path == *path && it.file_bytes().is_some());
        // A file that appears where a new draft is going is not that draft's. It is in the way of its save.
        if is_anothers || (draft.backing == Backing::Nothing && draft.is_dirty()) {
            return;
        }
        let (seen, fault) = match self.disk.read(path) {
            Ok(bytes) => (Some(Bytes::from(bytes)), None),
            Err(error) if error.kind() == io::ErrorKind::NotFound || !self.disk.is_file(path) => (None, None),
            Err(error) => (Some(Bytes::default()), Some(format!("{}: {error}", self.disk.shown(path)))),
        };
        let label = self.disk.shown(path);
        let draft = self.draft_mut(file);
        if seen.as_ref() == draft.file_bytes() {
            draft.last_seen = draft.file_bytes().cloned();
            return;
        }
        let is_steady = std::mem::replace(&mut draft.last_seen, seen.clone()) == seen;
        if !is_steady && !at_once {
            return;
        }
        draft.unreadable = None;
        draft.replaces_file = false;
        let raw_text = draft.raw_text.take();
        draft.keeps_file = seen.is_some();
        let built_in = draft.built_in.as_ref().filter(|built_in| built_in.path == draft.saved.path);
        match (seen, built_in.map(|built_in| built_in.content.clone())) {
            (Some(bytes), _) => {
                draft.backing = Backing::File(bytes.clone());
                match fault.map_or_else(|| Content::read(&label, bytes), Err) {
                    Ok(content) => self.take_in(file, content),
                    Err(why) => {
                        draft.unreadable = Some(why);
                        draft.raw_text = raw_text;
                        draft.now.exists |= !draft.saved.exists;
                        draft.saved.exists = true;
                    }
                }
            }
            (None, Some(content)) => {
                draft.backing = Backing::BuiltIn;
                self.take_in(file, content);
            }
            (None, None) => draft.backing = Backing::Lost,
        }
        self.touch(file);
        self.drop_spent_ties();
    }

    /// `theirs` is what the file holds now. Unsaved edits stay, and where they clash with it, saving waits.
    fn take_in(&mut self, file: FileId, theirs: Content) {
        let draft = &self[file];
        let (merged, clashes) = merge(&draft.saved.content, &draft.now.content, &theirs, draft.format.grain);
        // An undo must not take back another's work unseen, so where the history has the field this is a step.
        let mut quiet = merged.clone();
        for name in draft.now.content.differences(&merged) {
            if self.has_history_of(file, name) {
                quiet.put(name, draft.now.content.field(name).cloned());
            }
        }
        let draft = self.draft_mut(file);
        draft.now.exists |= !draft.saved.exists;
        draft.now.content = quiet;
        draft.saved = Version { path: draft.saved.path.clone(), content: theirs, exists: true };
        let version = Version { content: merged, ..draft.now.clone() };
        self.commit(Change { versions: [(file, version)].into(), ..Change::default() });
        self.draft_mut(file).clashes.extend(clashes);
    }

    fn has_history_of(&self, file: FileId, field: &str) -> bool {
        let is_whole = self[file].format.grain == Grain::Whole;
        let mut patches = self.history.steps().flat_map(|step| &step.patches);
        patches.any(|it| {
            it.file == file && (is_whole || it.before.content.field(field) != it.after.content.field(field))
        })
    }

    /// Keeps the text of a file that cannot be read while it is mended by hand.
    pub fn set_raw_text(&mut self, file: FileId, text: String) {
        self.draft_mut(file).raw_text = Some(text);
        self.touch(file);
    }

    /// Ends a clash, or lets the next save replace a file that cannot be read. The version that is not kept
    /// stays in the history, or in the file until that save.
    pub fn resolve(&mut self, file: FileId, keeps_draft: bool) {
        let draft = self.draft_mut(file);
        let clashes = std::mem::take(&mut draft.clashes);
        let mut version = draft.now.clone();
        draft.raw_text = None;
        draft.replaces_file = keeps_draft && draft.unreadable.is_some();
        for name in clashes.iter().filter(|_| !keeps_draft) {
            version.content.put(name, draft.saved.content.field(name).cloned());
        }
        self.touch(file);
        self.commit(Change { versions: [(file, version)].into(), ..Change::default() });
    }
}
