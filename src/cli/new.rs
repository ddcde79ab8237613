use std::{io::Write, path::PathBuf};

use serde_json::json;

use super::{
    Failure, tell,
    writing::{Existing, write_all},
};
use crate::{
    document::{FileKind, files},
    project::Project,
    schema::Subject,
};

macro_rules! starter {
    ($($path:literal),*) => {
        [$(($path, include_str!(concat!("../../starter/", $path)))),*]
    };
}

const STARTER: [(&str, &str); 4] = starter![
    "levels/start.json",
    "graphs/trees/watchman.json",
    "graphs/circuits/timed_gate.json",
    "assets/archetypes/watchman.json"
];

/// Writes a small, playable project, with schemas for your text editor. It never overwrites a file.
#[derive(clap::Args)]
pub(super) struct New {
    /// The project's folder, which is made if it is missing.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl New {
    pub fn run(self, project: &Project, out: &mut dyn Write) -> Result<(), Failure> {
        let built_in = Project::built_in(project.registry.clone());
        let content = STARTER.map(|(path, text)| (path.to_owned(), text.to_owned()));
        let schemas = Subject::all().map(|subject| (subject.path_in_project(), subject.text(&built_in)));
        let mut new: Vec<_> =
            content.into_iter().chain(schemas).map(|(path, text)| (self.folder.join(path), text)).collect();
        // An editor's settings are often there before the project is, and the files name their schemas too.
        let settings = self.folder.join(".vscode/settings.json");
        new.extend((!files::exists(&settings)).then(|| (settings, editor_settings())));
        // What a run that was cut short has written is not in the way of the rest.
        if new.iter().any(|(path, _)| !files::exists(path)) {
            new.retain(|(path, text)| {
                !files::is_file(path) || !files::read(path).is_ok_and(|old| old == text.as_bytes())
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
}

/// Gives a file in a content folder its schema, even before it has a `$schema`.
fn editor_settings() -> String {
    let schemas = FileKind::ALL.map(|kind| {
        let url = format!("./{}", Subject::Content(kind).path_in_project());
        json!({ "fileMatch": [format!("/{}/*.json", kind.folder())], "url": url })
    });
    format!("{:#}\n", json!({ "json.schemas": schemas }))
}
