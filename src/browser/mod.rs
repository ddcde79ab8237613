//! The game in a web page. `web/site` is the other half.
//!
//! The page stands in for the command line: it makes an instance of the program for each [`Errand`].
//! So the player's files are still in reach after the game has crashed, and no upload can crash it.

mod bundle;
pub(crate) mod files;
pub(crate) mod page;
mod start;
mod store;
mod upload;

use std::{path::Path, process::ExitCode, sync::Arc};

use serde::Deserialize;
use serde_json::{Value as Plain, json};

use crate::{
    project::{MANIFEST_FILE, Project},
    tree::Registry,
    world::{Mind, World},
};

#[derive(Deserialize)]
#[serde(tag = "errand", rename_all = "snake_case")]
enum Errand {
    /// With what the page's address asks for.
    Play {
        level: Option<String>,
        run: Option<String>,
    },
    /// Answers with the text of a file.
    Read {
        path: String,
    },
    /// Answers with the text of a [`bundle`].
    Bundle,
    Upload(upload::Upload),
    /// Answers with the hash that `glassmind run` prints, to tell whether a browser simulates alike.
    Hash {
        level: String,
        ticks: u64,
    },
}

/// The whole game in a web page, with these node types. It returns once the page has taken over the frames.
pub fn main(registry: Registry<Mind>) -> ExitCode {
    page::report_panics();
    // An exported game's levels may also lie in its top folder.
    let mut project = Project::open(files::ROOT, Arc::new(registry));
    if page::shipped(MANIFEST_FILE).is_some() {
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

fn carry_out(errand: Errand, project: &Project) -> Result<Plain, String> {
    match errand {
        Errand::Play { level, run } => {
            start::play(project, level, run.as_deref().map(Path::new)).map(Plain::from)
        }
        Errand::Read { path } => store::latest(&path).map(Plain::from),
        Errand::Bundle => bundle::write().map(Plain::from),
        Errand::Upload(upload) => upload.carry_out(project).map(|outcome| json!(outcome)),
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
