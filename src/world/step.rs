//! One tick: commands, then sense, think and act.

use glassmind_core::debug::{AgentTrace, AgentView, Watch};
use rayon::prelude::*;

use super::{
    Agent, Body, Command, Event, Handling, Mind, Outcome, SoundKind, Stage, World,
    agents::body::Intent,
    sleep::{Rest, Sleep},
    thinking::Tracing,
    tracked::Pending,
};
use crate::{
    geometry::Point,
    profile::{self, System},
    tree::TraceDepth,
};

/// Below this many agents to a thread, handing them over costs more than it saves.
pub(crate) const AGENTS_PER_THREAD: usize = 256;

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
        self.step_traced(
            commands,
            Tracing { is_picked: None, picked: TraceDepth::Off, others: TraceDepth::Off },
        )
        .0
    }

    /// Also traces the agents that `is_watched` picks, which changes nothing that they do.
    pub(crate) fn step_watched(
        &mut self,
        commands: &[Command],
        is_watched: Watch<Mind>,
    ) -> (Vec<Event>, Vec<AgentTrace>) {
        let tracing =
            Tracing { is_picked: Some(is_watched), picked: TraceDepth::Full, others: TraceDepth::Off };
        self.step_traced(commands, tracing)
    }

    /// The same in outline, and with every agent's writes to shared keys.
    pub(crate) fn step_outlined(
        &mut self,
        commands: &[Command],
        is_outlined: Watch<Mind>,
    ) -> (Vec<Event>, Vec<AgentTrace>) {
        let (picked, others) = (TraceDepth::Outline, TraceDepth::SharedWrites);
        self.step_traced(commands, Tracing { is_picked: Some(is_outlined), picked, others })
    }

    fn step_traced(&mut self, commands: &[Command], tracing: Tracing) -> (Vec<Event>, Vec<AgentTrace>) {
        let mut system = profile::system(System::Commands);
        let mut events = Vec::new();
        let player_intent = self.obey(commands, &mut events);
        self.stage.tick += 1;

        self.stage.pay_income();
        self.send_waves(&mut events);
        self.stage.settle_sensors();

        system.next(System::Neighbours);
        self.stage.forget_tracks();
        let mut sleep = Sleep::resume(self);
        system.next(System::Think);
        self.aftermath.traces = self.sense_and_think(&mut sleep, tracing);
        self.aftermath.traces_all_writes = tracing.others >= TraceDepth::SharedWrites;
        self.stage.age_sounds();
        self.stage.mail = Default::default();
        self.stage.input.pressed.clear();

        system.next(System::Act);
        let player_intent = self.overrule_player(player_intent);
        let busy = self.act(player_intent, &mut sleep.rests, &mut events);
        if let Some(Handling::Attend(thing)) = player_intent.handling {
            self.attend(thing, &mut events);
        }
        system.next(System::Combat);
        self.land_strikes(&busy, &sleep.surroundings.living, &mut events);
        system.next(System::Movement);
        sleep.note_intents(&self.stage);
        let surroundings = &sleep.surroundings;
        let stepping = self.stage.move_bodies(surroundings.solid(), &sleep.changes);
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
        sleep.light_bodies(&mut self.stage);
        self.sleep.0 = Some(sleep);
        system.next(System::Goals);
        self.update_squads(&writers);
        let traces = std::mem::take(&mut self.aftermath.traces);
        self.clear_up();
        self.decide_outcome(&mut events);
        (events, traces)
    }

    /// Gives the bodies, in order, that swing or have asked for anything beyond themselves. The rest of the
    /// step then has no need to visit every agent.
    fn act(&mut self, player_intent: Intent, rests: &mut [Rest], events: &mut Vec<Event>) -> Vec<u32> {
        let (first, tick) = (self.first_agents_body(), self.stage.tick);
        let take = |body: &mut Body, pending: &mut Pending, intent: Intent| {
            if body.is_alive() && body.take_intent(intent, tick) {
                *pending = Pending::ALL;
            }
            let work = Handiwork { handling: intent.handling, throw: intent.throw, call: intent.call };
            Some(work).filter(|work| body.is_alive() && *work != Handiwork::default())
        };
        let agent = |body: &mut Body, pending: &mut Pending, Agent { mind, task }: &mut Agent| {
            let awareness = std::mem::replace(&mut body.awareness, mind.perception.awareness);
            if body.show(task.blackboard()) || awareness != body.awareness {
                *pending = Pending::ALL;
            }
            let work = take(body, pending, std::mem::take(&mut mind.intent));
            let has_written =
                !(mind.signal_writes.is_empty() && mind.squad_writes.is_empty() && mind.deeds.is_empty());
            (work.is_some() || has_written || body.swing_start.is_some()).then_some((mind.body, work))
        };
        let (bodies, pending) = self.stage.bodies.unguarded();
        let mut busy = Vec::new();
        if first > 0 {
            busy.push((0, take(&mut bodies[0], &mut pending[0], player_intent)));
        }
        let agents = (&mut bodies[first..], &mut pending[first..], self.agents.unguarded().0, rests);
        busy.par_extend(agents.into_par_iter().with_min_len(AGENTS_PER_THREAD).filter_map(
            |(body, pending, own, rest)| std::mem::take(&mut rest.acts).then(|| agent(body, pending, own))?,
        ));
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
