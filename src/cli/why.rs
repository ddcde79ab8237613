use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::{Failure, accept, crowd::Crowd, load_level, progress::Progress, replay::load_run, tell};
use crate::{
    document::{Problems, files},
    history::{Chronicle, Question, Recording, RunFile, explain},
    id::Id,
    project::Project,
    world::{World, input::read_input},
};

/// Says in words why an agent is doing what it is, or why one of its nodes is not running.
#[derive(clap::Args)]
pub(super) struct Why {
    /// A level's path or name, or the path of a replay, a save or a scenario.
    level: String,
    /// The agent to ask about.
    #[arg(long, value_name = "ID")]
    agent: String,
    /// The tick to ask about.
    #[arg(long, value_name = "N")]
    tick: u64,
    /// The node to ask about. One in a subtree is call/inner, or just inner.
    #[arg(long, value_name = "ID")]
    node: Option<String>,
    /// Ask how this key came by its value.
    #[arg(long, value_name = "KEY", conflicts_with = "node")]
    key: Option<String>,
    /// The player's input, as JSON Lines.
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Use this in place of the level's seed.
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    crowd: Crowd,
}

impl Why {
    pub fn run(self, project: &Project, out: &mut dyn Write) -> Result<(), Failure> {
        let mut recording = self.recording(project)?;
        if self.tick < recording.start() {
            return Err(Failure::Unavailable(format!("{} starts at tick {}", self.level, recording.start())));
        }
        recording.add(self.tick, &[], &[]);
        let agent = Id::from(self.agent);
        let progress = Progress::new("Replaying", self.tick, "ticks");
        let mut chronicle = Chronicle::about([agent.clone()], self.tick, &recording);
        while chronicle.read_tick(&mut recording, |world, _, _| progress.reach(world.tick())) {}
        let key = self.key.map(|key| Question::Keys(vec![key.into()]));
        let question = self.node.map(|node| Question::Node(node.into())).or(key).unwrap_or(Question::Doing);
        let answer =
            explain(&recording, &chronicle, &agent, self.tick, &question).map_err(Failure::Unavailable)?;
        drop(progress);
        Ok(write!(out, "{answer}")?)
    }

    fn recording(&self, project: &Project) -> Result<Recording, Failure> {
        let path = Path::new(&self.level);
        let document =
            files::is_file(path).then(|| files::read_document(path, &mut Problems::default())).flatten();
        if let Some(kind) = document.and_then(|document| RunFile::of(&document.root)) {
            if self.input.is_some()
                || self.crowd.agents.is_some()
                || (self.seed.is_some() && kind != RunFile::Scenario)
            {
                return Err(Failure::Unavailable(format!(
                    "a {} has its own agents, input and seed",
                    kind.keyword()
                )));
            }
            let recording = load_run(project, path, self.seed)?.timeline.recording;
            if self.tick > recording.end() {
                let end = recording.end();
                tell(&format!("note: {} ends at tick {end}, and runs on with no more input", self.level));
            }
            return Ok(recording);
        }
        let mut level = load_level(project, &self.level)?;
        self.crowd.resize(&mut level)?;
        let mut recording = Recording::new(&World::new(&level, self.seed.unwrap_or(level.seed())));
        if let Some(path) = &self.input {
            let mut problems = Problems::default();
            let input = files::read_source(path, &mut problems)
                .map(|source| read_input(&source, Some(&level), &mut problems));
            for (tick, command) in accept(input, problems)? {
                recording.add(tick, &[], &[command]);
            }
        }
        Ok(recording)
    }
}
