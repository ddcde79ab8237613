//! Limits on what may be edited, for a tutorial or a puzzle.

use serde_json::Value as Plain;

use super::Graphs;
use crate::{document::Json, graph_edit::Refusal};

/// What a user may do to the graphs. While [`Graphs`] has one, the editor shows no more than that needs: no files,
/// no breakpoints, and only the fields that are open. Trees then lay themselves out.
///
/// Graphs are given by their full names, and nodes by their ids.
pub trait Lesson: std::fmt::Debug + Send + Sync {
    /// Whether an edit may give a graph this document. `graphs` are as they were before it.
    fn judge(&self, graphs: &Graphs, graph: &str, root: &Json) -> Result<(), Refusal>;

    /// The nodes that may be added, each with an id.
    fn palette(&self, graph: &str) -> &[Json];

    /// Whether a node is a copy of one of those.
    fn is_added(&self, graph: &str, node: &str) -> bool;

    /// Whether a node may be given another parent.
    fn is_loose(&self, graph: &str, node: &str) -> bool;

    /// Whether it may be given more children.
    fn takes_children(&self, graph: &str, node: &str) -> bool;

    /// Its fields that may be changed. `transitions.when` is one field of each entry of a list.
    fn open_fields(&self, graph: &str, node: &str) -> &[String];

    /// The values that a field may be given. With none, it takes any.
    fn choices(&self, graph: &str, field: &str) -> &[Plain];

    /// Whether the Why tab is shown.
    fn offers_why(&self) -> bool;
}
