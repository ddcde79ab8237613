//! The part of a step in which agents sense and think.
//!
//! The stage is frozen here, and each agent writes only to itself, so the order cannot matter.

use glassmind_core::debug::{AgentTrace, AgentView, Watch};
use rayon::prelude::*;

use super::{
    Agent, Mind, Stage, World,
    deeds::births::Births,
    movement::search_budget::{BLOCK, SearchBudget, first_served},
    perception::{Earshot, Surroundings},
    prefetch::prefetch,
    sleep::{Changes, Nap, Rest, Sleep},
};
use crate::{
    id::Id,
    profile::{self, Component},
    tree::{self, TraceDepth, TreeEvent},
};

/// An agent that stands still is tried for sleep once in this many ticks, as such a tick takes longer.
const DROWSE_TICKS: u64 = 8;

/// While one agent thinks, the one this many places on is fetched from memory.
const AHEAD: usize = 2;
/// Room for what a traced tree reports of one tick.
const USUAL_EVENTS: usize = 16;

/// How much of each agent's tick a step traces.
#[derive(Clone, Copy)]
pub(super) struct Tracing<'a> {
    pub is_picked: Option<Watch<'a, Mind>>,
    pub picked: TraceDepth,
    pub others: TraceDepth,
}

struct Thinking<'a> {
    stage: &'a Stage,
    surroundings: &'a Surroundings,
    earshot: &'a Earshot,
    changes: &'a Changes,
    tracing: Tracing<'a>,
    /// Of the first agent. A sleeper's is worked out from this, so that none of its memory is read.
    first_body: usize,
    searches: SearchBudget,
    blocks: usize,
}

/// What comes of one block of agents.
#[derive(Default)]
struct Thoughts {
    traces: Vec<AgentTrace>,
    /// Those that have dropped off and wait for more than a timer, each with the shared keys that it read.
    watchers: Vec<(usize, Vec<Id>)>,
}

impl World {
    pub(super) fn sense_and_think(&mut self, sleep: &mut Sleep, tracing: Tracing) -> Vec<AgentTrace> {
        let earshot = Earshot::new(&self.stage, &sleep.surroundings);
        sleep.wake_listeners(&earshot, self);
        let thinking = Thinking {
            stage: &self.stage,
            surroundings: &sleep.surroundings,
            earshot: &earshot,
            changes: &sleep.changes,
            tracing,
            first_body: self.first_agents_body(),
            searches: SearchBudget::of_block(self.agents.len()),
            blocks: self.agents.len().div_ceil(BLOCK),
        };
        let blocks = self.agents.unguarded().0.par_chunks_mut(BLOCK).zip(sleep.rests.par_chunks_mut(BLOCK));
        let thoughts: Vec<_> =
            blocks.enumerate().map(|(block, (agents, rests))| thinking.block(block, agents, rests)).collect();
        let mut all = Vec::new();
        for Thoughts { traces, watchers } in thoughts {
            all.extend(traces);
            for (agent, keys) in watchers {
                sleep.watch(agent, &keys, &self.stage);
            }
        }
        all
    }
}

