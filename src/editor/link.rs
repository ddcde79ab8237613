//! Serves the node editor from the game: its requests become commands and edits to the level, and its snapshots
//! gain what only the game knows.

use glassmind_editor::{Event as NodeEvent, kinds::kind_and_name};

use super::{Editor, Event, circuits, tabs::Tab};
use crate::{
    document::FileKind,
    history::{Mark, MarkKind},
    link::{AgentState, Edit, Fact, GraphSource, Moment, MomentKind, Request, Section, Snapshot, Target},
    playback::Playback,
    world::{Agent, Renaming, Thing, World},
};

impl Editor {
    /// Brings the canvas and the run up to date with the drafts.
    pub(super) fn settle(&mut self, playback: &mut Playback) {
        self.nodes.settle(&mut self.workspace);
        self.serve(playback);
    }

    /// Gives the node editor a snapshot, and another if the first has turned it to a different graph.
    pub(super) fn exchange(&mut self, playback: &mut Playback) {
        self.serve(playback);
        for _ in 0..2 {
            let snapshot = self.snapshot(playback);
            self.nodes.receive(&mut self.workspace, snapshot);
            if !self.serve(playback) {
                break;
            }
        }
        self.nodes.set_subject(self.tabs.subject(&self.workspace));
    }

    /// Answers the node editor's events, and carries out its requests. Gives whether there were any of those.
    pub(super) fn serve(&mut self, playback: &mut Playback) -> bool {
        for event in self.nodes.take_events() {
            match event {
                NodeEvent::AskedWhy => {
                    if !self.is_open {
                        self.toggle(&playback.world);
                    }
                    self.tabs.open = Tab::NodeGraph;
                }
                NodeEvent::Stopped => self.show_canvas(),
                NodeEvent::Chose => self.is_following = true,
                NodeEvent::WantsClipboard => self.events.push(Event::Paste),
                NodeEvent::Restored(files) => self.show_restored(&files, playback),
            }
        }
        self.nodes.set_open(self.is_open);
        let requests = self.nodes.take_requests(&self.workspace);
        let has_any = !requests.is_empty();
        for request in requests {
            self.grant(request, playback);
        }
        has_any
    }

    fn grant(&mut self, request: Request, playback: &mut Playback) {
        if self.refuses_in_a_puzzle(&request) {
            return;
        }
        match request {
            // While the level is drawn, its graphs still go to the run that was set aside.
            Request::Rename(renames) => {
                self.reload.set_aside.as_mut().unwrap_or(playback).rename(&mut Renaming::new(renames))
            }
            Request::Offer(source) => {
                self.reload.wants_recast = true;
                let run = self.reload.set_aside.as_mut().unwrap_or(playback);
                if runs_another_version(&run.world, &source) {
                    run.edit(Edit::Graph(source));
                }
            }
            Request::Edit(Edit::Assign { agent, tree }) => self.assign(&agent, &tree.name, &playback.world),
            Request::Switch(input) => {
                if let Err(why) = self.bench.switch(&input, self.inspector.interest(), playback) {
                    self.nodes.notices.tell(why);
                }
            }
            Request::Rebind { port, to } => {
                let rebound = self.workspace.rebind(&self.nodes.sheet.name, &port, to.as_deref());
                self.nodes.notices.accept(rebound);
            }
            request => {
                self.nodes.focus.has_keyboard &= request != Request::TakeOver;
                self.inspector.serve(playback, request);
            }
        }
    }

    fn snapshot(&mut self, playback: &mut Playback) -> Snapshot {
        let mut snapshot = self.inspector.snapshot(playback);
        let (interest, world) = (self.inspector.interest(), &playback.world);
        if let Some((state, agent)) = snapshot.agent.as_mut().zip(self.chosen(world)) {
            describe(state, agent, world);
        }
        if let Some(track) = &mut snapshot.track {
            track.moments.extend(playback.timeline.chronicle.observer.marks.iter().map(moment));
        }
        if interest.is_open {
            snapshot.sources.extend(circuits::sources(world));
            let is_run = |name: &&String| matches!(kind_and_name(name), (FileKind::Circuit, name) if world.stage.circuit_named(name).is_some());
            snapshot.in_use.extend(interest.broken.iter().filter(is_run).cloned());
        }
        if kind_and_name(&interest.graph).0 == FileKind::Circuit {
            circuits::add_history(&mut snapshot, interest, playback);
            snapshot.circuit = interest.is_open.then(|| self.bench.read(interest, &self.workspace, world));
        }
        snapshot
    }
}

fn runs_another_version(world: &World, new: &GraphSource) -> bool {
    match new {
        GraphSource::Tree(new) => world.trees.get(&new.name).is_some_and(|tree| tree.source() != new),
        GraphSource::Circuit(new) => {
            world.stage.circuit_named(&new.name).is_some_and(|circuit| circuit.source() != new)
        }
    }
}

/// Adds its squad's keys and what it sees, and puts its senses first.
fn describe(state: &mut AgentState, agent: &Agent, world: &World) {
    let body = world.body_of(agent);
    if !agent.mind.can_think(&world.stage) {
        "Dead".clone_into(&mut state.phase);
    } else if let Some(interval) = agent.mind.lod_interval(&world.stage) {
        state.phase = format!("Far: thinks 1 tick in {interval}");
    }
    let mut seen: Vec<_> = agent.mind.perception.in_sight().map(|percept| percept.thing).collect();
    // The line is cut short, and a body matters more than a lamp.
    seen.sort_by_key(|thing| matches!(thing, Thing::Prop(_)));
    let seen: Vec<_> = seen.into_iter().map(|thing| world.stage.id_of(thing).as_str()).collect();
    let value = if seen.is_empty() { "nothing".to_owned() } else { seen.join(", ") };
    let mut senses: Vec<_> = state.sections.drain(..).flat_map(|section| section.facts).collect();
    senses.sort_by_key(|fact| !fact.name.starts_with("sense."));
    senses.insert(0, Fact { name: "sees".to_owned(), help: "What is in sight now.".to_owned(), value });

    let shared = world.stage.squad_of(body).into_iter().flat_map(|squad| squad.blackboard.iter());
    let shared = shared.map(|(key, value)| Fact {
        name: key.to_string(),
        help: key.to_string(),
        value: value.to_string(),
    });
    state.sections = vec![
        Section { title: "Squad blackboard".to_owned(), facts: shared.collect() },
        Section { title: "Senses".to_owned(), facts: senses },
    ];
}

fn moment(mark: &Mark) -> Moment {
    let kind = match mark.kind {
        MarkKind::Sound => MomentKind::Sound,
        MarkKind::Signal => MomentKind::Signal,
        MarkKind::Sighting => MomentKind::Sighting,
        MarkKind::Death => MomentKind::Death,
        MarkKind::Ending => MomentKind::Ending,
    };
    Moment { tick: mark.tick, kind, witness: mark.witness.clone(), text: mark.text.clone() }
}
