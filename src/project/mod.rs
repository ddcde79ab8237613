//! Projects: finding files by name, and linking them into a level.

mod built_in;
mod circuits;
mod icon;
mod images;
mod inline;
mod link;
mod lint;
#[cfg(test)]
mod lint_tests;
mod loader;
mod lookup;
mod manifest;
#[cfg(feature = "app")]
mod opening;
mod overlay;
mod puzzle;
mod sounds;
mod tilemaps;
mod tree_signals;
mod word_list;

#[cfg(not(target_arch = "wasm32"))]
use std::collections::BTreeMap;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub(crate) use inline::InlineGraph;
#[cfg(feature = "app")]
pub(crate) use link::read_lone_wall;
pub(crate) use loader::Loader;
pub(crate) use lookup::Origin;
#[cfg(feature = "app")]
pub(crate) use lookup::name_of;
pub(crate) use manifest::{MANIFEST_FILE, Manifest, PROJECT_KIND};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use manifest::{slug, title_for};
#[cfg(feature = "app")]
pub(crate) use opening::OpenedLevel;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use word_list::DEFAULT_WORDS;

use crate::{
    document::{Document, FileKind, Problems, files, name_fault},
    profile::{self, Component},
    tree::Registry,
    world::{Level, Mind},
};

/// Where an exported game has its project, beside its executable.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) const EXPORTED_FOLDER: &str = "game";

/// The game's node types: the standard ones, and the leaves that act in the world.
pub fn registry() -> Registry<Mind> {
    let mut registry = Registry::new();
    crate::behaviors::register(&mut registry);
    registry
}

/// Where names are looked up: a project's folder, then beside the level, then the built-in content.
///
/// ```no_run
/// let project = glassmind::Project::open("mygame", glassmind::registry());
/// let level = project.load_level("start")?;
/// let world = glassmind::world::World::new(&level, level.seed());
/// # Ok::<(), glassmind::Problems>(())
/// ```
#[derive(Clone)]
pub struct Project {
    root: Option<PathBuf>,
    beside: Option<PathBuf>,
    overlay: Arc<files::Overlay>,
    pub(crate) registry: Arc<Registry<Mind>>,
    /// Whether it is a game that has been handed to its players.
    #[cfg_attr(
        not(feature = "app"),
        expect(dead_code, reason = "only the window treats an export otherwise")
    )]
    pub(crate) is_exported: bool,
}

impl Project {
    /// Only the content built into the binary.
    pub fn built_in(registry: impl Into<Arc<Registry<Mind>>>) -> Self {
        Self {
            root: None,
            beside: None,
            overlay: Arc::default(),
            registry: registry.into(),
            is_exported: false,
        }
    }

    /// A folder with `levels/`, `graphs/` and `assets/`, over the built-in content.
    pub fn open(folder: impl AsRef<Path>, registry: impl Into<Arc<Registry<Mind>>>) -> Self {
        Self { root: Some(files::resolved(folder.as_ref())), ..Self::built_in(registry) }
    }

    /// Loads a level by its name, or from a path. A path is linked within the project that it lies in.
    ///
    /// # Errors
    /// Everything that is wrong with it or with a file that it names. Warnings alone are not told.
    pub fn load_level(&self, level: &str) -> Result<Level, Problems> {
        let _scope = profile::scope(Component::Level);
        let mut problems = Problems::default();
        // A browser's folder is only there once it holds a file.
        let missing =
            self.root.as_ref().filter(|root| !cfg!(target_arch = "wasm32") && !files::is_folder(root));
        if let Some(root) = missing {
            problems.about_file(&files::shown(root), "the project's folder is not there", "check its path");
            return Err(problems);
        }
        let level = self
            .resolve(FileKind::Level, level, &mut problems)
            .and_then(|(project, document)| Loader::new(&project).level(&document, &mut problems));
        problems.into_result(level)
    }

