//! What the editor needs of whoever owns the files.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use serde_json::Value as Plain;

use super::{
    graph::{Compiled, Home},
    graphs::Graphs,
    receipt::Receipt,
};
use crate::{
    circuit::PinInfo,
    document::{Document, Field, FileKind, Json, name_fault, new_name_fault},
    drafts::{Content, FileId, Format, Store},
    graph_edit::{self, Refusal},
    kinds::{self, Library, full_name, kind_and_name},
    link::{GraphSource, KeyDescription, Vocabulary},
};

/// Where a new graph can go.
#[derive(Debug)]
pub struct NewFile {
    /// What other files will call it.
    pub name: String,
    /// Nothing is there yet.
    pub path: PathBuf,
    /// For its draft.
    pub format: Format,
}

/// `wanted`, changed as little as it takes to be the name of a file.
pub fn usable_name(kind: FileKind, wanted: &str) -> String {
    let tidied = wanted.replace(|it: char| name_fault(&format!("a{it}a")).is_some(), "_");
    let name: String = tidied.trim().chars().take(100).collect();
    match name.trim_end() {
        "" => kind.keyword().to_owned(),
        name if new_name_fault(name).is_some() => format!("{name}_{}", kind.keyword()),
        name => name.to_owned(),
    }
}

/// What came back from recovery copies.
#[derive(Debug, Default)]
pub struct Restored {
    /// Their drafts.
    pub files: Vec<FileId>,
    /// The old and the new name of each that came back as a copy, as other work has its place.
    pub copies: Vec<(String, String)>,
}

/// The files that the editor edits: where they are, what names mean, and how graphs compile.
///
/// [`Folder`](super::Folder) is one. Implement it if your trees are named by other files of yours, which a rename
/// should follow.
pub trait Project {
    /// Its drafts.
    fn store(&self) -> &Store;

    /// Its open graphs.
    fn graphs(&self) -> &Graphs;

    /// Both, to change.
    fn drafts_mut(&mut self) -> (&mut Store, &mut Graphs);

    /// What its graphs may be made of.
    fn vocabulary(&self) -> &Vocabulary;

    /// The kinds of graph that it has.
    fn kinds(&self) -> &[FileKind];

    /// Every graph of a kind that can be opened, by the name that files call it, with a word on where it is.
    fn catalogue(&self, kind: FileKind) -> BTreeMap<String, &'static str>;

    /// Names to offer for a node's parameter, such as those of its sounds.
    fn names_for(&self, _field: &Field) -> Vec<String> {
        Vec::new()
    }

    /// The draft of the file that a name means.
    fn open_named(&mut self, kind: FileKind, name: &str) -> Result<FileId, Refusal>;

    /// A place for a new graph, with a name like `wanted`.
    fn new_file(&self, kind: FileKind, wanted: &str) -> Result<NewFile, Refusal>;

    /// Compiles documents, each under a full name, with the open graphs as their subtrees.
    fn compile(&self, documents: &[(&str, &Document)]) -> Vec<Compiled>;

    /// Renames a graph and every mention of it, as one unsaved step. Gives the other files that it changed.
    fn rename_graph(&mut self, name: &str, new: &str) -> Result<BTreeSet<FileId>, Refusal>;

    /// Saves a file with all that belongs to it, or nothing.
    fn save(&mut self, file: FileId) -> Result<Receipt, Refusal>;

    /// Saves every draft.
    fn save_all(&mut self) -> Result<Receipt, Refusal>;

    /// Brings back what earlier runs left unsaved.
    fn restore(&mut self) -> Restored;

    /// Notices what other programs have written. It is called a few times a second.
    fn poll(&mut self) {
        self.drafts_mut().0.poll();
    }

    /// Gives a node another id. Gives the other files that followed it.
    fn rename_node(&mut self, name: &str, old: &str, new: &str) -> Result<BTreeSet<FileId>, Refusal> {
        let (store, graphs) = self.drafts_mut();
        graphs.edit(store, name, None, |root| graph_edit::rename_node(root, old, new))?;
        Ok(BTreeSet::new())
    }

