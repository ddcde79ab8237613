use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::{Failure, accept, progress::Progress};
use crate::{
    document::{Problems, files},
    history::{RunFile, Scenario, StoredRun, Timeline, words},
    project::Project,
};

/// Plays a replay in the window, or checks that it still plays as it was recorded.
#[derive(clap::Args)]
pub(super) struct Replay {
    /// A replay. The window also opens a save or a scenario.
    file: PathBuf,
    /// Open no window, and name the first tick that differs. This is the default where there is no display.
    #[arg(long)]
    verify: bool,
    /// The seed to play a scenario with.
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

/// A replay or a save, or the run that a scenario describes.
pub(super) fn load_run(project: &Project, path: &Path, seed: Option<u64>) -> Result<StoredRun, Failure> {
    let mut problems = Problems::default();
    let run = files::read_document(path, &mut problems).and_then(|document| {
        if RunFile::of(&document.root) != Some(RunFile::Scenario) {
            return StoredRun::read(&document, &project.registry, &mut problems);
        }
        let scenario = Scenario::read(&document, path, project, &mut problems)?;
        Some(StoredRun {
            kind: RunFile::Scenario,
            level: document.root.text_of("level").unwrap_or_default().to_owned(),
            made_by: String::new(),
            is_untouched: true,
            is_test: false,
            guide: Vec::new(),
            elsewhere: Default::default(),
            timeline: Timeline::new(scenario.recording(seed.unwrap_or(scenario.seed))),
        })
    });
    accept(run, problems)
}

impl Replay {
    pub fn run(self, project: &Project, out: &mut dyn Write) -> Result<(), Failure> {
        let run = load_run(project, &self.file, self.seed)?;
        if self.seed.is_some() && run.kind != RunFile::Scenario {
            return Err(Failure::Unavailable(format!("a {} has its own seed", run.kind.keyword())));
        }
        #[cfg(feature = "app")]
        if !self.verify {
            let Some(fault) = crate::app::display_fault() else {
                crate::app::watch(&project.holding(&self.file), run);
                return Ok(());
            };
            super::tell(&format!("glassmind: {fault}, so the file is only verified"));
        }
        verify(run, &files::shown(&self.file), out)
    }
}

fn verify(
    StoredRun { kind, made_by, is_untouched, timeline, .. }: StoredRun,
    file: &str,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let (start, end) = (timeline.recording.start(), timeline.recording.end());
    match kind {
        RunFile::Save => return Ok(writeln!(out, "{file}: a whole save, at tick {start}")?),
        RunFile::Scenario => {
            return Err(Failure::Unavailable(format!("{file} is a scenario: run it with glassmind test")));
        }
        RunFile::Replay => {}
    }
    let progress = Progress::new("Verifying", end - start, "ticks");
    let verdict = timeline.verify(|tick| progress.reach(tick - start));
    drop(progress);
    let tick = match verdict {
        Ok(world) => {
            let ending = world.outcome().map(|outcome| format!(", and is {}", words::outcome(outcome)));
            let ending = ending.unwrap_or_default();
            return Ok(writeln!(out, "{file}: plays as recorded, from tick {start} to {end}{ending}")?);
        }
        Err(tick) => tick,
    };
    let cause = if is_untouched {
        format!("this version plays it differently from {made_by}, which recorded it")
    } else {
        "the file has been changed since it was saved".to_owned()
    };
    writeln!(out, "{file}: first differs on tick {tick} ({}): {cause}", words::seconds(tick))?;
    out.flush()?;
    Err(Failure::Reported)
}
