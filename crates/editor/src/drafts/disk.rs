//! Where the store's files are.

use std::{
    any::Any,
    io,
    path::{Path, PathBuf},
};

use crate::document::disk;

/// Says that a file is in use, until it is dropped or its program ends in any way.
pub type Claim = Box<dyn Any + Send + Sync>;

/// The store's one way to files. Each method's default is the file system, as in [`LocalDisk`].
pub trait Disk: Send + Sync {
    /// A file's bytes.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        disk::read(path)
    }

    /// Replaces a file in one step, or with `None` removes it.
    fn put(&self, path: &Path, bytes: Option<&[u8]>) -> io::Result<()> {
        bytes.map_or_else(|| disk::remove(path), |bytes| disk::save_bytes(path, bytes))
    }

    /// Fails for a file that must be neither replaced nor removed.
    fn check_writable(&self, path: &Path) -> io::Result<()> {
        disk::check_writable(path)
    }

    /// Whether anything is at this path.
    fn exists(&self, path: &Path) -> bool {
        disk::exists(path)
    }

    /// Whether a file is.
    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    /// What a folder holds, sorted, without hidden entries.
    fn entries(&self, folder: &Path) -> Vec<PathBuf> {
        disk::entries(folder)
    }

    /// `None` if another has the file.
    fn claim(&self, path: &Path) -> Option<Claim> {
        Some(Box::new(disk::claim(path)?))
    }

    /// Removes what killed saves left in a folder.
    fn clear_leftovers(&self, folder: &Path) {
        disk::clear_leftovers(folder);
    }

    /// A file name that no other run makes, and that sorts after those of earlier runs.
    fn unique_name(&self) -> String {
        disk::unique_name()
    }

    /// A path as messages give it.
    fn shown(&self, path: &Path) -> String {
        disk::shown_from(std::env::current_dir().ok().as_deref(), path)
    }
}

/// The file system.
#[derive(Debug)]
pub struct LocalDisk;

impl Disk for LocalDisk {}

impl std::fmt::Debug for dyn Disk {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Disk")
    }
}
