//! The game's trees and circuits, as the node editor sees them and as a world runs them.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glassmind_editor::{
    Project,
    drafts::{FileId, Store},
    graph_edit::Refusal,
    kinds::{full_name, kind_and_name},
    project::{Compiled, Graphs, Home, NewFile, OpenGraph, Receipt, Restored},
};
use serde_json::Value as Plain;

use super::{Workspace, format, references::Kind};
use crate::{
    circuit::PinInfo,
    document::{Document, Field, FileKind, Json, Member, Problems, Shape},
    expr::Value,
    link::{GraphSource, KeyDescription, Vocabulary},
    project::{InlineGraph, Loader, Origin},
    world::{World, format::DEFAULT_TREE},
};

/// A crowd may have an inline tree each. Past this many, one is watched only once it has been opened.
const WATCHED_INLINE_GRAPHS: usize = 64;

impl Project for Workspace {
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
        &[FileKind::Tree, FileKind::Circuit]
    }

    fn names_for(&self, field: &crate::document::Field) -> Vec<String> {
        let is_sound = field.name == "sound" && field.shape == crate::document::Shape::Id;
        if is_sound { self.project.effect_names() } else { Vec::new() }
    }

    fn catalogue(&self, kind: FileKind) -> BTreeMap<String, &'static str> {
        let project = self.drafted();
        let mut catalogue = BTreeMap::new();
        for (name, origin) in project.list(kind) {
            let word = match (self.store.find(&project.draft_path(kind, &origin)), origin) {
                (Some(file), _) => self.whereabouts(file),
                (None, Origin::BuiltIn { .. }) => "built in",
                (None, Origin::Disk(_)) if cfg!(target_arch = "wasm32") => "saved",
                (None, Origin::Disk(_)) => "on disk",
            };
            catalogue.insert(name, word);
        }
        let inline =
            self.graphs.inline().keys().map(|name| kind_and_name(name)).filter(|(its, _)| *its == kind);
        catalogue.extend(inline.map(|(_, name)| (name.to_owned(), "inline")));
        catalogue
    }

    fn open_named(&mut self, kind: FileKind, name: &str) -> Result<FileId, Refusal> {
        self.draft_named(kind, name)
    }

    fn new_file(&self, kind: FileKind, wanted: &str) -> Result<NewFile, Refusal> {
        let name = self.free_name(kind, wanted, |_| false);
        let path = self.free_path(kind, &name)?;
        Ok(NewFile { name, format: format(&self.project, Kind::File(kind), &path), path })
    }

    fn compile(&self, documents: &[(&str, &Document)]) -> Vec<Compiled> {
        let of_kind = |kind| {
            let graphs = self.graphs.iter().filter(move |graph| graph.kind().file_kind() == kind);
            graphs.map(|graph| (graph.short_name(), Arc::clone(&graph.document)))
        };
        let project = self.drafted();
        let mut loader = Loader::new(&project).with_drafts(of_kind(FileKind::Tree));
        loader.circuits.drafts = of_kind(FileKind::Circuit)
            .map(|(name, document)| (name.to_ascii_lowercase(), document))
            .collect();
        let compile = |&(name, document): &(&str, &Document)| {
            let mut problems = Problems::default();
            let valid = match kind_and_name(name) {
                (FileKind::Circuit, name) => {
                    let circuit = loader.circuit_named(name, document, &mut problems);
                    circuit.map(|circuit| (GraphSource::Circuit(circuit.source().clone()), Vec::new()))
                }
                (_, name) => {
                    let tree = loader.tree_named(name, document, &mut problems);
                    tree.map(|tree| (GraphSource::Tree(tree.source().clone()), tree.keys.names().to_vec()))
                }
            };
            Compiled { valid, problems }
        };
        documents.iter().map(compile).collect()
    }

    fn rename_graph(&mut self, name: &str, new: &str) -> Result<BTreeSet<FileId>, Refusal> {
        let file = self.file_of_graph(name)?;
        self.rename(file, new)
    }

    fn rename_node(&mut self, name: &str, old: &str, new: &str) -> Result<BTreeSet<FileId>, Refusal> {
        self.rename_node_or_port(name, old, new)
    }

    fn save(&mut self, file: FileId) -> Result<Receipt, Refusal> {
        self.save_file(file)
    }

    fn save_all(&mut self) -> Result<Receipt, Refusal> {
        self.save_every_file()
    }

    fn restore(&mut self) -> Restored {
        self.restore_offers()
    }

    fn poll(&mut self) {
        self.store.poll();
        self.find_graphs_again();
    }

    fn pins_of(&self, node: &Json) -> Option<Vec<PinInfo>> {
        Some(self.project.registry.gates().gate_type(node.text_of("type")?)?.pins_of(node))
    }

    fn shared_keys(&self) -> Vec<KeyDescription> {
        let variables = self.level().and_then(|level| level.content().field("variables"));
        let members = variables.into_iter().flat_map(|json| json.members()).filter(|it| it.key != "note");
        let describe = |member: &Member| KeyDescription {
            name: format!("var.{}", member.key),
            value_type: Value::from_plain(&member.value.to_plain()).value_type(),
            help: "A variable of this level.".to_owned(),
        };
        members.map(describe).collect()
    }

    fn starting_value(&self, field: &Field) -> Option<Plain> {
        match field.shape {
            Shape::Reference(FileKind::Tree) => Some(DEFAULT_TREE.into()),
            Shape::Point | Shape::Target if field.bindable => Some("$self.home".into()),
            _ => None,
        }
    }
}

