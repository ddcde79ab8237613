//! Files as documents: the one path by which every kind of file is parsed, checked and written.
//!
//! Bytes are decoded ([`Source::decode`]) and parsed once into a lossless [`Json`] tree. That is checked
//! against a [`Shape`], which reports every problem with its place, and then typed through serde_json.

mod check;
mod decode;
pub mod disk;
mod header;
pub(crate) mod interning;
mod json;
pub mod limits;
mod overlay;
mod parse;
mod path;
mod problem;
mod record;
mod scan;
mod shape;
mod source;
mod splice;
mod suggest;
mod write;

use std::sync::Arc;

pub use check::{check, check_members, read, typed};
pub use header::{FileKind, VERSION, check_header, header_fields};
pub use json::Comments;
pub use json::{Json, JsonValue, Member, Span};
pub use overlay::{LazyText, Overlay, lazy_text};
pub use path::JsonPath;
pub use problem::Report;
pub use problem::{Problem, Problems, Severity};
pub use record::{Described, Each};
pub use shape::{Field, Shape, id_fault, is_device_name, name_fault, new_name_fault};
pub use source::Source;
pub use suggest::{did_you_mean, misspelling_of, nearest, quoted};

/// A parsed file. Its spans point into its source.
#[derive(Clone, Debug)]
pub struct Document {
    /// Its text.
    pub source: Arc<Source>,
    /// Its one value.
    pub root: Json,
}

impl Document {
    /// Parses what it can. A slip such as a missing comma is reported and still gives a document,
    /// so that the file's other problems are found in the same pass.
    pub fn parse(source: Source, problems: &mut Problems) -> Option<Self> {
        let root = parse::one_value(&source, &mut problems.about(&source))?;
        Some(Self { source: Arc::new(source), root })
    }

    /// Decodes and parses. `file` is what messages call it.
    pub fn from_bytes(file: &str, bytes: &[u8], problems: &mut Problems) -> Option<Self> {
        Self::parse(Source::decode(file, bytes, problems)?, problems)
    }

    /// As [`from_bytes`](Self::from_bytes), for text.
    pub fn from_text(file: &str, text: &str, problems: &mut Problems) -> Option<Self> {
        Self::from_bytes(file, text.as_bytes(), problems)
    }
}

/// Parses JSON Lines: any number of values, one after another.
pub fn parse_lines(source: &Source, problems: &mut Problems) -> Vec<Json> {
    parse::many_values(source, &mut problems.about(source))
}

#[cfg(test)]
mod tests;
