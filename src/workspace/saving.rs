//! What is saved with a file, and when a level may be saved.

use std::{collections::BTreeSet, path::Path};

use glassmind_editor::{
    Project as _,
    drafts::{Backing, FileId},
    graph_edit::Refusal,
    project::Receipt,
};

use super::{Workspace, level::document_of, references::Kind};
use crate::{
    document::{Document, Problem, Problems, Severity, files},
    project::{Loader, Project},
};

/// The first error that `glassmind check` finds in a level, leaving out those within the graphs that it names.
/// A graph may be saved unfinished, and is then at fault itself.
fn own_error(project: &Project, level: &Document) -> Option<Problem> {
    let mut problems = Problems::default();
    project.link_level(level, &mut problems);
    if let Some(error) = problems.first_error() {
        return Some(error.clone());
    }
    let mut strict = Problems::default();
    Loader::new(project).level(level, &mut strict);
    strict.iter().find(|it| it.severity == Severity::Error && it.file == level.source.file).cloned()
}

impl Workspace {
    /// Saves a file with all that belongs to it, or nothing. A built-in one is copied into the project.
    pub(super) fn save_file(&mut self, file: FileId) -> Result<Receipt, Refusal> {
        let mut receipt = Receipt::default();
        self.save_into(file, &mut receipt)?;
        self.warn_of_errors(&mut receipt);
        Ok(receipt)
    }

    /// What cannot be saved does not hold back the rest.
    pub(super) fn save_every_file(&mut self) -> Result<Receipt, Refusal> {
        let (mut receipt, mut refusal) = (Receipt::default(), None);
        for file in self.store.unsaved().collect::<Vec<_>>() {
            if self.store[file].is_dirty() {
                refusal = refusal.or(self.save_into(file, &mut receipt).err());
            }
        }
        receipt.warnings.clear();
        match refusal {
            Some(refusal) if receipt.saved.written.is_empty() => Err(refusal),
            Some(refusal) => Err(format!("{refusal} The rest went well: {}", receipt.text(&self.store))),
            None => {
                self.warn_of_errors(&mut receipt);
                Ok(receipt)
            }
        }
    }

    fn save_into(&mut self, file: FileId, receipt: &mut Receipt) -> Result<(), Refusal> {
        let subject = self.store.listed([file]);
        let refusal = |why: String| format!("Did not save {subject}: {why}. Your edits are kept.");
        self.store.look_at_files(&self.store.group([file]).files);
        self.check();
        self.catch_up_for_saving(&self.saved_with(file).0).map_err(refusal)?;
        let (files, left_out) = self.saved_with(file);
        // A built-in file that has only been opened is copied if that is all that a save could mean.
        let is_alone = files.iter().all(|&other| !self.store[other].is_dirty());
        for &other in &files {
            if (other == file && is_alone) || *self.store[other].backing() == Backing::Nothing {
                self.store.want_file(other);
            }
        }
        self.check_levels(&files).map_err(refusal)?;
        let saved = self.store.save(files).map_err(refusal)?;
        receipt.add(saved);
        if !left_out.is_empty() {
            receipt.warn(format!("Left unsaved, for its errors: {}.", self.store.listed(left_out)));
        }
        self.graphs.follow(&self.store);
        Ok(())
    }

    /// A file, the unsaved files that it uses, and those that a change ties to any of them. Also gives the
    /// graphs that are left out, as their unfinished edits would break a level that works without them.
    fn saved_with(&self, file: FileId) -> (BTreeSet<FileId>, BTreeSet<FileId>) {
        let (mut files, mut left_out) = (BTreeSet::from([file]), BTreeSet::new());
        let mut followed = BTreeSet::new();
        loop {
            files = self.store.group(files).files;
            let is_due = |other: &&FileId| {
                !followed.contains(*other) && (**other == file || self.store[**other].is_dirty())
            };
            let Some(&next) = files.iter().find(is_due) else { break };
            followed.insert(next);
            for path in self.survey_from(next).used_by(self.store[next].path()) {
                let Some(used) = self.store.find(&path) else { continue };
                let draft = &self.store[used];
                let is_new = matches!(draft.backing(), Backing::Nothing | Backing::Lost);
                let can_wait = self.kind_of(next) == Kind::LEVEL
                    && !is_new
                    && !self.store.is_tied(used)
                    && draft.path() == draft.saved().path;
                if draft.is_dirty() && can_wait && self.is_broken_graph(used) {
                    left_out.insert(used);
                } else if draft.is_dirty() || is_new {
                    files.insert(used);
                }
            }
        }
        left_out.retain(|other| !files.contains(other));
        (files, left_out)
    }

    fn is_broken_graph(&self, file: FileId) -> bool {
        self.graphs
            .iter()
            .any(|graph| graph.home.file == file && graph.home.inline.is_none() && graph.has_errors())
    }

    /// A level that `glassmind check` takes is never saved as one that it refuses.
    fn check_levels(&self, files: &BTreeSet<FileId>) -> Result<(), String> {
        let after = self.project.with_overlay(self.store.overlay(|file| files.contains(&file)));
        for &file in files.iter().filter(|&&file| self.kind_of(file) == Kind::LEVEL) {
            let draft = &self.store[file];
            let document = document_of(&self.store, file, &mut Problems::default());
            let document = document.filter(|_| draft.needs_saving() && draft.now().exists);
            if let Some(error) = document.and_then(|it| own_error(&after.around(draft.path()), &it))
                && !(matches!(draft.backing(), Backing::File(_))
                    && self.is_broken_on_disk(&draft.saved().path))
            {
                return Err(format!("the level {} could not be played, as {}", draft.name(), error.message));
            }
        }
        Ok(())
    }

    fn is_broken_on_disk(&self, path: &Path) -> bool {
        let mut problems = Problems::default();
        let document = files::read_document(path, &mut problems).filter(|_| !problems.has_errors());
        document.is_none_or(|document| own_error(&self.project.around(path), &document).is_some())
    }

    /// Says so if what is now on disk cannot be played.
    fn warn_of_errors(&self, receipt: &mut Receipt) {
        if receipt.saved.written.is_empty() {
            return;
        }
        let written = receipt.saved.written.iter().filter_map(|path| self.store.find(path));
        let broken: Vec<_> = written.filter(|&file| self.is_broken_graph(file)).collect();
        if !broken.is_empty() {
            let names = self.store.listed(broken);
            return receipt
                .warn(format!("There are errors in {names}, so `glassmind check` refuses its users."));
        }
        let Some(level) = self.level().map(|draft| draft.saved()) else { return };
        let mut problems = Problems::default();
        if let Some(document) = Document::from_text(level.name(), &level.content.text(), &mut problems) {
            Loader::new(&self.project).level(&document, &mut problems);
        }
        if let Some(error) = problems.first_error() {
            receipt.warn(format!(
                "As it is saved, the level {} has an error: {}.",
                level.name(),
                error.message
            ));
        }
    }
}