impl Workspace {
    /// Call when the level has been linked anew, as its inline graphs may have come, gone or moved.
    pub fn place_inline_graphs(&mut self, graphs: &BTreeMap<(FileKind, String), InlineGraph>) {
        let mut files: Vec<(&Origin, FileId)> = Vec::new();
        let mut homes = BTreeMap::new();
        for ((kind, name), graph) in graphs {
            let known = files.iter().find(|(origin, _)| **origin == graph.origin).map(|&(_, file)| file);
            let file = known.unwrap_or_else(|| self.open_file(graph.kind, &graph.origin));
            files.extend(known.is_none().then_some((&graph.origin, file)));
            homes.insert(full_name(*kind, name), Home { file, inline: Some(graph.path.clone()) });
        }
        for name in self.graphs.place_inline(homes) {
            self.open_again(&name);
        }
    }

    /// Grows whenever one of those files changes.
    pub fn revision_of_trees_with_inline_graphs(&self) -> u64 {
        let files = self.graphs.inline().values().map(|home| home.file);
        let trees = files.filter(|&file| self.kind_of(file) == Kind::File(FileKind::Tree));
        trees.map(|file| self.store[file].revision()).max().unwrap_or(0)
    }

    /// Call with a world that has just been made from the drafts.
    pub fn enter_world(&mut self, world: &World) {
        self.find_graphs_again();
        self.watch(world);
        self.graphs.enter_world();
    }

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
        self.graphs.enter_foreign_world();
    }

    /// Opens the graphs that a world runs, so that it follows their files.
    pub fn watch(&mut self, world: &World) {
        let instances = world.stage.circuits.instances.iter();
        let circuits = instances.map(|instance| full_name(FileKind::Circuit, instance.circuit().name()));
        let names: BTreeSet<_> = world.trees.keys().map(|name| name.to_string()).chain(circuits).collect();
        let (inline, named): (Vec<_>, Vec<_>) = names.into_iter().partition(|name| name.contains('#'));
        for name in named.into_iter().chain(inline.into_iter().take(WATCHED_INLINE_GRAPHS)) {
            _ = self.open(&name);
        }
    }

    /// For a name that has come to mean another file, or another place in one.
    fn open_again(&mut self, name: &str) {
        let last_valid = self.graphs.close(name);
        if let Ok(name) = self.open(name) {
            self.graphs.hand_down(&name, last_valid);
        }
    }

    /// A file may appear in the project over a built-in graph, and another level has other files beside it.
    pub(super) fn find_graphs_again(&mut self) {
        self.follow_store();
        let project = self.drafted();
        let is_elsewhere = |graph: &&OpenGraph| {
            let kind = graph.kind().file_kind();
            let path = project.locate(kind, graph.short_name()).map(|it| project.draft_path(kind, &it));
            path.is_ok_and(|path| self.store.find(&path) != Some(graph.home.file))
        };
        let named = self.graphs.iter().filter(|graph| !graph.name.contains('#'));
        for name in named.filter(is_elsewhere).map(|graph| graph.name.clone()).collect::<Vec<_>>() {
            self.open_again(&name);
        }
    }

    /// Whether a graph has errors, or its file cannot simply be taken in.
    pub fn is_troubled(&self, graph: &OpenGraph) -> bool {
        graph.has_errors() || (graph.home.inline.is_none() && self.store[graph.home.file].needs_a_choice())
    }
}
