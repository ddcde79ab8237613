use std::{
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use super::{
    Failure, accept,
    crowd::Crowd,
    listen::Listen,
    load_level, output,
    progress::Progress,
    start_threads, tell,
    writing::{Existing, check_way, write_all},
};
use crate::{
    document::{Problems, files},
    history::{Recording, digest, replay_text},
    project::Project,
    world::{Event, TICKS_PER_SECOND, World, input::read_input},
};

const OVER_A_REPLAY: Existing = Existing::Replace("replay");
const OTHER_FILE: &str = "give --record another file";

/// Simulates a level with no window, and prints its state as JSON Lines.
#[derive(clap::Args)]
pub(super) struct Run {
    /// A level's path or name.
    level: String,
    /// How many ticks to run, at 60 a second.
    #[arg(long, value_name = "N")]
    ticks: u64,
    /// Print after every K-th tick, as well as after the last.
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    every: Option<u64>,
    /// Use this in place of the level's seed.
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    crowd: Crowd,
    /// The player's input, as JSON Lines.
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Also save the run as a replay. It replaces only another replay.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// How many threads to use. The results are the same. [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    listen: Listen,
}

impl Run {
    pub fn records(&self) -> bool {
        self.record.is_some()
    }

    pub fn run(self, project: &Project, out: &mut dyn Write) -> Result<(), Failure> {
        if let (Err(error), Some(threads)) = (start_threads(self.threads), self.threads) {
            return Err(Failure::Unavailable(format!("{threads} threads cannot be started: {error}")));
        }
        // Now, so that no long run is wasted.
        if let Some(path) = &self.record {
            if self.input.as_deref().map(files::resolved) == Some(files::resolved(path)) {
                let name = files::shown(path);
                return Err(Failure::Unavailable(format!("{name} is the input of this run; {OTHER_FILE}")));
            }
            check_way(path, OVER_A_REPLAY, OTHER_FILE)?;
        }
        let mut level = load_level(project, &self.level)?;
        self.crowd.resize(&mut level)?;
        let mut problems = Problems::default();
        let input = match &self.input {
            Some(path) => files::read_source(path, &mut problems)
                .map(|source| read_input(&source, Some(&level), &mut problems)),
            None => Some(Vec::new()),
        };
        let mut input = accept(input, problems)?.into_iter().peekable();

        let mut world = World::new(&level, self.seed.unwrap_or(level.seed()));
        let mut recording = self.record.as_ref().map(|_| Recording::new(&world));
        let mut digests = Vec::new();
        let (listener, start) = (self.listen.open(&level)?, Instant::now());
        let progress = if self.every.is_some() && output::may_be_on_screen() {
            Progress::hidden()
        } else {
            Progress::new("Running", self.ticks, "ticks")
        };
        while world.tick() < self.ticks {
            progress.reach(world.tick());
            let due = std::iter::from_fn(|| input.next_if(|(tick, _)| *tick <= world.tick()));
            let mut commands: Vec<_> = due.map(|(_, command)| command).collect();
            if let Some(listener) = &listener {
                // Sensors send in real time, so the run keeps to it.
                out.flush()?;
                let due = Duration::from_secs_f64(world.tick() as f64 / TICKS_PER_SECOND);
                std::thread::sleep(due.saturating_sub(start.elapsed()));
                commands.extend(world.readings(listener));
            }
            let tick = world.tick();
            for recording in recording.iter_mut() {
                recording.add(tick, &[], &commands);
            }
            for event in world.step(&commands) {
                if let Event::Refused(reason) = event {
                    progress.tell(&format!("warning: refused after tick {tick}: {reason}"));
                }
            }
            digests.extend(recording.is_some().then(|| digest(&world)));
            if world.tick() < self.ticks && self.every.is_some_and(|every| world.tick().is_multiple_of(every))
            {
                writeln!(out, "{}", world.state_line())?;
            }
        }
        drop(progress);
        if let Some(traffic) = listener.map(|listener| listener.traffic()) {
            tell(&traffic);
        }
        if let Some((path, mut recording)) = self.record.zip(recording) {
            recording.add(self.ticks, &[], &[]);
            let text = replay_text(&recording, &digests, &self.level, &[]).map_err(|why| {
                Failure::Unavailable(format!("{} was not saved: {why}", files::shown(&path)))
            })?;
            write_all(&[(path, text)], OVER_A_REPLAY, OTHER_FILE)?;
        }
        Ok(writeln!(out, "{}", world.state_line())?)
    }
}
