//! Writes a run to a file, as a replay or a scenario.

use std::path::{Path, PathBuf};
#[cfg(not(target_arch = "wasm32"))]
use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicU64, Ordering},
};

use glassmind_core::debug::Digest;

use super::Runs;
use crate::{
    document::files,
    history::{Bookmark, Chronicle, Recording, capture, replay_text},
    id::Id,
    playback::Playback,
    project::Project,
};

/// A file that can be written once the whole run has been read again.
#[derive(Clone, Copy, PartialEq)]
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

/// A run as it stood when its file was asked for.
struct Filing {
    recording: Recording,
    level: String,
    guide: Vec<Bookmark>,
    project: Project,
    chosen: Option<Id>,
}

impl Filing {
    fn new(playback: &Playback, level: &str, project: &Project, chosen: Option<&Id>) -> Self {
        let recording = playback.timeline.recording.clone();
        // From its first tick, a run finds its own way through the guide.
        let start = Some(recording.start()).filter(|&tick| tick > 0);
        let guide = start.map(|tick| playback.guidance.bookmarks(tick)).unwrap_or_default();
        Self { recording, level: level.to_owned(), guide, project: project.clone(), chosen: chosen.cloned() }
    }

    /// `folder/level-N.json` in the project, with the first number that is free.
    fn new_path(&self, folder: &str) -> Result<PathBuf, String> {
        let folder =
            self.project.folder().ok_or("there is no project folder; set GLASSMIND_HOME")?.join(folder);
        let stem = Path::new(&self.level).file_stem().map_or("run".into(), |stem| stem.to_string_lossy());
        let mut paths = (1..u32::MAX).map(|number| folder.join(format!("{stem}-{number}.json")));
        paths.find(|path| !files::is_file(path)).ok_or_else(|| "every name is taken".to_owned())
    }

    fn write_replay(&self, digests: &[Digest]) -> Result<String, String> {
        let text = replay_text(&self.recording, digests, &self.level, &self.guide)?;
        let path = self.new_path("replays")?;
        write(&path, &text)?;
        Ok(format!("Saved. {}", way_to("Play", "replay", &path)))
    }

    fn write_scenario(&self, chronicle: &Chronicle) -> Result<String, String> {
        let path = self.new_path("scenarios")?;
        let made =
            capture(&self.recording, chronicle, self.chosen.as_ref(), &self.level, &self.project, &path)?;
        for (path, text) in made.files.iter() {
            write(path, text)?;
        }
        let pinned = " The project's files play otherwise, so it has its own copy of the graphs.";
        let pinned = if made.pins_graphs { pinned } else { "" };
        Ok(format!("Saved.{pinned} {}", way_to("Run", "test", &path)))
    }
}

/// An errand that other threads are on.
#[cfg(not(target_arch = "wasm32"))]
pub(super) struct Underway {
    ticks: [u64; 2],
    reached: Arc<AtomicU64>,
    /// The job holds it too, for as long as it runs.
    result: Arc<OnceLock<Result<String, String>>>,
}

#[cfg(not(target_arch = "wasm32"))]
impl Underway {
    fn start(errand: Errand, mut filing: Filing) -> Self {
        let [start, end] = [filing.recording.start(), filing.recording.end()];
        let (reached, result) = (Arc::new(AtomicU64::new(start)), Arc::new(OnceLock::new()));
        let underway = Self { ticks: [start, end], reached: reached.clone(), result: result.clone() };
        crate::history::in_background(Box::new(move || {
            let reach = |tick| reached.store(tick, Ordering::Relaxed);
            _ = result.set(match errand {
                Errand::Replay => filing.write_replay(&filing.recording.digests(reach)),
                Errand::Scenario => {
                    let chronicle =
                        Chronicle::reporting(end, filing.chosen.as_ref(), &mut filing.recording, reach);
                    filing.write_scenario(&chronicle)
                }
            });
        }));
        underway
    }
}

impl Runs {
    pub(super) fn ask_for(&mut self, errand: Errand) {
        if !self.errands.contains(&errand) {
            self.errands.push(errand);
        }
    }

    /// Call on each frame while there is an errand.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn run_errand(&mut self, playback: &Playback, project: &Project, chosen: Option<&Id>) {
        let start = || Underway::start(self.errands[0], Filing::new(playback, &self.level, project, chosen));
        let Some(result) = Arc::get_mut(&mut self.underway.get_or_insert_with(start).result) else { return };
        let result = result.take().unwrap_or_else(|| Err("the run could not be read".to_owned()));
        self.underway = None;
        self.finish_errand(result);
    }

    /// A page has no other threads, so its frames read the run.
    #[cfg(target_arch = "wasm32")]
    pub(super) fn run_errand(&mut self, playback: &Playback, project: &Project, chosen: Option<&Id>) {
        if !playback.timeline.is_studied() {
            return;
        }
        let (filing, chronicle) =
            (Filing::new(playback, &self.level, project, chosen), &playback.timeline.chronicle);
        let ticks = filing.recording.start() + 1..=filing.recording.end();
        self.finish_errand(match self.errands[0] {
            Errand::Replay => {
                filing.write_replay(&Vec::from_iter(ticks.filter_map(|tick| chronicle.digest(tick))))
            }
            Errand::Scenario => filing.write_scenario(chronicle),
        });
    }

    /// How much of the run the first errand has read.
    pub(super) fn share_read(&self, playback: &Playback) -> f32 {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(Underway { ticks: [start, end], reached, .. }) = &self.underway {
            return (reached.load(Ordering::Relaxed) - start) as f32 / (end - start).max(1) as f32;
        }
        let (chronicle, recording) = (&playback.timeline.chronicle, &playback.timeline.recording);
        chronicle.ticks() as f32 / (recording.end() - recording.start()).max(1) as f32
    }

    fn finish_errand(&mut self, result: Result<String, String>) {
        let failure = match self.errands.remove(0) {
            Errand::Replay => "The replay was not saved",
            Errand::Scenario => "No scenario was made",
        };
        self.report(result, failure);
        // A command takes longer to read than a word does.
        if let Some(news) = &mut self.news {
            news.seconds = 15.0;
        }
    }
}
