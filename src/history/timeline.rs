//! A run that can be rewound and changed, beside the run as it first went.

use std::sync::Arc;

use super::{
    Chronicle, Recording,
    likeness::{Comparison, Difference, Digest},
    recording::{NOBODY, Watch},
};
use crate::{
    id::Id,
    world::{AgentTrace, Command, Event, Renaming, World},
};

/// Its methods take the world that is on show, which may be at any of its ticks.
pub(crate) struct Timeline {
    pub recording: Recording,
    pub chronicle: Chronicle,
    first_run: Option<FirstRun>,
    /// The digests that a replay's file gives, for the ticks after this one.
    promised: (u64, Vec<Digest>),
    /// Grows whenever a tick that has been played may have changed.
    pub revision: u64,
    /// Work that [`Self::study`] has been given and has not spent.
    credit: usize,
}

struct FirstRun {
    recording: Recording,
    ghost: World,
    comparison: Comparison,
}

impl Timeline {
    pub fn new(recording: Recording) -> Self {
        let chronicle = Chronicle::new(&recording);
        Self { recording, chronicle, first_run: None, promised: (0, Vec::new()), revision: 0, credit: 0 }
    }

    /// `digests` are what each tick after the start should come to.
    pub fn of_replay(recording: Recording, digests: Vec<Digest>) -> Self {
        Self { promised: (recording.start(), digests), ..Self::new(recording) }
    }

    pub fn is_past(&self, world: &World) -> bool {
        world.tick() < self.recording.end()
    }

    /// In the past, the recorded commands are used in place of `inputs`.
    pub fn step(
        &mut self,
        world: &mut World,
        inputs: &[Command],
        is_watched: Watch,
    ) -> (Vec<Event>, Vec<AgentTrace>) {
        let stepped = if self.is_past(world) {
            self.replay_step(world, is_watched)
        } else {
            self.recording.step_watched(world, inputs, is_watched)
        };
        self.move_ghost(world.tick());
        stepped
    }

    fn replay_step(&mut self, world: &mut World, is_watched: Watch) -> (Vec<Event>, Vec<AgentTrace>) {
        let (mut events, mut traces) = self.recording.redo_step(world, is_watched);
        self.recording.offer(world);
        let traced: Vec<_> =
            traces.iter().map(|trace| world.agents[trace.agent].task.tree().clone()).collect();
        events.extend(self.recording.redo_edits(world));
        // A trace counts nodes in the tree that made it.
        let mut traced = traced.iter();
        traces.retain(|trace| {
            let now = world.agents.get(trace.agent).map(|agent| agent.task.tree());
            traced.next().zip(now).is_some_and(|(then, now)| Arc::ptr_eq(then, now))
        });
        (events, traces)
    }

    pub fn seek(&mut self, world: &mut World, tick: u64) {
        *world = self.recording.world_at(tick);
        self.move_ghost(world.tick());
    }

    fn move_ghost(&mut self, tick: u64) {
        let Some(FirstRun { recording, ghost, .. }) = &mut self.first_run else { return };
        if tick > recording.end() || tick < recording.start() {
            return;
        }
        if tick == ghost.tick() + 1 {
            recording.redo_step(ghost, NOBODY);
            recording.redo_edits(ghost);
        } else if tick != ghost.tick() {
            *ghost = recording.world_at(tick);
        }
    }

    /// In the past, this starts a what-if: the player's later inputs stay.
    pub fn edit(&mut self, world: &mut World, command: Command) -> Vec<Event> {
        if self.is_past(world) {
            self.fork(world);
            self.recording.revise_edits_after(world.tick(), |later| outlives(later, &command));
        }
        self.revision += 1;
        self.recording.apply(world, &[command])
    }

    /// Renames graphs through the whole run, as if they had always had their new names.
    pub fn rename(&mut self, world: &mut World, renaming: &mut Renaming) {
        renaming.world(world);
        self.recording.rename(renaming);
        if let Some(first) = &mut self.first_run {
            first.recording.rename(renaming);
            renaming.world(&mut first.ghost);
            first.comparison = Comparison::new(first.comparison.fork);
        }
        self.chronicle = Chronicle::new(&self.recording);
        self.revision += 1;
    }

