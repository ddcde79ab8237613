//! Replays and saves, for programs that use the crate.

use std::path::Path;

use glassmind_core::debug::Replayable;

use super::{RunFile, StoredRun, replay_text};
use crate::{
    document::{Problems, files, replacing},
    history::Recording,
    project::Project,
    world::World,
};

impl Replayable for World {
    /// Writes a replay, which every later release opens. `level` is what **Start again** opens in the window.
    ///
    /// It runs the whole recording again, to note what each tick should look like.
    ///
    /// ```
    /// use glassmind::{Project, history::Recording, world::{Command, World}};
    ///
    /// let project = Project::built_in(glassmind::registry());
    /// let mut world = World::new(&project.load_level("wilds")?, 1);
    /// let mut recording = Recording::new(&world);
    /// recording.step(&mut world, &[Command::Move([1.0, 0.0].into())]);
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("walk.json");
    /// recording.save_replay(&path, "wilds")?;
    /// assert_eq!(project.load_recording(&path)?.world_at(1).hash(), world.hash());
    /// # Ok::<(), glassmind::Problems>(())
    /// ```
    fn save_replay(recording: &mut Recording, path: &Path, level: &str) -> Result<(), Problems> {
        let mut problems = Problems::default();
        let saved = replacing::check(path, RunFile::Replay.keyword())
            .map_err(|why| format!("the file exists already, and {why}"))
            .and_then(|()| replay_text(recording, &recording.digests(|_| {}), level, &[]))
            .and_then(|text| files::save(path, &text).map_err(|error| error.to_string()));
        if let Err(why) = &saved {
            let message = format!("the replay was not saved: {why}");
            problems.about_file(&files::shown(path), message, "mend that, and save it again");
        }
        problems.into_result(saved.ok())
    }
}

impl Project {
    /// Reads a replay, or a save as a recording of one moment.
    ///
    /// # Errors
    /// The file is missing or damaged, is from a newer release, or has nodes that this registry lacks.
    pub fn load_recording(&self, path: impl AsRef<Path>) -> Result<Recording, Problems> {
        let mut problems = Problems::default();
        let run = files::read_document(path.as_ref(), &mut problems)
            .and_then(|document| StoredRun::read(&document, &self.registry, &mut problems));
        problems.into_result(run.map(|run| run.timeline.recording))
    }
}
