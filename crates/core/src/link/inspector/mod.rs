//! A program's side of the link: it carries out requests, and makes snapshots.

mod asking;
mod breakpoints;
pub(super) mod chosen;
pub(super) mod inquest;
mod notes;
pub(super) mod roster;
mod track;
pub(super) mod values;

use std::{collections::BTreeSet, sync::Arc};

use self::{asking::Asking, chosen::Chosen};
use super::{Edit, GraphSource, Heat, Interest, Request, Snapshot, Stop, Target, snapshot::FADE_SECONDS};
use crate::{
    debug::{AgentTrace, AgentView, Simulation},
    id::Id,
    tree::Host,
};

/// How much of the run is looked into on each frame, in thoughts of one agent: in play, and in a pause.
const STUDY: [usize; 2] = [1500, 4000];

/// Serves the editor from a [`Target`].
///
/// On each frame, give the editor a [`snapshot`](Self::snapshot) and [`serve`](Self::serve) its requests. On each
/// step, trace the agents that it [`watches`](Self::watches) and let it [`observe`](Self::observe) the traces,
/// as [`Run::play`](super::Run::play) does.
#[derive(Debug, Default)]
pub struct Inspector {
    interest: Interest,
    chosen: Chosen,
    /// The agent whose recent results have been gathered for the timeline's present tick.
    lit: Option<Id>,
    /// The agent that the open editor showed on the last frame.
    shown: Option<Id>,
    stop: Option<Stop>,
    asking: Asking,
}

impl Inspector {
    /// With more agents than this, nothing is run again for looks alone.
    pub const CROWD: usize = 200;

    /// What the editor last said that it looks at.
    pub fn interest(&self) -> &Interest {
        &self.interest
    }

    /// The chosen agent's index, if it is there on this tick.
    pub fn chosen(&self, world: &impl Simulation) -> Option<usize> {
        self.chosen.index_in(world)
    }

    /// Whether the next step should trace the agent with this index.
    pub fn watches(&self, index: usize) -> bool {
        !self.interest.breakpoints.is_empty() || (self.interest.is_open && self.chosen.is_at(index))
    }

    /// Takes in a step's traces. At a breakpoint it pauses.
    pub fn observe(&mut self, target: &mut impl Target, traces: &[AgentTrace]) {
        if let Some(stop) = breakpoints::find_stop(&self.interest, target, traces) {
            self.interest.agent = Some(stop.agent.clone());
            self.chosen.choose(self.interest.agent.as_ref(), target.world());
            self.stop = Some(stop);
            target.clock_mut().paused = true;
        }
        self.chosen.note(target.world(), traces);
    }

    /// Call when the target has become another run, or has jumped by itself.
    pub fn forget(&mut self, target: &impl Target) {
        *self = Self { interest: std::mem::take(&mut self.interest), ..Self::default() };
        self.chosen.choose(self.interest.agent.as_ref(), target.world());
    }

    /// Carries out a request. Those about circuits are left to a program that has some.
    pub fn serve(&mut self, target: &mut impl Target, request: Request) {
        match request {
            Request::Watch(interest) => {
                self.interest = *interest;
                self.chosen.choose(self.interest.agent.as_ref(), target.world());
            }
            Request::Pause(paused) => target.clock_mut().paused = paused,
            Request::Step => target.clock_mut().step_once(),
            Request::Speed(speed) => target.clock_mut().speed = speed,
            Request::Seek(tick) => self.seek(target, tick),
            Request::TakeOver => {
                target.take_over();
                target.clock_mut().paused = false;
            }
            Request::EndWhatIf { keeps_it } => {
                target.end_what_if(keeps_it);
                if !keeps_it {
                    self.seek(target, target.world().tick());
                }
            }
            // The editor offers all its graphs, of which few are news to the world.
            Request::Offer(GraphSource::Tree(new)) => {
                if target.trees().iter().any(|tree| *tree.name() == new.name && *tree.source() != new) {
                    target.edit(Edit::Graph(GraphSource::Tree(new)));
                }
            }
            Request::Rename(renames) => target.rename(renames),
            Request::Offer(GraphSource::Circuit(_)) | Request::Switch(_) | Request::Rebind { .. } => {}
            Request::Edit(edit) => target.edit(edit),
        }
    }

    /// Pauses on a tick, with the results as they would be had the chosen agent been watched up to there.
    fn seek<T: Target>(&mut self, target: &mut T, tick: u64) {
        let recording = &target.timeline().recording;
        let tick = tick.clamp(recording.start(), recording.end());
        let fade = FADE_SECONDS * target.world().ticks_per_second();
        let lead = if target.world().agent_count() > Self::CROWD { 1 } else { fade.ceil() as u64 };
        let start = tick.saturating_sub(lead).max(recording.start());
        target.seek(start);
        self.chosen.forget_results();
        self.chosen.find_again(target.world());
        if lead > 1 {
            self.recall_transitions(target);
        }
        while target.world().tick() < tick {
            // By id, as it may come into the world in this very step.
            let traces = target.replay_step(&|_, agent| self.interest.agent.as_ref() == Some(agent.id));
            self.chosen.note(target.world(), &traces);
        }
        self.lit.clone_from(&self.interest.agent);
    }

