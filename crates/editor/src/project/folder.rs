//! A project that is one folder of trees.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    files::{NewFile, Project, Restored, usable_name},
    graph::Compiled,
    graphs::Graphs,
    receipt::Receipt,
};
use crate::{
    document::{Document, FileKind, Json, Problems, did_you_mean, disk, name_fault, new_name_fault, quoted},
    drafts::{Backing, Change, FileId, Format, Grain, LocalDisk, Store, Version},
    graph_edit::{Refusal, unused_name},
    link::{GraphSource, Vocabulary},
    tree::{self, Host, Registry, SUBTREE, Tree, TreeFiles, TreeSource},
};

const FORMAT: Format = Format { kind: "tree", grain: Grain::Whole, built_in: None };

/// What agents run in place of a tree that has errors.
const STAND_IN: &str =
    r#"{ "kind": "tree", "root": { "id": "tree_has_errors", "type": "wait", "seconds": 60 } }"#;
/// A program that has just been killed may still hold its recovery copy, so that is looked for at so many polls.
const POLLS_FOR_OFFERS: u32 = 10;

/// Trees of a program in another process, which could name ever more.
const MOST_FOLLOWED: usize = 1024;

/// A folder in which the tree `guard` is the file `guard.json`.
///
/// Unsaved edits are kept against a crash in its hidden folder `.recovery`.
#[derive(Debug)]
pub struct Folder<H: Host> {
    path: PathBuf,
    registry: Registry<H>,
    vocabulary: Vocabulary,
    store: Store,
    graphs: Graphs,
    /// The trees that the program asks for by name, each with the last valid version that it was given.
    loaded: BTreeMap<String, Option<TreeSource>>,
    /// The names of the trees, when the folder was last looked at.
    names: Vec<String>,
    polls: u32,
}

impl<H: Host> Folder<H> {
    /// The folder at `path`, whose trees may use the nodes of `registry`.
    pub fn new(path: impl AsRef<Path>, registry: Registry<H>) -> Self {
        let path = disk::resolved(path.as_ref());
        disk::clear_leftovers(&path);
        let mut store = Store::new(Arc::new(LocalDisk), Some(path.join(".recovery")));
        store.recovery.adopt_offers(&path);
        let (vocabulary, graphs) = (Vocabulary::of(&registry), Graphs::default());
        Self {
            path,
            registry,
            vocabulary,
            store,
            graphs,
            loaded: BTreeMap::new(),
            names: Vec::new(),
            polls: 0,
        }
    }

