//! The store of drafts: every JSON file that is being edited, with undo, polling, saving and recovery.
//! It knows nothing of what the files mean, and nothing of egui.
//!
//! A [`Change`] may span files. It is applied, undone, recovered and saved whole or not at all.

mod content;
mod disk;
mod draft;
mod history;
mod journal;
mod merge;
mod offers;
mod recovery;
mod saving;
mod ties;
mod watching;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

pub use self::{
    content::{Bytes, Content},
    disk::{Claim, Disk, LocalDisk},
    draft::{Backing, Draft, Format, Version},
    history::Way,
    merge::Grain,
    offers::Displaced,
    recovery::{Offer, Recovery, Text, Unsaved, UnsavedGroup},
    saving::Saved,
    ties::Group,
};
use self::{history::History, ties::Ties};
use crate::{document::Overlay, words::listed};

/// A draft, which keeps this through a rename.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u64);

/// What has a history of its own: a file, or a part of one that is edited by itself.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Topic {
    /// The draft.
    pub file: FileId,
    /// Empty for the whole file.
    pub part: String,
}

impl From<FileId> for Topic {
    fn from(file: FileId) -> Self {
        Self { file, part: String::new() }
    }
}

/// New versions of any number of files.
#[derive(Debug, Default)]
pub struct Change {
    /// By draft.
    pub versions: BTreeMap<FileId, Version>,
    /// Whose history it joins, besides that of the files that it changes.
    pub topics: BTreeSet<Topic>,
    /// The names that it gives or takes away. Those of files are added by the store.
    pub names: BTreeSet<String>,
    /// Changes in a row with the same gesture are one step.
    pub gesture: Option<u64>,
}

impl Change {
    /// Gives a file other content, and makes it exist if it does not.
    pub fn write(&mut self, store: &Store, file: FileId, content: Content) {
        let path = self.versions.get(&file).unwrap_or(store[file].now()).path.clone();
        self.versions.insert(file, Version { path, content, exists: true });
    }
}

/// Every file that is being edited.
#[derive(Debug)]
pub struct Store {
    drafts: BTreeMap<FileId, Draft>,
    history: History,
    ties: Ties,
    /// Its recovery copies, and those that earlier runs left.
    pub recovery: Recovery,
    disk: Arc<dyn Disk>,
    /// Grows whenever a draft changes.
    revision: u64,
}

impl std::ops::Index<FileId> for Store {
    type Output = Draft;

    fn index(&self, file: FileId) -> &Draft {
        &self.drafts[&file]
    }
}

impl Store {
    /// `folder` is for recovery copies. A save that a crash cut short is finished first.
    pub fn new(disk: Arc<dyn Disk>, folder: Option<PathBuf>) -> Self {
        if let Some(folder) = &folder {
            Self::finish_interrupted_saves(&*disk, folder);
        }
        Self {
            drafts: BTreeMap::new(),
            history: History::default(),
            ties: Ties::default(),
            recovery: Recovery::new(disk.clone(), folder),
            disk,
            revision: 1,
        }
    }

    /// Finishes the saves that a crash cut short, whose journals are in `folder`.
    pub fn finish_interrupted_saves(disk: &dyn Disk, folder: &Path) {
        journal::finish_interrupted(disk, folder);
        disk.clear_leftovers(folder);
    }

    /// Has its drafts and its recovery copy read and written another way from now on.
    pub fn use_disk(&mut self, disk: impl Disk + 'static) {
        self.disk = Arc::new(disk);
    }

    /// A path as messages give it.
    pub fn shown(&self, path: &Path) -> String {
        self.disk.shown(path)
    }

    /// Files as a message lists them: `the tree guard, the level yard and 3 more`.
    pub fn listed(&self, files: impl IntoIterator<Item = FileId>) -> String {
        let name = |file| format!("the {} {}", self[file].format.kind, self[file].name());
        listed(files.into_iter().map(name).collect())
    }

    /// Grows whenever a draft changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// All of them.
    pub fn drafts(&self) -> impl Iterator<Item = (FileId, &Draft)> {
        self.drafts.iter().map(|(&file, draft)| (file, draft))
    }

    /// Those that differ from their files.
    pub fn unsaved(&self) -> impl Iterator<Item = FileId> {
        self.drafts().filter(|(_, draft)| draft.is_dirty()).map(|(file, _)| file)
    }

    /// The draft that is at a path now.
    pub fn find(&self, path: &Path) -> Option<FileId> {
        let there = self.drafts().filter(|(_, draft)| draft.now.exists && draft.path() == path);
        there.min_by_key(|(_, draft)| draft.gives_way(&draft.now)).map(|(file, _)| file)
    }

    /// The draft at a path, which is read if it is not open. If nothing is there, it does not exist yet.
    pub fn open(&mut self, path: &Path, format: Format) -> FileId {
        self.find(path).unwrap_or_else(|| {
            let file = self.reserve(path, format);
            self.look_at_file(file, true);
            file
        })
    }

    /// A draft for a change to create.
    pub fn reserve(&mut self, path: &Path, format: Format) -> FileId {
        let file = FileId(self.revision);
        self.drafts.insert(file, Draft::new(path.to_owned(), format));
        self.touch(file);
        file
    }

    /// A new file that needs no saving until it is edited.
    pub fn start_blank(&mut self, path: &Path, format: Format, content: Content) -> FileId {
        let file = self.reserve(path, format);
        let draft = self.draft_mut(file);
        draft.now = Version { path: path.to_owned(), content, exists: true };
        draft.saved = draft.now.clone();
        self.touch(file);
        file
    }

    /// For a blank file that turned out not to be wanted.
    pub fn drop_blank(&mut self, file: FileId) {
        let draft = self.draft_mut(file);
        draft.now.exists = false;
        draft.saved.exists = false;
        self.touch(file);
    }

    /// Stops following the files that have neither edits nor history, apart from these.
    pub fn close_idle(&mut self, in_use: &BTreeSet<FileId>) {
        let in_history: BTreeSet<_> = self.history.steps().flat_map(history::Step::files).collect();
        let tied = self.group(self.unsaved()).files;
        self.drafts.retain(|file, _| [in_use, &in_history, &tied].iter().any(|kept| kept.contains(file)));
    }

    /// One undoable edit to one file.
    pub fn edit(&mut self, file: FileId, gesture: Option<u64>, edit: impl FnOnce(&mut Content)) {
        let mut content = self[file].content().clone();
        edit(&mut content);
        let mut change = Change { gesture, ..Change::default() };
        change.write(self, file, content);
        self.commit(change);
    }

    /// How the files would differ from those on disk, were the drafts that `is_included` picks saved.
    pub fn overlay(&self, is_included: impl Fn(FileId) -> bool) -> Overlay {
        let differs = |draft: &Draft| draft.is_dirty() || draft.backing == Backing::Nothing;
        let included = || self.drafts().filter(|&(file, draft)| differs(draft) && is_included(file));
        let mut overlay = Overlay::new();
        for (_, draft) in included().filter(|(_, draft)| draft.file_bytes().is_some()) {
            overlay.insert(draft.saved.path.clone(), None);
        }
        for (_, draft) in included().filter(|&(file, draft)| self.find(draft.path()) == Some(file)) {
            overlay.insert(draft.path().to_owned(), Some(draft.text().clone()));
        }
        overlay
    }

    fn draft_mut(&mut self, file: FileId) -> &mut Draft {
        self.drafts.get_mut(&file).expect("the draft is open")
    }

    fn touch(&mut self, file: FileId) {
        self.revision += 1;
        let revision = self.revision;
        self.draft_mut(file).touch(revision);
    }
}
