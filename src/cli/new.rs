use std::{
    io::Write,
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};
use serde_json::json;

use super::{
    Failure, tell,
    writing::{Existing, write_all},
};
use crate::{
    document::{Document, FileKind, Json, Problems, VERSION, files, is_device_name},
    project::{MANIFEST_FILE, PROJECT_KIND, Project, slug, title_for},
    schema::Subject,
};

static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/starter");
static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");
static MINDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/minds");

#[derive(Clone, Copy, clap::ValueEnum)]
enum Template {
    /// A yard with a watchman, a lever and a gate
    Starter,
    /// A maze chase with four pursuers
    Maze,
    /// A twin-stick shooter with waves and barrels
    Shooter,
    /// Grass, rabbits and foxes
    Ecology,
    /// A state machine, a planner and a utility selector
    Minds,
}

impl Template {
    /// Each file's path in the project, and its content.
    fn files(self) -> Vec<(&'static Path, &'static [u8])> {
        let top = match self {
            Self::Starter => Some(&STARTER),
            Self::Maze => GAMES.get_dir("maze"),
            Self::Shooter => GAMES.get_dir("shooter"),
            Self::Ecology => GAMES.get_dir("ecology"),
            Self::Minds => Some(&MINDS),
        };
        let (mut files, mut folders) = (Vec::new(), Vec::from_iter(top));
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(
                folder
                    .files()
                    .filter_map(|file| Some((file.path().strip_prefix(top?.path()).ok()?, file.contents()))),
            );
        }
        files.sort();
        files
    }
}

/// Writes a small, playable project, with schemas for your text editor. It never overwrites a file.
#[derive(clap::Args)]
pub(super) struct New {
    /// The project's folder, which is made if it is missing.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What to start from.
    #[arg(long, value_name = "NAME", ignore_case = true, default_value = "starter")]
    template: Template,
}

impl New {
    pub fn run(self, project: &Project, out: &mut dyn Write) -> Result<(), Failure> {
        let name = self.folder.file_name().unwrap_or_default().to_string_lossy();
        if is_device_name(&name) && !files::is_folder(&self.folder) {
            return Err(Failure::Usage(format!(
                "Windows keeps the name {name} for a device; choose another"
            )));
        }
        let built_in = Project::built_in(project.registry.clone());
        let (manifests, content): (Vec<_>, Vec<_>) =
            self.template.files().into_iter().partition(|(path, _)| *path == Path::new(MANIFEST_FILE));
        let mut new = vec![(
            self.folder.join(MANIFEST_FILE),
            self.manifest(manifests.first().map(|(_, bytes)| *bytes)).into_bytes(),
        )];
        new.extend(content.into_iter().map(|(path, bytes)| (self.folder.join(path), bytes.to_vec())));
        new.extend(Subject::all().map(|subject| {
            (self.folder.join(subject.path_in_project()), subject.text(&built_in).into_bytes())
        }));
        // An editor's settings are often there before the project is, and the files name their schemas too.
        let settings = self.folder.join(".vscode/settings.json");
        new.extend((!files::exists(&settings)).then(|| (settings, editor_settings().into_bytes())));
        // What a run that was cut short has written is not in the way of the rest.
        if new.iter().any(|(path, _)| !files::exists(path)) {
            new.retain(|(path, text)| {
                !files::is_file(path) || !files::read(path).is_ok_and(|old| old == *text)
            });
        }
        write_all(&new, Existing::Refuse, "choose an empty folder")?;
        for (path, _) in &new {
            writeln!(out, "{}", files::shown(path))?;
        }
        let folder = files::shown(&self.folder);
        let folder = if folder.contains(' ') { format!("\"{folder}\"") } else { folder };
        tell(&format!("play it with: glassmind play {folder}"));
        Ok(())
    }

    /// The template's, if it has one, under the folder's name.
    fn manifest(&self, template: Option<&[u8]>) -> String {
        let folder = files::resolved(&self.folder);
        let title = title_for(&folder);
        // Two authors may each have a `mygame`, and a friend may be given both.
        let id = format!("{}-{:06x}", slug(&title), crate::hash::of(&folder.to_string_lossy()) >> 40);
        let schema = Subject::Project.path_in_project();
        let mut root = Json::from(
            json!({ "$schema": schema, "version": VERSION, "kind": PROJECT_KIND, "title": title, "id": id }),
        );
        let template =
            template.and_then(|bytes| Document::from_bytes(MANIFEST_FILE, bytes, &mut Problems::default()));
        for member in template.iter().flat_map(|document| document.root.members()) {
            if root.get(&member.key).is_none() {
                root.set(&member.key, member.value.clone());
            }
        }
        root.to_file_text()
    }
}

/// Gives a file in a content folder its schema, even before it has a `$schema`.
fn editor_settings() -> String {
    let schemas = FileKind::ALL.map(|kind| {
        let url = format!("./{}", Subject::Content(kind).path_in_project());
        json!({ "fileMatch": [format!("/{}/*.json", kind.folder())], "url": url })
    });
    format!("{:#}\n", json!({ "json.schemas": schemas }))
}
