//! Trees as assets.

use std::{collections::BTreeMap, sync::Arc};

use bevy_asset::{Asset, AssetLoader, LoadContext, io::Reader};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use glassmind_core::{
    Problems,
    document::{Document, name_fault},
    tree::{self, Tree, TreeFiles},
};

use crate::{Mind, TreeRegistry};

/// A compiled tree. Its name is that of its file, and its subtrees are the files beside that.
///
/// When it is reloaded, its agents move to the new version and keep their state. A version with errors is logged as
/// any asset's failure is, and the last good one stays.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct BehaviorTree(pub Arc<Tree<Mind>>);

#[derive(TypePath)]
pub(crate) struct TreeLoader(pub TreeRegistry);

/// The compiler cannot wait for a file. So it is run until it has asked for none that has yet to be read.
#[derive(Default)]
struct Subtrees {
    read: BTreeMap<String, Option<Vec<u8>>>,
    wanted: Vec<String>,
}

impl TreeFiles for Subtrees {
    fn find_tree(&mut self, name: &str, problems: &mut Problems) -> Result<Option<Arc<Document>>, String> {
        let file = format!("{name}.json");
        match self.read.get(name) {
            Some(Some(bytes)) => return Ok(Document::from_bytes(&file, bytes, problems).map(Arc::new)),
            // A name must not lead out of the folder.
            None if name_fault(name).is_none() => self.wanted.push(name.to_owned()),
            _ => {}
        }
        Err(format!("put {file} in the same folder"))
    }
}

impl AssetLoader for TreeLoader {
    type Asset = BehaviorTree;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<BehaviorTree, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let path = context.path().clone();
        let name = path.path().file_stem().and_then(|stem| stem.to_str()).unwrap_or("tree");
        let (registry, mut subtrees) = (self.0.get(), Subtrees::default());
        loop {
            let mut problems = Problems::default();
            let tree = Document::from_bytes(&path.to_string(), &bytes, &mut problems).and_then(|file| {
                tree::compile(&registry, name, &file, &file.root, &mut subtrees, &mut problems)
            });
            if subtrees.wanted.is_empty() {
                return Ok(BehaviorTree(problems.into_result(tree)?));
            }
            for wanted in std::mem::take(&mut subtrees.wanted) {
                // Bevy then loads this tree again whenever that file changes.
                let bytes =
                    context.read_asset_bytes(path.resolve_embed_str(&format!("{wanted}.json"))?).await;
                subtrees.read.insert(wanted, bytes.ok());
            }
        }
    }
}
