//! Keeps a copy of every unsaved draft, and offers the copies back after a crash or a quit.
//!
//! Each run writes one file of its own, and holds a claim on it for as long as it lives. So a second window
//! takes only unclaimed files for abandoned.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Backing, Change, Claim, Content, Disk, FileId, Format, Store, Version, merge::merge};
use crate::words::listed;

const VERSION: u32 = 2;
/// A copy is followed by a rest of one poll for each so many bytes, so that a huge file does not stall a drag.
const BYTES_PER_POLL: usize = 1 << 20;

#[derive(Debug, Serialize, Deserialize)]
struct RecoveryFile {
    version: u32,
    groups: Vec<UnsavedGroup>,
}

/// Drafts that are restored as one step.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct UnsavedGroup {
    /// The drafts.
    pub files: Vec<Unsaved>,
    /// The [names](Change::names) that their changes gave or took away.
    pub names: BTreeSet<String>,
}

/// The recovery copy of one draft.
#[derive(Debug, Serialize, Deserialize)]
pub struct Unsaved {
    /// Its [kind](Format::kind).
    pub kind: String,
    /// What the draft began from, to tell what has changed there since. `None` for a new file.
    pub saved: Option<Text>,
    /// `None` for a file that is to be removed.
    pub edited: Option<Text>,
    /// The fields that were waiting for a choice between the two.
    pub clashes: BTreeSet<String>,
    /// The text of a file that could not be read, as far as it was mended.
    pub raw_text: Option<String>,
}

/// A file, as a recovery copy holds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Text {
    /// Where it is.
    pub path: PathBuf,
    /// What it holds.
    pub text: String,
}

impl Text {
    /// `None` if the text is not a JSON object.
    pub fn content(&self) -> Option<Content> {
        Content::read("", self.text.as_bytes().into()).ok()
    }

    fn is_on(&self, disk: &dyn Disk) -> bool {
        disk.read(&self.path).is_ok_and(|bytes| bytes == self.text.as_bytes())
    }
}

impl Unsaved {
    /// Where it is, or else where it was.
    pub fn path(&self) -> &Path {
        self.edited.as_ref().or(self.saved.as_ref()).map_or(Path::new(""), |text| &text.path)
    }

    /// Whether the save that a crash cut short has been finished since.
    fn has_been_saved(&self, disk: &dyn Disk) -> bool {
        self.edited.as_ref().map_or_else(|| !disk.exists(self.path()), |text| text.is_on(disk))
    }

    /// What other files call it.
    pub fn name(&self) -> &str {
        self.path().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }
}

/// What an earlier run left.
#[derive(Debug)]
pub struct Offer {
    /// Its drafts.
    pub groups: Vec<UnsavedGroup>,
    file: PathBuf,
    disk: Arc<dyn Disk>,
    _claim: Claim,
}

/// This run's recovery copy, and the offers of earlier ones.
#[derive(Debug)]
pub struct Recovery {
    disk: Arc<dyn Disk>,
    pub(super) folder: Option<PathBuf>,
    own: Option<(PathBuf, Option<Claim>)>,
    /// The revision of the store that the copy is of.
    kept: u64,
    rest: usize,
    /// Oldest first.
    offers: Vec<Offer>,
    /// The files that have been offered, or are this run's own.
    known: BTreeSet<PathBuf>,
    fault: Option<String>,
}

impl Recovery {
    pub(super) fn new(disk: Arc<dyn Disk>, folder: Option<PathBuf>) -> Self {
        Self {
            disk,
            folder,
            own: None,
            kept: 0,
            rest: 0,
            offers: Vec::new(),
            known: BTreeSet::new(),
            fault: None,
        }
    }

    /// Where the copies are.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Why unsaved edits would not survive a crash.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// Offers what earlier runs left unsaved in this project.
    pub fn look_for_offers(&mut self, project: &Path) {
        for file in self.folder.iter().flat_map(|folder| self.disk.entries(folder)).collect::<Vec<_>>() {
            self.offer(file, |bytes| {
                let found = serde_json::from_slice::<RecoveryFile>(bytes).ok()?;
                let is_ours =
                    found.groups.iter().flat_map(|it| &it.files).any(|it| it.path().starts_with(project));
                (found.version == VERSION && is_ours).then_some(found.groups)
            });
        }
    }

