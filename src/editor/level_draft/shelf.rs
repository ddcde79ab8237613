//! The drafts of all levels that have been played in this run.

use std::path::PathBuf;

use super::LevelDraft;
use crate::{
    document::files,
    project::{Origin, Project},
};

pub struct LevelDrafts {
    home: Option<PathBuf>,
    /// The level that is being played is last. One that has been edited is never closed.
    drafts: Vec<LevelDraft>,
}

impl LevelDrafts {
    /// `home` is where unsaved edits are kept against a crash.
    pub fn new(home: Option<PathBuf>) -> Self {
        Self { home, drafts: Vec::new() }
    }

    pub fn current(&self) -> Option<&LevelDraft> {
        self.drafts.last()
    }

    pub fn current_mut(&mut self) -> Option<&mut LevelDraft> {
        self.drafts.last_mut()
    }

    /// Makes a level the current one. Gives whether it was so already.
    pub fn enter(&mut self, origin: Origin, project: Project) -> bool {
        self.drafts.iter_mut().for_each(LevelDraft::look_at_file);
        self.keep_unsaved();
        let known = self.drafts.iter().position(|draft| is_same_file(&draft.origin, &origin));
        let was_current = known.is_some_and(|index| index + 1 == self.drafts.len());
        let draft = match known {
            Some(index) => self.drafts.remove(index),
            None => LevelDraft::open(origin, project, self.home.as_deref()),
        };
        self.drafts.retain(|draft| draft.can_step_history(false) || draft.can_step_history(true));
        self.drafts.push(draft);
        was_current
    }

    /// Call a few times a second.
    pub fn poll_files(&mut self) {
        self.current_mut().into_iter().for_each(LevelDraft::look_at_file);
        self.keep_unsaved();
    }

    /// Brings the recovery copies up to date now.
    pub fn keep_unsaved(&mut self) {
        self.drafts.iter_mut().for_each(LevelDraft::keep_unsaved);
    }

    /// Why some unsaved edits would not survive a crash.
    pub fn recovery_fault(&self) -> Option<&str> {
        self.drafts.iter().find_map(LevelDraft::recovery_fault)
    }

    /// The names of the levels with unsaved edits.
    pub fn unsaved(&self) -> Vec<String> {
        let drafts = self.drafts.iter().filter(|draft| draft.is_dirty());
        drafts.map(|draft| draft.origin.name().to_owned()).collect()
    }

    /// Stops at the first that fails, and says why.
    pub fn save_all(&mut self) -> Result<(), String> {
        self.drafts.iter_mut().filter(|draft| draft.is_dirty()).try_for_each(|draft| draft.save().map(drop))
    }
}

fn is_same_file(a: &Origin, b: &Origin) -> bool {
    match (a, b) {
        (Origin::Disk(a), Origin::Disk(b)) => files::resolved(a) == files::resolved(b),
        _ => a == b,
    }
}
