//! A puzzle, as the node editor's lesson.

use glassmind_editor::{
    graph_edit::Refusal,
    kinds::full_name,
    project::{Graphs, Lesson, OpenGraph},
};
use serde_json::Value as Plain;

use crate::{
    document::Json,
    puzzle::{Puzzle, PuzzleGraph},
};

impl PuzzleGraph {
    pub(super) fn full_name(&self) -> String {
        full_name(self.kind, &self.name)
    }

    pub(super) fn root_in<'a>(&self, graphs: &'a Graphs) -> Option<&'a Json> {
        graphs.get(&self.full_name()).map(OpenGraph::root)
    }
}

impl Puzzle {
    pub(super) fn graph(&self, full_name: &str) -> Option<&PuzzleGraph> {
        self.graphs.iter().find(|graph| graph.full_name() == full_name)
    }
}

impl Lesson for Puzzle {
    fn judge(&self, graphs: &Graphs, name: &str, root: &Json) -> Result<(), Refusal> {
        self.graph(name).ok_or("You can read this one, but not change it.")?;
        self.edits(|graph| if graph.full_name() == name { Some(root) } else { graph.root_in(graphs) })
            .map(drop)
    }

    fn palette(&self, graph: &str) -> &[Json] {
        self.graph(graph).map_or(&[], |graph| &graph.palette)
    }

    fn is_added(&self, graph: &str, node: &str) -> bool {
        self.graph(graph).is_some_and(|graph| graph.piece(node).is_some())
    }

    fn is_loose(&self, graph: &str, node: &str) -> bool {
        self.graph(graph).is_some_and(|graph| graph.is_loose(node))
    }

    fn takes_children(&self, graph: &str, node: &str) -> bool {
        self.graph(graph).is_some_and(|graph| graph.takes_children(node))
    }

    fn open_fields(&self, graph: &str, node: &str) -> &[String] {
        self.graph(graph).map_or(&[], |graph| graph.open_fields(node))
    }

    fn choices(&self, graph: &str, field: &str) -> &[Plain] {
        self.graph(graph).map_or(&[], |graph| graph.choices(field))
    }

    fn offers_why(&self) -> bool {
        self.file.debugger
    }
}
