//! The graphs beside a world that they did not make: one from a file, or from earlier in the run.

use super::{OpenGraph, Workspace, full_name, graphs::WATCHED_INLINE_GRAPHS};
use crate::{
    document::{Document, FileKind, Problems},
    editor::drafts::Backing,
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
                && let Some(Document { mut root, .. }) =
                    Document::from_text(&name, json, &mut Problems::default())
            {
                // Only the ids of its detached nodes were kept.
                root.remove("detached");
                _ = self.start_graph(&name, root);
            }
        }
        self.is_unchecked = true;
        self.is_unapplied = false;
    }

    /// Whether a valid graph differs from what the world runs. In a world from the project's own files
    /// only an edit counts, as an open graph also gains ids for the nodes that have none.
    pub fn is_ahead_of(&self, world: &World, is_from_file: bool) -> bool {
        let differs = |graph: &OpenGraph| {
            let is_the_runs_own =
                *self.store[graph.home.file].backing() == Backing::Nothing && !graph.is_dirty();
            !is_the_runs_own && graph.last_valid.as_ref().is_some_and(|valid| valid.differs_from(world))
        };
        (is_from_file || self.has_edits) && !self.is_unapplied && self.graphs().any(differs)
    }

    /// Has the next [`Self::settle`] give the world the graphs.
    pub fn apply_again(&mut self) {
        self.is_unapplied = true;
    }
}
