//! The trees and circuits that are open: editing them, checking them, and giving them to the world.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    Home, OpenGraph, Runnable, Workspace, format, full_name,
    graph::{parse, read_graph, write_graph},
    kind_and_name,
};
use crate::{
    document::{FileKind, Json, Problems},
    editor::{
        drafts::{Change, Content, FileId},
        graph_edit::{self, Refusal},
        references::Kind,
    },
    playback::Playback,
    project::{InlineGraph, Loader, Origin, Project},
    world::{Renaming, World},
};

/// A crowd may have an inline tree each. Past this many, one is watched only once it has been opened.
pub(super) const WATCHED_INLINE_GRAPHS: usize = 64;

impl Workspace {
    /// Call when the level has been linked anew, as its inline graphs may have come, gone or moved.
    pub fn place_inline_graphs(&mut self, graphs: &BTreeMap<(FileKind, String), InlineGraph>) {
        let mut files: Vec<(&Origin, FileId)> = Vec::new();
        self.inline_graphs.clear();
        for ((kind, name), graph) in graphs {
            let known = files.iter().find(|(origin, _)| **origin == graph.origin).map(|&(_, file)| file);
            let file = known.unwrap_or_else(|| self.open_file(graph.kind, &graph.origin));
            files.extend(known.is_none().then_some((&graph.origin, file)));
            self.inline_graphs
                .insert(full_name(*kind, name), Home { file, inline: Some(graph.path.clone()) });
        }
        let inline = self.graphs.values().filter(|graph| graph.home.inline.is_some());
        let moved = inline.filter(|graph| self.inline_graphs.get(&graph.name) != Some(&graph.home));
        for name in moved.map(|graph| graph.name.clone()).collect::<Vec<_>>() {
            self.open_again(&name);
        }
    }

    /// Call with a world that has just been made from the drafts.
    pub fn enter_world(&mut self, world: &World) {
        self.follow_store();
        self.renames.clear();
        self.find_graphs_again();
        self.watch(world);
        self.is_unapplied = self.has_edits || self.graphs.values().any(OpenGraph::has_errors);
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

    pub fn get(&self, name: &str) -> Option<&OpenGraph> {
        self.graphs.get(name).or_else(|| self.graphs().find(|graph| graph.name.eq_ignore_ascii_case(name)))
    }

    pub(super) fn graph(&self, name: &str) -> Result<&OpenGraph, Refusal> {
        self.get(name).ok_or_else(|| format!("{name} is not open."))
    }

    pub fn graphs(&self) -> impl Iterator<Item = &OpenGraph> {
        self.graphs.values()
    }

    /// Every graph of a kind that can be opened, by the name that files call it, with a word on where it is.
    pub fn catalogue(&self, kind: FileKind) -> BTreeMap<String, &'static str> {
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
            self.inline_graphs.keys().map(|name| kind_and_name(name)).filter(|(its, _)| *its == kind);
        catalogue.extend(inline.map(|(_, name)| (name.to_owned(), "inline")));
        catalogue
    }

    /// Gives the name as the graph's file spells it.
    pub fn open(&mut self, name: &str) -> Result<String, Refusal> {
        self.follow_store();
        if let Some(graph) = self.get(name) {
            return Ok(graph.name.clone());
        }
        if let Some(home) = self.inline_graphs.get(name).cloned() {
            return self.add_graph(name, home);
        }
        let (kind, short) = kind_and_name(name);
        let file = self.open_named(kind, short)?;
        // A link's name is not its target's.
        let spelt =
            Some(self.store[file].name()).filter(|it| it.eq_ignore_ascii_case(short)).unwrap_or(short);
        self.add_graph(&full_name(kind, spelt), Home { file, inline: None })
    }

    fn add_graph(&mut self, name: &str, home: Home) -> Result<String, Refusal> {
        let graph = OpenGraph::new(name, home.clone(), &self.store[home.file]);
        self.graphs.insert(name.to_owned(), graph.ok_or_else(|| format!("{name} is no longer there."))?);
        self.is_unchecked = true;
        Ok(name.to_owned())
    }

    /// For a name that has come to mean another file, or another place in one.
    fn open_again(&mut self, name: &str) {
        let last_valid = self.graphs.remove(name).and_then(|graph| graph.last_valid);
        self.is_unchecked = true;
        if let Some(graph) = self.open(name).ok().and_then(|name| self.graphs.get_mut(&name)) {
            graph.last_valid = last_valid;
            self.is_unapplied = true;
        }
    }

    /// A file may appear in the project over a built-in graph, and another level has other files beside it.
    pub(super) fn find_graphs_again(&mut self) {
        self.follow_store();
        let project = self.drafted();
        let is_elsewhere = |graph: &&OpenGraph| {
            let path = project
                .locate(graph.kind(), graph.short_name())
                .map(|it| project.draft_path(graph.kind(), &it));
            path.is_ok_and(|path| self.store.find(&path) != Some(graph.home.file))
        };
        let named = self.graphs().filter(|graph| !graph.name.contains('#'));
        for name in named.filter(is_elsewhere).map(|graph| graph.name.clone()).collect::<Vec<_>>() {
            self.open_again(&name);
        }
    }

