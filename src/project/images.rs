//! Checks the images that a file names. Loading does not, so a level plays without its art.

use std::{collections::BTreeSet, sync::Arc};

use super::{Loader, Project};
use crate::{
    document::{Described, Document, FileKind, Json, Problems, Shape, Source, did_you_mean, read},
    images::{Fault, Library},
    world::format::{Sprite, archetype_shape},
};

impl Project {
    pub(crate) fn images(&self) -> Library {
        Library::new(self.folder())
    }
}

struct Search<'s> {
    project: &'s Project,
    problems: &'s mut Problems,
    library: Library,
    archetype: Arc<Shape>,
    sprite: Shape,
    /// The archetypes that have been searched, by name.
    followed: BTreeSet<String>,
}

impl Loader<'_> {
    /// Those in `document`, which has this shape, and in each archetype that it names or that has been loaded.
    /// Gives the library that holds them.
    pub(super) fn check_images(
        &mut self,
        document: &Document,
        shape: &Shape,
        problems: &mut Problems,
    ) -> Library {
        let (library, loaded) = (self.project.images(), std::mem::take(&mut self.archetypes_with_images));
        let (archetype, followed) = (Arc::new(archetype_shape()), BTreeSet::new());
        let mut search = Search {
            project: self.project,
            problems,
            library,
            archetype: archetype.clone(),
            sprite: Sprite::shape(),
            followed,
        };
        search.within(&document.source, &document.root, shape);
        for (source, json) in loaded {
            search.within(&source, &json, &archetype);
        }
        search.library
    }
}

impl Search<'_> {
    fn within(&mut self, source: &Source, json: &Json, shape: &Shape) {
        match shape {
            _ if *shape == self.sprite => self.check(source, json),
            Shape::Shorthand(fields) if !json.is_object() => self.within(source, json, &fields[0].shape),
            Shape::Record(fields) | Shape::Shorthand(fields) => {
                for member in json.members() {
                    if let Some(field) =
                        fields.iter().find(|field| field.name.eq_ignore_ascii_case(&member.key))
                    {
                        self.within(source, &member.value, &field.shape);
                    }
                }
            }
            Shape::List { item, .. } | Shape::Each { item, .. } => {
                for json in json.items() {
                    self.within(source, json, item);
                }
            }
            Shape::Map(entry) => {
                for member in json.members().iter().filter(|member| member.key != "note") {
                    self.within(source, &member.value, entry);
                }
            }
            Shape::Tagged(variants) => {
                let tag = json.text_of("type").unwrap_or("").trim();
                if let Some((_, variant)) = variants.iter().find(|(name, _)| name.eq_ignore_ascii_case(tag)) {
                    self.within(source, json, variant);
                }
            }
            Shape::Reference(FileKind::Archetype) => self.archetype(source, json),
            _ => {}
        }
    }

    fn archetype(&mut self, source: &Source, reference: &Json) {
        let (shape, project) = (self.archetype.clone(), self.project);
        let Some(name) = reference.as_str() else { return self.within(source, reference, &shape) };
        if self.followed.insert(name.to_owned())
            && let Ok(origin) = project.locate(FileKind::Archetype, name)
            && let Some(document) = project.read(&origin, &mut Problems::default())
        {
            self.within(&document.source, &document.root, &shape);
        }
    }

    fn check(&mut self, source: &Source, json: &Json) {
        // What is wrong with its fields has been told by the loader.
        let sprite: Option<Sprite> = read(json, &self.sprite, "", &mut Problems::default().about(source));
        let (Some(sprite), mut report) = (sprite, self.problems.about(source)) else { return };
        let image = match self.library.get(&sprite.file) {
            Ok(image) => image,
            Err(Fault { message, remedy }) => return report.error(json.span_of("file"), message, remedy),
        };
        if let Err((field, message)) = sprite.sheet_of(&image) {
            let unchosen = Sprite { animation: None, ..sprite.clone() }.sheet_of(&image);
            let remedy = match (unchosen, &sprite.animation) {
                (Ok(sheet), Some(name)) if sheet.names().next().is_some() => {
                    did_you_mean(name, sheet.names())
                }
                (Ok(_), _) => "tag its frames in Aseprite, or give \"frame\" and \"animations\"".to_owned(),
                (Err(_), _) => "compare it with the image".to_owned(),
            };
            report.error(json.span_of(field), message, remedy);
        }
    }
}
