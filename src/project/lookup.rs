//! From a name to a file.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use super::{Project, built_in};
use crate::document::{Document, FileKind, Problems, did_you_mean, files};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    Disk(PathBuf),
    BuiltIn { file: String, bytes: &'static [u8] },
}

impl Origin {
    /// Where a document was read from.
    pub(crate) fn of(document: &Document) -> Self {
        let file = &document.source.file;
        let mut built_in = FileKind::ALL.into_iter().flat_map(built_in_origins).map(|(_, origin)| origin);
        let is_it = |origin: &Self| matches!(origin, Self::BuiltIn { file: known, .. } if known == file);
        built_in.find(is_it).unwrap_or_else(|| Self::Disk(files::resolved(Path::new(file))))
    }

    pub fn built_in(kind: FileKind, name: &str) -> Option<Self> {
        built_in_origins(kind).find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, origin)| origin)
    }

    /// The name that other files call it by.
    pub fn name(&self) -> &str {
        let path = match self {
            Self::Disk(path) => path,
            Self::BuiltIn { file, .. } => Path::new(file),
        };
        name_of(path).unwrap_or_default()
    }

    pub fn bytes(&self) -> Option<Vec<u8>> {
        match self {
            Self::Disk(path) => files::read(path).ok(),
            Self::BuiltIn { bytes, .. } => Some(bytes.to_vec()),
        }
    }

    pub fn read(&self, problems: &mut Problems) -> Option<Document> {
        match self {
            Self::Disk(path) => files::read_document(path, problems),
            Self::BuiltIn { file, bytes } => Document::from_bytes(file, bytes, problems),
        }
    }
}

/// The name that a content file goes by.
pub(crate) fn name_of(path: &Path) -> Option<&str> {
    path.extension()
        .filter(|extension| extension.eq_ignore_ascii_case("json"))
        .and(path.file_stem())?
        .to_str()
}

impl Project {
    /// The file that a name means, or else a remedy. Letter case does not matter, as on Windows and macOS.
    pub(crate) fn locate(&self, kind: FileKind, name: &str) -> Result<Origin, String> {
        for (folder, boundary) in self.folders(kind) {
            let exact = folder.join(format!("{name}.json"));
            let is_named = |path: &PathBuf| name_of(path).is_some_and(|stem| stem.eq_ignore_ascii_case(name));
            let path = if self.has_file(&exact) {
                Some(exact)
            } else {
                self.files_in(&folder).into_iter().find(is_named)
            };
            let Some(path) = path else { continue };
            if !files::resolved(&path).starts_with(boundary) {
                return Err(format!(
                    "{} is a link that leaves the project: copy the file in",
                    files::shown(&path)
                ));
            }
            // Beside a level all kinds share one folder, and guard.json may be the tree or the archetype.
            if folder != boundary || self.kind_of(&path).is_none_or(|found| found == kind) {
                return Ok(Origin::Disk(path));
            }
        }
        Origin::built_in(kind, name)
            .ok_or_else(|| did_you_mean(name, self.list(kind).keys().map(String::as_str)))
    }

    /// Every name of this kind, and the file that it means.
    pub(crate) fn list(&self, kind: FileKind) -> BTreeMap<String, Origin> {
        let mut found: BTreeMap<_, _> = built_in_origins(kind).collect();
        for (folder, boundary) in self.folders(kind).rev() {
            for path in self.files_in(&folder) {
                if let Some(name) =
                    name_of(&path).filter(|_| folder != boundary || self.kind_of(&path) == Some(kind))
                {
                    // Built-in names are in lower case, and a file hides one however it is spelt.
                    let twin = name.to_ascii_lowercase();
                    if matches!(found.get(&twin), Some(Origin::BuiltIn { .. })) {
                        found.remove(&twin);
                    }
                    found.insert(name.to_owned(), Origin::Disk(path.clone()));
                }
            }
        }
        found
    }

    /// Where a new file goes, or the copy of a built-in one: where its name is looked up first.
    #[cfg(feature = "app")]
    pub(super) fn new_path(&self, kind: FileKind, name: &str) -> Option<PathBuf> {
        let file = format!("{name}.json");
        // Beside a level, guard.json cannot be both the tree and the archetype.
        let is_free = |path: &PathBuf| {
            matches!(kind, FileKind::Level | FileKind::Tree | FileKind::Circuit)
                && (!self.has_file(path) || self.kind_of(path) == Some(kind))
        };
        let beside = self.beside.as_ref().filter(|_| self.root.is_none()).map(|beside| beside.join(&file));
        beside
            .filter(is_free)
            .or_else(|| Some(files::resolved(&self.folder()?.join(kind.folder())).join(file)))
    }

    /// The folders to search, in order, each with the folder that links in it may not leave.
    fn folders(&self, kind: FileKind) -> impl DoubleEndedIterator<Item = (PathBuf, &Path)> {
        let in_project = self.folder().map(|root| (root.join(kind.folder()), root));
        in_project.into_iter().chain(self.beside.as_deref().map(|beside| (beside.to_owned(), beside)))
    }

    fn kind_of(&self, path: &Path) -> Option<FileKind> {
        FileKind::of(&self.read_file(path, &mut Problems::default())?.root)
    }
}

fn built_in_origins(kind: FileKind) -> impl Iterator<Item = (String, Origin)> {
    built_in::files(kind).filter_map(move |file| {
        let name = name_of(file.path())?;
        let origin = Origin::BuiltIn {
            file: format!("built-in/{}/{name}.json", kind.folder()),
            bytes: file.contents(),
        };
        Some((name.to_owned(), origin))
    })
}
