//! Quick saves, replays and scenarios, to and from their files.

use std::path::{Path, PathBuf};

use super::Rewind;
use crate::{
    document::{Document, Problems, files},
    editor::{Editor, theme},
    history::{StoredRun, capture, replay_text, save_text},
    playback::Playback,
    project::Project,
};

/// A file that can be written once the whole run has been looked into.
#[derive(Clone, Copy)]
pub(super) enum Errand {
    Replay,
    Scenario,
}

/// A passing line in the banner.
pub(super) struct News {
    pub text: String,
    pub color: egui::Color32,
    pub seconds: f64,
    /// When it was first shown.
    pub since: Option<f64>,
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

impl Rewind {
    pub(super) fn tell(&mut self, text: String) {
        self.news = Some(News { text, color: theme::SUCCESS, seconds: 4.0, since: None });
    }

    fn report(&mut self, result: Result<String, String>, failure: &str) {
        match result {
            Ok(text) => self.tell(text),
            Err(why) => {
                self.news = Some(News {
                    text: format!("{failure}: {why}."),
                    color: theme::DANGER,
                    seconds: 15.0,
                    since: None,
                })
            }
        }
    }

    fn quick_path(&self) -> Result<PathBuf, String> {
        Ok(self.home.as_ref().ok_or("there is no data folder; set GLASSMIND_HOME")?.join("saves/quick.json"))
    }

    pub(super) fn quick_save(&mut self, Playback { world, guidance, .. }: &Playback) {
        let guide = guidance.bookmarks(world.tick());
        let saved = self.quick_path().and_then(|path| write(&path, &save_text(world, &self.level, &guide)?));
        self.report(saved.map(|()| "Saved. F8 loads it.".to_owned()), "Not saved");
    }

    pub(super) fn quick_load(&mut self, project: &Project, playback: &Playback) {
        const WARNING: &str = "Loading drops this what-if and its recording. Press F8 again to load.";
        if playback.timeline.is_what_if() && self.news.as_ref().is_none_or(|news| news.text != WARNING) {
            self.news =
                Some(News { text: WARNING.to_owned(), color: theme::GOLD, seconds: 6.0, since: None });
            return;
        }
        let loaded = self.quick_path().and_then(|path| {
            files::is_file(&path).then_some(()).ok_or("there is no quick save yet, and F6 makes one")?;
            let mut problems = Problems::default();
            let document = Document::from_file(&path, &mut problems);
            let run =
                document.and_then(|document| StoredRun::read(&document, &project.registry, &mut problems));
            let first = problems.iter().next();
            run.ok_or_else(|| {
                first.map(|problem| format!("{}: {}", problem.file, problem.message)).unwrap_or_default()
            })
        });
        match loaded {
            Ok(run) => self.loaded = Some(run),
            Err(why) => self.report(Err(why), "Not loaded"),
        }
    }

    /// `folder/level-N.json` in the project, with the first number that is free.
    fn new_path(&self, project: &Project, folder: &str) -> Result<PathBuf, String> {
        let folder = project.folder().ok_or("there is no project folder; set GLASSMIND_HOME")?.join(folder);
        let stem = Path::new(&self.level).file_stem().map_or("run".into(), |stem| stem.to_string_lossy());
        let mut paths = (1..u32::MAX).map(|number| folder.join(format!("{stem}-{number}.json")));
        paths.find(|path| !files::is_file(path)).ok_or_else(|| "every name is taken".to_owned())
    }
}

impl Editor {
    pub(super) fn run_errand(&mut self, playback: &Playback) {
        let (timeline, rewind, project) = (&playback.timeline, &mut self.rewind, &self.workspace.project);
        let (recording, chronicle) = (&timeline.recording, &timeline.chronicle);
        match rewind.errand.take_if(|_| timeline.is_studied()) {
            Some(Errand::Replay) => {
                let saved = rewind.new_path(project, "replays").and_then(|path| {
                    // From its first tick, a run finds its own way through the guide.
                    let start = Some(recording.start()).filter(|&tick| tick > 0);
                    let guide = start.map(|tick| playback.guidance.bookmarks(tick)).unwrap_or_default();
                    write(&path, &replay_text(recording, chronicle, &rewind.level, &guide)?)?;
                    Ok(format!("Saved. {}", way_to("Play", "replay", &path)))
                });
                rewind.report(saved, "The replay was not saved");
            }
            Some(Errand::Scenario) => {
                let saved = rewind.new_path(project, "scenarios").and_then(|path| {
                    let made =
                        capture(recording, chronicle, self.live.chosen_id(), &rewind.level, project, &path)?;
                    made.files.iter().try_for_each(|(path, text)| write(path, text))?;
                    let pinned = " The project's files play otherwise, so it has its own copy of the graphs.";
                    let pinned = if made.pins_graphs { pinned } else { "" };
                    Ok(format!("Saved.{pinned} {}", way_to("Run", "test", &path)))
                });
                rewind.report(saved, "No scenario was made");
            }
            None => return,
        }
        // A command takes longer to read than a word does.
        rewind.news.iter_mut().for_each(|news| news.seconds = 15.0);
    }
}
