//! Brings back what earlier runs left unsaved, each file in its place.

use std::path::{Path, PathBuf};

use super::{Workspace, format, listed};
use crate::{
    document::FileKind,
    editor::{
        drafts::{FileId, Unsaved, UnsavedGroup},
        references::{Kind, Walker},
    },
    project::name_of,
};

#[derive(Default)]
pub struct Restored {
    pub files: Vec<FileId>,
    /// The old and the new name of each that came back as a copy, as other work has its place.
    pub copies: Vec<(String, String)>,
}

impl Workspace {
    pub(super) fn look_for_offers(&mut self) {
        self.offer_version_1();
        if let Some(folder) = self.project.folder() {
            self.store.recovery.look_for_offers(folder);
        }
    }

    /// The files that earlier runs left unsaved, as a message lists them.
    pub fn offered(&self) -> Option<String> {
        let name = |it: &Unsaved| format!("the {} {}", it.kind, name_of(it.path()).unwrap_or_default());
        let names: Vec<_> = self.store.recovery.offered().map(name).collect();
        (!names.is_empty()).then(|| listed(names))
    }

    pub fn has_offers(&self) -> bool {
        self.store.recovery.offered().next().is_some()
    }

    /// Each group is an unsaved step, which can be undone.
    pub fn restore(&mut self) -> Restored {
        let mut restored = Restored::default();
        for mut offer in self.store.recovery.take_offers() {
            self.make_way(&mut offer.groups, &mut restored.copies);
            for group in &offer.groups {
                let format = |kind: &str, path: &Path| {
                    format(&self.project, Kind::named(kind).unwrap_or(Kind::Scenario), path)
                };
                restored.files.extend(self.store.restore(group, format));
            }
            self.store.keep_unsaved();
            if self.store.recovery.fault().is_none() {
                offer.discard();
            }
        }
        self.find_graphs_again();
        restored
    }

    /// Gives another name to each file whose place is taken, and has the rest of the offer follow.
    fn make_way(&self, groups: &mut [UnsavedGroup], copies: &mut Vec<(String, String)>) {
        let all = || groups.iter().flat_map(|group| &group.files);
        let own: Vec<PathBuf> = all().filter_map(|it| Some(it.saved.as_ref()?.path.clone())).collect();
        let mut names: Vec<String> = all().filter_map(|it| Some(name_of(it.path())?.to_owned())).collect();
        let mut moves: Vec<(FileKind, String, String)> = Vec::new();
        for group in groups.iter_mut() {
            group.files.retain_mut(|unsaved| {
                if !self.store.is_taken(unsaved, &own) {
                    return true;
                }
                let Some(edited) = &mut unsaved.edited else { return false };
                if self.store.find(&edited.path).is_some_and(|it| ***self.store[it].text() == edited.text) {
                    return false;
                }
                let kind = Kind::named(&unsaved.kind);
                let naming = if let Some(Kind::File(kind)) = kind { kind } else { FileKind::Level };
                let old = name_of(&edited.path).unwrap_or_default().to_owned();
                let is_taken = |name: &str| {
                    names.iter().any(|it| it.eq_ignore_ascii_case(name))
                        || self.drafted().has_file(&edited.path.with_file_name(format!("{name}.json")))
                };
                let new = self.free_name(naming, &old, is_taken);
                edited.path.set_file_name(format!("{new}.json"));
                unsaved.saved = None;
                unsaved.clashes.clear();
                names.push(new.clone());
                copies.push((old.clone(), new.clone()));
                moves.extend((kind != Some(Kind::Scenario)).then_some((naming, old, new)));
                true
            });
        }
        let walker = Walker::new(&self.project.registry);
        for unsaved in groups.iter_mut().flat_map(|group| &mut group.files).filter(|_| !moves.is_empty()) {
            let (Some(kind), Some(edited)) = (Kind::named(&unsaved.kind), &mut unsaved.edited) else {
                continue;
            };
            let Some(content) = edited.content() else { continue };
            let mut root = content.root();
            for (moved, old, new) in &moves {
                walker.redirect(kind, &mut root, *moved, [old, new]);
            }
            edited.text = content.with_root(root).text();
        }
    }
}
