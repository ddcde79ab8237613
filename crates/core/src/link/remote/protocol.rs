//! The greeting, and the messages that follow it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::link::{GraphSource, Request, Snapshot, Vocabulary};

/// Both ends must have the same. It grows with any change that the other end could not read.
pub const PROTOCOL_VERSION: u32 = 1;

/// How each side's first line starts.
pub(super) const MAGIC: &str = "GLASSMIND-LINK ";
/// Bytes in that line.
pub(super) const LONGEST_GREETING: usize = 512;
/// Bytes in any later message.
pub(super) const LARGEST_MESSAGE: usize = 16 << 20;
/// Each side says something at least this often.
pub(super) const HEARTBEAT: Duration = Duration::from_secs(1);
/// A peer that says nothing for this long, or reads nothing, is taken to be gone.
pub(super) const PATIENCE: Duration = Duration::from_secs(5);

/// The kinds of message.
pub(super) const JSON: u8 = b'J';
pub(super) const TRACE: u8 = b'T';

/// What the program's first line may end with.
pub(super) const WELCOME: &str = "ok";
pub(super) const WRONG_VERSION: &str = "version";
pub(super) const WRONG_TOKEN: &str = "token";
pub(super) const BUSY: &str = "busy";

pub(super) fn greeting(word: &str) -> String {
    format!("{MAGIC}{PROTOCOL_VERSION} {word}\n")
}

/// The version and the word in the other side's line.
pub(super) fn read_greeting(line: &str) -> Option<(u32, &str)> {
    let rest = line.strip_prefix(MAGIC)?.trim_end();
    let (version, word) = rest.split_once(' ').unwrap_or((rest, ""));
    Some((version.parse().ok()?, word))
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum ToProgram {
    Ping,
    Request(Request),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum ToEditor {
    /// The first, and only then.
    Welcome(Welcome),
    Update(Box<Update>),
    /// Why a request was not carried out.
    Refused(String),
    Ping,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Welcome {
    /// The name of its executable.
    pub program: String,
    pub ticks_per_second: f64,
    /// Whether it sends a trace. If not, it rewinds by itself, and its snapshots are whole.
    pub sends_trace: bool,
    pub vocabulary: Vocabulary,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Update {
    /// How many requests it has dealt with.
    pub served: u64,
    /// With no `sources`.
    pub snapshot: Snapshot,
    /// Those, if they have changed.
    pub sources: Option<Vec<GraphSource>>,
}
