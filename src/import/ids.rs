//! Keeps the ids of a map's things the same from one import to the next.

use std::collections::BTreeSet;

use super::{names::Names, record::Ids, sketch::Thing, things::Member};

/// Gives members the ids that they had, and keeps newcomers from the others that are in use. Gives those to remember.
pub(super) fn keep(
    things: &[Thing],
    members: &mut [Member],
    mut earlier: Ids,
    own: &[String],
    names: &mut Names,
) -> Ids {
    for member in members.iter_mut() {
        let old = earlier.get(&things[member.thing].handle).filter(|old| old.list == member.role.list());
        if let Some(old) = old.filter(|old| names.reserve(&old.id)) {
            member.id.clone_from(&old.id);
        }
    }
    // A thing that has gone leaves its id to another of its name. A nameless one would come by the author's changes to it.
    let newcomers = members.iter().filter(|member| member.id.is_empty());
    let named: BTreeSet<_> = newcomers.map(|it| (it.role.list(), things[it.thing].given_name())).collect();
    earlier.retain(|_, old| old.name.is_empty() || !named.contains(&(old.list.as_str(), old.name.as_str())));
    for id in earlier.values().map(|old| &old.id).chain(own) {
        names.reserve(id);
    }
    earlier
}
