//! What trees do to the world. A leaf only asks, and it is done once every agent has thought, in a fixed order.

pub(super) mod births;
mod removal;

use glassmind_core::debug::AgentTrace;

use self::births::Birth;
use super::{
    Animating, Event, SoundKind, Thing, World,
    combat::blasts::Blast,
    sharing::{claims::Request, variables::Sum},
    ticks_in,
};
use crate::{expr::Value, geometry::Point, id::Id, tree::Happening};

#[derive(Clone, Debug)]
pub(crate) enum Deed {
    /// A variable, by its whole name.
    Set(Id, Value),
    /// To any shared key.
    Add(Id, f64),
    Claim(Request),
    Spawn(Box<Birth>),
    Send {
        event: Id,
        to: Vec<Id>,
        value: Value,
    },
    Change(Id, Change),
    Blast(Box<Blast>),
    Play(Box<Performance>),
    Animate(Option<Box<Animating>>),
}

/// What can be done to one thing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    Remove,
    Health(f64),
    Teleport(Point),
    Push(Point),
    /// For this many seconds.
    Invulnerable(f64),
}

#[derive(Clone, Debug)]
pub(crate) struct Performance {
    pub at: Point,
    pub sound: Option<Id>,
    pub emitter: Option<Id>,
    /// The metres that agents hear it from.
    pub loudness: f64,
}

/// What one part of a step leaves for a later one. It is empty between steps.
#[derive(Clone, Default)]
pub(super) struct Aftermath {
    /// The agents that may have deeds to carry out.
    pub doers: Vec<usize>,
    /// Those that may have written to a signal or a squad.
    pub writers: Vec<usize>,
    /// Of the watched agents, in order.
    pub traces: Vec<AgentTrace>,
    /// Whether any other that writes a shared key is to have one too.
    pub traces_all_writes: bool,
    pub sums: Vec<Sum>,
    pub removed: Vec<Thing>,
    /// The ids of those, and of agents that there was no room to make.
    pub stale_ids: Vec<Id>,
}

impl World {
    /// Exits all that runs in an agent's tree, which may clean up as it does.
    pub(super) fn halt(&mut self, index: usize) {
        let (agent, traces) = (&mut self.agents[index], &mut self.aftermath.traces);
        let place = traces.binary_search_by_key(&index, |trace| trace.agent);
        let mut events = (place.is_ok() || self.aftermath.traces_all_writes).then(Vec::new);
        agent.task.halt_watched(&mut agent.mind, &self.stage, self.stage.tick, events.as_mut());
        // Its thought is over, so only what it leaves behind belongs in the trace.
        let mut events = events.unwrap_or_default();
        events.retain(|event| {
            matches!(event.what, Happening::WroteShared { .. } | Happening::AddedShared { .. })
        });
        match place {
            Ok(place) => traces[place].events.extend(events),
            Err(_) if events.is_empty() => {}
            Err(place) => {
                let id = agent.mind.id(&self.stage).clone();
                traces.insert(place, AgentTrace { agent: index, id, events });
            }
        }
        self.aftermath.doers.push(index);
        self.aftermath.writers.push(index);
    }

    /// A death or a removal halts a tree, which may ask for more. That ends, as each tree halts only once.
    pub(super) fn carry_out_deeds(&mut self, events: &mut Vec<Event>) {
        let mut requests = Vec::new();
        while !self.aftermath.doers.is_empty() {
            let mut doers = std::mem::take(&mut self.aftermath.doers);
            doers.sort_unstable();
            doers.dedup();
            let (mut births, mut changes, mut blasts) = (Vec::new(), Vec::new(), Vec::new());
            for doer in doers {
                let mind = &mut self.agents[doer].mind;
                let (own, body) = (mind.body, mind.acts_as);
                for deed in std::mem::take(&mut mind.deeds) {
                    match deed {
                        Deed::Set(key, value) => _ = self.stage.variables.insert(key, value),
                        Deed::Add(key, by) => self.aftermath.sums.push(Sum {
                            key,
                            by,
                            squad: self.stage.bodies[body as usize].squad,
                        }),
                        Deed::Claim(request) => {
                            requests.push((self.stage.bodies[own as usize].id.clone(), request))
                        }
                        Deed::Spawn(birth) => births.push((doer, *birth)),
                        Deed::Send { event, to, value } => {
                            let from = self.stage.bodies[body as usize].id.clone();
                            self.stage.mail.post(&event, &to, Some(from), value);
                        }
                        Deed::Change(target, change) => changes.push((body, target, change)),
                        Deed::Blast(blast) => blasts.push((body, *blast)),
                        Deed::Play(performance) => self.perform(*performance, events),
                        Deed::Animate(animating) => self.stage.bodies[body as usize].animate(animating),
                    }
                }
            }
            // First, so that the rest can be done to what is made.
            self.bear(births, events);
            self.make_changes(changes, events);
            for (source, blast) in blasts {
                self.set_off(source, blast, events);
            }
        }
        self.stage.claims.settle(requests, self.stage.tick);
    }

    fn make_changes(&mut self, changes: Vec<(u32, Id, Change)>, events: &mut Vec<Event>) {
        let mut changes: Vec<_> = (changes.into_iter())
            .filter_map(|(source, id, change)| Some((source, self.stage.thing_with_id(&id)?, change)))
            .collect();
        // What is removed is there for all else that is done on its last tick.
        changes.sort_by_key(|(.., change)| matches!(change, Change::Remove));
        for (source, thing, change) in changes {
            match (change, thing) {
                (Change::Remove, _) => self.remove(thing, events),
                (Change::Teleport(to), _) => self.teleport(thing, to),
                (Change::Health(by), Thing::Body(body)) => self.change_health(source, body, by, events),
                (Change::Push(velocity), Thing::Body(body)) => {
                    self.stage.bodies[body as usize].push(velocity)
                }
                (Change::Invulnerable(seconds), Thing::Body(body)) => {
                    self.stage.bodies[body as usize].invulnerable_until = self.stage.tick + ticks_in(seconds)
                }
                (_, Thing::Prop(_)) => {}
            }
        }
    }

    fn teleport(&mut self, thing: Thing, to: Point) {
        let at = self.stage.standing_place(to, self.stage.radius_of(thing));
        match thing {
            Thing::Body(index) => {
                let body = &mut self.stage.bodies[index as usize];
                body.at = at;
                body.was_at = at;
                body.knockback = Point::ZERO;
                body.drift = Point::ZERO;
                body.footing = Default::default();
                for agent in self.minds_of(index) {
                    self.agents[agent].mind.route = None;
                }
            }
            Thing::Prop(index) => {
                self.stage.take_from_carrier(index);
                self.stage.props[index as usize].at = at;
                self.stage.props[index as usize].pushed_from = None;
            }
        }
        self.stage.forget_tracks();
    }

    fn perform(
        &mut self,
        Performance { at, sound, emitter, loudness }: Performance,
        events: &mut Vec<Event>,
    ) {
        events.extend(sound.map(|sound| Event::Played { sound, at }));
        events.extend(emitter.map(|emitter| Event::Emitted { emitter, at }));
        self.stage.make_din(SoundKind::Noise, at, loudness);
    }

    /// The last of a step, or of a command that has halted a tree.
    pub(super) fn clear_up(&mut self) {
        let Aftermath { sums, removed, stale_ids, .. } = std::mem::take(&mut self.aftermath);
        for sum in sums {
            self.stage.add_to_shared(sum);
        }
        self.forget_removed(removed, stale_ids);
        self.stage.forget_tracks();
    }
}
