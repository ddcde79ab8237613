//! Files as entries of the browser's local storage. A key is a path from the project's root.
//!
//! Nothing is cached, so a second tab and an upload are seen as a text editor's changes are on a desktop.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    io::{self, Read, Write},
};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use super::page;
use crate::document::limits;

/// An entry starts with one of these. They are a stored format, and have to stay.
const PLAIN: &str = "text:";
const PACKED: &str = "zlib:";
/// A browser stores about 5 MB for a site, so saves and long files are packed. Graphs are polled, and are not.
const LONGEST_PLAIN: usize = 64 << 10;

thread_local! {
    /// An upload's files, which stand in for the stored ones while it is checked.
    static ON_TRIAL: RefCell<BTreeMap<String, String>> = RefCell::default();
}

fn entry_of(key: &str, text: &str) -> io::Result<String> {
    if text.len() <= LONGEST_PLAIN && !key.starts_with("saves/") {
        return Ok(format!("{PLAIN}{text}"));
    }
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    packer.write_all(text.as_bytes())?;
    Ok(format!("{PACKED}{}", STANDARD.encode(packer.finish()?)))
}

fn text_of(entry: &str) -> io::Result<String> {
    let unpacked = || {
        let (packed, mut text) = (STANDARD.decode(entry.strip_prefix(PACKED)?).ok()?, String::new());
        ZlibDecoder::new(&packed[..]).take(limits::FILE_BYTES as u64 + 1).read_to_string(&mut text).ok()?;
        Some(text)
    };
    let text = entry.strip_prefix(PLAIN).map(str::to_owned).or_else(unpacked);
    text.ok_or_else(|| io::Error::new(io::ErrorKind::InvalidData, "the browser's copy is damaged"))
}

/// What the player has stored, or else what the game was exported with.
pub(super) fn read_bytes(key: &str) -> io::Result<Vec<u8>> {
    match read(key) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => STANDARD
            .decode(page::shipped(key).ok_or(error)?)
            .map_err(|error| io::Error::other(error.to_string())),
        stored => stored.map(String::into_bytes),
    }
}

pub(super) fn read(key: &str) -> io::Result<String> {
    match ON_TRIAL.with_borrow(|files| files.get(key).cloned()) {
        Some(text) => Ok(text),
        None => text_of(&page::stored(key).ok_or(io::Error::new(io::ErrorKind::NotFound, "no such file"))?),
    }
}

/// For a download: what was last written, whether or not the browser took it.
pub(super) fn latest(key: &str) -> Result<String, String> {
    let text = page::held(key).map_or_else(|| read(key), |entry| text_of(&entry));
    text.map_err(|error| format!("{key} cannot be read: {error}"))
}

/// What the browser refuses is an error, and the page holds on to it for a download.
pub(super) fn write(key: &str, text: &str) -> io::Result<()> {
    let entry = entry_of(key, text)?;
    page::store(key, &entry).map_err(|error| {
        page::hold(key, &entry);
        io::Error::other(format!("{error}; you can still download it, under Files"))
    })
}

/// Stores all of `files` or none.
pub(super) fn write_all(files: &BTreeMap<String, String>) -> io::Result<()> {
    let mut replaced = Vec::new();
    let written = files.iter().try_for_each(|(key, text)| {
        let old = (key, page::stored(key), page::held(key));
        page::store(key, &entry_of(key, text)?).map(|()| replaced.push(old))
    });
    // Backwards, the storage only passes through sizes that it has had.
    for (key, stored, held) in replaced.into_iter().rev().filter(|_| written.is_err()) {
        match stored {
            Some(entry) => page::store(key, &entry).unwrap_or_else(|_| page::hold(key, &entry)),
            None => page::remove(key),
        }
        for entry in held.iter() {
            page::hold(key, entry);
        }
    }
    written
}

/// Those that start with `prefix`.
pub(super) fn keys(prefix: &str) -> BTreeSet<String> {
    let mut keys =
        BTreeSet::from_iter(page::stored_keys(prefix).into_iter().chain(page::shipped_keys(prefix)));
    ON_TRIAL.with_borrow(|files| keys.extend(files.keys().filter(|key| key.starts_with(prefix)).cloned()));
    keys
}

/// All that [`latest`] can give.
pub(super) fn latest_keys() -> BTreeSet<String> {
    page::stored_keys("").into_iter().chain(page::held_keys()).collect()
}

/// Runs `check` as if `files` had been stored.
pub(super) fn on_trial<T>(files: &BTreeMap<String, String>, check: impl FnOnce() -> T) -> T {
    ON_TRIAL.set(files.clone());
    let result = check();
    ON_TRIAL.take();
    result
}
