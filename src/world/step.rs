//! One tick: commands, then sense, think and act.

use glassmind_core::debug::{AgentTrace, AgentView, Watch};
use rayon::prelude::*;

use super::{
    Agent, Body, Command, Event, Handling, Mind, Outcome, SoundKind, Stage, World,
    agents::body::Intent,
    deeds::births::Births,
    movement::search_budget::{BLOCK, SearchBudget, first_served},
    perception::{Earshot, Surroundings},
};
use crate::{
    geometry::Point,
    profile::{self, Component, System},
};

/// Below this many agents to a thread, handing them over costs more than it saves.
pub(super) const AGENTS_PER_THREAD: usize = 256;

/// The part of an intent that reaches beyond the body.
#[derive(Clone, Copy, Default, PartialEq)]
struct Handiwork {
    handling: Option<Handling>,
    throw: Option<Point>,
    call: Option<Point>,
}

impl Agent {
    pub(crate) fn view<'a>(&'a self, stage: &'a Stage) -> AgentView<'a, Mind> {
        AgentView { id: self.mind.id(stage), task: &self.task, host: &self.mind, world: stage }
    }
}

impl World {
    /// Advances one tick. The result depends on nothing but this world and these commands.
    pub fn step(&mut self, commands: &[Command]) -> Vec<Event> {
        self.step_watched(commands, &|_, _| false).0
    }

    /// Also traces the agents that `is_watched` picks, which changes nothing that they do.
    pub(crate) fn step_watched(
        &mut self,
        commands: &[Command],
        is_watched: Watch<Mind>,
    ) -> (Vec<Event>, Vec<AgentTrace>) {
        let mut system = profile::system(System::Commands);
        let mut events = Vec::new();
        let player_intent = self.obey(commands, &mut events);
        self.stage.tick += 1;

        self.stage.pay_income();
        self.send_waves(&mut events);
        self.stage.settle_sensors();

        system.next(System::Neighbours);
        self.stage.index_obstacles();
        self.stage.forget_tracks();
        let surroundings = Surroundings::new(&self.stage);
        system.next(System::Think);
        self.aftermath.traces = self.sense_and_think(&surroundings, is_watched);
        self.stage.age_sounds();
        self.stage.mail = Default::default();
        self.stage.input.pressed.clear();

        system.next(System::Act);
        let player_intent = self.overrule_player(player_intent);
        let busy = self.act(player_intent, &mut events);
        if let Some(Handling::Attend(thing)) = player_intent.handling {
            self.attend(thing, &mut events);
        }
        system.next(System::Combat);
        self.land_strikes(&busy, &surroundings.living, &mut events);
        system.next(System::Movement);
        let stepping = self.stage.move_bodies(surroundings.solid());
        self.stage.roll(surroundings.loose(), surroundings.solid());
        system.next(System::Props);
        self.stage.push_crates(surroundings.solid());
        self.stage.forget_tracks();
        self.stage.make_footsteps(&stepping);
        self.stage.fly_stones(&mut events);
        system.next(System::Combat);
        self.fly_shots(&mut events);
        system.next(System::Act);
        self.carry_out_deeds(&mut events);
        let mut writers = std::mem::take(&mut self.aftermath.writers);
        writers.sort_unstable();
        writers.dedup();
        system.next(System::Props);
        self.stage.settle_props(&mut events);
        self.advance_adventure(&mut events);
        self.run_circuits(&writers, &mut events);
        self.work_devices(&mut events);
        system.next(System::Light);
        self.stage.light_bodies();
        system.next(System::Goals);
        self.update_squads(&writers);
        let traces = std::mem::take(&mut self.aftermath.traces);
        self.clear_up();
        self.decide_outcome(&mut events);
        (events, traces)
    }

