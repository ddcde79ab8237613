//! A tree and a circuit may share a name, so the editor calls the circuit `relay` `circuits/relay`.

use crate::document::FileKind;

const CIRCUITS: &str = "circuits/";

/// What the editor calls the graph that files call `name`.
pub fn full_name(kind: FileKind, name: &str) -> String {
    if kind == FileKind::Circuit { format!("{CIRCUITS}{name}") } else { name.to_owned() }
}

/// The reverse of [`full_name`].
pub fn kind_and_name(full_name: &str) -> (FileKind, &str) {
    full_name.strip_prefix(CIRCUITS).map_or((FileKind::Tree, full_name), |name| (FileKind::Circuit, name))
}

/// The field by which a file names a graph of this kind.
pub fn reference_field(kind: FileKind) -> &'static str {
    if kind == FileKind::Circuit { "graph" } else { "tree" }
}
