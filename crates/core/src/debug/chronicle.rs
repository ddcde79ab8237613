//! An index of what happened when. It is made by re-running a recording with tracing on, a tick at a
//! time, so play pays nothing for it.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::OnceLock,
};

use foldhash::fast::RandomState;

use super::{
    AgentLog, AgentTrace, AgentView, Digest, NumberLog, Observer, Recording, Simulation, Tally, Tracks,
    heat::{self, Heat},
};
use crate::{
    id::Id,
    tree::{Happening, TreeEvent},
};

/// Agents past this many have a log only when one is asked for.
const MOST_LOGS: usize = 64;
/// The heat map is summed in chapters of this many ticks, so that a what-if need not start it again.
const CHAPTER: u64 = 300;

/// An index of what happened when, over the ticks that have been [studied](super::Timeline::study).
pub struct Chronicle<S: Simulation> {
    start: u64,
    /// The last tick studied.
    tick: u64,
    /// `None` if it is of the whole run and every agent.
    focus: Option<Focus>,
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

/// What a chronicle keeps to that is only to answer questions about a few agents.
struct Focus {
    /// Each with the index that it last had.
    agents: Vec<(Id, usize)>,
    /// The last tick that is asked about.
    until: u64,
    /// Those that have written a shared key, and would have a log in a whole chronicle.
    writers: BTreeSet<Id>,
    /// Few answers lead to one of them, so their logs are made only when one does.
    writers_logs: OnceLock<BTreeMap<Id, AgentLog>>,
}

fn find_again<S: Simulation>(world: &S, id: &Id, index: &mut usize) -> Option<usize> {
    if *index >= world.agent_count() || world.agent_at(*index).id != id {
        *index = world.agent_index(id)?;
    }
    Some(*index)
}

fn events_of(agent: usize, traces: &[AgentTrace]) -> &[TreeEvent] {
    traces.binary_search_by_key(&agent, |trace| trace.agent).map_or(&[], |found| &traces[found].events)
}

impl<S: Simulation> Chronicle<S> {
    /// A chronicle that has studied nothing yet.
    pub fn new(recording: &Recording<S>) -> Self {
        Self {
            start: recording.start(),
            tick: recording.start(),
            focus: None,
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

    /// One that serves only to [explain](super::explain) these agents up to a tick, and so costs little more than
    /// the steps do. It has no heat map and no digests. Fill it with [`read_tick`](Self::read_tick).
    pub fn about(agents: impl IntoIterator<Item = Id>, until: u64, recording: &Recording<S>) -> Self {
        let agents = BTreeSet::from_iter(agents).into_iter().map(|id| (id, 0)).collect();
        let focus = Focus { agents, until, writers: BTreeSet::new(), writers_logs: OnceLock::new() };
        Self { focus: Some(focus), ..Self::new(recording) }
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
        self.tick
    }

    /// How many have been studied.
    pub fn ticks(&self) -> u64 {
        self.tick - self.start
    }

    /// The first 64 agents have one, and so has the one that is attended to.
    pub fn agent_log(&self, agent: &str) -> Option<&AgentLog> {
        self.logs.get(agent)
    }

    /// As [`Self::agent_log`], for an agent that has written a shared key.
    pub(super) fn writers_log(&self, agent: &Id, recording: &Recording<S>) -> Option<&AgentLog> {
        if let Some(log) = self.logs.get(agent) {
            return Some(log);
        }
        let focus = self.focus.as_ref().filter(|focus| focus.writers.contains(agent))?;
        let read = || {
            let mut recording = recording.clone();
            let mut theirs = Self::about(focus.writers.iter().cloned(), self.tick, &recording);
            while theirs.advance(&mut recording) {}
            theirs.logs
        };
        focus.writers_logs.get_or_init(read).get(agent)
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
        self.tick = tick;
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
        self.read_tick(recording, |_, _, _| {})
    }

    /// Studies one more tick, and shows `look` the world after its step, what that and the edits before it reported,
    /// and the [outlines](Simulation::step_outlined) of the agents that it follows. False if there is no tick left.
    pub fn read_tick(
        &mut self,
        recording: &mut Recording<S>,
        look: impl FnOnce(&S, &[S::Event], &[AgentTrace]),
    ) -> bool {
        if self.tick >= recording.end() || self.focus.as_ref().is_some_and(|focus| self.tick >= focus.until) {
            return false;
        }
        let _scope = S::profile_scope();
        // In a crowd, a copy takes as long as a step, and so is a turn of its own.
        let Some(mut world) = self.world.take() else {
            self.world = Some(recording.copy_before(self.tick).clone());
            return true;
        };
        if world.tick() < self.tick {
            // It has been cut back. One step at a time, as in a crowd the way to there is longer than a frame.
            recording.redo_turn(&mut world);
        } else {
            let (events, traces) = self.step(&mut world, recording);
            look(&world, &events, &traces);
        }
        self.world = Some(world);
        true
    }

    fn step(&mut self, world: &mut S, recording: &mut Recording<S>) -> (Vec<S::Event>, Vec<AgentTrace>) {
        self.resume_logs(world);
        self.observer.before_step(world);
        let mut events = recording.redo_edits(world);
        let followed = self.focus.as_ref().map(|focus| &focus.agents);
        let is_followed = |_, agent: AgentView<S::Host>| {
            followed.is_none_or(|agents| agents.iter().any(|(id, _)| id == agent.id))
        };
        let (stepped, traces) = recording.redo_step_outlined(world, &is_followed);
        events.extend(stepped);
        self.tick += 1;

        self.observer.after_step(world, &events, recording);
        self.note_shared_writes(world, &traces);
        if let Some(focus) = &mut self.focus {
            recording.offer_on_the_way(world, focus.until);
            for (id, index) in &mut focus.agents {
                if let Some(index) = find_again(world, id, index) {
                    let log = self.logs.entry(id.clone()).or_default();
                    log.note::<S>(world.agent_at(index), events_of(index, &traces), world.tick());
                }
            }
        } else {
            recording.offer(world);
            self.note_everyone(world, &traces);
        }
        for log in self.logs.values_mut() {
            log.note_if_gone(world.tick());
        }
        (events, traces)
    }

    fn resume_logs(&mut self, world: &S) {
        if self.logs.values().all(AgentLog::is_resumed) {
            return;
        }
        for agent in world.agents() {
            if let Some(log) = self.logs.get_mut(agent.id) {
                log.resume::<S>(agent);
            }
        }
    }

    fn note_shared_writes(&mut self, world: &S, traces: &[AgentTrace]) {
        // In a crowd, many write the same few.
        let mut whole_keys: HashMap<&str, Id, RandomState> = HashMap::default();
        for trace in traces {
            let written = trace.events.iter().filter_map(|event| match &event.what {
                Happening::WroteShared { key, .. } | Happening::AddedShared { key, .. } => Some(key),
                _ => None,
            });
            let mut written = written.peekable();
            if written.peek().is_none() {
                continue;
            }
            let writes = self.shared_writes.entry(trace.id.clone()).or_default();
            for key in written {
                let whole = whole_keys.entry(key).or_insert_with(|| S::Observer::whole_key(world, key));
                writes.note(whole, world.tick());
            }
            if let Some(focus) = self.focus.as_mut().filter(|_| trace.agent < MOST_LOGS) {
                focus.writers.insert(trace.id.clone());
            }
        }
    }

    fn note_everyone(&mut self, world: &S, traces: &[AgentTrace]) {
        if (self.tick - 1 - self.start).is_multiple_of(CHAPTER) {
            self.chapters.push(Heat::after(self.chapters.last()));
        }
        if let Some(heat) = self.chapters.last_mut() {
            heat.note(world, traces);
        }
        self.digests.push(world.digest());
        for (index, agent) in world.agents().enumerate() {
            // One that was left out stays out when others leave, or its log would lack its start.
            if self.unlogged.contains(agent.id) {
                continue;
            }
            if index < MOST_LOGS
                || self.subject.as_ref() == Some(agent.id)
                || self.logs.contains_key(agent.id)
            {
                let log = self.logs.entry(agent.id.clone()).or_default();
                log.note::<S>(agent, events_of(index, traces), world.tick());
            } else {
                self.unlogged.insert(agent.id.clone());
            }
        }
        if let Some(numbers) = &mut self.numbers {
            let agent = world.agent_index(&numbers.agent);
            numbers.note(agent.map(|index| (world.agent_at(index), events_of(index, traces))), world.tick());
        }
    }
}

impl<S: Simulation> std::fmt::Debug for Chronicle<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Chronicle").field("tick", &self.tick()).finish_non_exhaustive()
    }
}
