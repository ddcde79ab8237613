//! Finds the tilemap that a level names. Loading does not, so a level plays without it.

use super::Project;
use crate::{
    document::{Document, FileKind, Problems, quoted},
    images::Library,
    tilemap::Tilemap,
};

impl Project {
    /// `Err` is a remedy, for a name that means no file.
    pub(crate) fn tilemap(
        &self,
        name: &str,
        library: &mut Library,
        problems: &mut Problems,
    ) -> Result<Option<Tilemap>, String> {
        let document = self.read(&self.locate(FileKind::Tilemap, name)?, problems);
        Ok(document.and_then(|document| Tilemap::read(&document, library, problems)))
    }

    pub(super) fn check_tilemap_of(&self, level: &Document, library: &mut Library, problems: &mut Problems) {
        let Some(json) = level.root.get("scenery").and_then(|scenery| scenery.get("tilemap")) else { return };
        let Some(name) = json.as_str().filter(|name| crate::document::name_fault(name).is_none()) else {
            return;
        };
        if let Err(remedy) = self.tilemap(name, library, problems) {
            let message = format!("there is no tilemap named {}", quoted(name));
            problems.about(&level.source).error(json.span, message, remedy);
        }
    }
}