impl Thinking<'_> {
    fn block(&self, block: usize, agents: &mut [Agent], rests: &mut [Rest]) -> Thoughts {
        let (stage, now) = (self.stage, self.stage.tick);
        // Two short loops keep their code in the processor's caches, where one long one would not.
        let _senses = profile::scope(Component::Senses);
        for (agent, rest) in agents.iter_mut().zip(rests.iter_mut()).filter(|(_, rest)| now >= rest.next_look)
        {
            self.sense(agent, rest);
        }
        let _agents = profile::scope(Component::Agents);
        let (mut searches, mut thoughts) = (self.searches, Thoughts::default());
        let mut births = Some(Box::new(Births::new(block, self.blocks)));
        let first = first_served(now, agents.len());
        for place in (first..agents.len()).chain(0..first) {
            if rests.get(place + AHEAD).is_some_and(|rest| rest.nap.is_none()) {
                prefetch(&agents[place + AHEAD]);
                prefetch(&stage.bodies[self.first_body + block * BLOCK + place + AHEAD]);
            }
            if rests.get(place + 1).is_some_and(|rest| rest.nap.is_none()) {
                agents[place + 1].prefetch_heap();
            }
            let (index, agent, rest) = (block * BLOCK + place, &mut agents[place], &mut rests[place]);
            let depth = self.depth_for(index, agent);
            if rest.nap.is_some_and(|nap| depth < TraceDepth::Outline && !self.wakes(nap, index)) {
                continue;
            }
            rest.wake_tree();
            rest.acts = true;
            let is_undisturbed = std::mem::replace(&mut rest.is_undisturbed, true);
            if !agent.mind.can_think(stage) || agent.awaits_its_key(stage) {
                rest.nap = agent.mind.may_sleep(stage).then_some(Nap::FOR_EVER);
                continue;
            }
            agent.mind.perception.catch_up();
            if agent.skips_thought(stage) {
                agent.mind.carry_on(stage);
                continue;
            }

            let is_drowsy =
                std::mem::take(&mut rest.is_drowsy) || (now + index as u64).is_multiple_of(DROWSE_TICKS);
            let may_sleep =
                is_undisturbed && is_drowsy && depth < TraceDepth::Outline && agent.mind.may_sleep(stage);
            let mut events = Vec::with_capacity(if depth >= TraceDepth::Outline { USUAL_EVENTS } else { 0 });
            agent.mind.searches = searches;
            agent.mind.births = births;
            let sleep = agent.think(stage, may_sleep, depth, &mut events);
            searches = std::mem::take(&mut agent.mind.searches);
            births = agent.mind.births.take();
            if depth >= TraceDepth::Outline || !events.is_empty() {
                thoughts.traces.push(AgentTrace { agent: index, id: agent.mind.id(stage).clone(), events });
            }
            rest.nap = sleep.as_ref().and_then(|sleep| Nap::of(sleep, &agent.mind, stage));
            match sleep.filter(|_| rest.nap.is_some()) {
                // Its leaves may have changed what it remembers, and then a look would change that again.
                None => rest.gaze = None,
                Some(sleep) if sleep.awaits_events || !sleep.shared_keys.is_empty() => {
                    thoughts.watchers.push((index, sleep.shared_keys));
                }
                Some(_) => {}
            }
        }
        thoughts.traces.sort_unstable_by_key(|trace| trace.agent);
        thoughts
    }

    #[inline]
    fn sense(&self, Agent { mind, task }: &mut Agent, rest: &mut Rest) {
        let (stage, now) = (self.stage, self.stage.tick);
        if let Some(gaze) = rest.gaze.filter(|&gaze| !self.changes.are_in_view(gaze)) {
            mind.perception.look_unchanged(now);
            rest.next_look += u64::from(gaze.interval);
            return;
        }
        rest.gaze = None;
        rest.wake_tree();
        let me = mind.body(stage);
        if !me.is_alive() {
            rest.next_look = if mind.may_sleep(stage) { u64::MAX } else { 0 };
            return;
        }
        mind.perception.catch_up();
        mind.perception.look(mind.acts_as, stage, self.surroundings);
        if task.tree().reads_fields {
            mind.perception.look_closely(stage);
        }
        let has_listened = mind.perception.listen(mind.acts_as, stage, self.earshot);
        if rest.is_undisturbed && mind.may_sleep(stage) {
            let interval = me.traits.sight.interval;
            rest.next_look = now + interval - (now + u64::from(mind.acts_as)) % interval;
            if rest.is_drowsy && !has_listened && mind.perception.is_steady(me, stage, self.surroundings) {
                rest.gaze = self.changes.gaze_of(me);
            }
        }
    }

    #[inline]
    fn depth_for(&self, index: usize, Agent { mind, task }: &Agent) -> TraceDepth {
        let Tracing { is_picked, picked, others } = self.tracing;
        let id = &self.stage.bodies[self.first_body + index].id;
        let view = AgentView { id, task, host: mind, world: self.stage };
        if is_picked.is_some_and(|is_picked| is_picked(index, view)) { picked } else { others }
    }

    #[inline]
    fn wakes(&self, nap: Nap, index: usize) -> bool {
        self.stage.tick >= nap.until || (nap.feels && self.changes.are_near(self.first_body + index))
    }
}

impl Agent {
    /// What a tick reads that lies outside the agent itself.
    #[inline]
    fn prefetch_heap(&self) {
        let (words, values) = self.task.heap();
        prefetch(words);
        prefetch(values);
    }

    #[inline]
    fn think(
        &mut self,
        stage: &Stage,
        may_sleep: bool,
        depth: TraceDepth,
        events: &mut Vec<TreeEvent>,
    ) -> Option<tree::Sleep> {
        let (Self { mind, task }, mut sleep) = (self, None);
        mind.pass_over_unreachable(stage);
        if may_sleep {
            sleep = task.tick_drowsily(mind, stage, stage.tick, depth, events);
        } else {
            task.tick_to_depth(mind, stage, stage.tick, depth, events);
        }
        mind.note_pursuit(stage);
        mind.note_habit(stage);
        mind.take_notes(stage);
        sleep
    }
}
