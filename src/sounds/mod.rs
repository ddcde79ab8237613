//! A project's sounds: WAV and Ogg Vorbis files.
//!
//! It knows nothing of worlds or of mixing. A world holds a sound's name, and never its samples.

mod clip;
mod stream;
#[cfg(test)]
pub(crate) mod tests;

use std::path::Path;

pub(crate) use self::clip::Clip;
#[cfg(feature = "app")]
pub(crate) use self::stream::Stream;
use crate::{
    assets::Folder,
    document::{files, limits},
};

/// The built-in effects that a `play` node can name.
pub(crate) const PLAYABLE: &[&str] = &[
    "pick_up", "put_down", "chime", "click", "swing", "hit", "hurt", "death", "spawn", "throw", "land",
    "break", "shot", "blast", "door", "alert", "flee", "call", "alarm",
];

/// Those that only the game starts. A file replaces one of these as it does one of [`PLAYABLE`].
pub(crate) const AUTOMATIC: &[&str] = &[
    "step",
    "locked",
    "lever",
    "plate",
    "tripwire",
    "lamp",
    "glance",
    "suspect",
    "give_up",
    "win",
    "lose",
    "menu_move",
    "menu_select",
    "menu_back",
];

/// As a level's `music`: the built-in score, and silence.
pub(crate) const NIGHT: &str = "night";
pub(crate) const NO_MUSIC: &str = "none";

/// Left and right.
pub(crate) type Frame = [f32; 2];

pub(crate) fn folder(root: Option<&Path>) -> Folder {
    Folder::open(root, "assets/sounds", &["wav", "ogg"])
}

/// Reads the file and its header, and decodes none of it.
pub(crate) fn read(folder: &Folder, path: &Path) -> Result<Clip, crate::assets::Fault> {
    Clip::open(files::shown(path), folder.read(path, limits::SOUND_BYTES)?)
}
