//! Renames a file, and every mention of it.

use std::{collections::BTreeSet, path::Path};

use glassmind_editor::{
    drafts::{Change, FileId, Version},
    graph_edit::Refusal,
};

use super::{
    Workspace,
    references::{Kind, Reach, Site, Survey, Walker},
};
use crate::{
    document::{FileKind, files},
    project::name_of,
};

impl Workspace {
    /// One undoable step, which is on disk only once it is saved. Gives the other files that it changed.
    pub fn rename(&mut self, file: FileId, new: &str) -> Result<BTreeSet<FileId>, Refusal> {
        let Kind::File(kind) = self.kind_of(file) else { return Ok(BTreeSet::new()) };
        let old_path = self.store[file].path().to_owned();
        let (old, new_path) =
            (self.store[file].name().to_owned(), old_path.with_file_name(format!("{new}.json")));
        let failed = |why: String| format!("{old} was not renamed: {why}.");
        let is_respelling = old.eq_ignore_ascii_case(new);
        let mut survey = self.survey_from(file);
        survey.read_all(Reach::Everything).map_err(failed)?;
        survey.check_unreadable(&old).map_err(failed)?;
        if !is_respelling {
            self.free_path(kind, new)?;
            if survey.has_name(kind, new) || survey.project.has_file(&new_path) {
                return Err(format!("There is already {} named {new}.", kind.with_article()));
            }
        }
        for user in survey.users_of(&old_path, kind) {
            // Names are found in any letter case, so that is no reason to copy a built-in file.
            if !(is_respelling && survey.files[&user].is_built_in) {
                redirect(&mut survey, &user, kind, &old_path, new);
            }
        }
        let mut content = self.store[file].content().clone();
        if content
            .field("name")
            .and_then(|name| name.as_str())
            .is_some_and(|it| it.eq_ignore_ascii_case(&old))
        {
            content.set("name", Some(new.into()));
        }
        let mut change = Change::default();
        self.take_edits(survey, &mut change);
        change.versions.insert(file, Version { path: new_path, content, exists: true });
        let mut others = self.commit(change);
        others.remove(&file);
        Ok(others)
    }

    /// The file to rename, if a graph has one of its own.
    pub(super) fn file_of_graph(&self, name: &str) -> Result<FileId, Refusal> {
        let graph = self.graphs.require(name)?;
        let draft = &self.store[graph.home.file];
        if graph.home.inline.is_some() {
            let holder = self.store.listed([graph.home.file]);
            return Err(format!("It is written inside {holder}, and has no name of its own."));
        }
        if !name.contains('#') && !graph.short_name().eq_ignore_ascii_case(draft.name()) {
            return Err(format!("It is a link to {}. Rename that.", files::shown(draft.path())));
        }
        Ok(graph.home.file)
    }
}

fn redirect(survey: &mut Survey, user: &Path, kind: FileKind, old_path: &Path, new: &str) {
    let (its_kind, mut root) = (survey.files[user].kind, survey.files[user].root.clone());
    let old = name_of(old_path).unwrap_or_default();
    Walker::new(&survey.project.registry).walk(its_kind, &mut root, |site, name| {
        if site != Site::File(kind) {
            return true;
        }
        if name.eq_ignore_ascii_case(old) {
            new.clone_into(name);
        } else if kind == FileKind::Level && survey.meaning(user, kind, name).is_some_and(|it| it == old_path)
        {
            let folder = name.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
            name.replace_range(folder.., &format!("{new}.json"));
        }
        true
    });
    survey.edit(user, root);
}
