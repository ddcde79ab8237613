//! One load: reads each file once, and compiles each tree once.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use super::{
    InlineGraph, Origin, Project, circuits::LoadedCircuits, link::read_adventure, lint, lookup::name_of,
};
use crate::{
    document::{Document, FileKind, Json, Problems, Severity, Source, Span, check_header, quoted},
    particles::Emitter,
    tilemap::Tilemap,
    tree::{self, Mention, SharedTypes, Tree, TreeFiles},
    world::{
        Level, Mind,
        format::{archetype_shape, level_shape},
    },
};

/// `Ok(None)` is a file that cannot be parsed; `Err` is the remedy for one that is missing.
type Found = Result<Option<Arc<Document>>, String>;

pub(crate) struct Loader<'a> {
    pub(super) project: &'a Project,
    documents: BTreeMap<(FileKind, String), Found>,
    trees: BTreeMap<String, Option<Arc<Tree<Mind>>>>,
    /// Stand in for tree files, by name in lower case.
    drafts: BTreeMap<String, Arc<Document>>,
    pub circuits: LoadedCircuits,
    /// Set by [`Self::for_editing`].
    pub inline_trees: Option<BTreeMap<String, InlineGraph>>,
    /// Where the entry of each blueprint of the level is written, if it is in the level's file.
    pub(super) blueprint_spans: Vec<Option<Span>>,
    /// The tree files that have been read, by their paths, for placing problems with what they name.
    tree_documents: BTreeMap<String, Arc<Document>>,
    /// Those of the level that is being linked.
    pub(super) variable_types: SharedTypes,
    /// Whether a tree had errors, so that what it would spawn is not known.
    pub(super) has_broken_tree: bool,
    /// Those that have been loaded and may name an image, some of which only a tree names.
    pub(super) archetypes_with_images: Vec<(Arc<Source>, Json)>,
    pub(super) played_sounds: Vec<super::sounds::PlayedSound>,
}

