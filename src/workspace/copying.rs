//! Gives one level its own copies of files, so that a change to them leaves other levels as they are.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use glassmind_editor::{
    drafts::{Backing, Change, Content, FileId},
    graph_edit::Refusal,
    project::Receipt,
};

use super::{
    Workspace,
    references::{Kind, Reach, Survey, Walker},
    signals::level_in,
    things::pin_ids,
};
use crate::{
    document::{FileKind, Json},
    project::name_of,
};

impl Workspace {
    /// `roots` are new versions of a level and of all that it uses. What another level uses too stays as it is, and
    /// this level gets a copy, unless the other is among those `alike`, which are changed in the same way.
    pub(super) fn edit_or_copy(
        &self,
        survey: &mut Survey,
        level: &Path,
        mut roots: BTreeMap<PathBuf, Json>,
        alike: &[&Path],
    ) -> Result<(), String> {
        let is_changed = |survey: &Survey, path: &Path, root: &Json| survey.files[path].root != *root;
        let mut shared = BTreeSet::new();
        if roots.iter().any(|(path, root)| path != level && is_changed(survey, path, root)) {
            survey.read_all(Reach::Everything)?;
            for other in survey.levels().iter().filter(|it| *it != level && !alike.contains(&it.as_path())) {
                shared.extend(survey.used_by(other));
            }
        }
        let walker = Walker::new(&self.project.registry);
        let mut copies = BTreeMap::<PathBuf, (FileKind, String)>::new();
        // A copy changes the files that name it, which may then need copies of their own.
        loop {
            let is_due = |(path, root): &(&PathBuf, &Json)| {
                shared.contains(*path) && !copies.contains_key(*path) && is_changed(survey, path, root)
            };
            let Some(path) = roots.iter().find(is_due).map(|(path, _)| path.clone()) else { break };
            let Kind::File(kind) = survey.files[&path].kind else { break };
            let old = name_of(&path).unwrap_or_default();
            let wanted = format!("{old}_{}", name_of(level).unwrap_or_default());
            let new = self.free_name(kind, &wanted, |it| {
                survey.has_name(kind, it) || copies.values().any(|copy| copy.1 == it)
            });
            for (user, root) in &mut roots {
                if let Some(root) = level_in(root).filter(|_| kind == FileKind::Archetype && user == level) {
                    keep_agent_names(root, old);
                }
                walker.redirect(survey.files[user].kind, root, kind, [old, &new]);
            }
            copies.insert(path, (kind, new));
        }
        for (path, root) in roots {
            match copies.get(&path) {
                Some((kind, name)) => survey.create(*kind, name, root),
                None => survey.edit(&path, root),
            }
        }
        Ok(())
    }

    /// Saves the level under another name, and goes on with that. The first goes back to how it was last saved,
    /// apart from following the graphs and ports that have been renamed since.
    pub fn save_level_as(&mut self, name: &str) -> Result<Receipt, Refusal> {
        let old = self.level.ok_or("No level is open.")?;
        let (mut path, draft) = (self.free_path(FileKind::Level, name)?, &self.store[old]);
        if draft.is_unread() {
            return Err("Mend the level's file first.".to_owned());
        }
        // It may use files that lie beside it.
        if matches!(draft.backing(), Backing::File(_) | Backing::Lost) {
            path = draft.path().with_file_name(format!("{name}.json"));
        }
        let mut content = draft.content().clone();
        // Unless they were edited, its title and its place in the list stay the first's alone.
        for (field, value) in [("name", Some(name.into())), ("menu", None)] {
            if content.field(field) == draft.saved().content.field(field) {
                content.set(field, value);
            }
        }
        let mut survey =
            self.part_from(old, &path, &content).map_err(|why| format!("Did not save: {why}."))?;
        if let Some(new) = survey.files.remove(&path) {
            content = content.with_root(new.root);
        }
        // The editor's own gestures count up from 0 and down from the top.
        let gesture = (1 << 62) + self.store.revision();
        let mut change = Change { gesture: Some(gesture), ..Change::default() };
        self.take_edits(survey, &mut change);
        self.commit(change);
        self.save_new_level(&path, content).inspect_err(|_| self.store.cancel(gesture))
    }

    /// A survey in which a new level has the edits of `old`, with copies of the files that followed its ids.
    fn part_from(&self, old: FileId, path: &Path, content: &Content) -> Result<Survey, String> {
        let (mut survey, old_path) = (self.survey_from(old), self.store[old].path());
        survey.read_all(Reach::Everything)?;
        let used = survey.used_by(old_path);
        let walker = self.walker(&survey, &used);
        let has_followed_ids = |file: FileId| {
            let (draft, kind) = (&self.store[file], self.kind_of(file));
            kind != Kind::LEVEL
                && walker.ids(kind, &mut draft.content().root())
                    != walker.ids(kind, &mut draft.saved().content.root())
        };
        let mut group = self.store.group([old]).files;
        group.retain(|&file| self.store[file].saved().exists && (file == old || has_followed_ids(file)));

        let mut roots: BTreeMap<_, _> =
            used.iter().map(|path| (path.clone(), survey.files[path].root.clone())).collect();
        roots.remove(old_path);
        roots.insert(path.to_owned(), content.root());
        let stale: Vec<_> = group.iter().map(|&file| self.store[file].path()).collect();
        for &file in &group {
            survey.edit(self.store[file].path(), self.store[file].saved().content.root());
        }
        self.catch_up(&mut survey, &self.store.unsaved().collect(), &stale)?;
        survey.add(path, Kind::LEVEL, content.root());
        self.edit_or_copy(&mut survey, path, roots, &[])?;
        Ok(survey)
    }
}

/// Agents with no id are called after their archetype, which is about to have another name.
fn keep_agent_names(level: &mut Json, archetype: &str) {
    let is_of_it =
        |json: &Json| json.text_of("archetype").is_some_and(|it| it.eq_ignore_ascii_case(archetype));
    pin_ids(level, "agents", |json, _| is_of_it(json));
    for entry in level.get_mut("scatter").and_then(Json::items_mut).into_iter().flatten() {
        if is_of_it(entry) && entry.get("name").is_none() {
            entry.set("name", archetype);
        }
    }
}
