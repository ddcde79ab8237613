//! Texts that stand in for files, so that a loader can read an editor's drafts.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, LazyLock},
};

/// A text that is put together only if it is read.
pub type LazyText = Arc<LazyLock<String, Box<dyn FnOnce() -> String + Send>>>;

/// Files that stand in for those on disk, by their [resolved](super::disk::resolved) paths. `None` hides one.
pub type Overlay = BTreeMap<PathBuf, Option<LazyText>>;

/// `write` is called once at most.
pub fn lazy_text(write: impl FnOnce() -> String + Send + 'static) -> LazyText {
    Arc::new(LazyLock::new(Box::new(write)))
}
