//! Files in a file system.

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use crate::document::limits;

/// Reads at most one byte past the size limit, so that an endless file is refused at once.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces the file in one step: a crash or a full disk leaves the old content whole.
pub(crate) fn save(path: &Path, text: &str) -> io::Result<()> {
    // Through a symbolic link, so that the link stays one.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::InvalidFilename)?;
    fs::create_dir_all(folder)?;
    let permissions = fs::metadata(&path).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Made like any new file, where tempfile would make it private.
    let mut draft =
        tempfile::Builder::new().prefix(".saving-").make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(text.as_bytes())?;
    permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Writes a new file, and fails if anything is at its path.
pub(crate) fn create(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::File::create_new(path)?.write_all(text.as_bytes())
}

/// A link that leads nowhere exists too.
pub(crate) fn exists(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

/// A file that is already gone is no error.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// A file name that no other run makes, and that sorts after those of earlier runs.
pub(crate) fn unique_name() -> String {
    let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
    format!("{:020}-{}", now.as_nanos(), std::process::id())
}

/// What a folder holds, sorted, without hidden entries. Nothing if it cannot be read.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// The absolute path with links followed, or as near as a missing file allows.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

pub(crate) fn working_folder() -> Option<PathBuf> {
    std::env::current_dir().ok()
}

/// Glassmind's folder in the platform's data directory, unless `GLASSMIND_HOME` names another.
pub(crate) fn home_folder() -> Option<PathBuf> {
    chosen_home().or_else(|| Some(directories::BaseDirs::new()?.data_dir().join("glassmind")))
}

/// The same in the platform's directory for settings.
pub(crate) fn settings_folder() -> Option<PathBuf> {
    chosen_home().or_else(|| Some(directories::BaseDirs::new()?.config_dir().join("glassmind")))
}

fn chosen_home() -> Option<PathBuf> {
    std::env::var_os("GLASSMIND_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}
