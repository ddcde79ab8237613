//! Writes drafts to their files.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use super::{
    Backing, Bytes, Draft, FileId, Store,
    journal::{self, Write},
};

/// What a save did.
#[derive(Debug, Default)]
pub struct Saved {
    /// The files that it made or replaced.
    pub written: Vec<PathBuf>,
    /// Those that it took away.
    pub removed: Vec<PathBuf>,
}

impl Draft {
    /// What its path should hold. One that is back to its built-in version needs no file.
    fn wanted_bytes(&self) -> Option<Bytes> {
        let is_built_in = !self.keeps_file && self.built_in.as_ref() == Some(&self.now);
        (self.now.exists && !is_built_in).then(|| self.now.content.bytes())
    }

    /// Whether a save has anything to do for it.
    pub fn needs_saving(&self) -> bool {
        self.is_dirty() || (self.now.exists && self.keeps_file && self.file_bytes().is_none())
    }
}

impl Store {
    /// Has a save give it a file, even if it is only a built-in or a blank one.
    pub fn want_file(&mut self, file: FileId) {
        self.draft_mut(file).keeps_file = true;
    }

    /// Takes in what has just been written to these files, which a save must not replace unseen.
    pub fn look_at_files(&mut self, files: &BTreeSet<FileId>) {
        for &file in files {
            self.look_at_file(file, true);
        }
    }

    /// Saves these drafts and their groups, all or none.
    pub fn save(&mut self, files: impl IntoIterator<Item = FileId>) -> Result<Saved, String> {
        let mut files = self.group(files).files;
        self.look_at_files(&files);
        for draft in files.iter().map(|&file| &self[file]) {
            if let Some(why) = draft.unreadable() {
                return Err(format!("a file cannot be read, and would be lost ({why})"));
            }
            if !draft.clashes.is_empty() {
                return Err(format!(
                    "{} has changed, so first choose which version to keep",
                    self.shown(draft.path())
                ));
            }
        }
        files.retain(|&file| self[file].needs_saving());
        let wanted: BTreeMap<_, _> = files.iter().map(|&file| (file, self[file].wanted_bytes())).collect();
        let writes = self.writes(&wanted)?;
        // Or a crash just after the save would offer back something older than what was saved.
        self.keep_unsaved();
        journal::write_all(&*self.disk, &writes, self.recovery.folder.as_deref())?;

        for (file, bytes) in wanted {
            let draft = self.draft_mut(file);
            draft.saved = draft.now.clone();
            draft.unreadable = None;
            draft.replaces_file = false;
            draft.last_seen.clone_from(&bytes);
            let without = if draft.now.exists { Backing::BuiltIn } else { Backing::Nothing };
            draft.backing = bytes.map_or(without, Backing::File);
            self.touch(file);
        }
        self.end_gesture();
        self.drop_spent_ties();
        self.keep_unsaved();
        let (written, removed): (Vec<_>, Vec<_>) = writes.into_iter().partition(|write| write.new.is_some());
        let paths = |writes: Vec<Write>| writes.into_iter().map(|write| write.path).collect();
        Ok(Saved { written: paths(written), removed: paths(removed) })
    }

    /// New files come first and removals last, so that wherever this stops, every name still means a file.
    fn writes(&self, wanted: &BTreeMap<FileId, Option<Bytes>>) -> Result<Vec<Write>, String> {
        let mut by_path = BTreeMap::<&Path, [Option<Bytes>; 2]>::new();
        for (&file, bytes) in wanted {
            let draft = &self[file];
            if let Some(old) = draft.file_bytes() {
                by_path.entry(&draft.saved.path).or_default()[0] = Some(old.clone());
            }
            if let Some(new) = bytes {
                by_path.entry(&draft.now.path).or_default()[1] = Some(new.clone());
            }
        }
        let writes = by_path.into_iter().filter(|(_, [old, new])| old != new);
        let writes: Vec<_> =
            writes.map(|(path, [old, new])| Write { path: path.to_owned(), old, new }).collect();
        // On Windows and macOS, names that differ only in letter case are one file.
        let twin_of = |write: &Write| {
            let is_twin = |other: &&Write| other.path.as_os_str().eq_ignore_ascii_case(&write.path);
            writes.iter().filter(|other| other.path != write.path).find(is_twin)
        };
        let mut ranks = Vec::new();
        for write in &writes {
            if !write.path.has_root() {
                return Err("there is no project folder; set GLASSMIND_HOME".to_owned());
            }
            let twin = twin_of(write);
            let is_twins = || {
                twin.is_some_and(|twin| self.disk.read(&write.path).ok().as_deref() == twin.old.as_deref())
            };
            if write.old.is_none() && self.disk.exists(&write.path) && !is_twins() {
                return Err(format!("another file is in the way at {}", self.disk.shown(&write.path)));
            }
            ranks.push(match (&write.old, &write.new) {
                (_, None) if twin.is_some() => 0,
                (None, _) => 1,
                (_, Some(_)) => 2,
                (_, None) => 3,
            });
        }
        let mut ranked: Vec<_> = ranks.into_iter().zip(writes).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        Ok(ranked.into_iter().map(|(_, write)| write).collect())
    }
}
