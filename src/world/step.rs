//! One tick: commands, then sense, think and act.

use rayon::prelude::*;

use super::{
    Agent, Command, Event, Handling, Outcome, SoundKind, Stage, World,
    body::Intent,
    perception::{Earshot, Surroundings},
};
use crate::{
    profile::{self, Component, System},
    tree::TreeEvent,
};

/// Below this many agents to a thread, handing them over costs more than it saves.
pub(super) const AGENTS_PER_THREAD: usize = 256;

/// What one watched agent's tree did in a step.
pub(crate) struct AgentTrace {
    /// Its index among the world's agents.
    pub agent: usize,
    pub events: Vec<TreeEvent>,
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
        is_watched: &(dyn Fn(usize, &Agent) -> bool + Sync),
    ) -> (Vec<Event>, Vec<AgentTrace>) {
        let mut system = profile::system(System::Commands);
        let mut events = Vec::new();
        let player_intent = self.obey(commands, &mut events);
        self.stage.tick += 1;
        self.stage.bodies.iter_mut().for_each(|body| body.revive(self.stage.tick));
        self.stage.pay_income();
        self.send_waves(&mut events);
        self.stage.settle_sensors();

        system.next(System::Neighbours);
        let surroundings = Surroundings::new(&self.stage);
        system.next(System::Think);
        let traces = self.sense_and_think(&surroundings, is_watched);
        self.stage.age_sounds();

        system.next(System::Act);
        let player = self.player.iter().map(|player| (player.body, player_intent));
        let agents =
            self.agents.iter_mut().map(|agent| (agent.mind.body, std::mem::take(&mut agent.mind.intent)));
        for (body, intent) in player.chain(agents) {
            self.stage.act(body, intent, &mut events);
        }
        if let Some(Handling::Attend(thing)) = player_intent.handling {
            self.attend(thing, &mut events);
        }
        system.next(System::Combat);
        self.land_strikes(&surroundings.living, &mut events);
        system.next(System::Movement);
        self.stage.move_bodies(&surroundings.living);
        system.next(System::Props);
        self.stage.push_crates(&surroundings.living);
        self.stage.make_footsteps();
        self.stage.fly_stones(&mut events);
        self.stage.settle_props(&mut events);
        self.advance_adventure(&mut events);
        self.run_circuits(&mut events);
        self.work_devices(&mut events);
        system.next(System::Light);
        self.stage.light_bodies();
        system.next(System::Goals);
        self.update_squads();
        self.decide_outcome(&mut events);
        (events, traces)
    }

    /// The stage is frozen here, and each agent writes only to itself, so the order cannot matter.
    fn sense_and_think(
        &mut self,
        surroundings: &Surroundings,
        is_watched: &(dyn Fn(usize, &Agent) -> bool + Sync),
    ) -> Vec<AgentTrace> {
        let stage = &self.stage;
        let earshot = Earshot::new(stage, &surroundings.living);
        let think = |(index, agent): (usize, &mut Agent)| {
            if !agent.mind.body(stage).is_alive() {
                return None;
            }
            let _senses = profile::scope(Component::Senses);
            agent.mind.perception.look(agent.mind.body, stage, surroundings);
            agent.mind.perception.listen(agent.mind.body, stage, &earshot);
            let _agents = profile::scope(Component::Agents);
            let mut events = is_watched(index, agent).then(Vec::new);
            agent.task.tick_watched(&mut agent.mind, stage, stage.tick, events.as_mut());
            agent.mind.take_notes(stage);
            events.map(|events| AgentTrace { agent: index, events })
        };
        self.agents.par_iter_mut().enumerate().with_min_len(AGENTS_PER_THREAD).filter_map(think).collect()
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
    fn act(&mut self, index: u32, intent: Intent, events: &mut Vec<Event>) {
        let body = &mut self.bodies[index as usize];
        if !body.is_alive() {
            return;
        }
        body.take_intent(intent, self.tick);
        let at = body.at;
        if let Some(handling) = intent.handling {
            self.handle(index, handling, events);
        }
        if let Some(target) = intent.throw {
            self.throw(index, target);
        }
        if let Some(place) = intent.call {
            self.make_sound(SoundKind::Call(place), index, at);
        }
    }
}
