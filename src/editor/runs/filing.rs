//! Writes a run to a file, as a replay or a scenario.

use std::path::{Path, PathBuf};

use super::Runs;
use crate::{
    document::files,
    history::{capture, replay_text},
    id::Id,
    playback::Playback,
    project::Project,
};

/// A file that can be written once the whole run has been looked into.
#[derive(Clone, Copy)]
pub(super) enum Errand {
    Replay,
    Scenario,
}

fn write(path: &Path, text: &str) -> Result<(), String> {
    files::save(path, text).map_err(|error| format!("{}: {error}", files::shown(path)))
}

/// How to use a file that has just been written.
fn way_to(verb: &str, command: &str, path: &Path) -> String {
    if cfg!(target_arch = "wasm32") {
        format!("Play or download {} under Files, in the Esc menu.", files::shown(path))
    } else {
        format!("{verb} it with `glassmind {command} {}`", files::shown(path))
    }
}

impl Runs {
    /// `folder/level-N.json` in the project, with the first number that is free.
    fn new_path(&self, project: &Project, folder: &str) -> Result<PathBuf, String> {
        let folder = project.folder().ok_or("there is no project folder; set GLASSMIND_HOME")?.join(folder);
        let stem = Path::new(&self.level).file_stem().map_or("run".into(), |stem| stem.to_string_lossy());
        let mut paths = (1..u32::MAX).map(|number| folder.join(format!("{stem}-{number}.json")));
        paths.find(|path| !files::is_file(path)).ok_or_else(|| "every name is taken".to_owned())
    }

    pub(super) fn run_errand(&mut self, playback: &Playback, project: &Project, chosen: Option<&Id>) {
        let timeline = &playback.timeline;
        let (recording, chronicle) = (&timeline.recording, &timeline.chronicle);
        match self.errand.take_if(|_| timeline.is_studied()) {
            Some(Errand::Replay) => {
                let saved = self.new_path(project, "replays").and_then(|path| {
                    // From its first tick, a run finds its own way through the guide.
                    let start = Some(recording.start()).filter(|&tick| tick > 0);
                    let guide = start.map(|tick| playback.guidance.bookmarks(tick)).unwrap_or_default();
                    write(
                        &path,
                        &replay_text(recording, |tick| chronicle.digest(tick), &self.level, &guide)?,
                    )?;
                    Ok(format!("Saved. {}", way_to("Play", "replay", &path)))
                });
                self.report(saved, "The replay was not saved");
            }
            Some(Errand::Scenario) => {
                let saved = self.new_path(project, "scenarios").and_then(|path| {
                    let made = capture(recording, chronicle, chosen, &self.level, project, &path)?;
                    for (path, text) in made.files.iter() {
                        write(path, text)?;
                    }
                    let pinned = " The project's files play otherwise, so it has its own copy of the graphs.";
                    let pinned = if made.pins_graphs { pinned } else { "" };
                    Ok(format!("Saved.{pinned} {}", way_to("Run", "test", &path)))
                });
                self.report(saved, "No scenario was made");
            }
            None => return,
        }
        // A command takes longer to read than a word does.
        if let Some(news) = &mut self.news {
            news.seconds = 15.0;
        }
    }
}
