//! A run that can be rewound and changed, beside the run as it first went.

use std::sync::Arc;

use super::{
    AgentTrace, Chronicle, Difference, Digest, Explanation, Question, Recording, Rewrite, Simulation, Watch,
    divergence::Comparison, explain,
};
use crate::id::Id;

/// What [`Timeline::study_all`] does between looks at how far it has come.
const STRETCH: usize = 1 << 16;

/// A run that can be rewound and changed, beside the run as it first went.
///
/// Its methods take the world that is on show, which may be at any of its ticks.
pub struct Timeline<S: Simulation> {
    /// The run as it now goes.
    pub recording: Recording<S>,
    /// What has been [studied](Self::study) of it.
    pub chronicle: Chronicle<S>,
    first_run: Option<FirstRun<S>>,
    /// The digests that a replay's file gives, for the ticks after this one.
    promised: (u64, Vec<Digest>),
    /// Grows whenever a tick that has been played may have changed.
    pub revision: u64,
    /// Work that [`Self::study`] has been given and has not spent.
    credit: usize,
}

struct FirstRun<S: Simulation> {
    recording: Recording<S>,
    ghost: S,
    comparison: Comparison<S>,
}

impl<S: Simulation> Timeline<S> {
    /// A timeline with nothing studied yet.
    pub fn new(recording: Recording<S>) -> Self {
        let chronicle = Chronicle::new(&recording);
        Self { recording, chronicle, first_run: None, promised: (0, Vec::new()), revision: 0, credit: 0 }
    }

    /// `digests` are what each tick after the start should come to.
    pub fn of_replay(recording: Recording<S>, digests: Vec<Digest>) -> Self {
        Self { promised: (recording.start(), digests), ..Self::new(recording) }
    }

    /// Whether the run has gone further than this world.
    pub fn is_past(&self, world: &S) -> bool {
        world.tick() < self.recording.end()
    }

    /// In the past, the recorded commands are used in place of `inputs`.
    pub fn step(
        &mut self,
        world: &mut S,
        inputs: &[S::Command],
        is_watched: Watch<S::Host>,
    ) -> (Vec<S::Event>, Vec<AgentTrace>) {
        let stepped = if self.is_past(world) {
            self.replay_step(world, is_watched)
        } else {
            let stepped = self.recording.step_watched(world, inputs, is_watched);
            self.recording.offer_recent(world);
            stepped
        };
        self.move_ghost(world.tick());
        stepped
    }

    fn replay_step(&mut self, world: &mut S, is_watched: Watch<S::Host>) -> (Vec<S::Event>, Vec<AgentTrace>) {
        let (mut events, mut traces) = self.recording.redo_step(world, is_watched);
        self.recording.offer(world);
        self.recording.offer_recent(world);
        let traced: Vec<_> =
            traces.iter().map(|trace| world.agent_at(trace.agent).task.tree().clone()).collect();
        events.extend(self.recording.redo_edits(world));
        // A trace counts nodes in the tree that made it.
        let mut traced = traced.iter();
        traces.retain(|trace| {
            let now = (trace.agent < world.agent_count()).then(|| world.agent_at(trace.agent).task.tree());
            traced.next().zip(now).is_some_and(|(then, now)| Arc::ptr_eq(then, now))
        });
        (events, traces)
    }

    /// Makes `world` the world at `tick`, or at the nearest tick that is held.
    pub fn seek(&mut self, world: &mut S, tick: u64) {
        *world = self.recording.unedited_at(tick);
        self.recording.offer_recent(world);
        self.recording.redo_edits(world);
        self.move_ghost(world.tick());
    }

    fn move_ghost(&mut self, tick: u64) {
        let Some(FirstRun { recording, ghost, .. }) = &mut self.first_run else { return };
        if tick > recording.end() || tick < recording.start() {
            return;
        }
        if tick == ghost.tick() + 1 {
            recording.redo_step(ghost, &|_, _| false);
            recording.redo_edits(ghost);
        } else if tick != ghost.tick() {
            *ghost = recording.world_at(tick);
        }
    }

