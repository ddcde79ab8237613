//! Follows unsaved renames into files that missed them: those written since, or taken back to before them.

use std::{collections::BTreeSet, path::Path};

use glassmind_editor::{
    drafts::{Change, FileId, Version},
    graph_edit,
};

use super::{
    Workspace,
    references::{Kind, Reach, Site, Survey, Walker},
};
use crate::document::FileKind;

impl Workspace {
    /// Call before these files are saved. Makes a step of its own if it finds anything.
    pub(super) fn catch_up_for_saving(&mut self, files: &BTreeSet<FileId>) -> Result<(), String> {
        let mut survey = Survey::new(self.drafted());
        self.catch_up(&mut survey, files, &[])?;
        let mut change = Change::default();
        for &file in files {
            let (draft, Kind::File(kind)) = (&self.store[file], self.kind_of(file)) else { continue };
            // A file whose making was undone stays if something has come to need it.
            if draft.saved().exists && !draft.now().exists {
                survey.read_all(Reach::Everything)?;
                if survey.misses(kind, draft.name()) {
                    change.versions.insert(file, Version { exists: true, ..draft.saved().clone() });
                }
            }
        }
        self.take_edits(survey, &mut change);
        change.topics.extend(files.iter().map(|&file| file.into()));
        self.commit(change);
        Ok(())
    }

    /// Follows the renames of these files and of their ports. An old name may since have been taken again, so it
    /// is followed only where it means nothing, or in the files that are `stale`.
    pub(super) fn catch_up(
        &self,
        survey: &mut Survey,
        files: &BTreeSet<FileId>,
        stale: &[&Path],
    ) -> Result<(), String> {
        let mut moves = Vec::new();
        for &file in files {
            let (saved, now) = (self.store[file].saved(), self.store[file].now());
            if let Kind::File(kind) = self.kind_of(file)
                && saved.exists
                && now.exists
                && saved.path != now.path
            {
                moves.push((Site::File(kind), kind, saved.name(), now.name()));
            }
        }
        if !moves.is_empty() {
            survey.read_all(Reach::Everything)?;
            for path in survey.files.keys().cloned().collect::<Vec<_>>() {
                let (kind, mut root) = (survey.files[&path].kind, survey.files[&path].root.clone());
                Walker::new(&self.project.registry).walk(kind, &mut root, |site, name| {
                    if let Some(&(_, kind, _, new)) =
                        moves.iter().find(|it| it.0 == site && it.2.eq_ignore_ascii_case(name))
                        && (stale.contains(&path.as_path()) || survey.meaning(&path, kind, name).is_none())
                    {
                        new.clone_into(name);
                    }
                    true
                });
                survey.edit(&path, root);
            }
        }
        for (file, [old, new]) in self.moved_ports(files) {
            self.follow_port(survey, file, None, [old, new])?;
        }
        Ok(())
    }

    /// Each port that a circuit has as it is saved and lacks now, with the id that it has come to.
    fn moved_ports(&self, files: &BTreeSet<FileId>) -> Vec<(FileId, [&str; 2])> {
        let mut moved = Vec::new();
        for &file in files.iter().filter(|&&file| self.kind_of(file) == Kind::File(FileKind::Circuit)) {
            let draft = &self.store[file];
            let has = |version: &Version, id: &str| {
                version
                    .content
                    .field("nodes")
                    .is_some_and(|nodes| nodes.items().iter().any(|it| graph_edit::id_of(it) == id))
            };
            // A rename may have been undone, so each leads both ways.
            let renames =
                || self.port_renames.iter().filter(move |(its, _)| *its == file).map(|(_, ids)| ids);
            let links = || renames().flat_map(|[a, b]| [(a.as_str(), b.as_str()), (b.as_str(), a.as_str())]);
            let lost: BTreeSet<_> =
                links().map(|it| it.0).filter(|id| has(draft.saved(), id) && !has(draft.now(), id)).collect();
            for old in lost {
                let mut reached = vec![old];
                while let Some((_, next)) =
                    links().find(|(from, to)| reached.contains(from) && !reached.contains(to))
                {
                    reached.push(next);
                }
                let new = reached.into_iter().find(|id| has(draft.now(), id) && !has(draft.saved(), id));
                moved.extend(new.map(|new| (file, [old, new])));
            }
        }
        moved
    }
}
