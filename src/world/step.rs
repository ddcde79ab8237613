//! One tick: commands, then sense, think and act.

use rayon::prelude::*;

use super::{Agent, Command, Event, Outcome, World, neighbours::Neighbours};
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

        system.next(System::Neighbours);
        let neighbours = Neighbours::new(&self.stage.bodies);
        system.next(System::Think);
        let traces = self.sense_and_think(&neighbours, is_watched);

        system.next(System::Act);
        let player = self.player.iter().map(|player| (player.body, player_intent));
        let agents =
            self.agents.iter_mut().map(|agent| (agent.mind.body, std::mem::take(&mut agent.mind.intent)));
        for (body, intent) in player.chain(agents) {
            let body = &mut self.stage.bodies[body as usize];
            if body.is_alive() {
                body.take_intent(intent, self.stage.tick);
            }
        }
        system.next(System::Combat);
        self.land_strikes(&neighbours, &mut events);
        system.next(System::Movement);
        self.stage.move_bodies(&neighbours);
        system.next(System::Goals);
        self.decide_outcome(&mut events);
        (events, traces)
    }

    /// The stage is frozen here, and each agent writes only to itself, so the order cannot matter.
    fn sense_and_think(
        &mut self,
        neighbours: &Neighbours,
        is_watched: &(dyn Fn(usize, &Agent) -> bool + Sync),
    ) -> Vec<AgentTrace> {
        let stage = &self.stage;
        let think = |(index, agent): (usize, &mut Agent)| {
            if !agent.mind.body(stage).is_alive() {
                return None;
            }
            let _senses = profile::scope(Component::Senses);
            agent.mind.perception.look(agent.mind.body, stage, neighbours);
            let _agents = profile::scope(Component::Agents);
            let mut events = is_watched(index, agent).then(Vec::new);
            agent.task.tick_watched(&mut agent.mind, stage, stage.tick, events.as_mut());
            events.map(|events| AgentTrace { agent: index, events })
        };
        self.agents.par_iter_mut().enumerate().with_min_len(AGENTS_PER_THREAD).filter_map(think).collect()
    }

    fn decide_outcome(&mut self, events: &mut Vec<Event>) {
        if self.outcome.is_none() {
            let goals = [(&self.lose, Outcome::Lost), (&self.win, Outcome::Won)];
            let met = goals
                .into_iter()
                .find(|(goal, _)| goal.as_ref().is_some_and(|goal| goal.is_met(&self.stage.bodies)));
            self.outcome = met.map(|(_, outcome)| outcome);
            events.extend(self.outcome.map(Event::Ended));
        }
    }
}