    /// The pins that wires enter a circuit's node by. `None` if its type is unknown.
    fn pins_of(&self, _node: &Json) -> Option<Vec<PinInfo>> {
        None
    }

    /// What a new node starts with for a parameter that it must have, if there is a better choice than a blank.
    fn starting_value(&self, _field: &Field) -> Option<Plain> {
        None
    }

    /// The shared keys that a tree could use, such as a level's variables, for fields to complete.
    fn shared_keys(&self) -> Vec<KeyDescription> {
        Vec::new()
    }

    /// Whether the world must be given this version even if nothing runs the graph now, as the program keeps it
    /// for later. It is asked each time that the graphs are offered.
    fn is_news_to_the_program(&mut self, _source: &GraphSource) -> bool {
        false
    }

    /// Brings the open graphs up to date with their drafts, whatever has changed those.
    fn follow_store(&mut self) {
        let (store, graphs) = self.drafts_mut();
        graphs.follow(store);
    }

    /// Opens a graph by its full name. Gives that as its file spells it.
    fn open(&mut self, name: &str) -> Result<String, Refusal> {
        self.follow_store();
        if let Some(graph) = self.graphs().get(name) {
            return Ok(graph.name.clone());
        }
        let (name, home) = match self.graphs().inline().get(name) {
            Some(home) => (name.to_owned(), home.clone()),
            None => {
                let (kind, short) = kind_and_name(name);
                let file = self.open_named(kind, short)?;
                // A link's name is not its target's.
                let spelt = Some(self.store()[file].name()).filter(|it| it.eq_ignore_ascii_case(short));
                (full_name(kind, spelt.unwrap_or(short)), Home { file, inline: None })
            }
        };
        let (store, graphs) = self.drafts_mut();
        graphs.add(store, &name, home)?;
        Ok(name)
    }

    /// Starts a graph that has no file, and needs none until it is edited. Gives its full name.
    fn create(&mut self, kind: FileKind, wanted: &str) -> Result<String, Refusal> {
        let short = self.new_file(kind, wanted)?.name;
        let name = full_name(kind, &short);
        self.start_graph(&name, kinds::of(&name).blank(&short))?;
        Ok(name)
    }

    /// The same, for a graph of this full name and with this document.
    fn start_graph(&mut self, name: &str, root: Json) -> Result<(), Refusal> {
        let (kind, short) = kind_and_name(name);
        let new = self.new_file(kind, short)?;
        let (store, graphs) = self.drafts_mut();
        let file = store.start_blank(&new.path, new.format, Content::new(root));
        graphs.add(store, name, Home { file, inline: None })
    }

    /// If any graph has changed, checks all, since an edit to one can mend or break any that uses it.
    fn check(&mut self) {
        self.follow_store();
        if !self.graphs().is_unchecked() {
            return;
        }
        let mut seen = BTreeSet::new();
        loop {
            let used = self.graphs().iter().flat_map(|graph| graph.uses.clone());
            let unseen: Vec<_> = used.filter(|name| seen.insert(name.clone())).collect();
            if unseen.is_empty() {
                break;
            }
            for name in unseen {
                _ = self.open(&name);
            }
        }
        let documents: Vec<_> =
            self.graphs().iter().map(|graph| (graph.name.as_str(), &*graph.document)).collect();
        let compiled = self.compile(&documents);
        self.drafts_mut().1.set_checked(compiled);
    }
}

/// A project, as a kind of graph sees it.
#[derive(Clone, Copy)]
pub struct Shelf<'a>(pub &'a dyn Project);

impl Library for Shelf<'_> {
    fn vocabulary(&self) -> &Vocabulary {
        self.0.vocabulary()
    }

    fn graph(&self, name: &str) -> Option<&Json> {
        Some(self.0.graphs().get(name)?.root())
    }

    fn pins_of(&self, node: &Json) -> Option<Vec<PinInfo>> {
        self.0.pins_of(node)
    }
}

impl std::fmt::Debug for Shelf<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Shelf")
    }
}
