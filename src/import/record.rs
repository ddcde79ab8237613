//! What an import made of a level, which it keeps in the project so that the next can tell what the author has changed.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Options, gallery::Copies, merge};
use crate::{
    document::{Document, FileKind, Json, Problems, VERSION, files},
    geometry::Point,
};

/// Hidden, so that nothing else takes its files for content.
const FOLDER: &str = ".imports";

/// By a thing's handle in the map: the name that it asked for, and its id.
pub(super) type Ids = BTreeMap<String, [String; 2]>;

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    version: u64,
    /// The file that was given, and the one that held the level, both without their folders and endings.
    pub map: String,
    pub source: String,
    pub options: Options,
    /// The map's pixel at the level's top left corner, and its pixels to a metre.
    pub origin: Point,
    pub scale: f64,
    pub ids: Ids,
    pub images: Copies,
    /// A fingerprint.
    pub tilemap: Option<String>,
    pub level: Value,
}

impl Record {
    pub fn new(map: String, source: String, options: Options) -> Self {
        let (origin, ids, images, tilemap, level) = Default::default();
        Self { version: VERSION, map, source, options, origin, scale: 1.0, ids, images, tilemap, level }
    }

    /// From the project's folder.
    pub fn path(level: &str) -> PathBuf {
        Path::new(FOLDER).join(format!("{level}.json"))
    }

    /// By level. One that cannot be read is left out, so its level is not touched without `--force`.
    pub fn all(project: &Path) -> BTreeMap<String, Self> {
        let read = |path: PathBuf| {
            let document = files::read_document(&path, &mut Problems::default())?;
            let record =
                Self::deserialize(document.root.to_plain()).ok().filter(|it| it.version <= VERSION)?;
            Some((path.file_stem()?.to_str()?.to_owned(), record))
        };
        files::entries(&project.join(FOLDER)).into_iter().filter_map(read).collect()
    }
}

/// A level that has been imported before, as its author has left it.
pub(super) struct Earlier {
    pub record: Record,
    /// From the project's folder.
    pub path: PathBuf,
    pub document: Document,
}

impl Earlier {
    /// The file of that name, or else the one that it has been renamed to. `None` if it has been deleted.
    pub fn file(project: &Path, name: &str) -> Option<PathBuf> {
        let folder = Path::new(FileKind::Level.folder());
        let own = folder.join(format!("{name}.json"));
        if files::exists(&project.join(&own)) {
            return Some(own);
        }
        let is_it = |path: &PathBuf| {
            let document = files::read_document(path, &mut Problems::default());
            document.is_some_and(|document| document.root.text_of("imported") == Some(name))
        };
        Some(folder.join(files::entries(&project.join(folder)).into_iter().find(is_it)?.file_name()?))
    }

    /// The ids that the map's things have in the level now, and those that the author has given to other things.
    pub fn ids(&self) -> (Ids, Vec<String>) {
        let (base, ours) = (Json::from(self.record.level.clone()), &self.document.root);
        let (mut renamed, mut added) = (BTreeMap::new(), Vec::new());
        for list in merge::LISTS {
            let (base, ours) = (base.items_of(list), ours.items_of(list));
            let mut own: Vec<_> = ours.iter().map(|json| json.text_of("id")).collect();
            for (old, partner) in base.iter().zip(merge::pair(base, ours)) {
                renamed.extend(old.text_of("id").zip(partner.and_then(|index| own[index].take())));
            }
            added.extend(own.into_iter().flatten().map(str::to_owned));
        }
        let mut ids = self.record.ids.clone();
        for [_, id] in ids.values_mut() {
            if let Some(&new) = renamed.get(id.as_str()) {
                new.clone_into(id);
            }
        }
        (ids, added)
    }
}
