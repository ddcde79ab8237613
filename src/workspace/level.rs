//! The level that is being played, as its tabs edit it, and the making of new ones.

use std::{collections::BTreeSet, sync::Arc};

use glassmind_editor::{
    drafts::{Content, Draft, FileId, Store},
    graph_edit::Refusal,
    project::Receipt,
};

use super::{Workspace, format, references::Kind};
use crate::{
    document::{Document, FileKind, Json, JsonValue, Problems, VERSION},
    project::{Origin, Project},
};

/// A handle on the level's draft.
pub struct LevelDraft<'a> {
    pub workspace: &'a mut Workspace,
    pub file: FileId,
}

impl LevelDraft<'_> {
    pub fn content(&self) -> &Content {
        self.workspace.store[self.file].content()
    }

    /// It is the same `Arc` for as long as the field is unchanged.
    pub fn field(&self, name: &str) -> Option<&Arc<Json>> {
        self.content().field(name)
    }

    /// Changes whenever the level does.
    pub fn version(&self) -> u64 {
        self.workspace.store[self.file].revision()
    }

    pub fn project(&self) -> Project {
        self.workspace.drafted()
    }

    /// Sets or removes a field. It is one step of the history, unless the last edit had the same `gesture`.
    pub fn set(&mut self, name: &str, value: Option<Json>, gesture: Option<u64>) {
        self.workspace.store.edit(self.file, gesture, |content| content.set(name, value));
    }

    /// As [`Self::set`], for the entries of a list such as `walls`.
    pub fn edit_list(&mut self, name: &str, gesture: Option<u64>, edit: impl FnOnce(&mut Vec<Json>)) {
        let mut entries = self.field(name).map_or(Vec::new(), |list| list.items().to_vec());
        edit(&mut entries);
        let was_there = self.workspace.store[self.file].saved().content.field(name).is_some();
        self.set(name, (was_there || !entries.is_empty()).then(|| JsonValue::List(entries).into()), gesture);
    }

    /// Takes back all that a gesture has done, and leaves no step for it.
    pub fn cancel(&mut self, gesture: u64) {
        self.workspace.store.cancel(gesture);
    }
}

/// A draft parsed from the text that a save would write, so that problems have the lines that they will have there.
pub(super) fn document_of(store: &Store, file: FileId, problems: &mut Problems) -> Option<Document> {
    Document::from_text(&store.shown(store[file].path()), store[file].text(), problems)
}

impl Workspace {
    pub fn level_file(&self) -> Option<FileId> {
        self.level
    }

    pub fn level(&self) -> Option<&Draft> {
        self.level.map(|file| &self.store[file])
    }

    pub fn level_mut(&mut self) -> Option<LevelDraft<'_>> {
        self.level.map(|file| LevelDraft { workspace: self, file })
    }

    pub fn level_document(&self, problems: &mut Problems) -> Option<Document> {
        document_of(&self.store, self.level?, problems)
    }

    /// Makes a level the current one. Gives whether it was so already.
    pub fn enter_level(&mut self, project: &Project, origin: &Origin) -> bool {
        self.project = project.with_overlay(Default::default());
        let file = self.open_file(FileKind::Level, origin);
        // It has just been read, and may have changed since the last poll.
        self.store.look_at_files(&self.store.drafts().map(|(file, _)| file).collect());
        let was_current = self.level.replace(file) == Some(file);
        self.graphs.follow(&self.store);
        let homes = self.graphs.iter().map(|graph| &graph.home).chain(self.graphs.inline().values());
        let emitters = self.store.drafts().map(|(file, _)| file);
        let emitters = emitters.filter(|&file| self.kind_of(file) == Kind::File(FileKind::Emitter));
        let in_use: BTreeSet<_> = homes.map(|home| home.file).chain(emitters).chain([file]).collect();
        self.store.close_idle(&in_use);
        self.look_for_offers();
        was_current
    }

    /// For a level that is not open, such as one whose edits have just been restored.
    pub fn switch_level(&mut self, file: FileId) {
        self.project = self.project.around(self.store[file].path());
        self.level = Some(file);
    }

    /// Saves a small level that can be won, and makes it the current one.
    pub fn new_level(&mut self, name: &str) -> Result<Receipt, Refusal> {
        let level = serde_json::json!({
            "version": VERSION,
            "kind": "level",
            "name": name,
            "objective": "Reach the goal.",
            "size": [30, 18],
            "props": [{ "id": "goal", "type": "zone", "rect": [24, 7, 4, 4], "detects": "player", "label": "Goal" }],
            "player": { "at": [4, 9] },
            "win": "goal.on",
        });
        let path = self.free_path(FileKind::Level, name)?;
        self.save_new_level(&path, Content::new(level.into()))
    }

    pub(super) fn save_new_level(
        &mut self,
        path: &std::path::Path,
        content: Content,
    ) -> Result<Receipt, Refusal> {
        let file = self.store.start_blank(path, format(&self.project, Kind::LEVEL, path), content);
        let receipt = self.save_file(file).inspect_err(|_| self.store.drop_blank(file))?;
        self.switch_level(file);
        Ok(receipt)
    }
}