    /// Forgets what followed this tick, so that the next step takes new inputs.
    pub fn take_over(&mut self, world: &World) {
        if self.is_past(world) {
            self.fork(world);
            self.recording.cut(world.tick());
        }
    }

    fn fork(&mut self, world: &World) {
        let tick = world.tick();
        let first_run = self.first_run.get_or_insert_with(|| {
            self.recording.set_budget(self.recording.budget() / 2);
            FirstRun {
                recording: self.recording.clone(),
                ghost: world.clone(),
                comparison: Comparison::new(tick),
            }
        });
        first_run.comparison.forget_after(tick);
        self.forget_after(tick);
    }

    fn forget_after(&mut self, tick: u64) {
        self.chronicle.forget_after(tick, &self.recording);
        self.promised.1.truncate(tick.saturating_sub(self.promised.0) as usize);
        self.revision += 1;
    }

    pub fn is_what_if(&self) -> bool {
        self.first_run.is_some()
    }

    /// The first run at the same tick, if it got that far.
    pub fn ghost(&self, world: &World) -> Option<&World> {
        self.first_run.as_ref().map(|first| &first.ghost).filter(|ghost| ghost.tick() == world.tick())
    }

    pub fn difference(&self) -> Option<&Difference> {
        self.first_run.as_ref()?.comparison.difference.as_ref()
    }

    /// Whether the search for a difference has further to go.
    pub fn is_comparing(&self) -> bool {
        self.first_run
            .as_ref()
            .is_some_and(|first| !first.comparison.is_over(&self.recording, &first.recording))
    }

    /// Ends a what-if, keeping either it or the first run.
    pub fn end_what_if(&mut self, world: &mut World, keeps_it: bool) {
        let Some(first) = self.first_run.take() else { return };
        if !keeps_it {
            self.recording = first.recording;
            self.forget_after(first.comparison.fork);
            self.seek(world, world.tick());
        }
        self.recording.set_budget(self.recording.budget() * 2);
    }

    /// The first tick, of those studied, that does not go as its replay's file says.
    pub fn broken_promise(&self) -> Option<u64> {
        let (start, digests) = &self.promised;
        let differs =
            |&(tick, digest): &(u64, &Digest)| self.chronicle.digest(tick).is_some_and(|now| now != *digest);
        (start + 1..).zip(digests).find(differs).map(|(tick, _)| tick)
    }

    /// Re-runs ticks that have not been looked into, for about `work` thoughts of one agent.
    pub fn study(&mut self, work: usize, chosen: Option<&Id>) {
        self.chronicle.attend_to(chosen, &self.recording);
        self.credit += work;
        while self.credit >= self.chronicle.cost() {
            let is_comparing = self
                .first_run
                .as_mut()
                .is_some_and(|first| first.comparison.advance(&self.recording, &first.recording));
            if !self.chronicle.advance(&mut self.recording) && !is_comparing {
                self.credit = 0;
                return;
            }
            self.credit = self.credit.saturating_sub(self.chronicle.cost());
        }
    }

    pub fn is_studied(&self) -> bool {
        self.chronicle.tick() >= self.recording.end()
    }
}

/// Whether an edit stays when another is made before it. It must not bring back an older version of anything.
fn outlives(later: &mut Command, edit: &Command) -> bool {
    match (later, edit) {
        (Command::EditTree(old), Command::EditTree(new)) => old.name != new.name,
        (
            Command::AssignTree { tree, .. } | Command::AssignTreeToKind { tree, .. },
            Command::EditTree(new),
        ) if tree.name == new.name => {
            *tree = new.clone();
            true
        }
        (Command::EditCircuit(old), Command::EditCircuit(new)) => old.name != new.name,
        (Command::BindCircuit { graph: Some(old), .. }, Command::EditCircuit(new))
            if old.name == new.name =>
        {
            *old = new.clone();
            true
        }
        (Command::BindCircuit { instance: old, .. }, Command::BindCircuit { instance: new, .. }) => {
            old != new
        }
        (Command::SetWalls(_), Command::SetWalls(_)) => false,
        _ => true,
    }
}
