//! A project as it would be if an editor's drafts were saved.

use std::path::{Path, PathBuf};
#[cfg(feature = "app")]
use std::sync::Arc;

use super::{Origin, Project};
use crate::document::{
    Document, Problems,
    files::{self, LazyText},
};
#[cfg(feature = "app")]
use crate::document::{FileKind, files::Overlay};

impl Project {
    /// The same project with these files in place of those on disk, and no others.
    #[cfg(feature = "app")]
    pub(crate) fn with_overlay(&self, overlay: Overlay) -> Self {
        Self { overlay: Arc::new(overlay), ..self.clone() }
    }

    #[cfg(feature = "app")]
    pub(crate) fn with_file(&self, path: PathBuf, text: LazyText) -> Self {
        let mut overlay = Overlay::clone(&self.overlay);
        overlay.insert(path, Some(text));
        self.with_overlay(overlay)
    }

    /// What an overlay knows a file by. For a built-in one, that is where its copy would go.
    #[cfg(feature = "app")]
    pub(crate) fn draft_path(&self, kind: FileKind, origin: &Origin) -> PathBuf {
        match origin {
            Origin::Disk(path) if self.overlay.contains_key(path) => path.clone(),
            Origin::Disk(path) => files::resolved(path),
            Origin::BuiltIn { .. } => self.draft_path_of_new(kind, origin.name()),
        }
    }

    /// With no folder to save in, it is a path that leads nowhere.
    #[cfg(feature = "app")]
    pub(crate) fn draft_path_of_new(&self, kind: FileKind, name: &str) -> PathBuf {
        self.new_path(kind, name).unwrap_or_else(|| format!("built-in/{}/{name}.json", kind.folder()).into())
    }

    /// `Some(None)` is a file that is hidden.
    fn standing_in(&self, path: &Path) -> Option<Option<&LazyText>> {
        let through_links =
            || self.overlay.get(&Some(path).filter(|_| !self.overlay.is_empty()).map(files::resolved)?);
        self.overlay.get(path).or_else(through_links).map(Option::as_ref)
    }

    pub(crate) fn has_file(&self, path: &Path) -> bool {
        self.standing_in(path).map_or_else(|| files::is_file(path), |text| text.is_some())
    }

    /// Sorted.
    pub(crate) fn files_in(&self, folder: &Path) -> Vec<PathBuf> {
        let (mut paths, resolved) = (files::entries(folder), files::resolved(folder));
        let added = self.overlay.keys().filter(|path| path.parent() == Some(&resolved));
        paths.extend(added.filter_map(|path| Some(folder.join(path.file_name()?))));
        paths.sort();
        paths.dedup();
        paths.retain(|path| self.has_file(path));
        paths
    }

    /// Those of the overlay, wherever they are. Their folders may not have been made yet.
    #[cfg(feature = "app")]
    pub(crate) fn added_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.overlay.iter().filter(|(_, text)| text.is_some()).map(|(path, _)| path)
    }

    pub(crate) fn read_file(&self, path: &Path, problems: &mut Problems) -> Option<Document> {
        match self.standing_in(path).flatten() {
            Some(text) => Document::from_text(&files::shown(path), text, problems),
            None => files::read_document(path, problems),
        }
    }

    pub(crate) fn read(&self, origin: &Origin, problems: &mut Problems) -> Option<Document> {
        match origin {
            Origin::Disk(path) => self.read_file(path, problems),
            Origin::BuiltIn { .. } => origin.read(problems),
        }
    }

    pub(crate) fn bytes(&self, origin: &Origin) -> Option<Vec<u8>> {
        match origin {
            Origin::Disk(path) if let Some(text) = self.standing_in(path) => {
                text.map(|it| it.as_bytes().to_vec())
            }
            _ => origin.bytes(),
        }
    }
}
