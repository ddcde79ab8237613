//! The signals that a tree reads and sets, as its nodes declare them.

use crate::{
    tree::{Mention, Mentioned, Naming, Tree},
    world::{Mind, SIGNAL_PREFIX},
};

pub(super) struct SignalUse<'a> {
    /// `None` if it is computed, and may be any.
    pub name: Option<&'a str>,
    pub sets: bool,
    pub mention: &'a Mention,
}

pub(super) fn signals_of(tree: &Tree<Mind>) -> Vec<SignalUse<'_>> {
    let mut uses = Vec::new();
    for mention in &tree.mentions {
        let written = mention.name.as_deref();
        let in_key = written.and_then(|name| name.strip_prefix(SIGNAL_PREFIX));
        let sets = match mention.what {
            Mentioned::Declared(Naming::SignalToRead) => false,
            Mentioned::Declared(Naming::SignalToWrite) => true,
            Mentioned::KeyToRead if in_key.is_some() => false,
            Mentioned::KeyToWrite if in_key.is_some() => true,
            _ => continue,
        };
        uses.push(SignalUse { name: in_key.or(written), sets, mention });
    }
    uses
}

/// What these trees set, where they write its name out.
pub(super) fn set_by<'a>(trees: impl Iterator<Item = &'a Tree<Mind>>) -> Vec<&'a str> {
    let mut seen = std::collections::HashSet::new();
    let uses = trees.filter(|tree| seen.insert(tree.name())).flat_map(signals_of);
    uses.filter(|signal| signal.sets).filter_map(|signal| signal.name).collect()
}
