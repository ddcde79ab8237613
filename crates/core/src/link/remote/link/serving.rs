//! Serves the editor for any program, which lends its agents for the length of a call.

use std::sync::Arc;

use super::{Link, Offers, Turn, running_clock};
use crate::{
    link::{
        Clock, Edit, GraphSource, Interest, Request, Snapshot,
        remote::{
            guard,
            protocol::TRACE,
            session::Session,
            survey::{Agent, survey, trees_of},
        },
        trace::FrameKind,
    },
    tree::{Host, Migration, Task, Tree},
};

/// Bytes of the trace that are sent in one turn, while a new editor catches up.
const TRACE_PER_TURN: usize = 1 << 20;

/// The agents, and what it takes to change them.
struct Lent<'a, 'w, H: Host> {
    agents: Vec<Agent<'a, H>>,
    world: &'w H::World,
    now: u64,
}

impl<'a, H: Host> Lent<'a, '_, H> {
    fn find(&mut self, id: &str) -> Result<&mut Agent<'a, H>, String> {
        self.agents
            .iter_mut()
            .find(|(other, ..)| *other == id)
            .ok_or_else(|| format!("{id} is no longer there."))
    }
}

impl<H: Host> Link<H> {
    /// Carries out what the editor has asked for, and tells it how things stand. Call it once a frame, also in a pause.
    ///
    /// `agents` gives every agent's id, task and host, and `now` is the world's tick. It goes through all of them only
    /// when the editor needs that.
    pub fn serve<'a, N: AsRef<str> + ?Sized + 'a>(
        &mut self,
        world: &H::World,
        now: u64,
        agents: impl IntoIterator<Item = (&'a N, &'a mut Task<H>, &'a mut H)>,
    ) {
        self.end_step();
        let mut rest = agents.into_iter().map(|(id, task, host)| (id.as_ref(), task, host));
        let (recorder, watchlist) = self.tracer.recorder();
        let mut lent = Lent { agents: rest.by_ref().take(watchlist.most + 1).collect(), world, now };
        watchlist.set_crowd(lent.agents.len() > watchlist.most);
        recorder.retain(|id| match watchlist.is_crowd() {
            true => watchlist.traces(id),
            false => lent.agents.iter().any(|(other, ..)| *other == id),
        });
        if let Some(turn) = self.begin_turn(true) {
            if turn.is_due || turn.ended.is_some() || !turn.requests.is_empty() {
                lent.agents.extend(rest);
                self.agent_count = lent.agents.len();
            }
            self.take_turn(turn, &mut lent);
        }
        // A program that does not ask for its steps must not be owed ever more.
        self.clock.forgive();
        self.clock.pass_time(Clock::LONGEST_FRAME);
    }

    /// The most agents that the next [`serve`](Self::serve) may look at, for a program that has to gather them first.
    pub fn agents_wanted(&self) -> usize {
        if self.is_attached() { usize::MAX } else { self.tracer.watchlist.most + 1 }
    }

    /// Whether the world should take a step now. Ask again after each step, until it says no.
    ///
    /// It says yes once after each [`serve`](Self::serve), unless the editor has paused or changed the speed.
    pub fn take_step(&mut self) -> bool {
        self.end_step();
        self.clock.take_due_tick()
    }

    /// Whether the editor holds the world still, for a program that paces itself.
    pub fn is_paused(&self) -> bool {
        self.clock.paused
    }

    /// The speed that the editor asks for, where 1 is the usual one.
    pub fn speed(&self) -> f64 {
        self.clock.speed
    }

    fn take_turn(&mut self, turn: Turn, lent: &mut Lent<H>) {
        if let Some(ended) = &turn.ended {
            return self.forget_the_editor(ended, lent);
        }
        for request in turn.requests {
            if let Err(why) = self.carry_out(request, lent) {
                self.refuse(why);
            }
        }
        let snapshot = turn.is_due.then(|| self.snapshot(lent));
        let Some(session) = &mut self.session else { return };
        // The trace goes first, so that the editor has the tick that a snapshot is about.
        if session.is_ready() {
            self.cursor.read(&self.tracer.recorder().0.log, TRACE_PER_TURN, |entry| {
                session.channel.send(TRACE, entry);
            });
        }
        if let Some(snapshot) = snapshot {
            session.update(snapshot);
        }
        session.end_turn(turn.now);
    }

    /// Its edits stay. Its pause, its speed, its breakpoints and the results that it forced go with it.
    fn forget_the_editor(&mut self, ended: &Session, lent: &mut Lent<H>) {
        let forced = ended.forced_agents();
        for (_, task, _) in lent.agents.iter_mut().filter(|(id, ..)| forced.contains(id)) {
            while let Some(&(node, _)) = task.forced().first() {
                task.force(node, None);
            }
        }
        self.clock = running_clock();
        self.interest = Interest::default();
        self.offers = Offers::default();
        self.stop = None;
        self.tracer.watchlist.forget_the_editor();
    }

    fn carry_out(&mut self, request: Request, lent: &mut Lent<H>) -> Result<(), String> {
        match request {
            Request::Watch(interest) => {
                self.interest = *interest;
                if let Some(agent) = &self.interest.agent {
                    self.tracer.watchlist.choose(agent);
                }
                self.tracer.watchlist.set_breakpoints(self.interest.breakpoints.clone());
            }
            Request::Pause(paused) => self.clock.paused = paused,
            Request::Step => self.clock.step_once(),
            Request::Speed(speed) => self.clock.speed = speed,
            Request::Offer(source) => self.edit(Edit::Graph(source), lent)?,
            Request::Rename(renames) => self.edit(Edit::Rename(renames), lent)?,
            Request::Edit(edit) => self.edit(edit, lent)?,
            _ => return Err("This program cannot go back in time.".to_owned()),
        }
        Ok(())
    }

    fn edit(&mut self, edit: Edit, lent: &mut Lent<H>) -> Result<(), String> {
        let (world, now, mut set) = (lent.world, lent.now, None);
        match &edit {
            Edit::Graph(GraphSource::Tree(source)) => {
                self.offers.take(&self.registry, source)?;
                self.take_up_offers(lent);
                return Ok(());
            }
            Edit::Assign { agent, tree } => {
                let tree = self.offers.take(&self.registry, tree)?;
                let (_, task, host) = lent.find(agent)?;
                Migration::replacement(task.tree().clone(), tree).apply(task, host, world, now);
                self.look(lent, FrameKind::Edit(None));
                return Ok(());
            }
            Edit::SetKey { agent, key, value } => {
                let (_, task, _) = lent.find(agent)?;
                guard::room_for(key, task.blackboard(), task.tree().keys.names().len())?;
                set = Some((agent.clone(), key.clone(), value.clone()));
            }
            // They have the old names. The editor offers its trees again.
            Edit::Rename(_) => self.offers = Offers::default(),
            Edit::Force { .. } | Edit::Graph(GraphSource::Circuit(_)) => {}
        }
        let agents = lent.agents.iter_mut().map(|(id, task, host)| (*id, &mut **task, &mut **host));
        edit.apply(&self.registry, world, now, agents);
        self.look(lent, FrameKind::Edit(set));
        Ok(())
    }

    /// Moves every agent to the editor's version of its tree. Gives the trees that they then run.
    fn take_up_offers(&mut self, lent: &mut Lent<H>) -> Vec<Arc<Tree<H>>> {
        let trees = trees_of(&lent.agents);
        let mut has_changed = false;
        for old in &trees {
            let Some(new) = self.offers.newer_than(old) else { continue };
            let migration = Migration::edit(old.clone(), new.clone());
            for (_, task, host) in lent.agents.iter_mut().filter(|(_, task, _)| Arc::ptr_eq(task.tree(), old))
            {
                migration.apply(task, host, lent.world, lent.now);
            }
            has_changed = true;
        }
        if !has_changed {
            return trees;
        }
        self.look(lent, FrameKind::Edit(None));
        trees_of(&lent.agents)
    }

    /// Notes how the traced agents stand: after an edit all, and otherwise those that the trace lacks. Gives the place
    /// of the chosen one.
    fn look(&mut self, lent: &Lent<H>, kind: FrameKind) -> Option<usize> {
        let (recorder, watchlist) = self.tracer.recorder();
        let is_traced = |id: &str| watchlist.may_want(id) && watchlist.traces(id);
        let traced: Vec<_> = lent.agents.iter().enumerate().filter(|(_, (id, ..))| is_traced(id)).collect();
        recorder.retain(|id| traced.iter().any(|(_, (other, ..))| *other == id));
        recorder.begin_look(lent.now);
        for (_, (id, task, host)) in &traced {
            if kind != FrameKind::Look || !recorder.has(id) {
                recorder.note(id, task, host, lent.world, &[]);
            }
        }
        recorder.end_look(kind);
        let chosen = self.interest.agent.as_ref()?;
        traced.iter().find(|(_, (id, ..))| chosen == id).map(|&(index, _)| index)
    }

    fn snapshot(&mut self, lent: &mut Lent<H>) -> Snapshot {
        let trees = self.take_up_offers(lent);
        let chosen = self.look(lent, FrameKind::Look);
        Snapshot {
            tick: lent.now,
            ticks_per_second: self.ticks_per_second,
            paused: self.clock.paused,
            speed: self.clock.speed,
            stop: self.stop.take(),
            ..survey(&lent.agents, &trees, chosen, lent.world, &self.interest)
        }
    }
}
