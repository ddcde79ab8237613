//! All access to files: on a disk, or in a browser's storage.

#[cfg(not(all(feature = "app", target_arch = "wasm32")))]
mod disk;

#[cfg(feature = "app")]
use std::path::PathBuf;
use std::{io, path::Path};

#[cfg(feature = "app")]
pub(crate) use glassmind_core::document::lazy_text;
pub(crate) use glassmind_core::document::{LazyText, Overlay};

#[cfg(not(all(feature = "app", target_arch = "wasm32")))]
pub(crate) use self::disk::*;
use super::{Document, Problems, Source};
#[cfg(all(feature = "app", target_arch = "wasm32"))]
pub(crate) use crate::browser::files::*;

/// Replaces the file in one step.
pub(crate) fn save(path: &Path, text: &str) -> io::Result<()> {
    save_bytes(path, text.as_bytes())
}

/// Moves a damaged file to a name beside it that nothing has, and gives that.
#[cfg(feature = "app")]
pub(crate) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..10_000).map(|number| path.with_extension(format!("damaged-{number}.txt")));
    let aside = names.find(|name| !exists(name)).ok_or(io::ErrorKind::AlreadyExists)?;
    rename(path, &aside).map(|()| aside)
}

/// A path as messages give it: from the working folder, if it is inside that.
pub(crate) fn shown(path: &Path) -> String {
    glassmind_core::document::disk::shown_from(working_folder().as_deref(), path)
}

/// A file's text. If it cannot be read, that is one of the `problems`.
pub(crate) fn read_source(path: &Path, problems: &mut Problems) -> Option<Source> {
    let file = shown(path);
    match read(path) {
        Ok(bytes) => Source::decode(&file, &bytes, problems),
        Err(error) => {
            let remedy = if is_folder(path) { "name a file in it" } else { "check its path and permissions" };
            problems.about_file(&file, format!("the file cannot be read: {error}"), remedy);
            None
        }
    }
}

pub(crate) fn read_document(path: &Path, problems: &mut Problems) -> Option<Document> {
    Document::parse(read_source(path, problems)?, problems)
}
