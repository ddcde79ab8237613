//! The trees that the editor has sent, compiled by the program's own nodes.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    id::Id,
    tree::{Host, Registry, Tree, TreeSource},
};

const MOST_TREES: usize = 1024;
/// Of their texts.
const MOST_BYTES: usize = 32 << 20;

pub(super) struct Offers<H: Host>(BTreeMap<Id, Arc<Tree<H>>>);

impl<H: Host> Default for Offers<H> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<H: Host> Offers<H> {
    /// Keeps it in place of any other of its name, or says why the program cannot run it.
    pub fn take(&mut self, registry: &Registry<H>, source: &TreeSource) -> Result<Arc<Tree<H>>, String> {
        if let Some(known) = self.0.get(&source.name).filter(|known| known.source() == source) {
            return Ok(known.clone());
        }
        let others = self.0.values().filter(|tree| *tree.name() != source.name);
        let bytes = others.clone().map(|tree| tree.source().json.len()).sum::<usize>() + source.json.len();
        if others.count() >= MOST_TREES || bytes > MOST_BYTES {
            return Err("The program has no room for more trees.".to_owned());
        }
        let tree = registry.compile_source(source).map_err(|problems| {
            let why =
                problems.first_error().map(|problem| format!("{}; {}", problem.message, problem.remedy));
            format!(
                "The program refused {}, and keeps its last version: {}.",
                source.name,
                why.unwrap_or_default()
            )
        })?;
        self.0.insert(source.name.clone(), tree.clone());
        Ok(tree)
    }

    pub fn newer_than(&self, tree: &Tree<H>) -> Option<&Arc<Tree<H>>> {
        self.0.get(tree.name()).filter(|new| new.source() != tree.source())
    }
}
