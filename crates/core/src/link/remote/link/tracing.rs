//! Ticks agents, notes what the traced ones do, and stops at breakpoints.

use std::{
    io,
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::Link;
use crate::{
    link::{
        Stop, Vocabulary,
        remote::watchlist::Watchlist,
        trace::{self, Recorder},
    },
    tree::{Host, Status, Task, TreeEvent},
};

/// With the nodes' descriptions, a file of this much is still within the limit on files.
const LARGEST_BUDGET: usize = 56 << 20;
const MOST_TRACED: usize = 1024;

pub(super) struct Tracer<H: Host> {
    pub watchlist: Watchlist,
    /// Behind a lock, as agents may think in parallel.
    step: Mutex<Step<H>>,
}

struct Step<H: Host> {
    recorder: Recorder<H>,
    stop: Option<Stop>,
}

impl<H: Host> Default for Tracer<H> {
    fn default() -> Self {
        Self {
            watchlist: Watchlist::default(),
            step: Mutex::new(Step { recorder: Recorder::default(), stop: None }),
        }
    }
}

impl<H: Host> Tracer<H> {
    fn step(&self) -> MutexGuard<'_, Step<H>> {
        self.step.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// With the watchlist, to use at the same time.
    pub fn recorder(&mut self) -> (&mut Recorder<H>, &Watchlist) {
        (&mut self.step.get_mut().unwrap_or_else(PoisonError::into_inner).recorder, &self.watchlist)
    }
}

impl<H: Host> Link<H> {
    /// Call it in place of [`Task::tick`], which it does, tracing the agent if that is wanted.
    ///
    /// `agent` is an id that no other agent has, and `now` goes up by 1 with each step. Many threads may call it at once.
    #[inline]
    pub fn tick(&self, agent: &str, task: &mut Task<H>, host: &mut H, world: &H::World, now: u64) -> Status {
        if self.tracer.watchlist.may_want(agent) {
            std::hint::cold_path();
            return self.tick_if_wanted(agent, task, host, world, now);
        }
        task.tick(host, world, now)
    }

    #[inline(never)]
    fn tick_if_wanted(
        &self,
        agent: &str,
        task: &mut Task<H>,
        host: &mut H,
        world: &H::World,
        now: u64,
    ) -> Status {
        let watchlist = &self.tracer.watchlist;
        let may_stop = watchlist.breakpoints().iter().any(|breakpoint| {
            breakpoint.is_for(agent) && task.tree().labels.iter().any(|label| breakpoint.may_be_on(&label.id))
        });
        if !may_stop && !watchlist.traces(agent) {
            return task.tick(host, world, now);
        }
        let mut events = Vec::with_capacity(128);
        let status = task.tick_watched(host, world, now, Some(&mut events));
        self.note(agent, task, host, world, now, &events);
        status
    }

    pub(super) fn note(
        &self,
        agent: &str,
        task: &Task<H>,
        host: &H,
        world: &H::World,
        now: u64,
        events: &[TreeEvent],
    ) {
        let watchlist = &self.tracer.watchlist;
        let hit =
            watchlist.breakpoints().iter().find_map(|breakpoint| breakpoint.hit(agent, task.tree(), events));
        if hit.is_none() && !watchlist.traces(agent) {
            return;
        }
        let Step { recorder, stop } = &mut *self.tracer.step();
        recorder.begin_step(now);
        if !watchlist.is_crowd() && recorder.count() >= watchlist.most {
            watchlist.set_crowd(true);
            recorder.retain(|other| {
                watchlist.traces(other) || stop.as_ref().is_some_and(|stop| stop.agent == other)
            });
        }
        // The chosen agent goes first, so that a breakpoint for any agent does not take the view from it.
        let hit = hit.filter(|hit| stop.is_none() || self.interest.agent.as_ref() == Some(&hit.agent));
        if hit.is_some() || watchlist.traces(agent) {
            recorder.note(agent, task, host, world, events);
        }
        *stop = hit.or(stop.take());
    }

    /// Says that every agent has thought, so that a breakpoint pauses now. [`take_step`](Self::take_step) and
    /// [`serve`](Self::serve) do this themselves.
    pub fn end_step(&mut self) {
        let Step { recorder, stop } = self.tracer.step.get_mut().unwrap_or_else(PoisonError::into_inner);
        recorder.end_step();
        if let Some(stop) = stop.take() {
            self.tracer.watchlist.choose(&stop.agent);
            self.interest.agent = Some(stop.agent.clone());
            self.stop = Some(stop);
            self.clock.stop();
        }
    }

    /// Traces every agent while there are no more than this many, which is 32 unless set and at most 1024. In a larger
    /// world, only those that the editor has chosen and those that are [named](Self::always_trace) are traced.
    pub fn trace_up_to(&mut self, agents: usize) {
        self.tracer.watchlist.most = agents.min(MOST_TRACED);
        self.tracer.watchlist.set_crowd(false);
    }

    /// Traces this agent, however many others there are and whether an editor is attached or not.
    pub fn always_trace(&mut self, agent: &str) {
        self.tracer.watchlist.name(agent);
    }

    /// Sets how many bytes the trace may take, which is 32 MiB unless set and at most 56 MiB. The oldest ticks make way.
    pub fn set_trace_budget(&mut self, bytes: usize) {
        self.tracer.recorder().0.log.budget = bytes.min(LARGEST_BUDGET);
    }

    /// About how many bytes it takes now.
    pub fn trace_bytes(&self) -> usize {
        self.tracer.step().recorder.log.bytes()
    }

    /// Writes the trace, for `glassmind attach --trace FILE`. Call it between steps.
    ///
    /// # Errors
    /// The file cannot be written.
    pub fn write_trace(&mut self, path: impl AsRef<Path>) -> io::Result<()> {
        self.end_step();
        let log = &self.tracer.recorder().0.log;
        trace::write(path.as_ref(), log, Vocabulary::of(&self.registry), self.ticks_per_second)
    }
}