    /// Compiles a tree with its subtrees, and from then on follows their files. Unsaved edits count.
    ///
    /// A tree with errors gives a stand-in that only waits, so that the program starts and the editor can mend it.
    ///
    /// # Errors
    /// There is no such tree, and no recovery copy that might bring it back.
    pub fn load(&mut self, name: &str) -> Result<Arc<Tree<H>>, Problems> {
        if let Some(remedy) = self.locate(name).err().filter(|_| !self.store.recovery.has_offers()) {
            let mut problems = Problems::default();
            problems.about_file(
                &self.store.shown(&self.path),
                format!("there is no tree named {}", quoted(name)),
                remedy,
            );
            return Err(problems);
        }
        let name = self.open(name).unwrap_or_else(|_| name.to_owned());
        self.check();
        self.names = self.paths().into_keys().collect();
        let source = match self.graphs.get(&name).and_then(|graph| graph.last_valid.clone()) {
            Some(GraphSource::Tree(source)) => Some(source),
            _ => None,
        };
        let tree = self.registry.compile(&name, source.as_ref().map_or(STAND_IN, TreeSource::json));
        self.loaded.insert(name, source);
        tree
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// For a program in another process that has started, perhaps again and with other nodes.
    pub(crate) fn enter_program(&mut self, registry: Registry<H>) {
        self.vocabulary = Vocabulary::of(&registry);
        self.registry = registry;
        self.loaded.clear();
        self.names = self.paths().into_keys().collect();
        self.graphs.enter_foreign_world();
    }

    /// Takes note that such a program runs this tree. Gives whether it is new. One that has no file here is opened as
    /// the program has it, and gets a file when it is saved.
    pub(crate) fn follow_program(&mut self, source: &TreeSource) -> Result<bool, Refusal> {
        let name = source.name.as_str();
        if self.loaded.contains_key(name) || self.loaded.len() >= MOST_FOLLOWED {
            return Ok(false);
        }
        self.loaded.insert(name.to_owned(), Some(source.clone()));
        if let Some(fault) = name_fault(name) {
            return Err(format!(
                "The program's tree {} cannot be opened, as {fault}. Compile it under the name of its file, with no folder or extension.",
                quoted(name)
            ));
        }
        if let Some(document) = Document::from_text(name, source.json(), &mut Problems::default()) {
            self.adopt(name, document.root)?;
        }
        self.names = self.paths().into_keys().collect();
        Ok(true)
    }

    fn adopt(&mut self, name: &str, mut tree: Json) -> Result<(), Refusal> {
        if self.is_taken(name) {
            return self.open(name).map(drop);
        }
        let mut subtrees = Vec::new();
        take_subtrees(&mut tree, &mut subtrees);
        tree.set("kind", "tree");
        self.start_graph(name, tree)?;
        subtrees.into_iter().try_for_each(|(name, subtree)| self.adopt(&name, subtree))
    }

    /// A tree that has come or gone may mend or break those that name it.
    fn follow_names(&mut self) {
        let names: Vec<_> = self.paths().into_keys().collect();
        if names != self.names {
            self.names = names;
            for name in Vec::from_iter(self.loaded.keys().cloned()) {
                _ = self.open(&name);
            }
            self.graphs.check_again();
        }
    }

    /// Each tree's path as it would be with every draft saved, by name.
    fn paths(&self) -> BTreeMap<String, PathBuf> {
        let is_tree = |path: &PathBuf| {
            path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
        };
        let mut paths: BTreeSet<_> = disk::entries(&self.path).into_iter().filter(is_tree).collect();
        for (path, text) in self.store.overlay(|_| true) {
            match text {
                Some(_) => paths.insert(path),
                None => paths.remove(&path),
            };
        }
        paths.into_iter().map(|path| (name_of(&path).to_owned(), path)).collect()
    }

    /// The file that a name means, or else a remedy.
    fn locate(&self, name: &str) -> Result<PathBuf, String> {
        let paths = self.paths();
        let in_any_case =
            || paths.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, path)| path);
        paths
            .get(name)
            .or_else(in_any_case)
            .cloned()
            .ok_or_else(|| did_you_mean(name, paths.keys().map(String::as_str)))
    }

    /// A file whose rename is not yet saved still has its old name on disk.
    fn is_taken(&self, name: &str) -> bool {
        self.locate(name).is_ok()
            || disk::entries(&self.path).iter().any(|path| name_of(path).eq_ignore_ascii_case(name))
    }

    fn save_files(&mut self, files: BTreeSet<FileId>) -> Result<Receipt, Refusal> {
        for &file in &files {
            if *self.store[file].backing() == Backing::Nothing {
                self.store.want_file(file);
            }
        }
        let subject = self.store.listed(files.iter().copied());
        let saved = self
            .store
            .save(files.clone())
            .map_err(|why| format!("Did not save {subject}: {why}. Your edits are kept."))?;
        let mut receipt = Receipt { saved, ..Receipt::default() };
        self.check();
        for graph in self.graphs.iter().filter(|graph| graph.has_errors() && files.contains(&graph.home.file))
        {
            receipt.warn(format!(
                "The tree {} has errors, so its agents will stand still at the next start.",
                graph.name
            ));
        }
        Ok(receipt)
    }

    /// These files, and the unsaved ones that they use however indirectly.
    fn with_subtrees(&mut self, files: impl IntoIterator<Item = FileId>) -> BTreeSet<FileId> {
        self.check();
        let mut wanted = self.store.group(files).files;
        let (mut pending, mut seen) = (Vec::from_iter(wanted.clone()), wanted.clone());
        while let Some(file) = pending.pop() {
            let uses =
                self.graphs.iter().filter(|graph| graph.home.file == file).flat_map(|graph| &graph.uses);
            for used in uses.filter_map(|name| self.graphs.get(name)).map(|graph| graph.home.file) {
                pending.extend(seen.insert(used).then_some(used));
                if self.store[used].is_dirty() || *self.store[used].backing() == Backing::Nothing {
                    wanted.insert(used);
                }
            }
        }
        wanted
    }
}