    /// Starts a graph that has no file, and needs none until it is edited. Gives its full name.
    pub fn create(&mut self, kind: FileKind, wanted: &str) -> Result<String, Refusal> {
        let name = self.free_name(kind, wanted, |_| false);
        self.start_graph(&full_name(kind, &name), graph_edit::blank(kind, &name))
    }

    pub(super) fn start_graph(&mut self, name: &str, root: Json) -> Result<String, Refusal> {
        let (kind, short) = kind_and_name(name);
        let path = self.free_path(kind, &self.free_name(kind, short, |_| false))?;
        let file =
            self.store.start_blank(&path, format(&self.project, Kind::File(kind), &path), Content::new(root));
        self.add_graph(name, Home { file, inline: None })
    }

    /// Makes one undoable step, or changes nothing. Steps in a row with the same `gesture` count as one.
    pub fn edit<T>(
        &mut self,
        name: &str,
        gesture: Option<u64>,
        edit: impl FnOnce(&mut Json) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let before = self.before_gesture.take().filter(|(under_way, _)| Some(*under_way) == gesture);
        let valid = |graph: &OpenGraph| Some((graph.name.clone(), graph.last_valid.clone()?));
        let before = before.or_else(|| Some((gesture?, self.graphs().filter_map(valid).collect())));
        let mut change = Change { gesture, ..Change::default() };
        let result = self.edit_within(&mut change, name, edit);
        self.commit(change);
        self.before_gesture = before;
        result
    }

    /// Adds an edit to a change that has yet to be made.
    pub(super) fn edit_within<T>(
        &mut self,
        change: &mut Change,
        name: &str,
        edit: impl FnOnce(&mut Json) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.follow_store();
        let graph = self.graph(name)?;
        let mut root = graph.tree().clone();
        let result = edit(&mut root)?;
        graph_edit::give_ids(&mut root);
        if root != *graph.tree() {
            parse(name, &root)?;
            let file = graph.home.file;
            let content = write_graph(graph.home.inline.as_ref(), self.store[file].content(), root);
            change.write(&self.store, file, content.ok_or_else(|| format!("{name} is no longer there."))?);
            change.topics.insert(graph.home.topic());
        }
        Ok(result)
    }

    /// Moves part of a graph into a new one, as one step. `split` is given the graph and the new one's name,
    /// and gives the new one. Gives its full name.
    pub fn split(
        &mut self,
        name: &str,
        wanted: &str,
        split: impl FnOnce(&mut Json, &str) -> Result<Json, Refusal>,
    ) -> Result<String, Refusal> {
        let kind = kind_and_name(name).0;
        let (new, mut change) = (self.free_name(kind, wanted, |_| false), Change::default());
        let root = self.edit_within(&mut change, name, |graph| split(graph, &new))?;
        let file = self.reserve(kind, &new)?;
        change.write(&self.store, file, Content::new(root));
        self.commit(change);
        Ok(full_name(kind, &new))
    }

    /// Brings the open graphs up to date with their drafts, whatever has changed those.
    pub fn follow_store(&mut self) {
        self.follow_names();
        let mut has_changed = false;
        self.graphs.retain(|_, graph| {
            let followed = graph.follow(&self.store[graph.home.file]);
            has_changed |= followed != Some(false);
            followed.is_some()
        });
        if has_changed {
            self.is_unchecked = true;
            self.is_unapplied = true;
            self.has_edits = true;
            self.before_gesture = None;
        }
    }

    /// Gives the graphs of renamed files their new names, all at once, as two may have changed places.
    fn follow_names(&mut self) {
        let mut renames = Vec::new();
        for (file, draft) in self.store.drafts() {
            let known = self.names.entry(file).or_insert_with(|| draft.saved().name().to_owned());
            if known == draft.name() {
                continue;
            }
            let (old, new) = (std::mem::replace(known, draft.name().to_owned()), draft.name());
            if let Kind::File(kind @ (FileKind::Tree | FileKind::Circuit)) = self.kind_of(file) {
                let open = self.graphs.values().find(|graph| graph.home.file == file);
                renames
                    .push((open.map_or(full_name(kind, &old), |it| it.name.clone()), full_name(kind, new)));
            }
            for name in self.inline_graphs.iter().filter(|(_, home)| home.file == file).map(|(name, _)| name)
            {
                let owner = name.split_once('#').map_or("", |(_, owner)| owner);
                renames.push((name.clone(), full_name(kind_and_name(name).0, &format!("{new}#{owner}"))));
            }
        }
        if renames.is_empty() {
            return;
        }
        let mut moved = Vec::new();
        for (old, new) in &renames {
            moved.push((new, self.graphs.remove(old), self.inline_graphs.remove(old)));
        }
        for (new, graph, home) in moved {
            self.inline_graphs.extend(home.map(|home| (new.clone(), home)));
            if let Some(mut graph) = graph {
                graph.name.clone_from(new);
                self.graphs.insert(new.clone(), graph);
            }
        }
        for runnable in self.graphs.values_mut().filter_map(|graph| graph.last_valid.as_mut()) {
            runnable.rename(&renaming(&renames));
        }
        self.renames.push(renames);
    }

