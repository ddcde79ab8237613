//! A project's own font: a TrueType or OpenType file.

use std::path::Path;

use ab_glyph::{Font, FontRef, GlyphId};

use crate::{
    assets::{Fault, Folder},
    document::{files, limits},
};

pub(crate) fn folder(root: Option<&Path>) -> Folder {
    Folder::open(root, "assets/fonts", &["ttf", "otf"])
}

/// The file's bytes, if egui can draw with them. It panics at a font that it cannot.
pub(crate) fn read(folder: &Folder, name: &str) -> Result<Vec<u8>, Fault> {
    let path = folder.find(name).ok_or_else(|| folder.lacks("font", name, &[]))?;
    let bytes = folder.read(path, limits::FONT_BYTES)?;
    match fault_of(&bytes) {
        None => Ok(bytes),
        Some(why) => {
            Err(Fault::new(format!("{} {why}", files::shown(path)), "use another TrueType or OpenType file"))
        }
    }
}

fn fault_of(bytes: &[u8]) -> Option<String> {
    let Ok(font) = FontRef::try_from_slice(bytes) else {
        return Some("is damaged, or is no TrueType or OpenType font".to_owned());
    };
    let has_sound_lines = |em: &f32| {
        (0.25..=4.0).contains(&(font.height_unscaled() / em))
            && (-0.2..=4.0).contains(&(font.line_gap_unscaled() / em))
    };
    let Some(em) = font.units_per_em().filter(has_sound_lines) else {
        return Some("is damaged: its lines have no usable height".to_owned());
    };
    let glyphs = (0..=u16::MAX).take(font.glyph_count());
    let sizes = glyphs
        .filter_map(|glyph| font.outline(GlyphId(glyph)))
        .map(|outline| outline.bounds.width().abs().max(outline.bounds.height().abs()) / em);
    match sizes.reduce(f32::max) {
        None => Some("has no outlines: it is cut short, or its letters are pictures".to_owned()),
        Some(size) if size > limits::GLYPH_EMS => {
            Some(format!("has a letter that is more than {} times the size of its text", limits::GLYPH_EMS))
        }
        Some(_) => None,
    }
}
