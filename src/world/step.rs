//! One tick: commands, then sense, think and act.

use glassmind_core::debug::{AgentTrace, AgentView, Watch};
use rayon::prelude::*;

use super::{
    Agent, Body, Command, Event, Handling, Mind, Outcome, SoundKind, Stage, World,
    agents::body::Intent,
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
struct Deeds {
    handling: Option<Handling>,
    throw: Option<Point>,
    call: Option<Point>,
}

impl Agent {
    pub(crate) fn view<'a>(&'a self, stage: &'a Stage) -> AgentView<'a, Mind> {
        AgentView { id: &self.mind.body(stage).id, task: &self.task, host: &self.mind, world: stage }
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
        let surroundings = Surroundings::new(&self.stage);
        system.next(System::Think);
        let traces = self.sense_and_think(&surroundings, is_watched);
        self.stage.age_sounds();

        system.next(System::Act);
        let mut busy = self.act(player_intent, &mut events);
        if let Some(Handling::Attend(thing)) = player_intent.handling {
            self.attend(thing, &mut events);
        }
        system.next(System::Combat);
        let victims = self.land_strikes(&busy, &surroundings.living, &mut events);
        // A tree that is halted by a death may have last words.
        busy.extend(victims);
        busy.sort_unstable();
        let writers: Vec<_> = busy.iter().filter_map(|&body| self.agent_of_body(body as usize)).collect();
        system.next(System::Movement);
        let stepping = self.stage.move_bodies(&surroundings.living);
        system.next(System::Props);
        self.stage.push_crates(&surroundings.living);
        self.stage.make_footsteps(&stepping);
        self.stage.fly_stones(&mut events);
        self.stage.settle_props(&mut events);
        self.advance_adventure(&mut events);
        self.run_circuits(&writers, &mut events);
        self.work_devices(&mut events);
        system.next(System::Light);
        self.stage.light_bodies();
        system.next(System::Goals);
        self.update_squads(&writers);
        self.decide_outcome(&mut events);
        (events, traces)
    }

    /// The stage is frozen here, and each agent writes only to itself, so the order cannot matter.
    fn sense_and_think(&mut self, surroundings: &Surroundings, is_watched: Watch<Mind>) -> Vec<AgentTrace> {
        let stage = &self.stage;
        let earshot = Earshot::new(stage, &surroundings.living);
        let allowance = SearchBudget::of_block(self.agents.len());
        let think = |(block, agents): (usize, &mut [Agent])| {
            // Two short loops keep their code in the processor's caches, where one long one would not.
            let _senses = profile::scope(Component::Senses);
            for Agent { mind, .. } in agents.iter_mut().filter(|agent| agent.mind.body(stage).is_alive()) {
                mind.perception.look(mind.body, stage, surroundings);
                mind.perception.listen(mind.body, stage, &earshot);
            }
            let _agents = profile::scope(Component::Agents);
            let (mut searches, mut traces) = (allowance, Vec::new());
            let first = first_served(stage.tick, agents.len());
            for place in (first..agents.len()).chain(0..first) {
                let (index, agent) = (block * BLOCK + place, &mut agents[place]);
                if !agent.mind.body(stage).is_alive() {
                    continue;
                }

                let mut events = is_watched(index, agent.view(stage)).then(Vec::new);
                agent.mind.searches = searches;
                agent.mind.pass_over_unreachable(stage);
                agent.task.tick_watched(&mut agent.mind, stage, stage.tick, events.as_mut());
                agent.mind.note_pursuit(stage);
                searches = std::mem::take(&mut agent.mind.searches);
                agent.mind.take_notes(stage);
                if let Some(events) = events {
                    traces.push(AgentTrace { agent: index, id: agent.mind.body(stage).id.clone(), events });
                }
            }
            traces.sort_unstable_by_key(|trace| trace.agent);
            traces
        };
        self.agents.par_chunks_mut(BLOCK).enumerate().flat_map_iter(think).collect()
    }

    /// Gives the bodies, in order, that swing or have written to something shared. The rest of the step
    /// then has no need to visit every agent.
    fn act(&mut self, player_intent: Intent, events: &mut Vec<Event>) -> Vec<u32> {
        let (first, tick) = (self.first_agents_body(), self.stage.tick);
        let (player, bodies) = self.stage.bodies.split_at_mut(first);
        let take = |body: &mut Body, intent: Intent| {
            if body.is_alive() {
                body.take_intent(intent, tick);
            }
            let deeds = Deeds { handling: intent.handling, throw: intent.throw, call: intent.call };
            Some(deeds).filter(|deeds| body.is_alive() && *deeds != Deeds::default())
        };
        let agent = |(body, Agent { mind, .. }): (&mut Body, &mut Agent)| {
            body.awareness = mind.perception.awareness;
            let deeds = take(body, std::mem::take(&mut mind.intent));
            let has_written = !(mind.signal_writes.is_empty() && mind.squad_writes.is_empty());
            (deeds.is_some() || has_written || body.swing_start.is_some()).then_some((mind.body, deeds))
        };
        let mut busy: Vec<_> = player.iter_mut().map(|body| (0, take(body, player_intent))).collect();
        let agents = bodies.par_iter_mut().zip(&mut self.agents).with_min_len(AGENTS_PER_THREAD);
        busy.par_extend(agents.filter_map(agent));
        self.stage.begin_switching();
        for (body, deeds) in &busy {
            for deeds in deeds.iter() {
                self.stage.carry_out(*body, deeds, events);
            }
        }
        self.stage.end_switching();
        busy.into_iter().map(|(body, _)| body).collect()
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
    fn carry_out(&mut self, index: u32, deeds: &Deeds, events: &mut Vec<Event>) {
        let at = self.bodies[index as usize].at;
        if let Some(handling) = deeds.handling {
            self.handle(index, handling, events);
        }
        if let Some(target) = deeds.throw {
            self.throw(index, target);
        }
        if let Some(place) = deeds.call {
            self.make_sound(SoundKind::Call(place), index, at);
        }
    }
}
