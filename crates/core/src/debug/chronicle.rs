//! An index of what happened when. It is made by re-running a recording with tracing on, a tick at a
//! time, so play pays nothing for it.

use std::collections::{BTreeMap, HashSet};

use super::{
    AgentLog, Digest, NumberLog, Observer, Recording, Simulation, Tally, Tracks,
    heat::{self, Heat},
};
use crate::{id::Id, tree::Happening};

/// Agents past this many have a log only when one is asked for.
const MOST_LOGS: usize = 64;
/// The heat map is summed in chapters of this many ticks, so that a what-if need not start it again.
const CHAPTER: u64 = 300;

/// An index of what happened when, over the ticks that have been [studied](super::Timeline::study).
pub struct Chronicle<S: Simulation> {
    start: u64,
    /// One for each tick after the start.
    digests: Vec<Digest>,
    /// At the last tick studied, before that tick's edits.
    world: Option<S>,
    subject: Option<Id>,
    logs: BTreeMap<Id, AgentLog>,
    /// The agents that were met with no room for their logs.
    unlogged: HashSet<Id>,
    /// By agent, whether it has a log or not: when it wrote each shared key.
    shared_writes: BTreeMap<Id, Tracks>,
    /// Only of one agent, as most numbers change on every tick.
    numbers: Option<NumberLog>,
    /// What the simulation itself has noted.
    pub observer: S::Observer,
    chapters: Vec<Heat<S>>,
}

impl<S: Simulation> Chronicle<S> {
    /// A chronicle that has studied nothing yet.
    pub fn new(recording: &Recording<S>) -> Self {
        Self {
            start: recording.start(),
            digests: Vec::new(),
            world: None,
            subject: None,
            logs: BTreeMap::new(),
            unlogged: HashSet::new(),
            shared_writes: BTreeMap::new(),
            numbers: None,
            observer: S::Observer::default(),
            chapters: Vec::new(),
        }
    }

    /// Studies all at once, up to `tick`. The agent `subject` has a log, however many others there are.
    pub fn until(tick: u64, subject: Option<&Id>, recording: &mut Recording<S>) -> Self {
        Self::reporting(tick, subject, recording, |_| {})
    }

    /// As [`Self::until`], telling `reached` of each tick.
    pub fn reporting(
        tick: u64,
        subject: Option<&Id>,
        recording: &mut Recording<S>,
        reached: impl Fn(u64),
    ) -> Self {
        let mut chronicle = Self { subject: subject.cloned(), ..Self::new(recording) };
        while chronicle.tick() < tick && chronicle.advance(recording) {
            reached(chronicle.tick());
        }
        chronicle
    }

    /// The last tick studied.
    pub fn tick(&self) -> u64 {
        self.start + self.digests.len() as u64
    }

    /// How many have been studied.
    pub fn ticks(&self) -> u64 {
        self.digests.len() as u64
    }

    /// The first 64 agents have one, and so has the one that is attended to.
    pub fn agent_log(&self, agent: &str) -> Option<&AgentLog> {
        self.logs.get(agent)
    }

    /// What each node of the tree file `name` has come to, by its id there. That is over every tick studied,
    /// every agent, every version of the file and every use of it as a subtree.
    pub fn heat(&self, name: &str) -> BTreeMap<Id, Tally> {
        heat::sum(&self.chapters, name)
    }

    /// Each agent that has written a shared key, with when it wrote which, by the keys' whole names.
    pub fn shared_writes(&self) -> &BTreeMap<Id, Tracks> {
        &self.shared_writes
    }

    /// The [digest](Simulation::digest) of a tick that has been studied.
    pub fn digest(&self, tick: u64) -> Option<Digest> {
        self.digests.get(tick.checked_sub(self.start + 1)? as usize).copied()
    }

    /// Of one more tick, in thoughts of one agent.
    pub(super) fn cost(&self) -> usize {
        self.world.as_ref().map_or(0, S::agent_count) + 2
    }

    /// Starts again if it lacks this agent's log, or has been left behind by the recording.
    pub(super) fn attend_to(&mut self, agent: Option<&Id>, recording: &Recording<S>) {
        let missing = agent.filter(|id| self.unlogged.contains(*id)).cloned();
        let lost = recording.start().saturating_sub(self.start);
        if missing.is_some() || self.tick() < recording.start() || lost > recording.end() - recording.start()
        {
            self.subject = missing.or(self.subject.take());
            self.start_again(recording);
        }
    }

