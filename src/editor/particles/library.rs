//! Every emitter of the project. Each keeps its own edits, and the game plays them as they stand.

use std::collections::BTreeMap;

use super::draft::Draft;
use crate::{
    document::{FileKind, Json, files, name_fault},
    particles::Emitters,
    project::Project,
};

pub(super) struct Library {
    project: Project,
    /// By name, in lower case.
    pub drafts: BTreeMap<String, Draft>,
    pub playing: Emitters,
}

impl Library {
    pub fn new(project: Project) -> Self {
        let mut library = Self { project, drafts: BTreeMap::new(), playing: Emitters::new() };
        library.poll_files();
        library
    }

    pub fn poll_files(&mut self) {
        self.drafts.values_mut().for_each(|draft| draft.look_at_file(&self.project));
        for name in self.project.list(FileKind::Emitter).into_keys() {
            self.drafts.entry(name.to_ascii_lowercase()).or_insert_with(|| Draft::open(&name, &self.project));
        }
        self.apply();
    }

    /// Hands the drafts to the game.
    pub fn apply(&mut self) {
        let valid = |(name, draft): (&String, &Draft)| Some((name.clone(), draft.last_valid.clone()?));
        self.playing = self.drafts.iter().filter_map(valid).collect();
    }

    /// Gives its key among the drafts.
    pub fn create(&mut self, name: &str, json: Json) -> Result<String, String> {
        let key = name.to_ascii_lowercase();
        if let Some(fault) = name_fault(name) {
            return Err(format!("That cannot be an emitter's name: {fault}."));
        }
        if self.drafts.contains_key(&key) {
            return Err(format!("There is already an emitter named {name}."));
        }
        self.drafts.insert(key.clone(), Draft::new(name, json));
        Ok(key)
    }

    pub fn unsaved(&self) -> Vec<String> {
        self.drafts.iter().filter(|(_, draft)| draft.is_dirty()).map(|(key, _)| key.clone()).collect()
    }

    /// Either way, a sentence for the user.
    pub fn save(&mut self, key: &str) -> Result<String, String> {
        let draft = self.drafts.get_mut(key).ok_or_else(|| format!("There is no emitter named {key}."))?;
        match draft.save(&self.project) {
            Ok(path) => Ok(format!("Saved {}.", files::shown(&path))),
            Err(why) => Err(format!("{} was not saved: {why}. Your edits are kept.", draft.name)),
        }
    }
}
