//! The picture that stands for a game.

use super::Project;
use crate::{
    document::{Document, Problems, id_fault},
    images::Pixels,
};

impl Project {
    /// The first frame of the image that the manifest names.
    pub(crate) fn icon(&self) -> Option<Pixels> {
        let image = self.images().get(&self.manifest()?.icon?).ok()?;
        let [left, top, width, height] = image.sheet.frames().first()?.rect;
        Some(image.pixels.sampled([width, height], |[x, y]| Some([left + x, top + y])))
    }

    /// Apart from the rest of the manifest, as it decodes the image.
    pub(crate) fn check_icon(&self, Document { root, source }: &Document, problems: &mut Problems) {
        if let Some(name) = root.text_of("icon").filter(|name| id_fault(name).is_none())
            && let Err(fault) = self.images().get(name)
        {
            problems.about(source).error(root.span_of("icon"), fault.message, fault.remedy);
        }
    }
}
