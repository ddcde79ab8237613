//! Brings back what earlier runs left unsaved, each file in its place.

use std::path::Path;

use glassmind_editor::{
    drafts::{Displaced, UnsavedGroup},
    project::Restored,
};

use super::{
    Workspace, format,
    references::{Kind, Walker},
};
use crate::{document::FileKind, project::name_of};

impl Workspace {
    pub(super) fn look_for_offers(&mut self) {
        self.offer_version_1();
        if let Some(folder) = self.project.folder() {
            self.store.recovery.look_for_offers(folder);
        }
    }

    /// Each group is an unsaved step, which can be undone.
    pub(super) fn restore_offers(&mut self) -> Restored {
        let mut restored = Restored::default();
        for mut offer in self.store.recovery.take_offers() {
            restored.copies.extend(self.make_way(&mut offer.groups).into_iter().map(|it| (it.old, it.new)));
            let format = |kind: &str, path: &Path| {
                format(&self.project, Kind::named(kind).unwrap_or(Kind::Scenario), path)
            };
            restored.files.extend(self.store.take_offer(offer, format));
        }
        self.find_graphs_again();
        restored
    }

    /// Gives another name to each file whose place is taken, and has the rest of the offer follow.
    fn make_way(&self, groups: &mut [UnsavedGroup]) -> Vec<Displaced> {
        let free_name = |kind: &str, path: &Path, is_taken: &dyn Fn(&str) -> bool| {
            let kind = if let Some(Kind::File(kind)) = Kind::named(kind) { kind } else { FileKind::Level };
            let is_taken = |name: &str| {
                is_taken(name) || self.drafted().has_file(&path.with_file_name(format!("{name}.json")))
            };
            self.free_name(kind, name_of(path).unwrap_or_default(), is_taken)
        };
        let walker = Walker::new(&self.project.registry);
        self.store.make_way(groups, free_name, |kind, root, moved| {
            if let (Some(kind), Some(Kind::File(its))) = (Kind::named(kind), Kind::named(&moved.kind)) {
                walker.redirect(kind, root, its, [&moved.old, &moved.new]);
            }
        })
    }
}
