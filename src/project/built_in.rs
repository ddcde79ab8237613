//! The content compiled into the binary.

use include_dir::{Dir, File, include_dir};

use crate::document::FileKind;

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");
static TREES: Dir = include_dir!("$CARGO_MANIFEST_DIR/graphs/trees");
static CIRCUITS: Dir = include_dir!("$CARGO_MANIFEST_DIR/graphs/circuits");
static ARCHETYPES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/archetypes");
static EMITTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/particles");
static ADVENTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/adventures");
static NONE: Dir = Dir::new("", &[]);

pub(super) fn files(kind: FileKind) -> impl Iterator<Item = &'static File<'static>> {
    let folder = match kind {
        FileKind::Level => &LEVELS,
        FileKind::Tree => &TREES,
        FileKind::Circuit => &CIRCUITS,
        FileKind::Archetype => &ARCHETYPES,
        FileKind::Emitter => &EMITTERS,
        FileKind::Adventure => &ADVENTURES,
        FileKind::Tilemap => &NONE,
    };
    folder.files()
}
