//! Any simulation, played in real time.

use super::{CarriesEdits, Clock, Edit, GraphSource, Inspector, Renames, Target};
use crate::debug::{AgentTrace, Recording, Rewrite, Simulation, Timeline, Watch};

/// A simulation that is played in real time and recorded, so that the editor can pause, rewind and change it.
pub struct Run<S: Simulation> {
    world: S,
    /// Its past.
    pub timeline: Timeline<S>,
    /// Its pace.
    pub clock: Clock,
}

impl<S: Simulation<Command: CarriesEdits>> Run<S> {
    /// Starts at this world.
    pub fn new(world: S) -> Self {
        let timeline = Timeline::new(Recording::new(&world));
        Self { clock: Clock::new(world.ticks_per_second()), world, timeline }
    }

    /// The world on show.
    pub fn world(&self) -> &S {
        &self.world
    }

    /// In a what-if, the first run on the same tick.
    pub fn ghost(&self) -> Option<&S> {
        self.timeline.ghost(&self.world)
    }

    /// Takes the steps that are due after a frame of so many seconds, and gives what they report.
    ///
    /// `inputs` gives the commands of each step. In the past the recorded ones are used, and play pauses at their end.
    pub fn play(
        &mut self,
        seconds: f64,
        inspector: &mut Inspector,
        mut inputs: impl FnMut(&S) -> Vec<S::Command>,
    ) -> Vec<S::Event> {
        let mut reported = Vec::new();
        self.clock.pass_time(seconds);
        while self.clock.take_due_tick() {
            let was_past = self.timeline.is_past(&self.world);
            let inputs = if was_past { Vec::new() } else { inputs(&self.world) };
            let (events, traces) =
                self.timeline.step(&mut self.world, &inputs, &|index, _| inspector.watches(index));
            reported.extend(events);
            self.clock.paused |= was_past && !self.timeline.is_past(&self.world);
            inspector.observe(self, &traces);
        }
        reported
    }

    /// Carries out a command between steps. In the past, that starts a what-if.
    pub fn command(&mut self, mut command: S::Command) -> Vec<S::Event> {
        let edit = command.as_edit().cloned();
        let outlives = |later: &mut S::Command| {
            later.as_edit().zip(edit.as_ref()).is_none_or(|(later, edit)| later.outlives(edit))
        };
        self.timeline.edit_revising(&mut self.world, command, outlives)
    }
}

impl<S: Simulation<Command: CarriesEdits>> Target for Run<S> {
    type World = S;

    fn world(&self) -> &S {
        &self.world
    }

    fn timeline(&self) -> &Timeline<S> {
        &self.timeline
    }

    fn timeline_mut(&mut self) -> &mut Timeline<S> {
        &mut self.timeline
    }

    fn clock_mut(&mut self) -> &mut Clock {
        &mut self.clock
    }

    fn seek(&mut self, tick: u64) {
        self.timeline.seek(&mut self.world, tick);
        self.clock.stop();
    }

    fn replay_step(&mut self, is_watched: Watch<S::Host>) -> Vec<AgentTrace> {
        self.timeline.step(&mut self.world, &[], is_watched).1
    }

    fn take_over(&mut self) {
        self.timeline.take_over(&self.world);
    }

    fn end_what_if(&mut self, keeps_it: bool) {
        self.timeline.end_what_if(&mut self.world, keeps_it);
    }

    fn edit(&mut self, edit: Edit) {
        self.command(edit.into());
    }

    fn rename(&mut self, renames: Renames) {
        self.timeline.rewrite(&mut self.world, &mut Renaming(renames));
    }
}

struct Renaming(Renames);

impl<S: Simulation<Command: CarriesEdits>> Rewrite<S> for Renaming {
    fn world(&mut self, world: &mut S) {
        world.apply(&[Edit::Rename(self.0.clone()).into()]);
    }

    fn command(&mut self, command: &mut S::Command) {
        if let Some(Edit::Graph(GraphSource::Tree(tree)) | Edit::Assign { tree, .. }) = command.as_edit() {
            self.0.tree_source(tree);
        }
    }
}

impl<S: Simulation> std::fmt::Debug for Run<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run")
            .field("tick", &self.world.tick())
            .field("clock", &self.clock)
            .finish_non_exhaustive()
    }
}
