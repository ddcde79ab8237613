//! The graphs that are open: editing them, and keeping track of what the world has yet to be given.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Lesson,
    graph::{Compiled, Home, OpenGraph, parse, read_graph, write_graph},
};
use crate::{
    document::{Document, Json, Problems},
    drafts::{Backing, Change, FileId, Store},
    graph_edit::{self, Refusal},
    kinds::{self, full_name, kind_and_name},
    link::{GraphSource, Renames},
};

/// The open graphs of a [`Project`](super::Project), by their full names.
#[derive(Debug, Default)]
pub struct Graphs {
    open: BTreeMap<String, OpenGraph>,
    /// Those that are written inside other files, open or not.
    inline: BTreeMap<String, Home>,
    /// What each draft was called when the graphs last followed the store.
    names: BTreeMap<FileId, String>,
    /// Those that the world has yet to hear of.
    renames: Vec<Renames>,
    /// Whether a graph has changed since all were last checked.
    is_unchecked: bool,
    checks: u64,
    /// Whether the world may be running something other than the graphs.
    is_unapplied: bool,
    /// Whether any graph has ever changed.
    has_edits: bool,
    /// Whether the world came from a file, and so may never have had these graphs.
    is_world_foreign: bool,
    /// The gesture under way, and the valid version of each graph before it.
    before_gesture: Option<(u64, BTreeMap<String, GraphSource>)>,
    lesson: Option<Arc<dyn Lesson>>,
}

impl Graphs {
    /// What limits their edits, if anything does.
    pub fn lesson(&self) -> Option<&dyn Lesson> {
        self.lesson.as_deref()
    }

    /// Limits every edit from now on.
    pub fn set_lesson(&mut self, lesson: Arc<dyn Lesson>) {
        self.lesson = Some(lesson);
    }

    /// By its full name, in any letter case.
    pub fn get(&self, name: &str) -> Option<&OpenGraph> {
        self.open.get(name).or_else(|| self.iter().find(|graph| graph.name.eq_ignore_ascii_case(name)))
    }

    /// The same, or why not.
    pub fn require(&self, name: &str) -> Result<&OpenGraph, Refusal> {
        self.get(name).ok_or_else(|| format!("{name} is not open."))
    }