    /// Offers every copy, for a recovery folder that is one project's alone. Their files are taken to be in `project`
    /// itself, wherever that was then, so that the two can be moved together.
    pub fn adopt_offers(&mut self, project: &Path) {
        for file in self.folder.iter().flat_map(|folder| self.disk.entries(folder)).collect::<Vec<_>>() {
            self.offer(file, |bytes| {
                let mut found =
                    serde_json::from_slice::<RecoveryFile>(bytes).ok().filter(|it| it.version == VERSION)?;
                let files = found.groups.iter_mut().flat_map(|group| &mut group.files);
                for text in files.flat_map(|it| it.saved.iter_mut().chain(&mut it.edited)) {
                    text.path = project.join(text.path.file_name()?);
                }
                Some(found.groups)
            });
        }
    }

    /// Offers what `read` makes of a file, unless a running editor has that file.
    pub fn offer(&mut self, file: PathBuf, read: impl FnOnce(&[u8]) -> Option<Vec<UnsavedGroup>>) {
        if self.known.contains(&file) || !self.disk.is_file(&file) {
            return;
        }
        let Some(claim) = self.disk.claim(&file) else { return };
        let Some(mut groups) = self.disk.read(&file).ok().and_then(|bytes| read(&bytes)) else { return };
        groups.retain(|group| !group.files.iter().all(|it| it.has_been_saved(&*self.disk)));
        if groups.is_empty() {
            _ = self.disk.put(&file, None);
        } else {
            self.known.insert(file.clone());
            self.offers.push(Offer { groups, file, disk: self.disk.clone(), _claim: claim });
        }
    }

    /// Whether anything is on offer.
    pub fn has_offers(&self) -> bool {
        !self.offers.is_empty()
    }

    /// The files that are, as a message lists them.
    pub fn offered(&self) -> String {
        let files = self.offers.iter().flat_map(|offer| &offer.groups).flat_map(|group| &group.files);
        listed(files.map(|it| format!("the {} {}", it.kind, it.name())).collect())
    }

    /// Dropping them leaves them for the next start.
    pub fn take_offers(&mut self) -> Vec<Offer> {
        std::mem::take(&mut self.offers)
    }
}

impl Offer {
    /// Removes it for good.
    pub fn discard(self) {
        _ = self.disk.put(&self.file, None);
    }
}

impl Store {
    pub(super) fn keep_unsaved_soon(&mut self) {
        match self.recovery.rest.checked_sub(1) {
            Some(rest) => self.recovery.rest = rest,
            None => self.keep_unsaved(),
        }
    }

    /// Brings the recovery copy up to date now.
    pub fn keep_unsaved(&mut self) {
        let recovery = &self.recovery;
        let is_there = recovery.own.as_ref().is_none_or(|(path, _)| self.disk.is_file(path));
        if recovery.kept == self.revision && is_there && recovery.fault.is_none() {
            return;
        }
        let groups = self.unsaved_groups();
        self.recovery.kept = self.revision;
        self.recovery.fault = None;
        if !groups.is_empty() {
            self.recovery.fault = self.write_copy(groups).err();
        } else if self.recovery.own.as_ref().is_some_and(|(path, _)| self.disk.put(path, None).is_ok()) {
            self.recovery.own = None;
        } else if self.recovery.own.is_some() {
            self.recovery.kept = 0;
        }
    }

    fn write_copy(&mut self, groups: Vec<UnsavedGroup>) -> Result<(), String> {
        let Recovery { folder, own, known, rest, .. } = &mut self.recovery;
        let folder = folder.as_ref().ok_or("there is no data directory; set GLASSMIND_HOME")?;
        let (path, _) = own.get_or_insert_with(|| {
            let path = folder.join(self.disk.unique_name() + ".json");
            known.insert(path.clone());
            let claim = self.disk.claim(&path);
            (path, claim)
        });
        let bytes =
            serde_json::to_vec(&RecoveryFile { version: VERSION, groups }).map_err(|it| it.to_string())?;
        *rest = bytes.len() / BYTES_PER_POLL;
        self.disk.put(path, Some(&bytes)).map_err(|error| format!("{}: {error}", self.disk.shown(path)))
    }

