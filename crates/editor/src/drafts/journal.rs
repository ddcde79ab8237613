//! Writes several files, all or none.
//!
//! A write that fails puts back those before it. Against a crash, the whole list is first written to a
//! journal, and the next start finishes it.

use std::{
    io,
    path::{Path, PathBuf},
};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

use super::{Bytes, Disk};

const EXTENSION: &str = "journal";

/// `None` is no file.
#[derive(Debug)]
pub(super) struct Write {
    pub path: PathBuf,
    pub old: Option<Bytes>,
    pub new: Option<Bytes>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Journal {
    version: u32,
    writes: Vec<Entry>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Entry {
    path: PathBuf,
    /// A hash, so that a file that has changed since is left alone.
    old: Option<u64>,
    /// In base 64.
    new: Option<String>,
}

fn hash(bytes: Option<&[u8]>) -> Option<u64> {
    bytes.map(xxhash_rust::xxh3::xxh3_64)
}

/// `folder` is where the journal goes.
pub(super) fn write_all(disk: &dyn Disk, writes: &[Write], folder: Option<&Path>) -> Result<(), String> {
    let failure = |path: &Path, error: io::Error| format!("{}: {error}", disk.shown(path));
    for write in writes {
        disk.check_writable(&write.path).map_err(|error| failure(&write.path, error))?;
    }
    let path =
        folder.filter(|_| writes.len() > 1).map(|it| it.join(disk.unique_name()).with_extension(EXTENSION));
    let _claim = path.as_deref().map(|path| disk.claim(path));
    if let Some(path) = &path {
        let entry = |write: &Write| Entry {
            path: write.path.clone(),
            old: hash(write.old.as_deref()),
            new: write.new.as_ref().map(|bytes| STANDARD.encode(bytes)),
        };
        let journal = Journal { version: 1, writes: writes.iter().map(entry).collect() };
        // A data directory with no room must not keep work from being saved elsewhere.
        _ = serde_json::to_vec(&journal).map(|bytes| disk.put(path, Some(&bytes)));
    }
    let mut result = Ok(());
    for (count, write) in writes.iter().enumerate() {
        if let Err(error) = disk.put(&write.path, write.new.as_deref()) {
            let why = failure(&write.path, error);
            for done in writes[..count].iter().rev() {
                if let Err(error) = disk.put(&done.path, done.old.as_deref()) {
                    return Err(format!("{why}, and then {}", failure(&done.path, error)));
                }
            }
            result = Err(why);
            break;
        }
    }
    if let Some(path) = &path {
        _ = disk.put(path, None);
    }
    result
}

/// Finishes the saves that a crash cut short.
pub(super) fn finish_interrupted(disk: &dyn Disk, folder: &Path) {
    let journals = disk.entries(folder).into_iter().filter(|it| it.extension() == Some(EXTENSION.as_ref()));
    for path in journals {
        let Some(_claim) = disk.claim(&path) else { continue };
        let journal = disk.read(&path).ok().and_then(|bytes| serde_json::from_slice::<Journal>(&bytes).ok());
        if journal.is_some_and(|it| it.version == 1 && it.writes.iter().all(|entry| finish(disk, entry))) {
            _ = disk.put(&path, None);
        }
    }
}

/// Gives whether nothing is left to do for it.
fn finish(disk: &dyn Disk, entry: &Entry) -> bool {
    let Ok(new) = entry.new.as_ref().map(|text| STANDARD.decode(text)).transpose() else { return false };
    hash(disk.read(&entry.path).ok().as_deref()) != entry.old || disk.put(&entry.path, new.as_deref()).is_ok()
}
