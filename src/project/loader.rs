//! One load: reads each file once, and compiles each tree once.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use super::{Project, lookup::name_of};
use crate::{
    document::{Document, FileKind, Json, Problems, check_header, quoted},
    tree::{self, Tree, TreeFiles},
    world::Mind,
};

pub(crate) struct Loader<'a> {
    pub(super) project: &'a Project,
    /// `Ok(None)` is a file that cannot be parsed; `Err` is the remedy for one that is missing.
    documents: BTreeMap<(FileKind, String), Result<Option<Arc<Document>>, String>>,
    trees: BTreeMap<String, Option<Arc<Tree<Mind>>>>,
}

impl<'a> Loader<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, documents: BTreeMap::new(), trees: BTreeMap::new() }
    }

    /// Checks a file of any kind, and all that it refers to.
    pub fn check(&mut self, document: &Document, problems: &mut Problems) {
        match check_header(&document.root, None, false, &mut problems.about(&document.source)) {
            Some(FileKind::Level) => drop(self.level(document, problems)),
            Some(FileKind::Tree) => drop(self.tree_file(document, problems)),
            Some(FileKind::Archetype) => drop(self.archetype(document, &document.root, None, problems)),
            None => {}
        }
    }

    /// Compiles a tree file under the name that other files would call it by.
    pub fn tree_file(&mut self, document: &Document, problems: &mut Problems) -> Option<Arc<Tree<Mind>>> {
        let name = file_name(document);
        tree::compile(&self.project.registry, name, document, &document.root, self, problems)
    }

    /// The tree that `reference`, in `document`, names or holds. An inline tree is named `file#owner`.
    pub(super) fn tree(
        &mut self,
        document: &Document,
        reference: &Json,
        owner: &str,
        problems: &mut Problems,
    ) -> Option<Arc<Tree<Mind>>> {
        if reference.is_object() {
            let name = format!("{}#{owner}", file_name(document));
            return tree::compile(&self.project.registry, &name, document, reference, self, problems);
        }
        let file = self.follow(FileKind::Tree, document, reference, problems)?;
        if !self.trees.contains_key(&file.source.file) {
            let tree = self.tree_file(&file, problems);
            self.trees.insert(file.source.file.clone(), tree);
        }
        self.trees.get(&file.source.file)?.clone()
    }

    /// The file that the name in `reference` means.
    pub(super) fn follow(
        &mut self,
        kind: FileKind,
        document: &Document,
        reference: &Json,
        problems: &mut Problems,
    ) -> Option<Arc<Document>> {
        let name = reference.as_str()?;
        self.find(kind, name, problems).unwrap_or_else(|remedy| {
            let message = format!("there is no {} named {}", kind.keyword(), quoted(name));
            problems.about(&document.source).error(reference.span, message, remedy);
            None
        })
    }

    fn find(
        &mut self,
        kind: FileKind,
        name: &str,
        problems: &mut Problems,
    ) -> Result<Option<Arc<Document>>, String> {
        let read = || Ok(self.project.locate(kind, name)?.read(problems).map(Arc::new));
        self.documents.entry((kind, name.to_owned())).or_insert_with(read).clone()
    }
}

impl TreeFiles for Loader<'_> {
    fn find_tree(&mut self, name: &str, problems: &mut Problems) -> Result<Option<Arc<Document>>, String> {
        // Not through the cache: a detached node's subtree only warns, and must not hide an error elsewhere.
        Ok(self.project.locate(FileKind::Tree, name)?.read(problems).map(Arc::new))
    }
}

pub(super) fn file_name(document: &Document) -> &str {
    name_of(Path::new(&document.source.file)).unwrap_or(&document.source.file)
}
