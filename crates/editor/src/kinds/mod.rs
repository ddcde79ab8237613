//! The kinds of graph. Each is one implementation of [`GraphKind`], and one entry of [`ALL`].

pub(crate) mod cards;
mod circuit;
mod kind;
mod names;
mod tree;
mod view;

pub(crate) use self::tree::state_of;
pub use self::{
    kind::{Entry, GraphKind, Library, Runner, Shown, Traits},
    names::{full_name, kind_and_name},
    view::View,
};
use crate::document::FileKind;

/// Every kind.
pub const ALL: [&dyn GraphKind; 2] = [&tree::Trees, &circuit::Circuits];

/// The kind of graph that files of this kind hold, if they hold one.
pub fn of_file(kind: FileKind) -> Option<&'static dyn GraphKind> {
    ALL.into_iter().find(|known| known.file_kind() == kind)
}

/// The same, by the word that a file has for its kind.
pub fn named(keyword: &str) -> Option<&'static dyn GraphKind> {
    ALL.into_iter().find(|known| known.file_kind().keyword() == keyword)
}

/// The kind of the graph with this [`full_name`].
pub fn of(full_name: &str) -> &'static dyn GraphKind {
    of_file(kind_and_name(full_name).0).unwrap_or(&tree::Trees)
}
