//! Graphs as a world takes them, and new names for those.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value as Plain;

use crate::{circuit::CircuitSource, document::FileKind, id::Id, tree::TreeSource};

/// A valid version of a graph, in the form that a world takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GraphSource {
    /// A behaviour tree.
    Tree(TreeSource),
    /// A circuit.
    Circuit(CircuitSource),
}

impl GraphSource {
    /// Whether `other` is a different version of the same graph.
    pub fn is_replaced_by(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tree(old), Self::Tree(new)) => old.name == new.name && old != new,
            (Self::Circuit(old), Self::Circuit(new)) => old.name == new.name && old != new,
            _ => false,
        }
    }
}

/// Any number of renames that happen at once: each a kind of graph, its old name and its new one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Renames(pub Vec<(FileKind, Id, Id)>);

impl Renames {
    /// `None` for a graph that keeps its name. Letter case does not matter.
    pub fn new_name(&self, kind: FileKind, old: &str) -> Option<&Id> {
        self.0
            .iter()
            .find(|(its, known, _)| *its == kind && known.eq_ignore_ascii_case(old))
            .map(|(.., new)| new)
    }

    /// Changes a name, if it is one of the old ones.
    pub fn name(&self, kind: FileKind, name: &mut Id) {
        if let Some(new) = self.new_name(kind, name) {
            name.clone_from(new);
        }
    }

    /// Renames a tree, and the subtrees in it.
    pub fn tree_source(&self, source: &mut TreeSource) {
        self.source(FileKind::Tree, &mut source.name, &mut source.json);
    }

    /// Renames a circuit, and the circuits in it.
    pub fn circuit_source(&self, source: &mut CircuitSource) {
        self.source(FileKind::Circuit, &mut source.name, &mut source.json);
    }

    /// Either of those.
    pub fn graph_source(&self, source: &mut GraphSource) {
        match source {
            GraphSource::Tree(source) => self.tree_source(source),
            GraphSource::Circuit(source) => self.circuit_source(source),
        }
    }

    fn source(&self, kind: FileKind, name: &mut Id, json: &mut Arc<str>) {
        if let Ok(mut graph) = serde_json::from_str::<Plain>(json) {
            let is_titled_so = graph["name"].as_str().is_some_and(|title| title.eq_ignore_ascii_case(name));
            if self.rename_within(kind, &mut graph, is_titled_so) {
                *json = graph.to_string().into();
            }
        }
        self.name(kind, name);
    }

    /// A source holds the graphs that it uses, each with its `name`. Gives whether any was renamed.
    fn rename_within(&self, kind: FileKind, json: &mut Plain, is_graph: bool) -> bool {
        let new = json
            .get("name")
            .and_then(Plain::as_str)
            .filter(|_| is_graph)
            .and_then(|it| self.new_name(kind, it));
        let mut has_changed = new.is_some();
        if let Some(new) = new {
            json["name"] = new.as_str().into();
        }
        for item in json.as_array_mut().into_iter().flatten() {
            has_changed |= self.rename_within(kind, item, false);
        }
        for (key, value) in json.as_object_mut().into_iter().flatten() {
            let holds_graph = key.eq_ignore_ascii_case("tree") || key.eq_ignore_ascii_case("graph");
            has_changed |= self.rename_within(kind, value, holds_graph);
        }
        has_changed
    }
}
