//! Keeps drafts and their files in step: saving, and noticing what other programs write.
//!
//! Files are polled by content. They are few and small, and unlike a watch on a file that cannot be
//! fooled by a save through a rename.

use std::path::PathBuf;

use super::{
    Workspace,
    draft::{Draft, Home, normal_text},
};
use crate::{
    document::{Document, FileKind, Json, Problems, files},
    editor::graph_edit::{self, Refusal},
    project::{Origin, Project},
};

/// A change to a draft's file that needs the user's attention.
#[derive(Clone, Debug, PartialEq)]
pub enum Clash {
    /// It changed under unsaved edits, to this text.
    Changed(String),
    /// It is not a well-formed tree, for this reason. It may be only half written.
    Unreadable(String),
}

/// Hashes of a file's bytes; `None` is no file.
#[derive(Default)]
pub(super) struct Sighting {
    /// What has been dealt with.
    known: Option<u64>,
    /// What the last look found. A change counts once two looks agree, as a save takes a moment.
    last: Option<u64>,
}

impl Home {
    fn origin(&self) -> Option<&Origin> {
        match self {
            Self::Nowhere => None,
            Self::File(origin) => Some(origin),
            Self::Inline(inline) => Some(&inline.origin),
        }
    }

    /// The whole file, which is more than the tree if that is inline.
    fn document(&self) -> Result<Document, String> {
        let mut problems = Problems::default();
        let document =
            self.origin().and_then(|origin| origin.read(&mut problems)).filter(|_| !problems.has_errors());
        let first = problems
            .iter()
            .next()
            .map(|p| format!("{}:{}:{}: {} ({})", p.file, p.line, p.column, p.message, p.remedy));
        document.ok_or(first.unwrap_or_default())
    }

    fn read_graph(&self, kind: FileKind) -> Result<String, String> {
        let Document { mut root, source } = self.document()?;
        if let Self::Inline(inline) = self {
            root = inline
                .within(&mut root)
                .ok_or_else(|| format!("{} no longer holds this graph", source.file))?
                .value
                .clone()
                .into();
            graph_edit::set_tree_field(&mut root, &["kind"], Some(kind.keyword().into()))?;
        }
        if root.is_object() {
            Ok(normal_text(root))
        } else {
            Err(format!("{} does not hold a JSON object", source.file))
        }
    }
}

impl Draft {
    /// Takes in a change to the file, if there is one. Gives whether there was.
    pub(super) fn look_at_file(&mut self, at_once: bool) -> bool {
        let seen = self.home.origin().and_then(Origin::bytes).map(|bytes| xxhash_rust::xxh3::xxh3_64(&bytes));
        let is_steady = std::mem::replace(&mut self.sighting.last, seen) == seen;
        if seen == self.sighting.known || !(is_steady || at_once) {
            return false;
        }
        self.sighting.known = seen;
        self.clash = None;
        match self.home.read_graph(self.kind()) {
            // With its file gone, the draft is all that is left of the tree.
            _ if seen.is_none() => self.saved.clear(),
            Err(why) => self.clash = Some(Clash::Unreadable(why)),
            Ok(text) if text == self.saved => {}
            Ok(text) if self.is_dirty() && !self.saved.is_empty() && text != self.text() => {
                self.clash = Some(Clash::Changed(text))
            }
            Ok(text) => {
                self.saved = text;
                self.revert();
            }
        }
        true
    }

    /// A file may appear in the project over a built-in tree, or go from it.
    fn find_home(&mut self, project: &Project) {
        if !matches!(self.home, Home::Inline(_)) {
            self.home = project.locate(self.kind(), self.short_name()).map_or(Home::Nowhere, Home::File);
        }
    }

    fn write(&mut self, project: &Project) -> Result<PathBuf, String> {
        let (path, text) = match &self.home {
            Home::Inline(inline) => {
                let mut file = self.home.document()?.root;
                inline.within(&mut file).ok_or("its file no longer holds it")?.value =
                    self.tree().value.clone();
                let kind = FileKind::of(&file).unwrap_or(FileKind::Level);
                (
                    project.save_path(kind, inline.origin.name(), Some(&inline.origin))?,
                    Json::to_file_text(&file),
                )
            }
            home => {
                (project.save_path(self.kind(), self.short_name(), home.origin())?, self.text().to_owned())
            }
        };
        files::save(&path, &text).map_err(|error| format!("{}: {error}", files::shown(&path)))?;
        match &mut self.home {
            Home::Inline(inline) => inline.origin = Origin::Disk(path.clone()),
            home => *home = Home::File(Origin::Disk(path.clone())),
        }
        self.saved = self.text().to_owned();
        self.look_at_file(true);
        Ok(path)
    }
}

impl Workspace {
    /// Call a few times a second.
    pub fn poll_files(&mut self) {
        for draft in self.drafts.values_mut() {
            draft.find_home(&self.project);
            if draft.look_at_file(false) {
                (self.is_unchecked, self.is_unapplied, self.before_gesture) = (true, true, None);
            }
        }
        self.keep_unsaved();
    }

    /// Saves a tree, and any new subtree that it needs. Gives the files written, the tree's own last.
    pub fn save(&mut self, name: &str) -> Result<Vec<PathBuf>, Refusal> {
        let mut names = vec![name.to_owned()];
        let mut next = 0;
        while let Some(draft) = names.get(next).and_then(|name| self.get(name)) {
            let used = draft.uses().into_iter().filter_map(|name| self.get(&name));
            let new: Vec<_> =
                used.filter(|used| used.home == Home::Nowhere && !names.contains(&used.name)).collect();
            names.extend(new.iter().map(|used| used.name.clone()));
            next += 1;
        }
        let saved = names.iter().rev().map(|name| self.save_one(name)).collect();
        self.keep_unsaved();
        saved
    }

    fn save_one(&mut self, name: &str) -> Result<PathBuf, Refusal> {
        let project = self.project.clone();
        let draft = self.change(name)?;
        draft.find_home(&project);
        draft.look_at_file(true);
        if draft.clash.is_some() {
            return Err(format!("{name} was not saved: its file has changed. Choose which version to keep."));
        }
        draft.write(&project).map_err(|why| format!("{name} was not saved: {why}. Your edits are kept."))
    }

    /// Ends a clash. The version that is not kept stays in the undo history or in the file until the next save.
    pub fn resolve_clash(&mut self, name: &str, keeps_draft: bool) -> Result<(), Refusal> {
        let draft = self.change(name)?;
        match draft.clash.take() {
            Some(Clash::Changed(text)) => draft.saved = text,
            Some(Clash::Unreadable(_)) => draft.saved.clear(),
            None => {}
        }
        if !keeps_draft {
            draft.revert();
        }
        Ok(())
    }
}
