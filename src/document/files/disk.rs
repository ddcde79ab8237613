//! Files in a file system. Core has what the editor needs too.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

pub(crate) use glassmind_core::document::disk::*;

/// Differs once a file has changed.
#[derive(PartialEq)]
pub(crate) struct Stamp(Option<(u64, Option<SystemTime>)>);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        Self(fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok())))
    }
}

/// Writes a new file, whole or not at all, and fails if anything is at its path.
pub(crate) fn create(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let staged = Staged::beside(&path, content.as_ref())?;
    tempfile::TempPath::try_from_path(staged.path())?
        .persist_noclobber(&path)
        .map_err(|failure| failure.error)
}

#[cfg(feature = "app")]
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

pub(crate) fn working_folder() -> Option<PathBuf> {
    std::env::current_dir().ok()
}

/// Glassmind's folder in the platform's data directory, unless `GLASSMIND_HOME` names another.
pub(crate) fn home_folder() -> Option<PathBuf> {
    chosen_home().or_else(|| Some(directories::BaseDirs::new()?.data_dir().join("glassmind")))
}

/// The same in the platform's directory for settings.
#[cfg(feature = "app")]
pub(crate) fn settings_folder() -> Option<PathBuf> {
    chosen_home().or_else(|| Some(directories::BaseDirs::new()?.config_dir().join("glassmind")))
}

fn chosen_home() -> Option<PathBuf> {
    std::env::var_os("GLASSMIND_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}
