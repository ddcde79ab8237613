//! Serves the editor for a program that is a simulation, which answers for its own past.

use std::{io, path::Path};

use super::{Link, Offers};
use crate::{
    debug::{Recording, Simulation},
    link::{
        Edit, GraphSource, Inspector, Request, Target,
        remote::{guard, session::Session},
    },
    tree::Host,
};

impl<H: Host> Link<H> {
    /// As [`serve`](Self::serve), for a [`Run`](crate::link::Run) or another target that is played with this inspector.
    /// The editor can then rewind it and try what-ifs. Use none of `serve`, `take_step` and `tick` beside it.
    pub fn serve_run<T: Target<World: Simulation<Host = H>>>(
        &mut self,
        target: &mut T,
        inspector: &mut Inspector,
    ) {
        self.agent_count = target.world().agent_count();
        self.set_ticks_per_second(target.world().ticks_per_second());
        let Some(turn) = self.begin_turn(false) else { return };
        if let Some(ended) = &turn.ended {
            self.offers = Offers::default();
            return let_go(ended, target, inspector);
        }
        for request in turn.requests {
            match self.vet(&request, target.world()) {
                Ok(()) => inspector.serve(target, request),
                Err(why) => self.refuse(why),
            }
        }
        let Some(session) = &mut self.session else { return };
        session.holds_the_clock |= !inspector.interest().breakpoints.is_empty();
        if turn.is_due {
            session.update(inspector.snapshot(target));
        }
        session.end_turn(turn.now);
    }

    /// The world's own `apply` may count on a tree being valid.
    fn vet(&mut self, request: &Request, world: &impl Simulation<Host = H>) -> Result<(), String> {
        match request {
            Request::Offer(GraphSource::Tree(tree))
            | Request::Edit(Edit::Graph(GraphSource::Tree(tree)) | Edit::Assign { tree, .. }) => {
                self.offers.take(&self.registry, tree).map(drop)
            }
            Request::Edit(Edit::SetKey { agent, key, .. }) => {
                let index =
                    world.agent_index(agent).ok_or_else(|| format!("{agent} is not there on this tick."))?;
                let task = world.agent_at(index).task;
                guard::room_for(key, task.blackboard(), task.tree().keys.names().len())
            }
            _ => Ok(()),
        }
    }

    /// Runs a recording again, and writes its trace as [`write_trace`](Self::write_trace) does. That takes the place
    /// of any trace that the link had.
    ///
    /// # Errors
    /// The file cannot be written.
    pub fn write_trace_of<S: Simulation<Host = H>>(
        &mut self,
        recording: &Recording<S>,
        path: impl AsRef<Path>,
    ) -> io::Result<()> {
        self.tracer.recorder().0.clear();
        let mut world = recording.world_at(recording.start());
        self.set_ticks_per_second(world.ticks_per_second());
        while world.tick() < recording.end() {
            let (recorder, watchlist) = self.tracer.recorder();
            watchlist.set_crowd(world.agent_count() > watchlist.most);
            let (_, traces) = recording.redo_step(&mut world, &|_, agent| watchlist.traces(agent.id));
            recorder.end_step();
            recorder.retain(|id| watchlist.traces(id) && world.agent_index(id).is_some());
            for trace in traces {
                let agent = world.agent_at(trace.agent);
                self.note(agent.id, agent.task, agent.host, agent.world, world.tick(), &trace.events);
            }
            recording.redo_edits(&mut world);
        }
        self.write_trace(path)
    }
}

/// Its edits stay. The run goes on from its end, with no breakpoint and none of the results that it forced.
fn let_go(ended: &Session, target: &mut impl Target, inspector: &mut Inspector) {
    inspector.serve(target, Request::Watch(Box::default()));
    inspector.forget(target);
    if ended.holds_the_clock {
        for request in [Request::Seek(u64::MAX), Request::Speed(1.0), Request::Pause(false)] {
            inspector.serve(target, request);
        }
    }
    let (forced, mut edits) = (ended.forced_agents(), Vec::new());
    for agent in target.world().agents().filter(|agent| forced.contains(agent.id.as_str())) {
        for &(node, _) in agent.task.forced() {
            let node = agent.task.tree().labels[node as usize].id.clone();
            edits.push(Edit::Force { agent: agent.id.clone(), node, succeeds: None });
        }
    }
    for edit in edits {
        target.edit(edit);
    }
}