    /// The transition that led to an active state shows however long ago it fired, and though nobody watched it.
    fn recall_transitions(&mut self, target: &impl Target) {
        const MOST: usize = 4;
        let (world, recording) = (target.world(), &target.timeline().recording);
        let Some(agent) = self.chosen.index_in(world).map(|index| world.agent_at(index)) else { return };
        let entries = agent.task.active_states().map(|(_, since)| since);
        let entries = BTreeSet::from_iter(entries.filter(|&since| since > recording.start()));
        for &entered in entries.iter().skip(entries.len().saturating_sub(MOST)) {
            let mut past = recording.world_at(entered - 1);
            self.chosen.find_again(&past);
            let (_, traces) = recording.redo_step(&mut past, &|index, _| self.chosen.is_at(index));
            self.chosen.note_events(&past, &traces);
        }
        self.chosen.find_again(world);
    }

    /// Looks into as much of the run as a frame has time for. `is_awaited` if someone waits for the result.
    pub fn study(&self, target: &mut impl Target, is_awaited: bool) {
        // A frame in a pause has the time of the step that it does not take. In play it has to outrun the world.
        let tick = target.world().agent_count() + 2;
        let work = match (target.clock_mut().paused, is_awaited) {
            (true, _) => STUDY[1].max(tick),
            (false, true) => STUDY[1].max(2 * tick),
            (false, false) => STUDY[0],
        };
        target.timeline_mut().study(work, self.interest.agent.as_ref());
    }

    /// Says how the target stands, after studying a little more of the run if the timeline or why is in sight.
    pub fn snapshot<T: Target>(&mut self, target: &mut T) -> Snapshot {
        let (paused, speed) = (target.clock_mut().paused, target.clock_mut().speed);
        let agent_count = target.world().agent_count();
        // One tick may be more than a frame in play has time for.
        let waits_for_a_pause = !paused && agent_count > STUDY[0];
        if !(self.interest.is_open && self.interest.why) || self.interest.agent.is_none() {
            self.asking.call_off();
        }
        if self.interest.track || (self.interest.is_open && self.interest.why) {
            if let Some(agent) = self.interest.agent.as_ref().filter(|_| !self.interest.plots.is_empty()) {
                let timeline = target.timeline_mut();
                timeline.chronicle.keep_numbers_of(agent, &timeline.recording);
            }
            // The answer that is waited for gets the processors.
            let is_asked_apart = self.interest.why && agent_count > Self::CROWD && target.worker().is_some();
            let awaits_answer = is_asked_apart && paused && !self.asking.is_answered(&self.interest, target);
            if !waits_for_a_pause && !awaits_answer {
                self.study(target, false);
            }
            if paused && self.interest.track && self.lit != self.interest.agent && agent_count <= Self::CROWD
            {
                self.seek(target, target.world().tick());
            }
        }
        self.lit = self.interest.agent.clone().filter(|_| self.interest.track);
        self.chosen.find_again(target.world());
        let shown = self.interest.agent.clone().filter(|_| self.interest.is_open);
        if shown.is_some() && shown != self.shown && !paused && agent_count <= Self::CROWD {
            self.recall_transitions(target);
        }
        self.shown = shown;

        let (interest, world, timeline) = (&self.interest, target.world(), target.timeline());
        let agent = self.chosen.index_in(world).map(|index| world.agent_at(index));
        let selected = agent.map_or_else(Vec::new, |agent| selected_in(agent, interest));
        let mut snapshot = Snapshot {
            tick: world.tick(),
            ticks_per_second: world.ticks_per_second(),
            paused,
            speed,
            agent_count,
            graph: interest.graph.clone(),
            history: track::history(timeline),
            track: interest
                .track
                .then(|| track::track(timeline, world.tick(), interest, &selected, waits_for_a_pause)),
            stop: self.stop.take(),
            ..Snapshot::default()
        };
        if interest.is_open || interest.track {
            snapshot.agent = agent.map(|agent| self.chosen.agent_state(agent, selected.clone()));
        }
        if !interest.is_open {
            return snapshot;
        }
        snapshot.values = agent.map(|agent| values::of(agent, interest, &selected)).unwrap_or_default();
        let trees = target.trees();
        let states = self.chosen.node_states(world, &trees, &interest.graph).into_iter();
        (snapshot.inner, snapshot.nodes) = states.partition(|(id, _)| id.contains('/'));
        snapshot.sources = trees.iter().map(|tree| GraphSource::Tree(tree.source().clone())).collect();
        let row_at = |index| roster::agent_at(world, index).map(|agent| (agent.id.as_str(), agent.task));
        snapshot.roster =
            interest.roster.as_ref().map(|query| roster::roster(&target.listed(), row_at, query));
        for name in &interest.broken {
            let is_run = |tree: &Arc<_>| {
                let listed = target.listed();
                let mut agents = listed.iter().filter_map(|&index| roster::agent_at(world, index));
                agents.any(|agent| Arc::ptr_eq(agent.task.tree(), tree))
            };
            if trees.iter().any(|tree| tree.nodes_from(name).next().is_some() && is_run(tree)) {
                snapshot.in_use.insert(name.clone());
            }
        }
        if interest.why {
            snapshot.why =
                self.asking.answer(target, interest, agent, &selected, paused, agent_count > Self::CROWD);
        }
        if interest.heat {
            let chronicle = &timeline.chronicle;
            snapshot.heat = Some(Heat { ticks: chronicle.ticks(), tallies: chronicle.heat(&interest.graph) });
        }
        snapshot
    }
}

/// The selected node, by its ids in an agent's tree: one for each use of the file on the canvas.
pub(super) fn selected_in<H: Host>(agent: AgentView<H>, interest: &Interest) -> Vec<Id> {
    let Some(selected) = &interest.node else { return Vec::new() };
    let tree = agent.task.tree();
    let nodes = tree.nodes_from(&interest.graph).filter(|(_, id)| id == selected);
    nodes.map(|(node, _)| tree.labels[node as usize].id.clone()).collect()
}
