//! Runs a scenario with one seed.

use super::{
    Scenario,
    expectation::{Expectation, Mode},
};
use crate::{
    debug::AgentView,
    world::{AgentTrace, Mind, World},
};
#[cfg(not(target_arch = "wasm32"))]
use crate::{history::Question, id::Id};

/// An expectation that was not met.
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "only the command line reports it"))]
pub(crate) struct Miss {
    pub(super) expectation: usize,
    pub(super) tick: u64,
    /// What is wrong with the expectation itself.
    pub(super) fault: Option<String>,
    /// How many agents it held of, if it counts them.
    pub(super) tally: Option<String>,
    /// The agent to question about it, and what to ask.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) questions: Option<(Id, Vec<Question>)>,
}

impl Scenario {
    fn miss(&self, expectation: usize, world: &World, traces: &[AgentTrace]) -> Miss {
        let claim = &self.expectations[expectation].claim;
        Miss {
            expectation,
            tick: world.tick(),
            fault: None,
            tally: claim.tally(world, traces),
            #[cfg(not(target_arch = "wasm32"))]
            questions: claim.questions(world),
        }
    }

    /// Nothing, if it passes.
    pub fn try_seed(&self, seed: u64) -> Vec<Miss> {
        let recording = self.recording(seed);
        let mut world = recording.world_at(0);
        let mut open: Vec<_> = self.expectations.iter().enumerate().collect();
        let mut is_understood: Vec<_> =
            open.iter().map(|(_, open)| open.claim.unknown_name(&world).is_none()).collect();
        let mut misses = Vec::new();
        while !open.is_empty()
            && world.tick() < self.ticks
            && !(self.stops_at_outcome && world.outcome().is_some())
        {
            let next = world.tick() + 1;
            let is_watched = |_, agent: AgentView<Mind>| {
                open.iter().any(|(_, open)| open.ticks.contains(&next) && open.claim.needs_trace(agent))
            };
            let (_, traces) = recording.redo_step_outlined(&mut world, &is_watched);
            recording.redo_edits(&mut world);
            open.retain(|&(index, expectation)| {
                is_understood[index] =
                    is_understood[index] || expectation.claim.unknown_name(&world).is_none();
                let verdict = expectation.judge(&world, &traces);
                misses.extend((verdict == Some(false)).then(|| self.miss(index, &world, &traces)));
                verdict.is_none()
            });
        }
        let tick = world.tick();
        let unmet =
            open.into_iter().filter(|(_, open)| open.mode == Mode::Sometime || tick < *open.ticks.start());
        misses.extend(unmet.map(|(index, _)| self.miss(index, &world, &[])));
        for (index, expectation) in
            self.expectations.iter().enumerate().filter(|(index, _)| !is_understood[*index])
        {
            let fault =
                expectation.claim.unknown_name(&world).map(|(_, cause, remedy)| format!("{cause}: {remedy}"));
            misses.retain(|miss| miss.expectation != index);
            misses.push(Miss { fault, ..self.miss(index, &world, &[]) });
        }
        misses.sort_by_key(|miss| miss.expectation);
        misses
    }
}

impl Expectation {
    /// `None` while it could still go either way.
    fn judge(&self, world: &World, traces: &[AgentTrace]) -> Option<bool> {
        let is_last = world.tick() == *self.ticks.end();
        match (self.mode, self.ticks.contains(&world.tick()).then(|| self.claim.holds(world, traces))?) {
            (Mode::Sometime, true) => Some(true),
            (Mode::Always, false) | (Mode::Never, true) => Some(false),
            (mode, _) => is_last.then_some(mode != Mode::Sometime),
        }
    }
}
