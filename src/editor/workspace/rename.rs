//! Renames a tree or a circuit: its file, and every other file that names it.

use std::path::PathBuf;

use super::{
    Clash, Workspace,
    draft::{Draft, Home, normal_text},
    full_name, kind_and_name, reference_field,
};
use crate::{
    document::{Document, FileKind, Json, Problems, Span, files, name_fault, quoted},
    editor::graph_edit::Refusal,
    project::Origin,
};

impl Workspace {
    /// One undoable step. `old` is a full name, and `new` is what files will call it. Gives the other files that were rewritten.
    pub fn rename(&mut self, old: &str, new: &str) -> Result<Vec<PathBuf>, Refusal> {
        let kind = kind_and_name(old).0;
        if let Some(fault) = name_fault(new) {
            return Err(format!("{} cannot be a {}'s name: {fault}.", quoted(new), kind.keyword()));
        }
        if self.catalogue(kind).keys().any(|taken| taken.eq_ignore_ascii_case(new)) {
            return Err(format!("There is already a {} named {new}.", kind.keyword()));
        }
        let new = &full_name(kind, new);
        let before = self.change(old)?.version();
        let rewritten = self.move_tree(old, new)?;
        let draft = self.change(new)?;
        draft.begin_step();
        draft.undo.pop();
        draft.undo.push(before);
        Ok(rewritten)
    }

    /// The old file goes last, so wherever this stops, every name still means a tree. Unsaved edits stay unsaved.
    pub(super) fn move_tree(&mut self, old: &str, new: &str) -> Result<Vec<PathBuf>, Refusal> {
        let failed = |why: String| format!("{old} was not renamed: {why}.");
        let (kind, short) = kind_and_name(new);
        if self.drafts.contains_key(new) || matches!(self.project.locate(kind, short), Ok(Origin::Disk(_))) {
            return Err(failed(format!("there is already a {} named {short}", kind.keyword())));
        }
        let draft = self.change(old)?;
        draft.look_at_file(true);
        let (home, saved) = (draft.home.clone(), retitled(&draft.saved, short));
        match (&home, &draft.clash) {
            (Home::Inline(_), _) => {
                return Err(failed(
                    "it is written inside another file, and has no name of its own".to_owned(),
                ));
            }
            (_, Some(Clash::Changed(_) | Clash::Unreadable(_))) => {
                return Err(failed("first choose which version of its file to keep".to_owned()));
            }
            _ => {}
        }
        let mut rewritten = Vec::new();
        let mut new_home = Home::Nowhere;
        if let Home::File(origin) = &home {
            let users = self.users_of(old, new).map_err(failed)?;
            let path = match origin {
                Origin::Disk(path) => path.with_file_name(format!("{short}.json")),
                Origin::BuiltIn { .. } => self.project.save_path(kind, short, None).map_err(failed)?,
            };
            if files::is_file(&path) {
                return Err(failed(format!("{} is in the way", files::shown(&path))));
            }
            for (path, text) in [(path.clone(), saved.clone())].iter().chain(&users) {
                files::save(path, text)
                    .map_err(|error| failed(format!("{}: {error}", files::shown(path))))?;
            }
            if let Origin::Disk(old_path) = origin {
                files::remove(old_path)
                    .map_err(|error| failed(format!("{}: {error}", files::shown(old_path))))?;
            }
            rewritten = users.into_iter().map(|(path, _)| path).collect();
            new_home = Home::File(Origin::Disk(path));
        }
        if let Some(mut draft) = self.drafts.remove(old) {
            (draft.name, draft.home, draft.saved) = (new.to_owned(), new_home, saved);
            draft.set_text(retitled(draft.text(), short));
            draft.last_valid.iter_mut().for_each(|valid| valid.rename(short));
            self.drafts.values_mut().for_each(|user| user.redirect(old, new));
            self.drafts.insert(new.to_owned(), draft);
        }
        self.renames.push((old.to_owned(), new.to_owned()));
        Ok(rewritten)
    }

    /// The new text of each file that names the tree. A built-in one gets a copy in the project.
    fn users_of(&self, old: &str, new: &str) -> Result<Vec<(PathBuf, String)>, String> {
        let mut users = Vec::new();
        for kind in FileKind::ALL {
            for (name, origin) in self
                .project
                .list(kind)
                .into_iter()
                .filter(|(name, _)| (kind, name.as_str()) != kind_and_name(old))
            {
                let Some(document) = origin.read(&mut Problems::default()) else {
                    if origin
                        .bytes()
                        .is_some_and(|bytes| String::from_utf8_lossy(&bytes).contains(kind_and_name(old).1))
                    {
                        return Err(format!(
                            "the {} {name} may use it, and cannot be read; mend that first",
                            kind.keyword()
                        ));
                    }
                    continue;
                };
                if let Some(text) = redirected(&document, old, new) {
                    users.push((self.project.save_path(kind, &name, Some(&origin))?, text));
                }
            }
        }
        Ok(users)
    }
}

impl Draft {
    /// In its history too, or an undo would bring back a name that means nothing.
    fn redirect(&mut self, old: &str, new: &str) {
        let redirect = |text: &str| {
            let changed = parsed(text).and_then(|document| redirected(&document, old, new));
            changed
                .as_deref()
                .and_then(parsed)
                .map_or_else(|| text.to_owned(), |document| normal_text(document.root))
        };
        self.undo.iter_mut().chain(&mut self.redo).for_each(|version| version.text = redirect(&version.text));
        self.saved = redirect(&self.saved);
        self.set_text(redirect(self.text()));
    }
}

fn parsed(text: &str) -> Option<Document> {
    Document::from_text("", text, &mut Problems::default())
}

fn retitled(text: &str, name: &str) -> String {
    let Some(Document { mut root, .. }) = parsed(text).filter(|document| document.root.get("name").is_some())
    else {
        return text.to_owned();
    };
    root.set("name", name);
    root.to_file_text()
}

/// The file's text with only the name changed, so that its owner's formatting stays. `None` if it does not use the name.
fn redirected(document: &Document, old: &str, new: &str) -> Option<String> {
    let mut spans = Vec::new();
    let ((kind, old), new) = (kind_and_name(old), kind_and_name(new).1);
    find_references(&document.root, reference_field(kind), old, &mut spans);
    let mut text = document.source.text.clone();
    for span in spans.iter().rev() {
        text.replace_range(span.start as usize..span.end as usize, &serde_json::Value::from(new).to_string());
    }
    (!spans.is_empty()).then_some(text)
}

fn find_references(json: &Json, field: &str, name: &str, spans: &mut Vec<Span>) {
    json.items().iter().for_each(|item| find_references(item, field, name, spans));
    for member in json.members() {
        match member.key.to_ascii_lowercase().as_str() {
            key if key == field
                && member.value.as_str().is_some_and(|tree| tree.eq_ignore_ascii_case(name)) =>
            {
                spans.push(member.value.span)
            }
            // Here the field's name would be a key of the author's.
            "blackboard" | "with" | "keys" | "inputs" | "outputs" => {}
            _ => find_references(&member.value, field, name, spans),
        }
    }
}
