//! The content compiled into the binary.

use include_dir::{Dir, File, include_dir};

use crate::document::FileKind;

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");
static TREES: Dir = include_dir!("$CARGO_MANIFEST_DIR/graphs/trees");
static CIRCUITS: Dir = include_dir!("$CARGO_MANIFEST_DIR/graphs/circuits");
static ARCHETYPES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/archetypes");
static EMITTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/particles");
static ADVENTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/adventures");

pub(super) fn files(kind: FileKind) -> impl Iterator<Item = &'static File<'static>> {
    match kind {
        FileKind::Level => LEVELS.files(),
        FileKind::Tree => TREES.files(),
        FileKind::Circuit => CIRCUITS.files(),
        FileKind::Archetype => ARCHETYPES.files(),
        FileKind::Emitter => EMITTERS.files(),
        FileKind::Adventure => ADVENTURES.files(),
    }
}
