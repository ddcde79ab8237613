//! Where a tree or a circuit stands inside another file, so that the editor can change it there.

use super::Origin;
use crate::document::{FileKind, Json, JsonPath};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct InlineGraph {
    pub origin: Origin,
    /// Of the file that holds it.
    pub kind: FileKind,
    pub path: JsonPath,
}

impl InlineGraph {
    /// `graph` must lie within `file`.
    pub(super) fn new(origin: Origin, file: &Json, graph: &Json) -> Self {
        Self {
            origin,
            kind: FileKind::of(file).unwrap_or(FileKind::Level),
            path: JsonPath::to(file, graph.span),
        }
    }
}
