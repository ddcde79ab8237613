//! What a save or a rename did, in words for the user.

use std::collections::BTreeSet;

use crate::{
    drafts::{FileId, Saved, Store},
    words::listed,
};

/// What one save or several did.
#[derive(Debug, Default)]
pub struct Receipt {
    /// The files.
    pub saved: Saved,
    /// What the user should know besides, as sentences.
    pub warnings: Vec<String>,
}

impl Receipt {
    /// Takes in another save.
    pub fn add(&mut self, saved: Saved) {
        self.saved.written.extend(saved.written);
        self.saved.removed.extend(saved.removed);
    }

    /// Adds a warning, unless it has that one.
    pub fn warn(&mut self, warning: String) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// All of it.
    pub fn text(&self, store: &Store) -> String {
        let mut sentences = Vec::new();
        for (verb, paths) in [("Saved", &self.saved.written), ("Removed", &self.saved.removed)] {
            if !paths.is_empty() {
                sentences
                    .push(format!("{verb} {}.", listed(paths.iter().map(|it| store.shown(it)).collect())));
            }
        }
        if sentences.is_empty() {
            let text = if store.unsaved().next().is_none() {
                "Nothing needs saving."
            } else {
                "Nothing here needs saving, but other files are unsaved."
            };
            sentences.push(text.to_owned());
        }
        [sentences, self.warnings.clone()].concat().join(" ")
    }
}

/// What the user is told of a rename, which has also changed the `others`.
pub fn renamed(store: &Store, name: &str, others: BTreeSet<FileId>) -> String {
    let also = if others.is_empty() { String::new() } else { format!(", also in {}", store.listed(others)) };
    format!("Renamed to {name}{also}. It is not saved yet.")
}