    /// In the past, this starts a what-if: the later inputs stay.
    pub fn edit(&mut self, world: &mut S, command: S::Command) -> Vec<S::Event> {
        self.edit_revising(world, command, |_| true)
    }

    /// `outlives` has a say beside [`Simulation::outlives`].
    pub(crate) fn edit_revising(
        &mut self,
        world: &mut S,
        command: S::Command,
        mut outlives: impl FnMut(&mut S::Command) -> bool,
    ) -> Vec<S::Event> {
        if self.is_past(world) {
            self.fork(world);
            self.recording
                .revise_edits_after(world.tick(), |later| outlives(later) && S::outlives(later, &command));
        }
        self.revision += 1;
        self.recording.apply(world, &[command])
    }

    /// Changes the whole run, as if it had always been so. It must not change how the run goes.
    pub fn rewrite(&mut self, world: &mut S, rewrite: &mut impl Rewrite<S>) {
        rewrite.world(world);
        self.recording.rewrite(rewrite);
        if let Some(first) = &mut self.first_run {
            first.recording.rewrite(rewrite);
            rewrite.world(&mut first.ghost);
            first.comparison = Comparison::new(first.comparison.fork);
        }
        self.chronicle = Chronicle::new(&self.recording);
        self.revision += 1;
    }

    /// Forgets what followed this tick, so that the next step takes new inputs.
    pub fn take_over(&mut self, world: &S) {
        if self.is_past(world) {
            self.fork(world);
            self.recording.cut(world.tick());
        }
    }

    fn fork(&mut self, world: &S) {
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

    /// Whether the past has been changed, and the first run is kept beside it.
    pub fn is_what_if(&self) -> bool {
        self.first_run.is_some()
    }

    /// The first run at the same tick, if it got that far.
    pub fn ghost(&self, world: &S) -> Option<&S> {
        self.first_run.as_ref().map(|first| &first.ghost).filter(|ghost| ghost.tick() == world.tick())
    }

    /// Where a what-if first parts from the first run, if that has been [studied](Self::study).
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
    pub fn end_what_if(&mut self, world: &mut S, keeps_it: bool) {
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

    /// Runs it all again with no traces, telling `reached` of each tick, and gives the world at its end.
    ///
    /// # Errors
    /// The first tick that does not go as its replay's file says.
    pub fn verify(&self, reached: impl Fn(u64)) -> Result<S, u64> {
        let (start, digests) = &self.promised;
        let mut world = self.recording.unedited_at(0);
        while world.tick() < self.recording.end() {
            self.recording.redo_turn(&mut world);
            let promised = world.tick().checked_sub(start + 1).and_then(|nth| digests.get(nth as usize));
            if promised.is_some_and(|&digest| digest != world.digest()) {
                return Err(world.tick());
            }
            reached(world.tick());
        }
        self.recording.redo_edits(&mut world);
        Ok(world)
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

    /// Studies every tick that is left, and compares a what-if to its end or its first difference.
    pub fn study_all(&mut self, chosen: Option<&Id>) {
        loop {
            self.chronicle.attend_to(chosen, &self.recording);
            if self.is_studied() && !self.is_comparing() {
                return;
            }
            self.study(STRETCH, chosen);
        }
    }

    /// Answers a question about an agent on a tick, after [studying](Self::study_all) the run.
    ///
    /// A program that must keep its frame rate calls [`study`](Self::study) on each frame, and then [`explain`].
    ///
    /// # Errors
    /// What is wrong with the question, such as that there is no such agent.
    pub fn why(&mut self, agent: &str, tick: u64, question: &Question) -> Result<Explanation, String> {
        let agent = Id::from(agent);
        self.study_all(Some(&agent));
        explain(&self.recording, &self.chronicle, &agent, tick, question)
    }

    /// Whether the chronicle has reached the end of the run.
    pub fn is_studied(&self) -> bool {
        self.chronicle.tick() >= self.recording.end()
    }
}

impl<S: Simulation> std::fmt::Debug for Timeline<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Timeline").field("recording", &self.recording).finish_non_exhaustive()
    }
}