impl<'a> Loader<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            documents: BTreeMap::new(),
            trees: BTreeMap::new(),
            drafts: BTreeMap::new(),
            circuits: LoadedCircuits::default(),
            inline_trees: None,
            blueprint_spans: Vec::new(),
            tree_documents: BTreeMap::new(),
            variable_types: SharedTypes::new(),
            has_broken_tree: false,
            archetypes_with_images: Vec::new(),
            played_sounds: Vec::new(),
        }
    }

    #[cfg(feature = "app")]
    pub fn with_drafts<'d>(self, drafts: impl Iterator<Item = (&'d str, Arc<Document>)>) -> Self {
        Self {
            drafts: drafts.map(|(name, document)| (name.to_ascii_lowercase(), document)).collect(),
            ..self
        }
    }

    /// Notes where inline trees stand, and lets a tree file with errors only warn, with a stand-in for
    /// its agents. The editor can save an unfinished tree, so it has to be able to open one.
    #[cfg(feature = "app")]
    pub fn for_editing(self) -> Self {
        Self { inline_trees: Some(BTreeMap::new()), ..self }
    }

    /// Checks a file of any kind, and all that it refers to. If it loads, its design is checked too.
    pub fn check(&mut self, document: &Document, problems: &mut Problems) {
        let kind = check_header(&document.root, None, false, &mut problems.about(&document.source));
        match kind {
            Some(FileKind::Level) => {
                if let Some(level) = self.level(document, problems) {
                    self.review_design(&level, document, problems);
                    self.puzzle_of(&level, document, problems);
                }
            }
            Some(FileKind::Tree) => {
                if let Some(tree) = self.tree_file(document, problems) {
                    self.check_named_files(&tree, document, problems);
                }
            }
            Some(FileKind::Circuit) => drop(self.circuit_file(document, problems)),
            Some(FileKind::Archetype) => drop(self.archetype(document, &document.root, None, problems)),
            Some(FileKind::Emitter) => drop(Emitter::read(document, problems)),
            Some(FileKind::Adventure) => drop(read_adventure(document, false, problems)),
            Some(FileKind::Tilemap) => drop(Tilemap::read(document, &mut self.project.images(), problems)),
            None => {}
        }
        if matches!(kind, Some(FileKind::Level | FileKind::Tree | FileKind::Archetype))
            && !is_flawed_on_purpose(document)
            && !problems.has_errors()
        {
            lint::check_trees(self.project, document, problems);
        }
        match kind {
            Some(FileKind::Level) => self.check_surroundings(document, problems),
            Some(FileKind::Archetype) => drop(self.check_images(document, &archetype_shape(), problems)),
            _ => {}
        }
        self.check_sounds(Some(document).filter(|_| kind == Some(FileKind::Level)), problems);
    }

    /// Warns of what does not keep `level`, which `document` loaded as, from playing.
    #[cfg(feature = "app")]
    pub fn review(&mut self, level: &Level, document: &Document, problems: &mut Problems) {
        self.review_design(level, document, problems);
        self.review_music(document, problems);
        let mut found = Problems::default();
        self.check_surroundings(document, &mut found);
        self.puzzle_of(level, document, &mut found);
        problems.absorb(found, Severity::Warning);
    }

    /// The files that a level names, and plays without.
    fn check_surroundings(&mut self, level: &Document, problems: &mut Problems) {
        let mut library = self.check_images(level, &level_shape(), problems);
        self.project.check_tilemap_of(level, &mut library, problems);
        lint::check_exits(self.project, level, problems);
    }

    fn review_design(&mut self, level: &Level, document: &Document, problems: &mut Problems) {
        if is_flawed_on_purpose(document) {
            return;
        }
        lint::check_level(level, &document.root, &mut problems.about(&document.source));
        self.check_wiring(level, document, problems);
    }

    /// Compiles a tree file under the name that other files would call it by.
    pub fn tree_file(&mut self, document: &Document, problems: &mut Problems) -> Option<Arc<Tree<Mind>>> {
        self.tree_named(file_name(document), document, problems)
    }

    pub fn tree_named(
        &mut self,
        name: &str,
        document: &Document,
        problems: &mut Problems,
    ) -> Option<Arc<Tree<Mind>>> {
        self.compile(name, document, &document.root, problems)
    }

    /// A tree serves many levels, so what clashes with the variables of this one is only warned of.
    fn compile(
        &mut self,
        name: &str,
        document: &Document,
        json: &Json,
        problems: &mut Problems,
    ) -> Option<Arc<Tree<Mind>>> {
        let registry = &self.project.registry;
        let tree = tree::compile(registry, name, document, json, self, problems)?;
        if tree.keys.shared_names().iter().any(|key| self.variable_types.contains_key(key.as_str())) {
            let mut clashes = Problems::default();
            if tree::compile(registry, name, document, json, &mut InLevel(self), &mut clashes).is_none() {
                problems.absorb(clashes, Severity::Warning);
            }
        }
        Some(tree)
    }

    /// The tree that `reference`, in `document`, names or holds. An inline tree is named `file#owner`.
    pub(super) fn tree(
        &mut self,
        document: &Document,
        reference: &Json,
        owner: &str,
        problems: &mut Problems,
    ) -> Option<Arc<Tree<Mind>>> {
        let mut found = Problems::default();
        let (name, tree) = match reference.as_str() {
            Some(name) if self.trees.contains_key(name) => return self.trees[name].clone(),
            Some(name) => {
                let origin = self
                    .project
                    .locate(FileKind::Tree, name)
                    .map_err(|remedy| missing(FileKind::Tree, document, reference, remedy, problems))
                    .ok()?;
                let tree = match self.trees.get(origin.name()) {
                    Some(spelt_otherwise) => spelt_otherwise.clone(),
                    None => self
                        .read_tree(&origin, &mut found)
                        .and_then(|file| self.tree_named(origin.name(), &file, &mut found)),
                };
                (origin.name().to_owned(), tree)
            }
            None => {
                let name = format!("{}#{owner}", file_name(document));
                if let Some(inline_trees) = &mut self.inline_trees {
                    inline_trees.insert(
                        name.clone(),
                        InlineGraph::new(Origin::of(document), &document.root, reference),
                    );
                }
                let tree = self.compile(&name, document, reference, &mut found);
                (name, tree)
            }
        };
        let forgives = self.inline_trees.is_some();
        self.has_broken_tree |= found.has_errors();
        let tree = tree.filter(|_| !found.has_errors()).or_else(|| self.stand_in(&name).filter(|_| forgives));
        problems.absorb(found, if forgives { Severity::Warning } else { Severity::Error });
        self.trees.extend(
            reference
                .as_str()
                .map(|spelt| [(spelt.to_owned(), tree.clone()), (name, tree.clone())])
                .into_iter()
                .flatten(),
        );
        tree
    }

    fn read_tree(&mut self, origin: &Origin, problems: &mut Problems) -> Option<Arc<Document>> {
        let document = Arc::new(self.project.read(origin, problems)?);
        self.tree_documents.insert(document.source.file.clone(), document.clone());
        Some(document)
    }

    /// The file that a mention is in, unless that is the one that is being loaded.
    pub(super) fn document_of(&self, mention: &Mention) -> Option<Arc<Document>> {
        let followed = self.documents.values().flatten().flatten();
        let is_it = |document: &&Arc<Document>| document.source.file == mention.file.as_str();
        self.tree_documents
            .get(mention.file.as_str())
            .or_else(|| followed.chain(self.drafts.values()).find(is_it))
            .cloned()
    }

    /// A tree that stands still.
    fn stand_in(&self, name: &str) -> Option<Arc<Tree<Mind>>> {
        let json =
            r#"{ "kind": "tree", "root": { "id": "tree_has_errors", "type": "wait", "seconds": 60 } }"#;
        self.project.registry.compile(name, json).ok()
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
        let read = || Ok(self.project.read(&self.project.locate(kind, name)?, problems).map(Arc::new));
        let found = self.documents.entry((kind, name.to_owned())).or_insert_with(read).clone();
        found.map_err(|remedy| missing(kind, document, reference, remedy, problems)).ok()?
    }
}

