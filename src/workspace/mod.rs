//! The game's files in the store of drafts: what each is, and what a change to one means for others. No egui here.
//!
//! `graphs` is how the node editor sees them, and `level` how the level's tabs do. `references` finds where they
//! name each other. `renaming`, `signals`, `sharing`, `copying` and `catching_up` are the changes that span files,
//! and `saving` and `restoring` add the game's rules to the store's.

mod catching_up;
mod copying;
mod disk;
mod graphs;
mod level;
mod puzzle;
pub mod references;
mod renaming;
mod restoring;
mod saving;
mod sharing;
mod signals;
mod things;
mod version_1;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use glassmind_editor::{
    drafts::{Backing, Change, Draft, FileId, Format, Grain, Store},
    graph_edit::{Refusal, unused_name},
    project::{Graphs, usable_name},
};

use self::{
    disk::GameDisk,
    references::{Kind, Survey},
};
pub use self::{
    level::LevelDraft,
    sharing::Use,
    things::{Family, Key, named_things, thing_names},
};
use crate::{
    document::{FileKind, files, name_fault, new_name_fault, quoted},
    link::Vocabulary,
    project::{Origin, Project, name_of},
};

pub struct Workspace {
    /// As it is on disk. See [`Self::drafted`].
    pub project: Project,
    pub store: Store,
    /// The level that is being played.
    level: Option<FileId>,
    pub graphs: Graphs,
    vocabulary: Vocabulary,
    /// Every old and new id of a circuit's port.
    port_renames: Vec<(FileId, [String; 2])>,
}

/// Where recovery copies go, in the data directory.
fn recovery_folder(home: &Path) -> PathBuf {
    home.join("recovery")
}

/// Call before any level is read, so that none is found half saved.
pub fn finish_interrupted_saves(home: &Path) {
    Store::finish_interrupted_saves(&GameDisk, &recovery_folder(home));
}

impl Workspace {
    /// `home` is where unsaved drafts are kept against a crash.
    pub fn new(project: Project, home: Option<&Path>) -> Self {
        let folders = FileKind::ALL.map(FileKind::folder).into_iter().chain(["replays", "scenarios", ""]);
        for folder in folders.filter_map(|name| Some(project.folder()?.join(name))) {
            files::clear_leftovers(&folder);
        }
        Self {
            project: project.with_overlay(Default::default()),
            store: Store::new(Arc::new(GameDisk), home.map(recovery_folder)),
            level: None,
            graphs: Graphs::default(),
            vocabulary: Vocabulary::of(&project.registry),
            port_renames: Vec::new(),
        }
    }

    /// The project as it would be with every draft saved.
    pub fn drafted(&self) -> Project {
        self.project.with_overlay(self.store.overlay(|_| true))
    }

    pub fn open_file(&mut self, kind: FileKind, origin: &Origin) -> FileId {
        let path = self.drafted().draft_path(kind, origin);
        let mut format = format(&self.project, Kind::File(kind), &path);
        if let Origin::BuiltIn { bytes, .. } = origin {
            format.built_in = Some((*bytes).into());
        }
        self.store.open(&path, format)
    }

    /// The draft of the file that a name means.
    fn draft_named(&mut self, kind: FileKind, name: &str) -> Result<FileId, Refusal> {
        let word = kind.keyword();
        if let Some(fault) = name_fault(name) {
            return Err(format!("That cannot be the name of {}: {fault}.", kind.with_article()));
        }
        let origin = self.drafted().locate(kind, name);
        Ok(self
            .open_file(kind, &origin.map_err(|remedy| format!("There is no {word} named {name}: {remedy}"))?))
    }

    pub fn kind_of(&self, file: FileId) -> Kind {
        Kind::named(self.store[file].format.kind).unwrap_or(Kind::Scenario)
    }

    /// Where a new file of this name would go, unless the name cannot be one or is in use.
    fn free_path(&self, kind: FileKind, name: &str) -> Result<PathBuf, Refusal> {
        if let Some(fault) = new_name_fault(name) {
            return Err(format!("{} cannot be the name of {}: {fault}.", quoted(name), kind.with_article()));
        }
        let project = self.drafted();
        let path = project.draft_path_of_new(kind, name);
        if project.list(kind).keys().any(|taken| taken.eq_ignore_ascii_case(name)) || project.has_file(&path)
        {
            return Err(format!("There is already {} named {name}.", kind.with_article()));
        }
        Ok(path)
    }

    /// A name like `wanted` that no file has, nor had before a rename that is not yet saved.
    fn free_name(&self, kind: FileKind, wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
        unused_name(&usable_name(kind, wanted), |name| {
            let is_left = |(file, draft): (FileId, &Draft)| {
                self.kind_of(file) == Kind::File(kind)
                    && draft.saved().exists
                    && draft.saved().name().eq_ignore_ascii_case(name)
            };
            self.free_path(kind, name).is_err() || self.store.drafts().any(is_left) || is_taken(name)
        })
    }

    /// A draft for a change to create.
    pub fn reserve(&mut self, kind: FileKind, name: &str) -> Result<FileId, Refusal> {
        let path = self.free_path(kind, name)?;
        Ok(self.store.reserve(&path, format(&self.project, Kind::File(kind), &path)))
    }

    /// A survey that begins with this draft as it stands, even if its file cannot be read.
    fn survey_from(&self, file: FileId) -> Survey {
        let (mut survey, draft) = (Survey::new(self.drafted()), &self.store[file]);
        survey.add(draft.path(), self.kind_of(file), draft.content().root());
        survey
    }

    /// Adds all that was edited in a survey to a change.
    fn take_edits(&mut self, survey: Survey, change: &mut Change) {
        for (path, file) in survey.files.into_iter().filter(|(_, file)| file.is_edited) {
            let id = self.store.open(&path, format(&self.project, file.kind, &path));
            let content =
                change.versions.get(&id).unwrap_or(self.store[id].now()).content.with_root(file.root);
            change.write(&self.store, id, content);
        }
    }

    /// Makes a change. Gives the files that it changed.
    fn commit(&mut self, change: Change) -> BTreeSet<FileId> {
        let changed = change.versions.iter().filter(|&(&file, version)| self.store[file].now() != version);
        let files = changed.map(|(&file, _)| file).collect();
        self.store.commit(change);
        self.graphs.follow(&self.store);
        files
    }

    /// A word on where a draft is kept.
    pub fn whereabouts(&self, file: FileId) -> &'static str {
        match self.store[file].backing() {
            Backing::File(_) if cfg!(target_arch = "wasm32") => "saved",
            Backing::File(_) => "on disk",
            Backing::BuiltIn => "built in",
            Backing::Nothing | Backing::Lost => "new",
        }
    }
}

fn format(project: &Project, kind: Kind, path: &Path) -> Format {
    let built_in = match kind {
        Kind::File(kind) => Origin::built_in(kind, name_of(path).unwrap_or_default())
            .filter(|origin| project.draft_path(kind, origin) == path),
        Kind::Scenario | Kind::Manifest => None,
    };
    let is_whole = matches!(kind, Kind::File(FileKind::Tree | FileKind::Circuit | FileKind::Emitter));
    Format {
        kind: kind.keyword(),
        grain: if is_whole { Grain::Whole } else { Grain::Parts },
        built_in: built_in.and_then(|origin| origin.bytes()).map(Into::into),
    }
}