impl<H: Host> Project for Folder<H> {
    fn store(&self) -> &Store {
        &self.store
    }

    fn graphs(&self) -> &Graphs {
        &self.graphs
    }

    fn drafts_mut(&mut self) -> (&mut Store, &mut Graphs) {
        (&mut self.store, &mut self.graphs)
    }

    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    fn kinds(&self) -> &[FileKind] {
        &[FileKind::Tree]
    }

    fn catalogue(&self, _: FileKind) -> BTreeMap<String, &'static str> {
        self.paths()
            .into_iter()
            .map(|(name, path)| (name, if path.is_file() { "on disk" } else { "new" }))
            .collect()
    }

    fn open_named(&mut self, _: FileKind, name: &str) -> Result<FileId, Refusal> {
        let path = self.locate(name).map_err(|remedy| format!("There is no tree named {name}: {remedy}"))?;
        Ok(self.store.open(&path, FORMAT))
    }

    fn new_file(&self, kind: FileKind, wanted: &str) -> Result<NewFile, Refusal> {
        let name = unused_name(&usable_name(kind, wanted), |name| self.is_taken(name));
        Ok(NewFile { path: self.path.join(format!("{name}.json")), name, format: FORMAT })
    }

    fn compile(&self, documents: &[(&str, &Document)]) -> Vec<Compiled> {
        let compile = |&(name, document): &(&str, &Document)| {
            let mut problems = Problems::default();
            let tree =
                tree::compile(&self.registry, name, document, &document.root, &mut &*self, &mut problems);
            Compiled {
                valid: tree
                    .map(|tree| (GraphSource::Tree(tree.source().clone()), tree.keys.names().to_vec())),
                problems,
            }
        };
        documents.iter().map(compile).collect()
    }

    fn rename_graph(&mut self, name: &str, new: &str) -> Result<BTreeSet<FileId>, Refusal> {
        if self.loaded.contains_key(name) {
            return Err(format!(
                "The program loads {name} by that name. Rename it there, and rename its file."
            ));
        }
        if let Some(fault) = new_name_fault(new) {
            return Err(format!("{} cannot be the name of a tree: {fault}.", quoted(new)));
        }
        if !name.eq_ignore_ascii_case(new) && self.is_taken(new) {
            return Err(format!("There is already a tree named {new}."));
        }
        let file = self.graphs.require(name)?.home.file;
        let mut change = Change::default();
        for path in self.paths().into_values() {
            let other = self.store.open(&path, FORMAT);
            if self.store[other].unreadable().is_some() {
                return Err(format!(
                    "{name} was not renamed, as {} cannot be read and may use it.",
                    self.store.shown(&path)
                ));
            }
            let mut root = self.store[other].content().root();
            if other != file && redirect(&mut root, name, new) {
                change.write(&self.store, other, self.store[other].content().with_root(root));
            }
        }
        let others = change.versions.keys().copied().collect();
        let mut content = self.store[file].content().clone();
        if content.field("name").and_then(|it| it.as_str()).is_some_and(|it| it.eq_ignore_ascii_case(name)) {
            content.set("name", Some(new.into()));
        }
        change
            .versions
            .insert(file, Version { path: self.path.join(format!("{new}.json")), content, exists: true });
        self.store.commit(change);
        Ok(others)
    }

    fn save(&mut self, file: FileId) -> Result<Receipt, Refusal> {
        let files = self.with_subtrees([file]);
        self.save_files(files)
    }

    fn save_all(&mut self) -> Result<Receipt, Refusal> {
        let files = self.with_subtrees(Vec::from_iter(self.store.unsaved()));
        self.save_files(files)
    }

    fn poll(&mut self) {
        self.store.poll();
        self.follow_names();
        if self.polls < POLLS_FOR_OFFERS {
            self.polls += 1;
            self.store.recovery.adopt_offers(&self.path);
        }
    }

    fn is_news_to_the_program(&mut self, source: &GraphSource) -> bool {
        let GraphSource::Tree(new) = source else { return false };
        self.loaded
            .get_mut(new.name.as_str())
            .is_some_and(|given| given.replace(new.clone()).as_ref() != Some(new))
    }

    fn restore(&mut self) -> Restored {
        let mut restored = Restored::default();
        for mut offer in self.store.recovery.take_offers() {
            let free_name = |_: &str, path: &Path, is_taken: &dyn Fn(&str) -> bool| {
                unused_name(name_of(path), |name| is_taken(name) || self.is_taken(name))
            };
            let copies = self.store.make_way(&mut offer.groups, free_name, |_, root, copy| {
                _ = redirect(root, &copy.old, &copy.new)
            });
            restored.copies.extend(copies.into_iter().map(|copy| (copy.old, copy.new)));
            restored.files.extend(self.store.take_offer(offer, |_, _| FORMAT));
        }
        self.follow_names();
        restored
    }
}

