//! Files in a file system.

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use crate::document::limits;

/// Starts the name of a file that is being written.
const SAVING: &str = ".saving-";

/// Reads at most one byte past the size limit, so that an endless file is refused at once.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces the file in one step: a crash or a full disk leaves the old content whole.
pub(crate) fn save_bytes(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a symbolic link, so that the link stays one.
    let path = resolved(path);
    check_writable(&path)?;
    let draft = write_beside(&path, bytes)?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Writes a new file, whole or not at all, and fails if anything is at its path.
pub(crate) fn create(path: &Path, text: &str) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    write_beside(&path, text.as_bytes())?.persist_noclobber(&path).map(drop).map_err(|failure| failure.error)
}

/// A hidden file in the folder of `path`, which is removed if it is dropped.
fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidFilename)?;
    fs::create_dir_all(folder)?;
    clear_leftovers(folder);
    // Made like any new file, where tempfile would make it private.
    let mut draft =
        tempfile::Builder::new().prefix(SAVING).make_in(folder, |path| fs::File::create_new(path))?;
    // This tells it from one that a crash left.
    _ = draft.as_file().try_lock();
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Removes the half-written files that saves left in a folder when their program was killed.
pub(crate) fn clear_leftovers(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(SAVING)) {
        // An empty one may be so new that its writer has yet to lock it.
        let is_newborn = |found: fs::Metadata| {
            found.len() == 0
                && found.modified().is_ok_and(|it| it.elapsed().unwrap_or_default().as_secs() < 2)
        };
        let is_unlocked = || fs::File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok());
        if !entry.metadata().is_ok_and(is_newborn) && is_unlocked() {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// A file that is marked read-only is neither replaced nor removed, although its folder would allow both.
pub(crate) fn check_writable(path: &Path) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    Ok(())
}

/// Says that a file is in use, until it is dropped or its program ends in any way.
#[cfg(feature = "app")]
pub(crate) struct Claim(Option<(fs::File, PathBuf)>);

/// `None` if another has it. Where nothing can be locked, every claim is granted.
#[cfg(feature = "app")]
pub(crate) fn claim(path: &Path) -> Option<Claim> {
    // The file itself is replaced by each save, so the lock is on one beside it.
    let lock = path.with_file_name(format!(".{}.lock", path.file_name()?.to_string_lossy()));
    _ = fs::create_dir_all(path.parent()?);
    let Ok(file) = fs::File::options().create(true).write(true).truncate(false).open(&lock) else {
        return Some(Claim(None));
    };
    let is_held = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
    (!is_held).then(|| Claim(Some((file, lock))))
}

#[cfg(feature = "app")]
impl Drop for Claim {
    fn drop(&mut self) {
        if let Some((file, path)) = &self.0 {
            _ = fs::remove_file(path);
            _ = file.unlock();
        }
    }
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

/// The absolute path with links followed. A missing file has the path that it will have once it is made.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let from = |start: &Path| {
        let rest = path.strip_prefix(start).ok()?;
        Some(fs::canonicalize(start).ok()?.iter().chain(rest).collect())
    };
    path.ancestors().find_map(from).unwrap_or(path)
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
