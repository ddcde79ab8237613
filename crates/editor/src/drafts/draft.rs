//! One file as the editor holds it, beside what its file holds.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{Bytes, Content, Grain};
use crate::document::{self, LazyText};

/// A file at one point in history.
#[derive(Clone, Debug, PartialEq)]
pub struct Version {
    /// Where it is.
    pub path: PathBuf,
    /// What it holds.
    pub content: Content,
    /// False before it is created, and after it is removed.
    pub exists: bool,
}

impl Version {
    /// What other files call it.
    pub fn name(&self) -> &str {
        self.path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }
}

/// What the store is told about a file. It gives these no meaning of its own.
#[derive(Clone, Debug)]
pub struct Format {
    /// Kept in recovery copies, for whoever restores them.
    pub kind: &'static str,
    /// How its edits merge with another program's.
    pub grain: Grain,
    /// What stands at its path while no file does.
    pub built_in: Option<Bytes>,
}

/// What is at a draft's saved path.
#[derive(Clone, Debug, PartialEq)]
pub enum Backing {
    /// A file with these bytes.
    File(Bytes),
    /// No file, and the built-in version stands in.
    BuiltIn,
    /// It has never been saved.
    Nothing,
    /// Another program has removed its file, so the draft is all that is left.
    Lost,
}

/// One file as the editor holds it.
#[derive(Debug)]
pub struct Draft {
    /// What the store was told about it.
    pub format: Format,
    pub(super) now: Version,
    pub(super) saved: Version,
    pub(super) backing: Backing,
    pub(super) built_in: Option<Version>,
    /// Whether it has a file even while it is the same as the built-in one.
    pub(super) keeps_file: bool,
    /// Why its file cannot be read. It may be only half written.
    pub(super) unreadable: Option<String>,
    /// Whether the user has chosen to have a save replace that file.
    pub(super) replaces_file: bool,
    /// That file's text as it is being mended by hand, while it still cannot be read.
    pub(super) raw_text: Option<String>,
    /// The fields that its file and its unsaved edits have each changed in their own way.
    pub(super) clashes: BTreeSet<String>,
    /// What the last look at its file found. A change counts once two looks agree, as a save takes a moment.
    pub(super) last_seen: Option<Bytes>,
    revision: u64,
    is_dirty: bool,
    text: LazyText,
}

impl Draft {
    /// With no file read yet.
    pub(super) fn new(path: PathBuf, format: Format) -> Self {
        let content = format.built_in.clone().and_then(|bytes| Content::read("", bytes).ok());
        let built_in = content.map(|content| Version { path: path.clone(), content, exists: true });
        let saved = built_in.clone().unwrap_or(Version { path, content: Content::default(), exists: false });
        Self {
            format,
            text: lazy_text(&saved.content),
            now: saved.clone(),
            saved,
            backing: if built_in.is_some() { Backing::BuiltIn } else { Backing::Nothing },
            built_in,
            keeps_file: false,
            unreadable: None,
            replaces_file: false,
            raw_text: None,
            clashes: BTreeSet::new(),
            last_seen: None,
            revision: 0,
            is_dirty: false,
        }
    }

    /// With its edits.
    pub fn now(&self) -> &Version {
        &self.now
    }

    /// Without them.
    pub fn saved(&self) -> &Version {
        &self.saved
    }

    /// What is at its saved path.
    pub fn backing(&self) -> &Backing {
        &self.backing
    }

    /// What it holds now.
    pub fn content(&self) -> &Content {
        &self.now.content
    }

    /// Where it is now.
    pub fn path(&self) -> &Path {
        &self.now.path
    }

    /// What other files call it now.
    pub fn name(&self) -> &str {
        self.now.name()
    }

    /// As a save would write it.
    pub fn text(&self) -> &LazyText {
        &self.text
    }

    /// Grows whenever anything about it changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether a save would change anything.
    pub fn is_dirty(&self) -> bool {
        self.is_dirty
    }

    /// Why its file cannot be read, unless a save is to replace that.
    pub fn unreadable(&self) -> Option<&str> {
        self.unreadable.as_deref().filter(|_| !self.replaces_file)
    }

    /// Whether its file has never been readable, so that the draft holds nothing of it.
    pub fn is_unread(&self) -> bool {
        self.unreadable().is_some() && self.saved.content.fields().next().is_none()
    }

    /// That file's text, as far as it has been mended by hand.
    pub fn raw_text(&self) -> Option<&str> {
        self.raw_text.as_deref()
    }

    /// The fields that its file and its unsaved edits have each changed in their own way.
    pub fn clashes(&self) -> Vec<&str> {
        self.clashes.iter().map(String::as_str).collect()
    }

    /// Whether saving waits until its file is mended, or one version is chosen.
    pub fn needs_a_choice(&self) -> bool {
        self.unreadable().is_some() || !self.clashes.is_empty()
    }

    pub(super) fn file_bytes(&self) -> Option<&Bytes> {
        if let Backing::File(bytes) = &self.backing { Some(bytes) } else { None }
    }

    /// Whether nothing would be lost if another draft took its path.
    pub(super) fn gives_way(&self, version: &Version) -> bool {
        let is_blank = self.backing == Backing::Nothing && *version == self.saved;
        !version.exists || is_blank || (!self.keeps_file && self.built_in.as_ref() == Some(version))
    }

    /// Call after any change to it.
    pub(super) fn touch(&mut self, revision: u64) {
        let (now, saved) = (&self.now, &self.saved);
        let differing = now.content.differences(&saved.content);
        self.clashes.retain(|name| differing.iter().any(|field| field.eq_ignore_ascii_case(name)));
        self.is_dirty = match (now.exists, saved.exists) {
            (true, true) => {
                now != saved || self.backing == Backing::Lost || self.replaces_file || self.raw_text.is_some()
            }
            (now, saved) => now != saved,
        };
        self.text = lazy_text(&now.content);
        self.revision = revision;
    }
}

fn lazy_text(content: &Content) -> LazyText {
    let content = content.clone();
    document::lazy_text(move || content.text())
}
