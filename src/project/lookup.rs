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
    pub(super) fn of(document: &Document) -> Self {
        let file = &document.source.file;
        let mut built_in = FileKind::ALL.into_iter().flat_map(built_in_origins).map(|(_, origin)| origin);
        let is_it = |origin: &Self| matches!(origin, Self::BuiltIn { file: known, .. } if known == file);
        built_in.find(is_it).unwrap_or_else(|| Self::Disk(files::resolved(Path::new(file))))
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
            Self::Disk(path) => Document::from_file(path, problems),
            Self::BuiltIn { file, bytes } => Document::from_bytes(file, bytes, problems),
        }
    }
}

/// The name that a content file goes by.
pub(super) fn name_of(path: &Path) -> Option<&str> {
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
            let path = if files::is_file(&exact) {
                Some(exact)
            } else {
                files::entries(&folder).into_iter().find(is_named)
            };
            let Some(path) = path.filter(|path| files::is_file(path)) else { continue };
            if !files::resolved(&path).starts_with(boundary) {
                return Err(format!(
                    "{} is a link that leaves the project: copy the file in",
                    files::shown(&path)
                ));
            }
            // Beside a level all kinds share one folder, and guard.json may be the tree or the archetype.
            if folder != boundary || kind_of(&path).is_none_or(|found| found == kind) {
                return Ok(Origin::Disk(path));
            }
        }
        let built_in = built_in_origins(kind).find(|(known, _)| known.eq_ignore_ascii_case(name));
        built_in
            .map(|(_, origin)| origin)
            .ok_or_else(|| did_you_mean(name, self.list(kind).keys().map(String::as_str)))
    }

    /// Every name of this kind, and the file that it means.
    pub(crate) fn list(&self, kind: FileKind) -> BTreeMap<String, Origin> {
        let mut found: BTreeMap<_, _> = built_in_origins(kind).collect();
        for (folder, boundary) in self.folders(kind).rev() {
            for path in files::entries(&folder).into_iter().filter(|path| files::is_file(path)) {
                if let Some(name) =
                    name_of(&path).filter(|_| folder != boundary || kind_of(&path) == Some(kind))
                {
                    found.insert(name.to_owned(), Origin::Disk(path.clone()));
                }
            }
        }
        found
    }

    /// Where to save a file: where it is, or for a new or built-in one, where its name is looked up first.
    pub(crate) fn save_path(
        &self,
        kind: FileKind,
        name: &str,
        origin: Option<&Origin>,
    ) -> Result<PathBuf, String> {
        if let Some(Origin::Disk(path)) = origin {
            return Ok(path.clone());
        }
        let (folder, boundary) =
            self.folders(kind).next().ok_or("there is no project folder; set GLASSMIND_HOME")?;
        let path = folder.join(format!("{name}.json"));
        if files::is_file(&path) && (folder == boundary || !files::resolved(&path).starts_with(boundary)) {
            return Err(format!("{} is in the way", files::shown(&path)));
        }
        Ok(path)
    }

    /// The folders to search, in order, each with the folder that links in it may not leave.
    fn folders(&self, kind: FileKind) -> impl DoubleEndedIterator<Item = (PathBuf, &Path)> {
        let in_project = self.root.as_deref().map(|root| (root.join(kind.folder()), root));
        in_project.into_iter().chain(self.beside.as_deref().map(|beside| (beside.to_owned(), beside)))
    }
}

fn kind_of(path: &Path) -> Option<FileKind> {
    FileKind::of(&Document::from_file(path, &mut Problems::default())?.root)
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
