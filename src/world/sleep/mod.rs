//! Leaves out the work that would change nothing: the ticks of a tree that waits, the looks at a view in which
//! nothing has changed, and the moves of a body that stands clear of others.
//!
//! All of this is a cache. It is not saved or hashed, and a copy of a world starts wide awake and goes on the same.

mod fixtures;
mod rest;
mod stirs;

pub(super) use self::rest::{Gaze, Nap, Rest};
use self::{
    fixtures::Fixtures,
    stirs::{Round, Stirs},
};
use super::{
    Body, Footprint, Prop, PropPlan, SIGNAL_PREFIX, Stage, Thing, VARIABLE_PREFIX, World,
    movement::crowd::ARMS_LENGTH,
    perception::{Earshot, Surroundings},
    tracked::Pending,
};
use crate::{expr::Value, geometry::Rect, id::Id};

/// The sides of the cells in which changes are noted, in metres.
const SIGHT_CELL: f64 = 4.0;
const CONTACT_CELL: f64 = 2.0;
/// The radius of the largest body that is told of what comes near it. Each change is noted this much wider.
pub(super) const LARGEST_SLEEPER: f64 = 1.0;
/// Covers rounding, in metres.
const SLACK: f64 = 0.01;
const MOST_WATCHED: usize = u32::BITS as usize;

/// What a world keeps between steps to tell who sleeps.
#[derive(Default)]
pub(super) struct SleepCache(pub Option<Box<Sleep>>);

impl Clone for SleepCache {
    fn clone(&self) -> Self {
        Self(None)
    }
}

pub(super) struct Sleep {
    /// One for each agent.
    pub rests: Vec<Rest>,
    pub surroundings: Surroundings,
    pub changes: Changes,
    /// As the agents last found them, and as the bodies were last lit by them.
    fixtures: [Fixtures; 2],
    props: Vec<Prop>,
    /// The variables and signals that sleeping trees have read, with what they read.
    watched: [Option<(Id, Value)>; MOST_WATCHED],
    is_mail_awaited: bool,
}

/// Where things have changed lately.
pub(super) struct Changes {
    round: Round,
    sight: Stirs,
    /// Stamped so much wider than what changed that a body need only read the cell of its centre.
    contact: Stirs,
    /// That cell, for each body.
    places: Vec<u32>,
}

impl Changes {
    /// Whether anything has changed within a body's reach since the last tick.
    #[inline]
    pub fn are_near(&self, body: usize) -> bool {
        self.contact.is_stirred_in(self.places[body], self.round)
    }

    #[inline]
    pub fn are_in_view(&self, gaze: Gaze) -> bool {
        self.sight.is_stirred_after(gaze.view, gaze.since)
    }

    /// For a body that has just looked.
    pub fn gaze_of(&self, body: &Body) -> Option<Gaze> {
        let view = self.sight.cells_of(body.view().tight_bounds());
        Some(Gaze { view, since: self.round, interval: body.traits.sight.interval.try_into().ok()? })
    }

    fn note(&mut self, area: Rect, reach: f64) {
        self.sight.stir(area.grown(SLACK), self.round);
        self.contact.stir(area.grown(reach), self.round);
    }

    fn note_everywhere(&mut self) {
        self.sight.stir_all(self.round);
        self.contact.stir_all(self.round);
    }
}

fn bounds_of(plan: &PropPlan, prop: &Prop) -> Rect {
    let spot = Rect::around([prop.at]).grown(plan.radius);
    let shape = match plan.kind.footprint() {
        Footprint::Area(shape) => shape.bounds(),
        Footprint::Line(line) => line.bounds(),
        Footprint::Spot | Footprint::Nowhere => spot,
    };
    Rect::around([spot.min, spot.max, shape.min, shape.max])
}

impl Sleep {
    /// For before the agents sense. Takes in all that has changed since the last step, and wakes whom that concerns.
    pub fn resume(world: &mut World) -> Box<Self> {
        let kept = world.sleep.0.take().filter(|sleep| sleep.changes.round < Round::MAX);
        let mut sleep = kept.unwrap_or_else(|| Box::new(Self::new(world)));
        sleep.changes.round += 1;
        let bodies = world.stage.bodies.take_pending(Pending::WAKING);
        world.stage.index_obstacles_among(&bodies);
        sleep.note_changes(&world.stage, &bodies);

        sleep.rests.resize(world.agents.len(), Rest::AWAKE);
        let owners = bodies.iter().filter_map(|&body| world.agent_of_body(body as usize));
        for agent in owners {
            sleep.rests[agent] = Rest::AWAKE;
        }
        for agent in world.agents.take_pending(Pending::WAKING) {
            sleep.rests[agent as usize] = Rest::AWAKE;
        }
        sleep.wake_readers(&world.stage);
        sleep.wake_addressees(world);
        sleep
    }

    fn new(world: &mut World) -> Self {
        world.stage.bodies.mark_all();
        let size = world.stage.map.terrain.size;
        let (sight, contact) = (Stirs::new(SIGHT_CELL, size), Stirs::new(CONTACT_CELL, size));
        Self {
            rests: Vec::new(),
            surroundings: Surroundings::default(),
            changes: Changes { round: 0, sight, contact, places: Vec::new() },
            fixtures: Default::default(),
            props: world.stage.props.clone(),
            watched: Default::default(),
            is_mail_awaited: false,
        }
    }

