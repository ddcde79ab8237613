//! A project's images: PNG files, and the sheets that Aseprite exports beside them.
//!
//! It knows nothing of worlds or of drawing. A world holds an image's name, and never its pixels.

mod aseprite;
mod library;
mod pixels;
mod sheet;
#[cfg(test)]
pub(crate) mod tests;

#[cfg(feature = "app")]
pub(crate) use self::sheet::{Frame, Playhead};
pub(crate) use self::{library::Library, pixels::Pixels, sheet::Sheet};
pub(crate) use crate::assets::Fault;

/// Where a project keeps them.
pub(crate) const FOLDER: &str = "assets/images";

pub(crate) struct Image {
    pub pixels: Pixels,
    /// One frame, unless Aseprite's file says otherwise.
    pub sheet: Sheet,
}