    /// Compiles a tree that is not a draft, with the open graphs as its subtrees.
    pub fn loader<'a>(&self, drafted: &'a Project) -> Loader<'a> {
        let of_kind = |kind| {
            let graphs = self.graphs().filter(move |graph| graph.kind() == kind);
            graphs.map(|graph| (graph.short_name(), Arc::clone(&graph.document)))
        };
        let mut loader = Loader::new(drafted).with_drafts(of_kind(FileKind::Tree));
        let circuits =
            of_kind(FileKind::Circuit).map(|(name, document)| (name.to_ascii_lowercase(), document));
        loader.circuits.drafts = circuits.collect();
        loader
    }

    /// Tells the run of renamed graphs. Gives their old and new full names, a list for each change.
    pub fn settle_names(&mut self, playback: &mut Playback) -> Vec<Vec<(String, String)>> {
        self.follow_store();
        for renames in &self.renames {
            playback.rename(&mut renaming(renames));
        }
        std::mem::take(&mut self.renames)
    }

    /// Checks the graphs if any has changed, and moves the world to the newest valid versions. Gives whether it looked.
    pub fn settle(&mut self, playback: &mut Playback) -> bool {
        self.check();
        let is_due = std::mem::take(&mut self.is_unapplied);
        for valid in self.graphs().filter(|_| is_due).filter_map(|graph| graph.last_valid.as_ref()) {
            if valid.differs_from(&playback.world) {
                playback.command(valid.clone().into_command());
            }
        }
        is_due
    }

    /// All are checked, since an edit to one tree can mend or break any that uses it.
    pub fn check(&mut self) {
        self.follow_store();
        if !self.is_unchecked {
            return;
        }
        let mut seen = BTreeSet::new();
        loop {
            let unseen: Vec<_> = self
                .graphs()
                .flat_map(|graph| graph.uses.clone())
                .filter(|name| seen.insert(name.clone()))
                .collect();
            if unseen.is_empty() {
                break;
            }
            for name in unseen {
                _ = self.open(&name);
            }
        }
        let project = self.drafted();
        let mut loader = self.loader(&project);
        for graph in self.graphs.values_mut() {
            let mut problems = Problems::default();
            let (name, document) = (graph.short_name(), &graph.document);
            let valid = if graph.kind() == FileKind::Circuit {
                let circuit = loader.circuit_named(name, document, &mut problems);
                circuit.map(|circuit| (Runnable::Circuit(circuit.source().clone()), Vec::new()))
            } else {
                let tree = loader.tree_named(name, document, &mut problems);
                tree.map(|tree| (Runnable::Tree(tree.source().clone()), tree.keys.names().to_vec()))
            };
            // `health < 3` is valid on the way to `health < 30 and`, but nobody meant it.
            if let Some(before) = self.before_gesture.as_ref().and_then(|(_, valid)| valid.get(&graph.name)) {
                graph.last_valid = Some(before.clone());
            }
            graph.set_checked(valid, &problems);
        }
        self.is_unchecked = false;
        self.checks += 1;
    }

    /// Takes a graph back to what is saved, and with it all that an unsaved change ties to its file.
    pub fn revert(&mut self, home: &Home) {
        let draft = &self.store[home.file];
        let is_alone = self.store.group([home.file]).names.is_empty() && !self.store.is_tied(home.file);
        let saved = home
            .inline
            .as_ref()
            .filter(|_| is_alone)
            .and_then(|it| read_graph(Some(it), &draft.saved().content));
        match saved.and_then(|saved| write_graph(home.inline.as_ref(), draft.content(), saved)) {
            Some(content) => {
                let mut change = Change { topics: [home.topic()].into(), ..Change::default() };
                change.write(&self.store, home.file, content);
                self.store.commit(change);
            }
            None => self.store.revert(home.topic()),
        }
        self.follow_store();
    }

    /// Whether a graph has errors, or its file cannot simply be taken in.
    pub fn is_troubled(&self, graph: &OpenGraph) -> bool {
        graph.has_errors() || (graph.home.inline.is_none() && self.store[graph.home.file].needs_a_choice())
    }
}

fn renaming(renames: &[(String, String)]) -> Renaming {
    Renaming::new(renames.iter().map(|(old, new)| {
        let (kind, old) = kind_and_name(old);
        (kind, old, kind_and_name(new).1)
    }))
}
