//! What imports have made of a level. It is kept in the project, so that the next can tell what the author has changed.

use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Options, gallery::Copies};
use crate::{
    document::{Problems, VERSION, files},
    geometry::Point,
};

/// Hidden, so that nothing else takes its files for content.
const FOLDER: &str = ".imports";
/// A level may go back to an older one, as when an editor that had it open saves over an import.
pub(super) const MOST_EDITIONS: usize = 4;

/// What one of a map's things is called.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Naming {
    /// The level's list that it is in.
    pub list: String,
    /// Its name in the map, which may be empty.
    pub name: String,
    pub id: String,
}

/// By a thing's handle in the map.
pub(super) type Ids = BTreeMap<String, Naming>;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Record {
    pub version: u64,
    /// The file that was given, and the one that held the level.
    pub map: Link,
    pub source: Link,
    /// Which of that file's levels it is.
    pub identity: String,
    pub options: Options,
    pub images: Copies,
    /// A fingerprint.
    pub tilemap: Option<String>,
    /// From the newest.
    pub editions: Vec<Edition>,
}

/// The level as one import made it, with nothing of its author's.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Edition {
    /// The map's pixel at the level's top left corner, its size in pixels, and the pixels to a metre.
    pub origin: Point,
    pub size: Point,
    pub scale: f64,
    pub ids: Ids,
    pub level: Value,
}

/// The way to a file from the project's folder, which holds when both are moved together.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Link(pub String);

impl Link {
    pub fn to(file: &Path, project: Option<&Path>) -> Self {
        let (file, project) = (files::resolved(file), project.map(files::resolved).unwrap_or_default());
        let shared = file.components().zip(project.components()).take_while(|(a, b)| a == b).count();
        let up = project.components().skip(shared).map(|_| Component::ParentDir);
        let way: PathBuf = up.chain(file.components().skip(shared)).collect();
        Self(way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
    }

    /// `None` if it is gone.
    pub fn file(&self, project: &Path) -> Option<PathBuf> {
        Some(project.join(&self.0)).filter(|file| files::is_file(file))
    }

    /// Whether it leads to the file that `now` does: one that may have moved, or have been saved in another format.
    pub fn has_become(&self, now: &Self, project: &Path) -> bool {
        let [old, new] = [self, now].map(|link| Path::new(&link.0));
        old.file_stem() == new.file_stem() && (old.parent() == new.parent() || self.file(project).is_none())
    }
}

impl Record {
    /// From the project's folder.
    pub fn path(level: &str) -> PathBuf {
        Path::new(FOLDER).join(format!("{level}.json"))
    }

    /// By level. One that cannot be read is left out, so its level is not touched without `--force`.
    pub fn all(project: &Path) -> BTreeMap<String, Self> {
        let read = |path: PathBuf| {
            let document = files::read_document(&path, &mut Problems::default())?;
            let record = Self::deserialize(document.root.to_plain()).ok()?;
            let is_sound = record.version <= VERSION && !record.editions.is_empty();
            is_sound.then_some((path.file_stem()?.to_str()?.to_owned(), record))
        };
        files::entries(&project.join(FOLDER)).into_iter().filter_map(read).collect()
    }
}

/// A level's `imported` is what imports call it, a space, and a fingerprint of its edition.
pub(super) fn key_in(imported: &str) -> &str {
    imported.split_once(' ').map_or(imported, |(key, _)| key)
}