    /// How far from a thing's edge the centre of a sleeper that it disturbs can be.
    fn reach(&self) -> f64 {
        self.surroundings.living.largest_radius.min(LARGEST_SLEEPER) + ARMS_LENGTH + SLACK
    }

    fn note_changes(&mut self, stage: &Stage, bodies: &[u32]) {
        let (reach, manner) = (self.reach(), self.surroundings.manner());
        // With most of them on the move, it costs more to tell who is not.
        if self.fixtures[0].update(stage) || 2 * bodies.len() > stage.bodies.len() {
            self.changes.note_everywhere();
        } else {
            for &index in bodies {
                let body = &stage.bodies[index as usize];
                let track = body.track().bounds().grown(body.radius());
                self.changes.note(track, reach);
                // Unless it has walked, it may have been anywhere.
                let before =
                    self.surroundings.disc_of(index).filter(|&disc| disc != (body.was_at, body.radius()));
                if let Some((at, radius)) = before {
                    self.changes.note(Rect::around([at]).grown(radius), reach);
                }
            }
        }
        self.note_props(stage, reach);
        self.surroundings.update(stage, bodies);
        self.changes.places.resize(stage.bodies.len(), 0);
        for &index in bodies {
            if let Some((at, _)) = self.surroundings.disc_of(index) {
                self.changes.places[index as usize] = self.changes.contact.place_of(at);
            }
        }
        if manner != self.surroundings.manner() || stage.is_tilted() {
            self.changes.contact.stir_all(self.changes.round);
        }
    }

    fn note_props(&mut self, stage: &Stage, reach: f64) {
        let outside = |it: &Prop| (it.at, it.on, it.is_broken, it.is_locked, it.is_removed, it.carrier);
        for ((_, plan, prop), old) in stage.props().zip(&mut self.props) {
            if outside(prop) != outside(old) {
                self.changes.note(bounds_of(plan, old), reach);
                self.changes.note(bounds_of(plan, prop), reach);
                *old = *prop;
            }
        }
    }

    fn wake_readers(&mut self, stage: &Stage) {
        let mut changed = 0;
        for (bit, slot) in self.watched.iter_mut().enumerate() {
            if slot.take_if(|(key, value)| stage.level_value(key) != *value).is_some() {
                changed |= 1 << bit;
            }
        }
        if changed != 0 {
            for rest in
                self.rests.iter_mut().filter(|rest| rest.nap.is_some_and(|nap| nap.keys & changed != 0))
            {
                rest.wake_tree();
            }
        }
    }

    fn wake_addressees(&mut self, world: &World) {
        if !self.is_mail_awaited {
            return;
        }
        let stage = &world.stage;
        for address in stage.mail.by_event.values().flat_map(|addresses| addresses.keys()) {
            for thing in stage.bearers_of(address).iter().copied().chain(stage.thing_with_id(address)) {
                if let Thing::Body(body) = thing
                    && let Some(agent) = world.agent_of_body(body as usize)
                    && self.rests[agent].nap.is_some_and(|nap| nap.awaits_events)
                {
                    self.rests[agent].wake_tree();
                }
            }
        }
    }

    pub fn wake_listeners(&mut self, earshot: &Earshot, world: &World) {
        match earshot {
            Earshot::Pairs(pairs) => {
                for agent in pairs.iter().filter_map(|&(body, _)| world.agent_of_body(body as usize)) {
                    self.rests[agent].wake_senses();
                }
            }
            Earshot::Groups(_) => {
                for rest in &mut self.rests {
                    rest.wake_senses();
                }
            }
        }
    }

    /// For after all have thought, and before their writes take effect: has an agent that has just dropped off woken
    /// by events if it awaits them, and by these keys. If one is a squad's, or there are too many, it stays awake.
    pub fn watch(&mut self, agent: usize, keys: &[Id], stage: &Stage) {
        let mut bits = Some(0);
        for key in keys {
            bits = bits.zip(self.bit_of(key, stage)).map(|(bits, bit)| bits | 1 << bit);
        }
        let rest = &mut self.rests[agent];
        rest.nap = rest.nap.zip(bits).map(|(nap, keys)| Nap { keys, ..nap });
        self.is_mail_awaited |= rest.nap.is_some_and(|nap| nap.awaits_events);
    }

    fn bit_of(&mut self, key: &Id, stage: &Stage) -> Option<usize> {
        if !(key.starts_with(SIGNAL_PREFIX) || key.starts_with(VARIABLE_PREFIX)) {
            return None;
        }
        self.watched.iter().position(|slot| slot.as_ref().is_some_and(|(known, _)| known == key)).or_else(
            || {
                let free = self.watched.iter().position(Option::is_none)?;
                self.watched[free] = Some((key.clone(), stage.level_value(key)));
                Some(free)
            },
        )
    }

    /// For before the bodies move. What one has chosen on this tick bears on how its neighbours do.
    pub fn note_intents(&mut self, stage: &Stage) {
        let (reach, Changes { contact, round, .. }) = (self.reach(), &mut self.changes);
        if contact.is_all_stirred(*round) {
            return;
        }
        for body in stage.bodies.pending(Pending::WAKING).map(|index| &stage.bodies[index as usize]) {
            contact.stir(Rect::around([body.at]).grown(body.radius() + reach), *round);
        }
    }

    /// For the end of a step.
    pub fn light_bodies(&mut self, stage: &mut Stage) {
        let has_changed = self.fixtures[1].update(stage);
        stage.light_bodies_where(|pending| has_changed || pending.has(Pending::LIGHTING));
    }
}
