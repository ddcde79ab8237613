//! Files as documents: the one path by which every kind of file is read, checked and written.
//!
//! Bytes are decoded ([`decode`]) and parsed once into a lossless [`Json`] tree. That is checked
//! against a [`Shape`], which reports every problem with its place, and then typed through serde_json.

mod check;
mod decode;
pub(crate) mod files;
mod header;
mod json;
pub(crate) mod limits;
mod parse;
mod problem;
mod record;
pub(crate) mod replacing;
mod scan;
mod shape;
mod source;
mod splice;
mod suggest;
mod write;

use std::{path::Path, sync::Arc};

pub(crate) use check::{check, check_members, read, typed};
pub(crate) use header::{FileKind, VERSION, check_header, header_fields};
pub(crate) use json::{Json, JsonValue, Member, Span};
pub(crate) use problem::Report;
pub use problem::{Problem, Problems, Severity};
pub(crate) use record::{Described, Each, record};
pub(crate) use shape::{Field, Shape, id_fault, name_fault};
pub(crate) use source::Source;
pub(crate) use suggest::{did_you_mean, misspelling_of, nearest, quoted};

/// The `kind` of the one file in which a browser gives out a whole project.
pub(crate) const BROWSER_PROJECT: &str = "project";

/// A parsed file. Its spans point into its source.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub source: Arc<Source>,
    pub root: Json,
}

impl Document {
    /// Parses what it can. A slip such as a missing comma is reported and still gives a document,
    /// so that the file's other problems are found in the same pass.
    pub fn parse(source: Source, problems: &mut Problems) -> Option<Self> {
        let root = parse::one_value(&source, &mut problems.about(&source))?;
        Some(Self { source: Arc::new(source), root })
    }

    pub fn from_bytes(file: &str, bytes: &[u8], problems: &mut Problems) -> Option<Self> {
        Self::parse(Source::decode(file, bytes, problems)?, problems)
    }

    pub fn from_file(path: &Path, problems: &mut Problems) -> Option<Self> {
        Self::parse(Source::read(path, problems)?, problems)
    }

    pub fn from_text(file: &str, text: &str, problems: &mut Problems) -> Option<Self> {
        Self::from_bytes(file, text.as_bytes(), problems)
    }
}

/// Parses JSON Lines: any number of values, one after another.
pub(crate) fn parse_lines(source: &Source, problems: &mut Problems) -> Vec<Json> {
    parse::many_values(source, &mut problems.about(source))
}

#[cfg(test)]
mod tests;