impl TreeFiles for Loader<'_> {
    fn find_tree(&mut self, name: &str, problems: &mut Problems) -> Result<Option<Arc<Document>>, String> {
        match self.drafts.get(&name.to_ascii_lowercase()) {
            Some(draft) => Ok(Some(draft.clone())),
            // Read anew: a detached node's subtree only warns, and a cache would hide its errors elsewhere.
            None => Ok(self.read_tree(&self.project.locate(FileKind::Tree, name)?, problems)),
        }
    }
}

/// Finds trees as its loader does, and knows what the level's variables hold.
struct InLevel<'l, 'a>(&'l mut Loader<'a>);

impl TreeFiles for InLevel<'_, '_> {
    fn find_tree(&mut self, name: &str, problems: &mut Problems) -> Result<Option<Arc<Document>>, String> {
        self.0.find_tree(name, problems)
    }

    fn shared_types(&self) -> SharedTypes {
        self.0.variable_types.clone()
    }
}

/// A puzzle's mistakes of design are what its player is there to find.
fn is_flawed_on_purpose(level: &Document) -> bool {
    level.root.get("puzzle").is_some()
}

pub(super) fn missing(
    kind: FileKind,
    document: &Document,
    reference: &Json,
    remedy: String,
    problems: &mut Problems,
) {
    let message =
        format!("there is no {} named {}", kind.keyword(), quoted(reference.as_str().unwrap_or("")));
    problems.about(&document.source).error(reference.span, message, remedy);
}

pub(super) fn file_name(document: &Document) -> &str {
    name_of(Path::new(&document.source.file)).unwrap_or(&document.source.file)
}
