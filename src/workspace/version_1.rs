//! Reads the recovery copies of version 1, which had a folder for a project's graphs and one for each level.

use std::path::{Path, PathBuf};

use glassmind_editor::{
    drafts::{Content, Text, Unsaved, UnsavedGroup},
    graph_edit,
    kinds::kind_and_name,
    project::{read_graph, write_graph},
};
use serde::Deserialize;

use super::Workspace;
use crate::{
    document::{FileKind, Json, Problems, files},
    project::{Origin, Project},
};

#[derive(Deserialize)]
struct GraphsFile {
    drafts: Vec<GraphCopy>,
}

/// Both texts have an id on every node, whether the file had or not.
#[derive(Deserialize)]
struct GraphCopy {
    name: String,
    saved: String,
    text: String,
}

/// Both texts are objects of the edited fields alone. One that only `saved` has was removed.
#[derive(Deserialize)]
struct LevelFile {
    saved: String,
    edited: String,
}

fn content_of(text: &str) -> Option<Content> {
    Content::read("", text.as_bytes().into()).ok()
}

fn on_disk(origin: &Origin) -> Option<Content> {
    Content::read("", origin.bytes()?.into()).ok()
}

fn unsaved(kind: FileKind, path: &Path, saved: Option<&Content>, edited: &Content) -> Unsaved {
    let text = |content: &Content| Text { path: path.to_owned(), text: content.text() };
    Unsaved {
        kind: kind.keyword().to_owned(),
        saved: saved.map(text),
        edited: Some(text(edited)),
        clashes: Default::default(),
        raw_text: None,
    }
}

fn groups(files: Vec<Unsaved>) -> Vec<UnsavedGroup> {
    files.into_iter().map(|file| UnsavedGroup { files: vec![file], ..UnsavedGroup::default() }).collect()
}

impl Workspace {
    pub(super) fn offer_version_1(&mut self) {
        let Some(folder) = self.store.recovery.folder().map(Path::to_owned) else { return };
        let (project, level) = (self.project.clone(), self.level().map(|draft| draft.saved().path.clone()));
        let hash = |path: &Path| format!("{:016x}", crate::hash::of(&path.to_string_lossy()));
        let Some(top) = project.folder() else { return };
        let trees = if project.has_root() { top.join(FileKind::Tree.folder()) } else { top.to_owned() };
        for file in files::entries(&folder.join(hash(&trees.join(".json")))) {
            self.store.recovery.offer(file, |bytes| {
                Some(groups(graph_copies(&project, level.as_deref(), serde_json::from_slice(bytes).ok()?)))
            });
        }
        let Some(path) = level else { return };
        let Some(now) = self.level().map(|draft| draft.saved().content.clone()) else { return };
        for file in files::entries(&folder.join(format!("level-{}", hash(&path)))) {
            self.store.recovery.offer(file, |bytes| {
                let file: LevelFile = serde_json::from_slice(bytes).ok()?;
                let (old, new) = (content_of(&file.saved)?, content_of(&file.edited)?);
                let [saved, edited] = [&old, &new].map(|fields| {
                    let mut content = now.clone();
                    for name in old.differences(&new) {
                        content.set(name, fields.field(name).map(|json| Json::clone(json)));
                    }
                    content
                });
                Some(groups(vec![unsaved(FileKind::Level, &path, Some(&saved), &edited)]))
            });
        }
    }
}

/// A file that may hold several of the graphs, as it was and as it was edited.
struct Holder {
    kind: FileKind,
    path: PathBuf,
    saved: Content,
    edited: Content,
}

fn graph_copies(project: &Project, level: Option<&Path>, file: GraphsFile) -> Vec<Unsaved> {
    let (mut holders, mut new_files) = (Vec::<Holder>::new(), Vec::new());
    for copy in file.drafts {
        let (kind, name) = kind_and_name(&copy.name);
        let Some(edited) = content_of(&copy.text) else { continue };
        if place_copy(project, level, &copy, &edited, &mut holders).is_none() {
            new_files.push(unsaved(
                kind,
                &project.draft_path_of_new(kind, &name.replace(['#', '.', '/', '\\'], "_")),
                None,
                &edited,
            ));
        }
    }
    let held = holders.iter().map(|it| unsaved(it.kind, &it.path, Some(&it.saved), &it.edited));
    held.chain(new_files).collect()
}

/// Puts a copy in the file that its graph belongs to, if there is still one.
fn place_copy(
    project: &Project,
    level: Option<&Path>,
    copy: &GraphCopy,
    edited: &Content,
    holders: &mut Vec<Holder>,
) -> Option<()> {
    let (kind, name) = kind_and_name(&copy.name);
    let (holder_kind, origin, inline) = match name.split_once('#') {
        None => (kind, project.locate(kind, name).ok()?, None),
        Some((file, _)) => {
            // It is in the level of that name, or in an archetype that some level uses.
            let mut levels: Vec<String> = level.map(files::shown).into_iter().collect();
            levels.push(file.to_owned());
            levels.extend(project.list(FileKind::Level).into_keys());
            let graph = levels.iter().find_map(|level| {
                project
                    .open_level(level, &mut Problems::default())?
                    .inline_graphs
                    .remove(&(kind, name.to_owned()))
            })?;
            (graph.kind, graph.origin, Some(graph.path))
        }
    };
    let path = project.draft_path(holder_kind, &origin);
    if holders.iter().all(|holder| holder.path != path) {
        let content = on_disk(&origin)?;
        holders.push(Holder {
            kind: holder_kind,
            path: path.clone(),
            saved: content.clone(),
            edited: content,
        });
    }
    let holder = holders.iter_mut().find(|holder| holder.path == path)?;
    let (inline, was) = (inline.as_ref(), content_of(&copy.saved).unwrap_or_default().root());
    let mut now = read_graph(inline, &holder.saved)?;
    graph_edit::set_tree_field(&mut now, &["kind"], was.get("kind").cloned()).ok()?;
    graph_edit::give_ids(&mut now);
    if now != was {
        holder.saved = write_graph(inline, &holder.saved, was)?;
    }
    holder.edited = write_graph(inline, &holder.edited, edited.root())?;
    Some(())
}
