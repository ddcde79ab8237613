//! A project that is one folder of trees.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    files::{NewFile, Project, Restored, usable_name},
    graph::Compiled,
    graphs::{Graphs, Renames},
    receipt::Receipt,
};
use crate::{
    document::{Document, FileKind, Json, Problems, did_you_mean, disk, name_fault, quoted},
    drafts::{Backing, Change, FileId, Format, Grain, LocalDisk, Store, Version},
    graph_edit::{Refusal, unused_name},
    link::{GraphSource, Vocabulary},
    tree::{self, Host, Registry, SUBTREE, Tree, TreeFiles},
};

const FORMAT: Format = Format { kind: "tree", grain: Grain::Whole, built_in: None };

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
    /// The trees that the program asks for by name.
    loaded: BTreeSet<String>,
}

impl<H: Host> Folder<H> {
    /// The folder at `path`, whose trees may use the nodes of `registry`.
    pub fn new(path: impl AsRef<Path>, registry: Registry<H>) -> Self {
        let path = disk::resolved(path.as_ref());
        disk::clear_leftovers(&path);
        let mut store = Store::new(Arc::new(LocalDisk), Some(path.join(".recovery")));
        store.recovery.look_for_offers(&path);
        let (vocabulary, graphs) = (Vocabulary::of(&registry), Graphs::new(rename_source));
        Self { path, registry, vocabulary, store, graphs, loaded: BTreeSet::new() }
    }

    /// Compiles a tree with its subtrees, and from then on follows their files. Unsaved edits count.
    ///
    /// # Errors
    /// All that is wrong with those files, each with its place and a remedy.
    pub fn load(&mut self, name: &str) -> Result<Arc<Tree<H>>, Problems> {
        let mut problems = Problems::default();
        let mut files = Texts(self);
        let document = files.find_tree(name, &mut problems).unwrap_or_else(|remedy| {
            problems.about_file(
                &self.store.shown(&self.path),
                format!("there is no tree named {}", quoted(name)),
                remedy,
            );
            None
        });
        let spelt = self.locate(name).map_or_else(|_| name.to_owned(), |path| name_of(&path).to_owned());
        let tree = document
            .and_then(|it| tree::compile(&self.registry, &spelt, &it, &it.root, &mut files, &mut problems));
        let tree = problems.into_result(tree)?;
        _ = self.open(&spelt);
        self.check();
        self.loaded.insert(spelt);
        Ok(tree)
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
            receipt.warn(format!("The tree {} has errors, so the program cannot load it.", graph.name));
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
            let tree = tree::compile(
                &self.registry,
                name,
                document,
                &document.root,
                &mut Documents(self),
                &mut problems,
            );
            Compiled {
                valid: tree
                    .map(|tree| (GraphSource::Tree(tree.source().clone()), tree.keys.names().to_vec())),
                problems,
            }
        };
        documents.iter().map(compile).collect()
    }

    fn rename_graph(&mut self, name: &str, new: &str) -> Result<BTreeSet<FileId>, Refusal> {
        if self.loaded.contains(name) {
            return Err(format!(
                "The program loads {name} by that name. Rename it there, and rename its file."
            ));
        }
        if let Some(fault) = name_fault(new) {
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
        restored
    }
}

fn name_of(path: &Path) -> &str {
    path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

fn rename_source(source: &mut GraphSource, renames: &Renames) {
    if let GraphSource::Tree(tree) = source
        && let Some((_, new)) = renames.iter().find(|(old, _)| tree.name == **old)
    {
        tree.name = new.as_str().into();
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

/// Trees as their files are, or would be once saved, so that a problem has the line that it has there.
struct Texts<'a, H: Host>(&'a Folder<H>);

impl<H: Host> TreeFiles for Texts<'_, H> {
    fn find_tree(&mut self, name: &str, problems: &mut Problems) -> Result<Option<Arc<Document>>, String> {
        let (path, store) = (self.0.locate(name)?, &self.0.store);
        let file = store.shown(&path);
        let bytes = match store.overlay(|_| true).remove(&path).flatten() {
            Some(text) => Ok(text.as_bytes().to_vec()),
            None => disk::read(&path),
        };
        match bytes {
            Ok(bytes) => Ok(Document::from_bytes(&file, &bytes, problems).map(Arc::new)),
            Err(error) => {
                problems.about_file(
                    &file,
                    format!("the file cannot be read: {error}"),
                    "check its permissions",
                );
                Ok(None)
            }
        }
    }
}

/// Trees as the canvas has them.
struct Documents<'a, H: Host>(&'a Folder<H>);

impl<H: Host> TreeFiles for Documents<'_, H> {
    fn find_tree(&mut self, name: &str, problems: &mut Problems) -> Result<Option<Arc<Document>>, String> {
        match self.0.graphs.get(name) {
            Some(graph) => Ok(Some(graph.document.clone())),
            None => Texts(self.0).find_tree(name, problems),
        }
    }
}
