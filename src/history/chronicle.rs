//! An index of what happened when. It is made by re-running a recording with tracing on, a tick at a
//! time, so play pays nothing for it.

use std::collections::BTreeMap;

use super::{
    Biography, Heat, Mark, Recording,
    biography::Tracks,
    likeness::{Digest, digest},
    marks::Lookout,
    signal_log::SignalLog,
    why::whole_key,
};
use crate::{
    id::Id,
    profile::{self, Component},
    tree::Happening,
    world::{Command, World},
};

/// Agents past this many have a biography only when one is asked for.
const MOST_BIOGRAPHIES: usize = 64;
/// The heat map is summed in chapters of this many ticks, so that a what-if need not start it again.
const CHAPTER: u64 = 300;

pub(crate) struct Chronicle {
    start: u64,
    /// One for each tick after the start.
    digests: Vec<Digest>,
    /// At the last tick studied, before that tick's edits.
    world: Option<World>,
    subject: Option<Id>,
    lives: BTreeMap<Id, Biography>,
    /// By agent, whether it has a biography or not: when it wrote each shared key.
    pub(super) shared_writes: BTreeMap<Id, Tracks>,
    pub(super) signals: SignalLog,
    /// In order.
    pub marks: Vec<Mark>,
    pub chapters: Vec<Heat>,
}

impl Chronicle {
    pub fn new(recording: &Recording) -> Self {
        Self {
            start: recording.start(),
            digests: Vec::new(),
            world: None,
            subject: None,
            lives: BTreeMap::new(),
            shared_writes: BTreeMap::new(),
            signals: SignalLog::default(),
            marks: Vec::new(),
            chapters: Vec::new(),
        }
    }

    /// All at once, up to `tick`.
    pub fn until(tick: u64, subject: Option<&Id>, recording: &mut Recording) -> Self {
        Self::reporting(tick, subject, recording, |_| {})
    }

    /// As [`Self::until`], telling `reached` of each tick.
    pub fn reporting(
        tick: u64,
        subject: Option<&Id>,
        recording: &mut Recording,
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

    pub fn life(&self, agent: &str) -> Option<&Biography> {
        self.lives.get(agent)
    }

    /// When a signal, given as `entity.pin`, changed.
    pub fn signal_changes(&self, name: &str) -> &[[u64; 2]] {
        self.signals.changes.spans(name)
    }

    pub fn digest(&self, tick: u64) -> Option<Digest> {
        self.digests.get(tick.checked_sub(self.start + 1)? as usize).copied()
    }

    /// Of one more tick, in thoughts of one agent.
    pub(super) fn cost(&self) -> usize {
        self.world.as_ref().map_or(0, |world| world.agents.len()) + 2
    }

    /// Starts again if it lacks this agent's biography, or has been left behind by the recording.
    pub(super) fn attend_to(&mut self, agent: Option<&Id>, recording: &Recording) {
        let is_missing = |id: &&Id| {
            let is_past_the_first = |world: &World| {
                world.agents.iter().skip(MOST_BIOGRAPHIES).any(|agent| world.body_of(agent).id == **id)
            };
            self.subject.as_ref() != Some(id)
                && !self.lives.contains_key(*id)
                && self.world.as_ref().is_some_and(is_past_the_first)
        };
        let missing = agent.filter(is_missing).cloned();
        let lost = recording.start().saturating_sub(self.start);
        if missing.is_some() || self.tick() < recording.start() || lost > recording.end() - recording.start()
        {
            *self = Self { subject: missing.or(self.subject.take()), ..Self::new(recording) };
        }
    }

    pub(super) fn forget_after(&mut self, tick: u64, recording: &Recording) {
        if self.tick() <= tick {
            return;
        }
        let chapters = tick.saturating_sub(self.start) / CHAPTER;
        let tick = self.start + chapters * CHAPTER;
        if chapters == 0 || tick < recording.start() {
            *self = Self { subject: self.subject.take(), ..Self::new(recording) };
            return;
        }
        self.world = None;
        self.digests.truncate((tick - self.start) as usize);
        self.chapters.truncate(chapters as usize);
        self.marks.retain(|mark| mark.tick <= tick);
        self.shared_writes.values_mut().for_each(|writes| writes.forget_after(tick));
        self.signals.forget_after(tick);
        self.lives.values_mut().for_each(|life| life.forget_after(tick));
    }

    /// Studies one more tick. False if there is none.
    pub(super) fn advance(&mut self, recording: &mut Recording) -> bool {
        let tick = self.tick();
        if tick >= recording.end() {
            return false;
        }
        let _scope = profile::scope(Component::History);
        let world = self.world.get_or_insert_with(|| recording.unedited_at(tick));
        for agent in &world.agents {
            if let Some(life) = self.lives.get_mut(&world.body_of(agent).id) {
                life.resume(agent, &world.stage);
            }
        }
        self.signals.resume(&world.stage);
        let lookout = Lookout::new(world);
        let mut events = recording.redo_edits(world);
        let (stepped, traces) = recording.redo_step(world, &|_, _| true);
        events.extend(stepped);
        recording.offer(world);

        if (tick - self.start).is_multiple_of(CHAPTER) {
            self.chapters.push(self.chapters.last().map(Heat::sequel).unwrap_or_default());
        }
        self.chapters.last_mut().into_iter().for_each(|heat| heat.note(world, &traces));
        self.marks.extend(lookout.marks(world, &events));
        if recording.commands_at(tick).any(edits_circuits) {
            self.signals.rewire(&world.stage);
        }
        self.marks.extend(self.signals.note(&world.stage));
        self.digests.push(digest(world));
        for (trace, event) in
            traces.iter().flat_map(|trace| trace.events.iter().map(move |event| (trace, event)))
        {
            if let Happening::WroteShared { key, .. } = &event.what {
                let writer = world.body_of(&world.agents[trace.agent]).id.clone();
                self.shared_writes
                    .entry(writer)
                    .or_default()
                    .note(&whole_key(&world.stage, key), world.tick());
            }
        }
        for (index, agent) in world.agents.iter().enumerate() {
            let id = &world.body_of(agent).id;
            if index < MOST_BIOGRAPHIES || self.subject.as_ref() == Some(id) {
                let trace = traces.binary_search_by_key(&index, |trace| trace.agent);
                let events = trace.map_or(&[][..], |found| &traces[found].events);
                self.lives.entry(id.clone()).or_default().note(agent, events, &world.stage);
            }
        }
        true
    }
}

pub(super) fn edits_circuits(command: &Command) -> bool {
    use Command::{BindCircuit, EditCircuit, RemoveCircuit, RenameCircuit};
    matches!(command, EditCircuit(_) | RenameCircuit { .. } | BindCircuit { .. } | RemoveCircuit(_))
}
