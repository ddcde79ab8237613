//! Checks the sounds that a file names. Loading does not, so a level plays without them.

use std::{collections::BTreeMap, sync::Arc};

use super::{Loader, Project};
use crate::{
    assets::{Fault, Folder},
    document::{Document, Problems, Source, Span, files},
    sounds::{self, AUTOMATIC, NIGHT, NO_MUSIC, PLAYABLE},
    tree::{Mentioned, Naming, Tree},
    world::Mind,
};

/// A place where a tree names a sound.
pub(super) struct PlayedSound {
    name: String,
    source: Arc<Source>,
    span: Span,
}

impl Project {
    pub(crate) fn sounds(&self) -> Folder {
        sounds::folder(self.folder())
    }

    /// What a `play` node can name.
    #[cfg(feature = "app")]
    pub(crate) fn effect_names(&self) -> Vec<String> {
        self.sound_names_after(PLAYABLE)
    }

    /// What a level's `music` can be.
    #[cfg(feature = "app")]
    pub(crate) fn music_names(&self) -> Vec<String> {
        self.sound_names_after(&[NIGHT, NO_MUSIC])
    }

    #[cfg(feature = "app")]
    fn sound_names_after(&self, built_in: &[&str]) -> Vec<String> {
        let folder = self.sounds();
        let own = folder.names().filter(|name| !is_among(name, built_in));
        let mut names: Vec<_> = built_in.iter().copied().chain(own).map(str::to_owned).collect();
        names.dedup();
        names
    }
}

impl Loader<'_> {
    /// Keeps them for [`Self::check_sounds`]. An editor is warned at once of a name that has no file.
    pub(super) fn note_sounds(&mut self, tree: &Tree<Mind>, home: &Document, problems: &mut Problems) {
        for mention in tree.mentions.iter().filter(|it| it.what == Mentioned::Declared(Naming::Sound)) {
            let Some(name) = mention.name.as_deref() else { continue };
            let source = self.document_of(mention).as_deref().unwrap_or(home).source.clone();
            if self.inline_trees.is_some() && !is_among(name, PLAYABLE) {
                let folder = self.project.sounds();
                if folder.find(name).is_none() {
                    let Fault { message, remedy } = folder.lacks("sound", name, PLAYABLE);
                    problems.about(&source).warning(mention.span, message, remedy);
                }
            }
            self.played_sounds.push(PlayedSound { name: name.to_owned(), source, span: mention.span });
        }
    }

    /// Decodes those that the loaded trees play. For a `level`, also its music and the files that replace effects.
    pub(super) fn check_sounds(&mut self, level: Option<&Document>, problems: &mut Problems) {
        let folder = self.project.sounds();
        let mut verdicts = BTreeMap::new();
        let mut fault_of = |name: &str, built_in: &[&str]| match folder.find(name) {
            Some(path) => {
                let decode = || sounds::read(&folder, path).and_then(|clip| clip.verify()).err();
                verdicts.entry(path.to_owned()).or_insert_with(decode).clone()
            }
            None => (!is_among(name, built_in)).then(|| folder.lacks("sound", name, built_in)),
        };
        for PlayedSound { name, source, span } in std::mem::take(&mut self.played_sounds) {
            if let Some(Fault { message, remedy }) = fault_of(&name, PLAYABLE) {
                problems.about(&source).error(span, message, remedy);
            }
        }
        let Some(Document { root, source }) = level else { return };
        if let Some(name) = music_file(level)
            && let Some(Fault { message, remedy }) = fault_of(name, &[NIGHT, NO_MUSIC])
        {
            problems.about(source).error(root.span_of("music"), message, remedy);
        }
        for name in PLAYABLE.iter().chain(AUTOMATIC).chain([&NIGHT]) {
            if let Some(path) = folder.find(name)
                && let Some(Fault { message, remedy }) = fault_of(name, &[])
            {
                let file = files::shown(path);
                problems.about_file(&file, message.replacen(&file, "the file", 1), remedy);
            }
        }
    }

    /// As an editor can afford after each edit: it looks for the file, and reads none of it.
    #[cfg(feature = "app")]
    pub(super) fn review_music(&self, level: &Document, problems: &mut Problems) {
        let folder = self.project.sounds();
        if let Some(name) = music_file(Some(level)).filter(|name| folder.find(name).is_none()) {
            let Fault { message, remedy } = folder.lacks("sound", name, &[NIGHT, NO_MUSIC]);
            problems.about(&level.source).warning(level.root.span_of("music"), message, remedy);
        }
    }
}

/// A name that cannot be one has been told of by the loader.
fn music_file(level: Option<&Document>) -> Option<&str> {
    let is_file =
        |name: &&str| !is_among(name, &[NIGHT, NO_MUSIC]) && crate::document::id_fault(name).is_none();
    level?.root.text_of("music").filter(is_file)
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|other| other.eq_ignore_ascii_case(name))
}
