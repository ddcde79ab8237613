//! Gives one user of a graph another graph, or a copy of its own.

use std::path::PathBuf;

use glassmind_editor::{
    drafts::{Backing, Change, FileId},
    graph_edit::Refusal,
    kinds::{self, full_name, kind_and_name},
};

use super::{
    Workspace,
    references::{Kind, Reach, Walker},
};
use crate::document::{FileKind, Json, JsonPath};

/// What runs a graph.
pub enum Use {
    /// Entries of the current level.
    Entries(Vec<JsonPath>),
    /// The archetype of this name.
    Archetype(String),
    /// The nodes of the graph of this full name.
    Parent(String),
}

impl Workspace {
    /// The other levels that use a graph, however indirectly.
    pub fn other_levels_with(&self, name: &str) -> Vec<PathBuf> {
        let Some(graph) = self.graphs.get(name).filter(|graph| graph.home.inline.is_none()) else {
            return Vec::new();
        };
        let (mut survey, path) = (self.survey_from(graph.home.file), self.store[graph.home.file].path());
        _ = survey.read_all(Reach::Content);
        let mut levels = survey.levels();
        levels.retain(|level| {
            self.level().is_none_or(|current| current.path() != level)
                && survey.used_by(level).iter().any(|it| it == path)
        });
        levels
    }

    /// Has a user run the graph `name`, as one step that is in that graph's history too.
    pub fn assign(&mut self, user: &Use, name: &str) -> Result<(), Refusal> {
        let mut change =
            Change { topics: [self.graphs.require(name)?.home.topic()].into(), ..Change::default() };
        self.point(&mut change, user, name, kind_and_name(name).1)?;
        self.commit(change);
        Ok(())
    }

    /// Gives a user a copy of the graph `name`, as one step. Gives the copy's full name, and whether the unsaved
    /// edits went with it, leaving the others the graph as it is saved.
    pub fn copy_for(&mut self, user: &Use, name: &str, owner: &str) -> Result<(String, bool), Refusal> {
        let (kind, short) = kind_and_name(name);
        let original = self.graphs.require(name)?.home.file;
        let new = self.free_name(kind, &format!("{short}_{owner}"), |_| false);
        let mut change = Change::default();
        self.point(&mut change, user, name, &new)?;
        let draft = &self.store[original];
        let mut content = draft.content().clone();
        if content.field("name").is_some() {
            content.set("name", Some(new.as_str().into()));
        }
        // The others already build on a rename of it or of a port. They do not on a subtree taken out of it.
        let group = self.store.group([original]);
        let is_new = |&file: &FileId| {
            file == original || !self.store[file].saved().exists || !self.store[file].is_dirty()
        };
        let is_free =
            group.names.is_empty() || (draft.path() == draft.saved().path && group.files.iter().all(is_new));
        let moves_edits =
            draft.is_dirty() && matches!(draft.backing(), Backing::File(_) | Backing::BuiltIn) && is_free;
        if moves_edits {
            change.versions.insert(original, draft.saved().clone());
        }
        let copy = self.reserve(kind, &new)?;
        change.write(&self.store, copy, content);
        change.topics.insert(original.into());
        self.commit(change);
        Ok((full_name(kind, &new), moves_edits))
    }

    fn point(&mut self, change: &mut Change, user: &Use, name: &str, new: &str) -> Result<(), Refusal> {
        let (kind, old) = kind_and_name(name);
        match user {
            Use::Entries(entries) => {
                let level = self.level.ok_or("No level is open.")?;
                let mut content = self.store[level].content().clone();
                let reference = kinds::of(name).reference_field();
                for path in entries {
                    // The director's entry is the level itself.
                    if path.field().is_empty() {
                        content.set(reference, Some(new.into()));
                        continue;
                    }
                    let mut field = content.field(path.field()).map(|it| Json::clone(it)).unwrap_or_default();
                    let entry = path
                        .value_mut(&mut field)
                        .filter(|it| it.is_object() || it.as_str().is_some())
                        .ok_or("It is no longer in the level.")?;
                    if let Some(archetype) = entry.as_str() {
                        // A legend may give an archetype's name alone.
                        *entry = serde_json::json!({ "archetype": archetype }).into();
                    }
                    entry.set(reference, new);
                    content.set(path.field(), Some(field));
                }
                change.write(&self.store, level, content);
                Ok(())
            }
            Use::Archetype(archetype) => {
                let file = self.draft_named(FileKind::Archetype, archetype)?;
                let mut content = self.store[file].content().clone();
                content.set(kinds::of(name).reference_field(), Some(new.into()));
                change.write(&self.store, file, content);
                Ok(())
            }
            Use::Parent(parent) => {
                let registry = self.project.registry.clone();
                let parent_kind: FileKind = kind_and_name(parent).0;
                self.graphs.edit_within(&self.store, change, parent, |root| {
                    let is_used =
                        Walker::new(&registry).redirect(Kind::File(parent_kind), root, kind, [old, new]);
                    is_used.then_some(()).ok_or_else(|| format!("{parent} does not use {name}."))
                })
            }
        }
    }
}