    /// The stage is frozen here, and each agent writes only to itself, so the order cannot matter.
    fn sense_and_think(&mut self, surroundings: &Surroundings, is_watched: Watch<Mind>) -> Vec<AgentTrace> {
        let stage = &self.stage;
        let earshot = Earshot::new(stage, &surroundings.living);
        let allowance = SearchBudget::of_block(self.agents.len());
        let blocks = self.agents.len().div_ceil(BLOCK);
        let think = |(block, agents): (usize, &mut [Agent])| {
            // Two short loops keep their code in the processor's caches, where one long one would not.
            let _senses = profile::scope(Component::Senses);
            for Agent { mind, task } in agents.iter_mut().filter(|agent| agent.mind.body(stage).is_alive()) {
                mind.perception.look(mind.acts_as, stage, surroundings);
                if task.tree().reads_fields {
                    mind.perception.look_closely(stage);
                }
                mind.perception.listen(mind.acts_as, stage, &earshot);
            }
            let _agents = profile::scope(Component::Agents);
            let (mut searches, mut traces) = (allowance, Vec::new());
            let mut births = Some(Box::new(Births::new(block, blocks)));
            let first = first_served(stage.tick, agents.len());
            for place in (first..agents.len()).chain(0..first) {
                let (index, agent) = (block * BLOCK + place, &mut agents[place]);
                if !agent.mind.can_think(stage) || agent.awaits_its_key(stage) {
                    continue;
                }

                let mut events = is_watched(index, agent.view(stage)).then(Vec::new);
                agent.mind.searches = searches;
                agent.mind.births = births;
                agent.mind.pass_over_unreachable(stage);
                agent.task.tick_watched(&mut agent.mind, stage, stage.tick, events.as_mut());
                agent.mind.note_pursuit(stage);
                searches = std::mem::take(&mut agent.mind.searches);
                births = agent.mind.births.take();
                agent.mind.take_notes(stage);
                if let Some(events) = events {
                    traces.push(AgentTrace { agent: index, id: agent.mind.id(stage).clone(), events });
                }
            }
            traces.sort_unstable_by_key(|trace| trace.agent);
            traces
        };
        self.agents.par_chunks_mut(BLOCK).enumerate().flat_map_iter(think).collect()
    }

    /// Gives the bodies, in order, that swing or have asked for anything beyond themselves. The rest of the
    /// step then has no need to visit every agent.
    fn act(&mut self, player_intent: Intent, events: &mut Vec<Event>) -> Vec<u32> {
        let (first, tick) = (self.first_agents_body(), self.stage.tick);
        let (player, bodies) = self.stage.bodies.split_at_mut(first);
        let take = |body: &mut Body, intent: Intent| {
            if body.is_alive() {
                body.take_intent(intent, tick);
            }
            let work = Handiwork { handling: intent.handling, throw: intent.throw, call: intent.call };
            Some(work).filter(|work| body.is_alive() && *work != Handiwork::default())
        };
        let agent = |(body, Agent { mind, task }): (&mut Body, &mut Agent)| {
            body.show(task.blackboard());
            body.awareness = mind.perception.awareness;
            let work = take(body, std::mem::take(&mut mind.intent));
            let has_written =
                !(mind.signal_writes.is_empty() && mind.squad_writes.is_empty() && mind.deeds.is_empty());
            (work.is_some() || has_written || body.swing_start.is_some()).then_some((mind.body, work))
        };
        let mut busy: Vec<_> = player.iter_mut().map(|body| (0, take(body, player_intent))).collect();
        let agents = bodies.par_iter_mut().zip(&mut self.agents).with_min_len(AGENTS_PER_THREAD);
        busy.par_extend(agents.filter_map(agent));
        self.stage.begin_switching();
        for (body, work) in &busy {
            if let Some(work) = work {
                self.stage.carry_out(*body, work, events);
            }
        }
        self.stage.end_switching();
        let busy: Vec<_> = busy.into_iter().map(|(body, _)| body).collect();
        let agents: Vec<_> = busy.iter().filter_map(|&body| self.agent_of_body(body as usize)).collect();
        self.aftermath.writers.extend(&agents);
        self.aftermath.doers.extend(agents);
        busy
    }

    fn decide_outcome(&mut self, events: &mut Vec<Event>) {
        if self.outcome.is_none() {
            let [is_won, is_lost] = self.stage.circuits.verdicts;
            let goals = [(&self.lose, is_lost, Outcome::Lost), (&self.win, is_won, Outcome::Won)];
            let met = goals.into_iter().find(|(goal, is_set, _)| {
                *is_set || goal.as_ref().is_some_and(|goal| goal.is_met(&self.stage))
            });
            self.outcome = met.map(|(.., outcome)| outcome);
            events.extend(self.outcome.map(Event::Ended));
        }
    }
}

impl Stage {
    fn carry_out(&mut self, index: u32, work: &Handiwork, events: &mut Vec<Event>) {
        let at = self.bodies[index as usize].at;
        if let Some(handling) = work.handling {
            self.handle(index, handling, events);
        }
        if let Some(target) = work.throw {
            self.throw(index, target);
        }
        if let Some(place) = work.call {
            self.make_sound(SoundKind::Call(place), index, at);
        }
    }
}
