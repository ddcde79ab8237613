//! Takes an offer of recovery copies back in, without covering other work.

use std::path::{Path, PathBuf};

use super::{FileId, Format, Offer, Store, UnsavedGroup};
use crate::document::Json;

/// A file that comes back under another name, as other work has its place.
#[derive(Debug)]
pub struct Displaced {
    /// Its [kind](Format::kind).
    pub kind: String,
    /// The name that it had.
    pub old: String,
    /// The name that it has.
    pub new: String,
}

impl Store {
    /// Gives another name to each file whose place is taken, and has the rest of the offer follow.
    ///
    /// `free_name` is given a file's kind and path, and which names the offer has taken. `redirect` is given
    /// each file's kind and document, to follow one of the new names.
    pub fn make_way(
        &self,
        groups: &mut [UnsavedGroup],
        free_name: impl Fn(&str, &Path, &dyn Fn(&str) -> bool) -> String,
        redirect: impl Fn(&str, &mut Json, &Displaced),
    ) -> Vec<Displaced> {
        let all = || groups.iter().flat_map(|group| &group.files);
        let own: Vec<PathBuf> = all().filter_map(|it| Some(it.saved.as_ref()?.path.clone())).collect();
        let mut names: Vec<String> = all().map(|it| it.name().to_owned()).collect();
        let mut displaced = Vec::new();
        for group in groups.iter_mut() {
            group.files.retain_mut(|unsaved| {
                if !self.is_taken(unsaved, &own) {
                    return true;
                }
                let old = unsaved.name().to_owned();
                let Some(edited) = &mut unsaved.edited else { return false };
                if self.find(&edited.path).is_some_and(|it| ***self[it].text() == edited.text) {
                    return false;
                }
                let new = free_name(&unsaved.kind, &edited.path, &|name| {
                    names.iter().any(|it| it.eq_ignore_ascii_case(name))
                });
                edited.path.set_file_name(format!("{new}.json"));
                unsaved.saved = None;
                unsaved.clashes.clear();
                names.push(new.clone());
                displaced.push(Displaced { kind: unsaved.kind.clone(), old, new });
                true
            });
        }
        for unsaved in groups.iter_mut().flat_map(|group| &mut group.files).filter(|_| !displaced.is_empty())
        {
            let Some(edited) = &mut unsaved.edited else { continue };
            let Some(content) = edited.content() else { continue };
            let mut root = content.root();
            for moved in &displaced {
                redirect(&unsaved.kind, &mut root, moved);
            }
            edited.text = content.with_root(root).text();
        }
        displaced
    }

    /// Brings each group back as an unsaved step, which can be undone. Gives their drafts.
    pub fn take_offer(&mut self, offer: Offer, format: impl Fn(&str, &Path) -> Format) -> Vec<FileId> {
        let mut files = Vec::new();
        for group in &offer.groups {
            files.extend(self.restore(group, &format));
        }
        self.keep_unsaved();
        if self.recovery.fault().is_none() {
            offer.discard();
        }
        files
    }
}
