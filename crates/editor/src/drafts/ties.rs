//! Which drafts have to be saved, reverted and recovered together.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Change, FileId, Store, Topic,
    history::{Step, concerns},
};

#[derive(Debug)]
struct Tie {
    files: BTreeSet<FileId>,
    names: BTreeSet<String>,
}

/// By its id, each step that reaches beyond one file, and that the disk does not yet agree with.
#[derive(Debug, Default)]
pub(super) struct Ties(BTreeMap<u64, Tie>);

impl Ties {
    /// Call when a step is made, undone or redone. Twice is as good as never.
    pub fn flip(&mut self, step: &Step) {
        let files = step.files();
        if self.0.remove(&step.id).is_none() && (files.len() > 1 || !step.names.is_empty()) {
            self.0.insert(step.id, Tie { files, names: step.names.clone() });
        }
    }

    pub fn forget(&mut self, step: u64) {
        self.0.remove(&step);
    }
}

/// Files that belong together, and the names that they give or take away.
#[derive(Debug, Default)]
pub struct Group {
    /// The drafts.
    pub files: BTreeSet<FileId>,
    /// The names that their changes gave or took away.
    pub names: BTreeSet<String>,
}

impl Store {
    /// These files, and all that would be left with half of a change if they alone were saved.
    pub fn group(&self, files: impl IntoIterator<Item = FileId>) -> Group {
        let mut group = Group { files: files.into_iter().collect(), names: BTreeSet::new() };
        let mut ties: Vec<_> = self.ties.0.values().map(|tie| (self.members(tie), &tie.names)).collect();
        while let Some(place) = ties.iter().position(|(members, _)| !members.is_disjoint(&group.files)) {
            let (members, names) = ties.swap_remove(place);
            group.files.extend(members);
            group.names.extend(names.iter().cloned());
        }
        group
    }

    /// A file also belongs if its unsaved edits took up or dropped one of the tie's names.
    fn members(&self, tie: &Tie) -> BTreeSet<FileId> {
        let others = self.unsaved().filter(|&file| !tie.files.contains(&file));
        let drawn_in = others.filter(|&file| concerns(&tie.names, &self[file].saved, &self[file].now));
        drawn_in.chain(tie.files.iter().copied()).collect()
    }

    /// Whether a file is part of an unsaved change that reaches others.
    pub fn is_tied(&self, file: FileId) -> bool {
        self.group([file]).files.into_iter().any(|other| other != file && self[other].is_dirty())
    }

    pub(super) fn drop_spent_ties(&mut self) {
        let drafts = &self.drafts;
        self.ties.0.retain(|_, tie| tie.files.iter().any(|file| drafts[file].is_dirty()));
    }

    /// Takes a file and its group back to what is saved, as one step that can be undone.
    pub fn revert(&mut self, topic: Topic) {
        let Group { files, names } = self.group([topic.file]);
        for &file in &files {
            self.draft_mut(file).replaces_file = false;
            self.draft_mut(file).raw_text = None;
            self.touch(file);
        }
        let versions = files.into_iter().map(|file| (file, self[file].saved.clone())).collect();
        self.commit(Change { versions, names, topics: [topic].into(), gesture: None });
    }
}
