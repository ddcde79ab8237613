//! Keeps one kind of file from being written over another.

use std::path::Path;

use super::{Document, Problems, files, quoted};

/// Whether a file of this `kind` may be written here: over nothing, an empty file, or one of the same kind.
pub(crate) fn check(path: &Path, kind: &str) -> Result<(), String> {
    if !files::exists(path) {
        return Ok(());
    }
    if !files::is_file(path) {
        return Err("it is not a plain file".to_owned());
    }
    let bytes = files::read(path).map_err(|error| format!("it cannot be read ({error})"))?;
    if bytes.is_empty() {
        return Ok(());
    }
    let document = Document::from_bytes("the file", &bytes, &mut Problems::default());
    match document.as_ref().and_then(|document| document.root.text_of("kind")) {
        Some(found) if found.trim().eq_ignore_ascii_case(kind) => Ok(()),
        Some(found) => Err(format!("it is not a {kind}: its kind is {}", quoted(found))),
        None => Err(format!("it is not a {kind}")),
    }
}