    /// Keeps this agent's numbers from now on. It starts again unless it has them.
    pub fn keep_numbers_of(&mut self, agent: &Id, recording: &Recording<S>) {
        if self.numbers_of(agent).is_none() {
            self.numbers = Some(NumberLog::new(agent.clone()));
            self.subject = Some(agent.clone());
            self.start_again(recording);
        }
    }

    /// If they are [kept](Self::keep_numbers_of).
    pub fn numbers_of(&self, agent: &Id) -> Option<&NumberLog> {
        self.numbers.as_ref().filter(|log| log.agent == *agent)
    }

    fn start_again(&mut self, recording: &Recording<S>) {
        let numbers = self.numbers.take().map(|log| NumberLog::new(log.agent));
        *self = Self { subject: self.subject.take(), numbers, ..Self::new(recording) };
    }

    pub(super) fn forget_after(&mut self, tick: u64, recording: &Recording<S>) {
        if self.tick() <= tick {
            return;
        }
        let chapters = tick.saturating_sub(self.start) / CHAPTER;
        let tick = self.start + chapters * CHAPTER;
        if chapters == 0 || tick < recording.start() {
            self.start_again(recording);
            return;
        }
        self.world = None;
        self.digests.truncate((tick - self.start) as usize);
        self.chapters.truncate(chapters as usize);
        for writes in self.shared_writes.values_mut() {
            writes.forget_after(tick);
        }
        self.observer.forget_after(tick);
        if let Some(numbers) = &mut self.numbers {
            numbers.forget_after(tick);
        }
        for log in self.logs.values_mut() {
            log.forget_after(tick);
        }
    }

    /// Studies one more tick. False if there is none.
    pub(super) fn advance(&mut self, recording: &mut Recording<S>) -> bool {
        let tick = self.tick();
        if tick >= recording.end() {
            return false;
        }
        let _scope = S::profile_scope();
        let world = self.world.get_or_insert_with(|| recording.unedited_at(tick));
        for agent in world.agents() {
            if let Some(log) = self.logs.get_mut(agent.id) {
                log.resume::<S>(agent);
            }
        }
        self.observer.before_step(world);
        let mut events = recording.redo_edits(world);
        let (stepped, traces) = recording.redo_step(world, &|_, _| true);
        events.extend(stepped);
        recording.offer(world);

        if (tick - self.start).is_multiple_of(CHAPTER) {
            self.chapters.push(Heat::after(self.chapters.last()));
        }
        if let Some(heat) = self.chapters.last_mut() {
            heat.note(world, &traces);
        }
        self.observer.after_step(world, &events, recording);
        self.digests.push(world.digest());
        for trace in &traces {
            for event in &trace.events {
                if let Happening::WroteShared { key, .. } | Happening::AddedShared { key, .. } = &event.what {
                    let writes =
                        self.shared_writes.entry(world.agent_at(trace.agent).id.clone()).or_default();
                    writes.note(&S::Observer::whole_key(world, key), world.tick());
                }
            }
        }
        for (index, agent) in world.agents().enumerate() {
            // One that was left out stays out when others leave, or its log would lack its start.
            if self.unlogged.contains(agent.id) {
                continue;
            }
            if index < MOST_LOGS
                || self.subject.as_ref() == Some(agent.id)
                || self.logs.contains_key(agent.id)
            {
                let trace = traces.binary_search_by_key(&index, |trace| trace.agent);
                let events = trace.map_or(&[][..], |found| &traces[found].events);
                self.logs.entry(agent.id.clone()).or_default().note::<S>(agent, events, world.tick());
            } else {
                self.unlogged.insert(agent.id.clone());
            }
        }
        if let Some(numbers) = &mut self.numbers {
            let agent = world.agent_index(&numbers.agent).map(|index| {
                let trace = traces.iter().find(|trace| trace.agent == index);
                (world.agent_at(index), trace.map_or(&[][..], |trace| &trace.events))
            });
            numbers.note(agent, world.tick());
        }
        for log in self.logs.values_mut() {
            log.note_if_gone(world.tick());
        }
        true
    }
}

impl<S: Simulation> std::fmt::Debug for Chronicle<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Chronicle").field("tick", &self.tick()).finish_non_exhaustive()
    }
}
