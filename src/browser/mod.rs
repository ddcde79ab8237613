//! The game in a web page. `web/site` is the other half.
//!
//! The page stands in for the command line: it makes an instance of the program for each [`Errand`].
//! So the player's files are still in reach after the game has crashed, and no upload can crash it.

mod archive;
mod bundle;
mod checking;
pub(crate) mod files;
pub(crate) mod page;
mod placing;
mod start;
mod upload;

use std::{path::Path, process::ExitCode, sync::Arc};

use serde::Deserialize;
use serde_json::{Value as Plain, json};

use crate::{
    project::Project,
    tree::Registry,
    world::{Mind, World},
};

#[derive(Deserialize)]
#[serde(tag = "errand", rename_all = "snake_case")]
enum Errand {
    /// With what the page's address asks for.
    Play { level: Option<String>, run: Option<String> },
    /// Proposes a ZIP file of this name, with the given files at these paths.
    Pack { name: String, paths: Vec<String> },
    /// Proposes the given files, which have these names, at their places. Answers with an [`upload::Verdict`].
    Upload { names: Vec<String> },
    /// Answers with the hash that `glassmind run` prints, to tell whether a browser simulates alike.
    Hash { level: String, ticks: u64 },
}

/// The whole game in a web page, with these node types. It returns once the page has taken over the frames.
pub fn main(registry: Registry<Mind>) -> ExitCode {
    page::report_panics();
    // An exported game's levels may also lie in its top folder.
    let mut project = Project::open(files::ROOT, Arc::new(registry));
    if page::is_exported() {
        project = project.within(Path::new(files::ROOT));
        project.is_exported = true;
    }
    let errand = serde_json::from_str(&page::errand()).map_err(|error| format!("a bad errand: {error}"));
    let answer = errand.and_then(|errand| carry_out(errand, &project));
    // Opening the window has put macroquad's hook in place of ours.
    page::report_panics();
    page::answer(&answer.map_or_else(|fault| json!({ "fault": fault }), |value| json!({ "value": value })));
    ExitCode::SUCCESS
}

/// A file on its way in or out. Its path has `/` between the parts.
struct File {
    path: String,
    bytes: Vec<u8>,
}

fn given(paths: Vec<String>) -> impl Iterator<Item = File> {
    paths.into_iter().enumerate().map(|(index, path)| File { path, bytes: page::given(index) })
}

fn carry_out(errand: Errand, project: &Project) -> Result<Plain, String> {
    match errand {
        Errand::Play { level, run } => {
            start::play(project, level, run.as_deref().map(Path::new)).map(Plain::from)
        }
        Errand::Pack { name, paths } => {
            let packed = archive::pack(given(paths)).map_err(|error| error.to_string())?;
            page::propose(&name, &packed);
            Ok(Plain::Null)
        }
        Errand::Upload { names } => Ok(json!(upload::judge(given(names), project))),
        Errand::Hash { level, ticks } => {
            let level = project.load_level(&level).map_err(|problems| problems.to_string())?;
            let mut world = World::new(&level, level.seed());
            for _ in 0..ticks {
                world.step(&[]);
            }
            Ok(format!("{:016x}", world.hash()).into())
        }
    }
}
