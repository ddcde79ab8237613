//! Trace files: a line that names the format, a line of JSON, the entries, and a hash of all that.

use std::{io, path::Path};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    TRACE_VERSION, TracePlayer,
    log::{Cursor, Log},
};
use crate::{
    document::{disk, limits},
    link::{Request, Vocabulary},
};

const MAGIC: &str = "GLASSMIND-TRACE ";

#[derive(Serialize, Deserialize)]
struct Header {
    ticks_per_second: f64,
    vocabulary: Vocabulary,
}

pub fn write(path: &Path, log: &Log, vocabulary: Vocabulary, ticks_per_second: f64) -> io::Result<()> {
    let header = serde_json::to_string(&Header { ticks_per_second, vocabulary })?;
    let mut bytes = format!("{MAGIC}{TRACE_VERSION}\n{header}\n").into_bytes();
    Cursor::default().read(log, usize::MAX, |entry| {
        bytes.extend((entry.len() as u32).to_le_bytes());
        bytes.extend_from_slice(entry);
    });
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    if bytes.len() > limits::FILE_BYTES {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, "the trace is too large to be read back"));
    }
    disk::save_bytes(path, &bytes)
}

fn split_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = bytes.iter().position(|&byte| byte == b'\n')?;
    Some((&bytes[..end], &bytes[end + 1..]))
}

impl TracePlayer {
    /// Reads what [`Link::write_trace`](crate::link::Link::write_trace) wrote, and pauses on its last tick.
    ///
    /// # Errors
    /// The file cannot be read, is no trace, is of another version, or is damaged.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::from_bytes(&disk::read(path.as_ref())?)
            .map_err(|why| io::Error::new(io::ErrorKind::InvalidData, why))
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let version = bytes.strip_prefix(MAGIC.as_bytes()).and_then(split_line);
        let version = version.and_then(|(line, _)| str::from_utf8(line).ok()?.parse::<u32>().ok());
        match version {
            None => Err("it is no trace; `Link::write_trace` makes one".to_owned()),
            Some(TRACE_VERSION) => Self::read(bytes).ok_or_else(|| "it is damaged or cut short".to_owned()),
            Some(other) => Err(format!(
                "it is a trace of version {other}, and this Glassmind reads version {TRACE_VERSION}"
            )),
        }
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let (bytes, hash) = bytes.split_last_chunk()?;
        (xxh3_64(bytes) == u64::from_le_bytes(*hash)).then_some(())?;
        let (header, mut rest) = split_line(split_line(bytes)?.1)?;
        let Header { ticks_per_second, vocabulary } = serde_json::from_slice(header).ok()?;
        let mut player = Self::new(vocabulary, ticks_per_second).ok()?;
        while let Some((length, after)) = rest.split_first_chunk() {
            let (entry, after) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            player.take(entry).ok()?;
            rest = after;
        }
        player.serve(Request::Seek(u64::MAX));
        Some(player)
    }
}