    /// In the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = &OpenGraph> {
        self.open.values()
    }

    /// Where the graphs are that are written inside other files.
    pub fn inline(&self) -> &BTreeMap<String, Home> {
        &self.inline
    }

    /// Says where they are now. Gives the open ones that are no longer where they were.
    pub fn place_inline(&mut self, inline: BTreeMap<String, Home>) -> Vec<String> {
        self.inline = inline;
        let moved = self
            .iter()
            .filter(|graph| graph.home.inline.is_some() && self.inline.get(&graph.name) != Some(&graph.home));
        moved.map(|graph| graph.name.clone()).collect()
    }

    pub(super) fn add(&mut self, store: &Store, name: &str, home: Home) -> Result<(), Refusal> {
        let graph = OpenGraph::new(name, home.clone(), &store[home.file]);
        self.open.insert(name.to_owned(), graph.ok_or_else(|| format!("{name} is no longer there."))?);
        self.is_unchecked = true;
        Ok(())
    }

    /// For a name that has come to mean another file, or another place in one. Gives its last valid version.
    pub fn close(&mut self, name: &str) -> Option<GraphSource> {
        self.is_unchecked = true;
        self.open.remove(name)?.last_valid
    }

    /// Gives that version to the graph that has been opened in its place.
    pub fn hand_down(&mut self, name: &str, last_valid: Option<GraphSource>) {
        if let Some(graph) = self.open.get_mut(name) {
            graph.last_valid = last_valid;
            self.is_unapplied = true;
        }
    }

    /// Makes one undoable step, or changes nothing. Steps in a row with the same `gesture` count as one.
    pub fn edit<T>(
        &mut self,
        store: &mut Store,
        name: &str,
        gesture: Option<u64>,
        edit: impl FnOnce(&mut Json) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let before = self.before_gesture.take().filter(|(under_way, _)| Some(*under_way) == gesture);
        let valid = |graph: &OpenGraph| Some((graph.name.clone(), graph.last_valid.clone()?));
        let before = before.or_else(|| Some((gesture?, self.iter().filter_map(valid).collect())));
        let mut change = Change { gesture, ..Change::default() };
        let result = self.edit_within(store, &mut change, name, edit);
        store.commit(change);
        self.follow(store);
        self.before_gesture = before;
        result
    }

    /// Adds an edit to a change that has yet to be made.
    pub fn edit_within<T>(
        &mut self,
        store: &Store,
        change: &mut Change,
        name: &str,
        edit: impl FnOnce(&mut Json) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.follow(store);
        let graph = self.require(name)?;
        let mut root = graph.root().clone();
        let result = edit(&mut root)?;
        graph_edit::give_ids(&mut root);
        if let Some(lesson) = self.lesson().filter(|_| root != *graph.root()) {
            lesson.judge(self, &graph.name, &root)?;
        }
        self.replace_within(store, change, name, root)?;
        Ok(result)
    }

    /// The same for a whole new document, which no lesson is asked about.
    pub fn replace_within(
        &self,
        store: &Store,
        change: &mut Change,
        name: &str,
        root: Json,
    ) -> Result<(), Refusal> {
        let graph = self.require(name)?;
        if root != *graph.root() {
            parse(name, &root)?;
            let file = graph.home.file;
            let content = write_graph(graph.home.inline.as_ref(), store[file].content(), root);
            change.write(store, file, content.ok_or_else(|| format!("{name} is no longer there."))?);
            change.topics.insert(graph.home.topic());
        }
        Ok(())
    }

    /// Takes a graph or a file back to what is saved, and with it all that an unsaved change ties to its file.
    pub fn revert(&mut self, store: &mut Store, home: &Home) {
        let draft = &store[home.file];
        let is_alone = store.group([home.file]).names.is_empty() && !store.is_tied(home.file);
        let saved = home
            .inline
            .as_ref()
            .filter(|_| is_alone)
            .and_then(|it| read_graph(Some(it), &draft.saved().content));
        match saved.and_then(|saved| write_graph(home.inline.as_ref(), draft.content(), saved)) {
            Some(content) => {
                let mut change = Change { topics: [home.topic()].into(), ..Change::default() };
                change.write(store, home.file, content);
                store.commit(change);
            }
            None => store.revert(home.topic()),
        }
        self.follow(store);
    }

    /// Brings them up to date with their drafts, whatever has changed those.
    pub fn follow(&mut self, store: &Store) {
        self.follow_names(store);
        let mut has_changed = false;
        self.open.retain(|_, graph| {
            let followed = graph.follow(&store[graph.home.file]);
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
    fn follow_names(&mut self, store: &Store) {
        let mut renames = Vec::new();
        for (file, draft) in store.drafts() {
            let known = self.names.entry(file).or_insert_with(|| draft.saved().name().to_owned());
            if known == draft.name() {
                continue;
            }
            let (old, new) = (std::mem::replace(known, draft.name().to_owned()), draft.name());
            if let Some(kind) = kinds::named(draft.format.kind).map(|kind| kind.file_kind()) {
                let open = self.open.values().find(|graph| graph.home == Home { file, inline: None });
                renames
                    .push((open.map_or(full_name(kind, &old), |it| it.name.clone()), full_name(kind, new)));
            }
            for name in self.inline.iter().filter(|(_, home)| home.file == file).map(|(name, _)| name) {
                let owner = name.split_once('#').map_or("", |(_, owner)| owner);
                // What a tree spawns is named after that tree as well as after the file.
                let owner = match owner.strip_prefix(&format!("{old}.")) {
                    Some(node) if kinds::named(draft.format.kind).is_some() => format!("{new}.{node}"),
                    _ => owner.to_owned(),
                };
                renames.push((name.clone(), full_name(kind_and_name(name).0, &format!("{new}#{owner}"))));
            }
        }
        if renames.is_empty() {
            return;
        }
        let mut moved = Vec::new();
        for (old, new) in &renames {
            moved.push((new, self.open.remove(old), self.inline.remove(old)));
        }
        for (new, graph, home) in moved {
            self.inline.extend(home.map(|home| (new.clone(), home)));
            if let Some(mut graph) = graph {
                graph.name.clone_from(new);
                self.open.insert(new.clone(), graph);
            }
        }
        let parts = |(old, new): &(String, String)| {
            (kind_and_name(old).0, kind_and_name(old).1.into(), kind_and_name(new).1.into())
        };
        let renames = Renames(renames.iter().map(parts).collect());
        // These may no longer compile, so a check would not rename them.
        for source in self.open.values_mut().filter_map(|graph| graph.last_valid.as_mut()) {
            renames.graph_source(source);
        }
        self.renames.push(renames);
    }

    pub(super) fn is_unchecked(&self) -> bool {
        self.is_unchecked
    }

    /// How many times they have been checked.
    pub fn checks(&self) -> u64 {
        self.checks
    }

    pub(super) fn set_checked(&mut self, compiled: Vec<Compiled>) {
        for (graph, compiled) in self.open.values_mut().zip(compiled) {
            // `health < 3` is valid on the way to `health < 30 and`, but nobody meant it.
            if let Some(before) = self.before_gesture.as_ref().and_then(|(_, valid)| valid.get(&graph.name)) {
                graph.last_valid = Some(before.clone());
            }
            graph.set_checked(compiled);
        }
        self.is_unchecked = false;
        self.checks += 1;
    }

    /// The renames that the world has yet to hear of, oldest first.
    pub fn take_renames(&mut self) -> Vec<Renames> {
        std::mem::take(&mut self.renames)
    }

    /// The newest valid version of each graph, if the world may have others.
    pub fn take_unapplied(&mut self) -> Vec<GraphSource> {
        let is_due = std::mem::take(&mut self.is_unapplied);
        self.iter().filter(|_| is_due).filter_map(|graph| graph.last_valid.clone()).collect()
    }

    /// Has the world given the graphs again.
    pub fn apply_again(&mut self) {
        self.is_unapplied = true;
    }

    /// For when names may have come to mean other files.
    pub fn check_again(&mut self) {
        self.is_unchecked = true;
        self.is_unapplied = true;
    }

    /// Call with a world that has just been made from the drafts.
    pub fn enter_world(&mut self) {
        self.renames.clear();
        self.is_world_foreign = false;
        self.is_unapplied = self.has_edits || self.iter().any(OpenGraph::has_errors);
    }

    /// Call with a world from a file, which keeps its own graphs until it is given these.
    pub fn enter_foreign_world(&mut self) {
        self.is_world_foreign = true;
        self.is_unchecked = true;
        self.is_unapplied = false;
    }

    /// Whether any graph has ever changed.
    pub fn has_edits(&self) -> bool {
        self.has_edits
    }

    /// Whether the world came from a file.
    pub fn is_world_foreign(&self) -> bool {
        self.is_world_foreign
    }

    /// Whether a valid graph differs from one that is `running`. In a world from the project's own files
    /// only an edit counts.
    pub fn is_ahead_of(&self, store: &Store, running: &[GraphSource]) -> bool {
        let differs = |graph: &OpenGraph| {
            let is_the_worlds_own =
                *store[graph.home.file].backing() == Backing::Nothing && !graph.is_dirty();
            let valid = graph.last_valid.as_ref().filter(|_| !is_the_worlds_own);
            valid.is_some_and(|valid| {
                running.iter().any(|old| old.is_replaced_by(valid) && !is_alike_but_for_ids(old, valid))
            })
        };
        (self.is_world_foreign || self.has_edits) && !self.is_unapplied && self.iter().any(differs)
    }
}

/// An open graph gains ids for the nodes that have none, which is no change to what runs.
fn is_alike_but_for_ids(old: &GraphSource, new: &GraphSource) -> bool {
    fn name_all(json: &mut Json) {
        if json.get("root").is_some() || json.get("nodes").is_some() {
            crate::graph_edit::give_ids(json);
        }
        for field in ["root", "children", "tree"] {
            if let Some(inner) = json.get_mut(field) {
                name_all(inner);
            }
        }
        for item in json.items_mut().into_iter().flatten() {
            name_all(item);
        }
    }
    let named = |source: &GraphSource| {
        let text = match source {
            GraphSource::Tree(tree) => &tree.json,
            GraphSource::Circuit(circuit) => &circuit.json,
        };
        let mut root = Document::from_text("", text, &mut Problems::default())?.root;
        name_all(&mut root);
        Some(root.to_plain())
    };
    named(old).is_some_and(|old| Some(old) == named(new))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ids_that_a_node_would_get_anyway_are_no_edit() {
        let source = |node: &str| {
            let json = format!(r#"{{"kind": "tree", "root": {{"type": "wait", {node}}}}}"#);
            GraphSource::Tree(
                glassmind_core::tree::Registry::<()>::new().compile("a", &json).unwrap().source().clone(),
            )
        };
        let others = [r#""id": "wait_1", "seconds": 1"#, r#""id": "nap", "seconds": 1"#, r#""seconds": 2"#];
        let alike = others.map(|other| is_alike_but_for_ids(&source(r#""seconds": 1"#), &source(other)));
        assert_eq!(alike, [true, false, false]);
    }
}