    /// The game that this executable was exported with, or else the project that the working folder is in, or else
    /// the user's own in the data directory.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn of_user(registry: Arc<Registry<Mind>>) -> Self {
        let beside_program =
            std::env::current_exe().map(|program| files::resolved(&program).with_file_name(EXPORTED_FOLDER));
        if let Ok(folder) = beside_program {
            let game = Self { is_exported: true, ..Self::built_in(registry.clone()).within(&folder) };
            if game.manifest_path().is_some() {
                return game;
            }
        }
        let here = files::working_folder().unwrap_or_default();
        // Further up, one such folder alone is too likely to be chance.
        let is_project = |(depth, folder): &(usize, &Path)| content_folders(folder) > usize::from(*depth > 0);
        let root = here.ancestors().enumerate().find(is_project).map(|(_, folder)| folder.to_owned());
        Self {
            root: root.or_else(files::home_folder).as_deref().map(files::resolved),
            ..Self::built_in(registry)
        }
    }

    /// The project's folder, if the working folder is in it.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn working_root(&self) -> Option<&Path> {
        let here = files::resolved(&files::working_folder()?);
        self.root.as_deref().filter(|root| here.starts_with(root))
    }

    /// The project's own level files, by name.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn own_levels(&self) -> BTreeMap<String, PathBuf> {
        let on_disk =
            |(name, origin)| if let Origin::Disk(path) = origin { Some((name, path)) } else { None };
        self.list(FileKind::Level).into_iter().filter_map(on_disk).collect()
    }

    /// The project that a file lies in.
    pub(crate) fn around(&self, file: &Path) -> Self {
        let beside = files::resolved(
            file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")),
        );
        let holds_it =
            |root: &&Path| FileKind::ALL.iter().any(|kind| beside.starts_with(root.join(kind.folder())));
        let root =
            beside.ancestors().find(holds_it).or(Some(&*beside).filter(|folder| content_folders(folder) > 0));
        Self { root: root.map(Path::to_owned), beside: Some(beside), ..self.clone() }
    }

    /// The project that a folder is. Its levels may lie in `levels/`, or in the folder itself.
    pub(crate) fn within(&self, folder: &Path) -> Self {
        self.around(&folder.join(MANIFEST_FILE))
    }

    /// The project that a scenario or a replay is kept in, however deep. If it is in none, this one.
    pub(crate) fn holding(&self, file: &Path) -> Self {
        let around = self.around(file);
        let above = around.beside.iter().flat_map(|folder| folder.ancestors());
        let is_project = |&(depth, folder): &(usize, &Path)| content_folders(folder) > usize::from(depth > 1);
        let root = above.enumerate().find(is_project).map(|(_, folder)| folder.to_owned());
        Self { root: root.or_else(|| self.root.clone()), ..around }
    }

    /// Whether it is a folder for content, and not just the one that a level lies in.
    #[cfg(feature = "app")]
    pub(crate) fn has_root(&self) -> bool {
        self.root.is_some()
    }

    /// Where new files go.
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.root.as_deref().or(self.beside.as_deref())
    }

    /// What to pass to [`Self::open_level`] to have this level again: its name if that will do.
    #[cfg(feature = "app")]
    pub(crate) fn level_reference(&self, origin: &Origin) -> String {
        let levels = self.root.as_ref().map(|root| root.join(FileKind::Level.folder()));
        match origin {
            Origin::Disk(path) if path.parent() != levels.as_deref() => files::shown(path),
            _ => origin.name().to_owned(),
        }
    }

    /// Reads what a command line names, by path or by name, and gives the project to link it in.
    pub(crate) fn resolve(
        &self,
        kind: FileKind,
        path_or_name: &str,
        problems: &mut Problems,
    ) -> Option<(Self, Document)> {
        match self.find(kind, path_or_name) {
            Ok((project, origin)) => Some((project, self.read(&origin, problems)?)),
            Err(remedy) => {
                problems.about_file(
                    path_or_name,
                    format!("there is no such file, and no {} of this name", kind.keyword()),
                    remedy,
                );
                None
            }
        }
    }

    fn find(&self, kind: FileKind, path_or_name: &str) -> Result<(Self, Origin), String> {
        let path = Path::new(path_or_name);
        let is_path = files::is_file(path) || name_fault(path_or_name).is_some();
        match if is_path { Origin::Disk(path.to_owned()) } else { self.locate(kind, path_or_name)? } {
            Origin::Disk(path) => Ok((self.around(&path), Origin::Disk(path))),
            built_in => Ok((self.clone(), built_in)),
        }
    }
}

fn content_folders(root: &Path) -> usize {
    FileKind::ALL.iter().filter(|kind| files::is_folder(&root.join(kind.folder()))).count()
}

impl std::fmt::Debug for Project {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Project").field("folder", &self.root).finish_non_exhaustive()
    }
}

#[cfg(test)]
pub(crate) mod mutations;
#[cfg(test)]
mod reference;
#[cfg(test)]
pub(crate) mod tests;
