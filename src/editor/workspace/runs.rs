//! The drafts beside a world that they did not make: one from a file, or from earlier in the run.

use super::{
    WATCHED_INLINE_GRAPHS, Workspace,
    draft::{Draft, Home, normal_text},
    full_name,
};
use crate::{
    document::{Document, FileKind, Problems},
    world::World,
};

impl Workspace {
    /// Opens the graphs of a run from a file. One that the project lacks opens as the run has it.
    pub fn enter_run(&mut self, world: &World) {
        let trees = world.trees.values().map(|tree| (tree.name().to_string(), &tree.source().json));
        let circuits = world.stage.circuits.instances.iter().map(|instance| instance.circuit().source());
        let circuits = circuits.map(|source| (full_name(FileKind::Circuit, &source.name), &source.json));
        for (name, json) in trees.take(WATCHED_INLINE_GRAPHS).chain(circuits.take(WATCHED_INLINE_GRAPHS)) {
            if self.open(&name).is_err()
                && let Some(document) = Document::from_text(&name, json, &mut Problems::default())
            {
                let (mut root, mut draft) = (document.root, Draft::open(&name, Home::Nowhere));
                // Only the ids of its detached nodes were kept.
                root.remove("detached");
                draft.saved = normal_text(root);
                draft.set_text(draft.saved.clone());
                self.drafts.insert(draft.name.clone(), draft);
            }
        }
        (self.is_unchecked, self.is_unapplied) = (true, false);
    }

    /// Whether a valid draft differs from what the world runs. In a world from the project's own files
    /// only an edit counts, as a draft also gains ids for the nodes that have none.
    pub fn is_ahead_of(&self, world: &World, is_from_file: bool) -> bool {
        let may_differ = is_from_file
            || self.drafts().any(|draft| draft.can_step_history(false) || draft.can_step_history(true));
        let differs = |draft: &Draft| {
            let is_the_runs_own = draft.home == Home::Nowhere && !draft.is_dirty();
            !is_the_runs_own && draft.last_valid.as_ref().is_some_and(|valid| valid.differs_from(world))
        };
        may_differ && !self.is_unapplied && self.drafts().any(differs)
    }

    /// Has the next [`Self::settle`] give the world the drafts.
    pub fn apply_again(&mut self) {
        self.is_unapplied = true;
    }
}
