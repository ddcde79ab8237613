//! The game's files as the store reaches them, which in a browser are not on a disk.

use std::{
    io,
    path::{Path, PathBuf},
};

use glassmind_editor::drafts::{Claim, Disk};

use crate::document::files;

pub struct GameDisk;

impl Disk for GameDisk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        files::read(path)
    }

    fn put(&self, path: &Path, bytes: Option<&[u8]>) -> io::Result<()> {
        bytes.map_or_else(|| files::remove(path), |bytes| files::save_bytes(path, bytes))
    }

    fn check_writable(&self, path: &Path) -> io::Result<()> {
        files::check_writable(path)
    }

    fn exists(&self, path: &Path) -> bool {
        files::exists(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        files::is_file(path)
    }

    fn entries(&self, folder: &Path) -> Vec<PathBuf> {
        files::entries(folder)
    }

    fn claim(&self, path: &Path) -> Option<Claim> {
        Some(Box::new(files::claim(path)?))
    }

    fn clear_leftovers(&self, folder: &Path) {
        files::clear_leftovers(folder);
    }

    fn unique_name(&self) -> String {
        files::unique_name()
    }

    fn shown(&self, path: &Path) -> String {
        files::shown(path)
    }
}
