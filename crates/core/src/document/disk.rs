//! Reading and writing files so that no crash leaves one half written.

use std::{
    fs,
    io::{self, Read, Write},
    path::{Component, Path, PathBuf, Prefix},
    sync::atomic::{AtomicU64, Ordering},
};

use super::limits;

/// Starts the name of a file that is being written.
const SAVING: &str = ".saving-";

/// Reads at most one byte past the size limit, so that an endless file is refused at once.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (fs::File::open(path)?.take(limits::FILE_BYTES as u64 + 1), Vec::new());
    file.read_to_end(&mut bytes)?;
    if bytes.len() > limits::FILE_BYTES {
        file.set_limit((limits::bytes_of_file(&bytes) - limits::FILE_BYTES) as u64);
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Replaces the file in one step: a crash or a full disk leaves the old content whole.
pub fn save_bytes(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a symbolic link, so that the link stays one.
    let path = resolved(path);
    check_writable(&path)?;
    let staged = Staged::beside(&path, bytes)?;
    if let Ok(old) = fs::metadata(&path) {
        staged.file.set_permissions(old.permissions())?;
    }
    fs::rename(&staged.path, &path)
}

/// A hidden file that is ready to take another's place. It is removed if it is still there when this is dropped.
#[derive(Debug)]
pub struct Staged {
    file: fs::File,
    path: PathBuf,
}

impl Staged {
    /// Writes it in the folder of `path`.
    pub fn beside(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let folder = path.parent().ok_or(io::ErrorKind::InvalidFilename)?;
        fs::create_dir_all(folder)?;
        clear_leftovers(folder);
        let path =
            folder.join(format!("{SAVING}{}-{}", unique_name(), COUNT.fetch_add(1, Ordering::Relaxed)));
        let mut staged = Self { file: fs::File::create_new(&path)?, path };
        // This tells it from one that a crash left.
        _ = staged.file.try_lock();
        staged.file.write_all(bytes)?;
        staged.file.sync_all()?;
        Ok(staged)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

/// Removes the half-written files that saves left in a folder when their program was killed.
pub fn clear_leftovers(folder: &Path) {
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
pub fn check_writable(path: &Path) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    Ok(())
}

/// Says that a file is in use, until it is dropped or its program ends in any way.
#[derive(Debug)]
pub struct Claim(Option<(fs::File, PathBuf)>);

/// `None` if another has it. Where nothing can be locked, every claim is granted.
pub fn claim(path: &Path) -> Option<Claim> {
    // The file itself is replaced by each save, so the lock is on one beside it.
    let lock = path.with_file_name(format!(".{}.lock", path.file_name()?.to_string_lossy()));
    _ = fs::create_dir_all(path.parent()?);
    let Ok(file) = fs::File::options().create(true).write(true).truncate(false).open(&lock) else {
        return Some(Claim(None));
    };
    let is_held = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
    (!is_held).then(|| Claim(Some((file, lock))))
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Some((file, path)) = &self.0 {
            _ = fs::remove_file(path);
            _ = file.unlock();
        }
    }
}

/// A link that leads nowhere exists too.
pub fn exists(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok()
}

/// A file that is already gone is no error.
pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// A file name that no other run makes, and that sorts after those of earlier runs.
pub fn unique_name() -> String {
    let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
    format!("{:020}-{}", now.as_nanos(), std::process::id())
}

/// What a folder holds, sorted, without hidden entries. Nothing if it cannot be read.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

/// The absolute path with links followed. A missing file has the path that it will have once it is made.
pub fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let from = |start: &Path| {
        let rest = path.strip_prefix(start).ok()?;
        Some(plainly(fs::canonicalize(start).ok()?).iter().chain(rest).collect())
    };
    path.ancestors().find_map(from).unwrap_or(path)
}

/// Windows puts `\\?\` before a path that it has resolved, which nobody types, and under which `/` parts no folders.
/// The standard library puts it back where a path is too long to do without.
fn plainly(path: PathBuf) -> PathBuf {
    let mut parts = path.components();
    let Some(Component::Prefix(prefix)) = parts.next() else { return path };
    let start = match prefix.kind() {
        Prefix::VerbatimDisk(letter) => PathBuf::from(format!("{}:", char::from(letter))),
        Prefix::VerbatimUNC(server, share) => {
            PathBuf::from(format!(r"\\{}\{}", server.display(), share.display()))
        }
        _ => return path,
    };
    start.join(parts.as_path())
}

/// A path as messages give it: from the working folder, if it is inside that.
pub fn shown_from(working_folder: Option<&Path>, path: &Path) -> String {
    let relative = working_folder.and_then(|folder| path.strip_prefix(folder).ok());
    relative.filter(|relative| !relative.as_os_str().is_empty()).unwrap_or(path).display().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::{Problems, Source};

    #[test]
    fn only_a_save_or_a_replay_is_read_past_the_usual_size() {
        let path = std::env::temp_dir().join(format!("glassmind-large-{}.json", std::process::id()));
        for (kind, is_read) in [("save", true), ("level", false)] {
            let head = format!("{{\n  \"version\": 1,\n  \"kind\": \"{kind}\"");
            fs::write(&path, head + &" ".repeat(limits::FILE_BYTES) + "}").unwrap();
            let bytes = read(&path).unwrap();
            fs::remove_file(&path).unwrap();
            assert_eq!(bytes.ends_with(b"}"), is_read);
            assert_eq!(Source::decode("large", &bytes, &mut Problems::default()).is_some(), is_read);
        }
    }
}
