//! A whole project as a ZIP file, which unpacks to the folder that the desktop game reads.

use std::io::{Cursor, Read, Write};

use zip::{ZipArchive, ZipWriter, result::ZipResult, write::SimpleFileOptions};

use super::File;
use crate::document::{Problems, limits};

/// What one may unpack to. As in `web/site/upload.js`.
const MOST_BYTES: usize = 1 << 30;

pub(super) fn pack(files: impl Iterator<Item = File>) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    // The page stands still meanwhile.
    let quickly = SimpleFileOptions::default().compression_level(Some(1));
    for File { path, bytes } in files {
        archive.start_file(path, quickly)?;
        archive.write_all(&bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

pub(super) fn unpack(archive: &File, problems: &mut Problems) -> Vec<File> {
    match read(&archive.bytes) {
        Ok(Some(files)) => return files,
        Ok(None) => {
            let message = format!("the file unpacks to more than {} GiB", MOST_BYTES >> 30);
            problems.about_file(&archive.path, message, "upload it in parts");
        }
        Err(error) => {
            let message = format!("the file is damaged, or cannot be unpacked here: {error}");
            problems.about_file(&archive.path, message, "unpack it yourself, and upload the folder");
        }
    }
    Vec::new()
}

/// `None` if they are too much. A file over the limit is cut off just past it, which is enough to have it refused.
fn read(bytes: &[u8]) -> ZipResult<Option<Vec<File>>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let (mut files, mut total) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        // Some Windows programs write the other slash.
        let path = entry.name().replace('\\', "/");
        if path.ends_with('/') {
            continue;
        }
        let mut bytes = Vec::new();
        total += entry.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if total > MOST_BYTES {
            return Ok(None);
        }
        bytes.shrink_to_fit();
        files.push(File { path, bytes });
    }
    Ok(Some(files))
}
