//! Graphs of different kinds may share a name, so the editor calls the circuit `relay` `circuits/relay`.

use crate::document::FileKind;

/// Trees, being the most common, have no prefix.
fn prefix(kind: FileKind) -> Option<&'static str> {
    kind.folder().strip_prefix("graphs/").filter(|_| kind != FileKind::Tree)
}

/// What the editor calls the graph that files call `name`.
pub fn full_name(kind: FileKind, name: &str) -> String {
    prefix(kind).map_or_else(|| name.to_owned(), |prefix| format!("{prefix}/{name}"))
}

/// The reverse of [`full_name`].
pub fn kind_and_name(full_name: &str) -> (FileKind, &str) {
    let as_kind = |kind| Some((kind, full_name.strip_prefix(prefix(kind)?)?.strip_prefix('/')?));
    FileKind::ALL.into_iter().find_map(as_kind).unwrap_or((FileKind::Tree, full_name))
}