fn name_of(path: &Path) -> &str {
    path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

/// Makes a file of a tree as a world has it, which holds its subtrees, each with its `name`.
fn take_subtrees(tree: &mut Json, subtrees: &mut Vec<(String, Json)>) {
    fn visit(node: &mut Json, subtrees: &mut Vec<(String, Json)>) {
        let is_subtree = node.text_of("type").is_some_and(|it| it.trim().eq_ignore_ascii_case(SUBTREE));
        if let Some(inner) = node.get_mut("tree").filter(|inner| is_subtree && inner.is_object()) {
            match inner.text_of("name").filter(|name| name_fault(name).is_none()).map(str::to_owned) {
                Some(name) => subtrees.push((name.clone(), std::mem::replace(inner, name.as_str().into()))),
                None => take_subtrees(inner, subtrees),
            }
        }
        for child in node.get_mut("children").and_then(Json::items_mut).into_iter().flatten() {
            visit(child, subtrees);
        }
    }
    // A world keeps only their ids.
    tree.remove("detached");
    if let Some(root) = tree.get_mut("root") {
        visit(root, subtrees);
    }
}

/// Has the `subtree` nodes in a tree that name `old` name `new`. Gives whether there were any.
fn redirect(json: &mut Json, old: &str, new: &str) -> bool {
    let is_subtree = json.text_of("type").is_some_and(|it| it.trim().eq_ignore_ascii_case(SUBTREE));
    let mut has_changed = is_subtree && json.text_of("tree").is_some_and(|it| it.eq_ignore_ascii_case(old));
    if has_changed {
        json.set("tree", new);
    }
    for item in json.items_mut().into_iter().flatten() {
        has_changed |= redirect(item, old, new);
    }
    for member in json.members_mut().into_iter().flatten() {
        has_changed |= redirect(&mut member.value, old, new);
    }
    has_changed
}

/// The open graphs, as subtrees. A check opens all that they name.
impl<H: Host> TreeFiles for &Folder<H> {
    fn find_tree(&mut self, name: &str, _: &mut Problems) -> Result<Option<Arc<Document>>, String> {
        match self.graphs.get(name) {
            Some(graph) => Ok(Some(graph.document.clone())),
            None => Err(did_you_mean(name, self.paths().keys().map(String::as_str))),
        }
    }
}
