//! The files that the editor edits: the [`Project`] that has them, and the [`Graphs`] that are open. No egui here.

mod files;
mod folder;
mod graph;
mod graphs;
mod lesson;
mod receipt;

pub use self::{
    files::{NewFile, Project, Restored, Shelf, usable_name},
    folder::Folder,
    graph::{Compiled, Finding, Home, OpenGraph, read_graph, write_graph},
    graphs::Graphs,
    lesson::Lesson,
    receipt::{Receipt, renamed},
};
pub(crate) use graph::parse;

#[cfg(test)]
mod tests;