    fn unsaved_groups(&self) -> Vec<UnsavedGroup> {
        let mut left: BTreeSet<FileId> = self.unsaved().collect();
        // A blank file is worth keeping only if an edit has come to name it.
        for (file, blank) in self.drafts().filter(|(_, it)| it.backing == Backing::Nothing && it.now.exists) {
            let names_it = |other: FileId| {
                let fields = self[other].content().differences(&self[other].saved.content);
                self[other].content().mentions(&fields, blank.name()) > 0
            };
            if !blank.is_dirty() && self.unsaved().any(names_it) {
                left.insert(file);
            }
        }
        let mut groups = Vec::new();
        while let Some(&first) = left.first() {
            let group = self.group([first]);
            let files = group.files.iter().filter(|file| left.remove(file)).map(|&file| self.copy_of(file));
            groups.push(UnsavedGroup { files: files.collect(), names: group.names });
        }
        groups
    }

    fn copy_of(&self, file: FileId) -> Unsaved {
        let draft = &self[file];
        let (saved, now) = (&draft.saved, &draft.now);
        let has_begun = saved.exists && draft.backing != Backing::Nothing;
        Unsaved {
            kind: draft.format.kind.to_owned(),
            saved: has_begun.then(|| Text { path: saved.path.clone(), text: saved.content.text() }),
            edited: now.exists.then(|| Text { path: now.path.clone(), text: String::clone(draft.text()) }),
            clashes: draft.clashes.clone(),
            raw_text: draft.raw_text.clone(),
        }
    }

    /// Whether restoring it where it was would cover another's work: other unsaved edits, or another file.
    /// `own` are the files that its offer began from.
    pub(super) fn is_taken(&self, unsaved: &Unsaved, own: &[PathBuf]) -> bool {
        let from = unsaved.saved.as_ref().map(|saved| saved.path.as_path());
        let has_edits =
            |path: &Path| self.unsaved().any(|it| self[it].saved.path == path || self[it].path() == path);
        let to = unsaved.path();
        from.is_some_and(has_edits)
            || has_edits(to)
            || (own.iter().all(|path| path != to) && self.disk.exists(to))
    }

    /// Brings a group back as one unsaved step. Gives its drafts.
    pub(super) fn restore(
        &mut self,
        group: &UnsavedGroup,
        format: impl Fn(&str, &Path) -> Format,
    ) -> Vec<FileId> {
        let mut change = Change { names: group.names.clone(), ..Change::default() };
        let mut clashing = Vec::new();
        for unsaved in &group.files {
            let base = unsaved.saved.as_ref().and_then(Text::content);
            let start = unsaved.saved.as_ref().map_or(unsaved.path(), |saved| &saved.path);
            let format = format(&unsaved.kind, start);
            let file = if base.is_some() { self.open(start, format) } else { self.reserve(start, format) };
            let draft = self.draft_mut(file);
            if let Some(base) = base.as_ref().filter(|_| draft.is_unread()) {
                // The copy has the last version that could be read, which the file's mending will be held against.
                draft.saved.content = base.clone();
                draft.now.content = base.clone();
            }
            draft.raw_text = unsaved.raw_text.clone().filter(|_| draft.unreadable.is_some());
            let draft = &self[file];
            let mut version = Version { exists: false, ..draft.now.clone() };
            if let Some(edited) = &unsaved.edited {
                let mine = edited.content().unwrap_or_default();
                version = Version { path: edited.path.clone(), content: mine.clone(), exists: true };
                if let Some(base) = base.filter(|base| draft.saved.exists && *base != draft.saved.content) {
                    let (merged, clashes) = merge(&base, &mine, &draft.saved.content, draft.format.grain);
                    version.content = merged;
                    clashing.push((file, clashes));
                }
            }
            clashing.push((file, unsaved.clashes.iter().cloned().collect()));
            change.versions.insert(file, version);
        }
        let files = change.versions.keys().copied().collect();
        self.commit(change);
        for (file, clashes) in clashing {
            self.draft_mut(file).clashes.extend(clashes);
            self.touch(file);
        }
        files
    }
}
