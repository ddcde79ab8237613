//! What `document::files` is in a browser: one folder, which the page keeps. A key is a path from its root.
//!
//! Nothing is cached here, so a second tab and an upload are seen as a text editor's changes are on a desktop.

use std::{
    collections::BTreeSet,
    io,
    path::{Component, Path, PathBuf},
};

use super::page;

/// The project, the working folder and the data directory at once.
pub(super) const ROOT: &str = "/project";

/// Empty for the root itself.
fn key(path: &Path) -> io::Result<String> {
    let key = resolved(path).strip_prefix(ROOT).ok().map(|key| key.to_string_lossy().into_owned());
    key.ok_or(io::Error::new(io::ErrorKind::NotFound, "it is not among the browser's files"))
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    page::read(&key(path)?).ok_or(io::Error::new(io::ErrorKind::NotFound, "no such file"))
}

pub(crate) fn save_bytes(path: &Path, bytes: &[u8]) -> io::Result<()> {
    page::write(&key(path)?, bytes)
}

/// Differs once a file has changed.
#[derive(PartialEq)]
pub(crate) struct Stamp(Option<String>);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        Self(key(path).ok().and_then(|key| page::stamp(&key)))
    }
}

/// An entry is stored in one step, so nothing is ever left half written.
pub(crate) fn clear_leftovers(_: &Path) {}

/// Storage has no read-only entries.
pub(crate) fn check_writable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Says that a file is in use, until it is dropped or its tab ends in any way.
pub(crate) struct Claim(String);

/// `None` if another tab has it.
pub(crate) fn claim(path: &Path) -> Option<Claim> {
    key(path).ok().filter(|key| page::claim(key)).map(Claim)
}

impl Drop for Claim {
    fn drop(&mut self) {
        page::release(&self.0);
    }
}

pub(crate) fn create(path: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    if exists(path) { Err(io::ErrorKind::AlreadyExists.into()) } else { save_bytes(path, content.as_ref()) }
}

pub(crate) fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    key(path).map(|key| page::remove(&key))
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    save_bytes(to, &read(from)?)?;
    remove(from)
}

pub(crate) fn unique_name() -> String {
    page::unique_name()
}

pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let Ok(key) = key(folder) else { return Vec::new() };
    let prefix = if key.is_empty() { key } else { key + "/" };
    let keys = page::keys(&prefix);
    let names: BTreeSet<_> = keys.iter().filter_map(|key| key[prefix.len()..].split('/').next()).collect();
    names.into_iter().filter(|name| !name.starts_with('.')).map(|name| folder.join(name)).collect()
}

pub(crate) fn is_file(path: &Path) -> bool {
    key(path).is_ok_and(|key| page::stamp(&key).is_some())
}

/// A folder lasts for as long as there is a file in it.
pub(crate) fn is_folder(path: &Path) -> bool {
    key(path).is_ok_and(|key| key.is_empty() || !page::keys(&(key + "/")).is_empty())
}

pub(crate) fn resolved(path: &Path) -> PathBuf {
    let mut whole = PathBuf::from(ROOT);
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = whole.pop(),
            _ => whole.push(part),
        }
    }
    whole
}

pub(crate) fn working_folder() -> Option<PathBuf> {
    Some(ROOT.into())
}

pub(crate) use self::{working_folder as home_folder, working_folder as settings_folder};
