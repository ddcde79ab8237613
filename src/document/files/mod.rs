//! All access to files: on a disk, or in a browser's storage.

#[cfg(not(all(feature = "app", target_arch = "wasm32")))]
mod disk;

use std::{
    io,
    path::{Path, PathBuf},
};

#[cfg(not(all(feature = "app", target_arch = "wasm32")))]
pub(crate) use self::disk::*;
#[cfg(all(feature = "app", target_arch = "wasm32"))]
pub(crate) use crate::browser::files::*;

/// Moves a damaged file to a name beside it that nothing has, and gives that.
pub(crate) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..10_000).map(|number| path.with_extension(format!("damaged-{number}.txt")));
    let aside = names.find(|name| !exists(name)).ok_or(io::ErrorKind::AlreadyExists)?;
    rename(path, &aside).map(|()| aside)
}

/// A path as messages give it: from the working folder, if it is inside that.
pub(crate) fn shown(path: &Path) -> String {
    let relative = working_folder().and_then(|folder| path.strip_prefix(folder).ok());
    relative.filter(|relative| !relative.as_os_str().is_empty()).unwrap_or(path).display().to_string()
}
