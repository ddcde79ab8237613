//! The world as agents find it, and the questions that their senses ask of it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

use super::{
    Army, Body, Circuits, Map, Prop, PropPlan, Rules, Shot, Sound, Squads, Stone,
    adventure::Progress,
    agents::{player::Input, roster::Roster, spawning::Numbering, touch::Tracks},
    movement::obstacles::Obstacles,
    props::{Doors, Gating},
    sensors::Sensed,
    sharing::{claims::Claims, mail::Mail},
    step::AGENTS_PER_THREAD,
    tracked::{Pending, Tracked},
    variable_key,
};
#[cfg(feature = "app")]
use crate::nav::Path;
#[cfg(feature = "app")]
use crate::nav::Survey;
use crate::{
    expr::Value,
    geometry::{Blockers, Point},
    id::Id,
    sense::Acoustics,
};
use rayon::prelude::*;

/// The world as it stands, frozen, while agents think. Leaves cannot see into it.
#[derive(Clone)]
pub struct Stage {
    pub(crate) tick: u64,
    pub(crate) bodies: Tracked<Body>,
    /// One for each of the terrain's plans.
    pub(crate) props: Vec<Prop>,
    pub(crate) doors: Doors,
    pub(crate) obstacles: Arc<Obstacles>,
    /// Recent ones, oldest first.
    pub(crate) sounds: Vec<Sound>,
    /// How many of the last sounds nobody has had a chance to hear.
    pub(crate) fresh_sounds: usize,
    pub(crate) stones: Vec<Stone>,
    pub(crate) squads: Squads,
    pub(crate) army: Army,
    pub(crate) circuits: Circuits,
    pub(crate) progress: Progress,
    pub(crate) sensed: Sensed,
    pub(crate) shots: Vec<Shot>,
    /// By their whole names.
    pub(crate) variables: BTreeMap<Id, Value>,
    pub(crate) claims: Claims,
    pub(crate) mail: Mail,
    pub(crate) input: Input,
    pub(super) numbering: Numbering,
    /// These four follow from the bodies. The places of removed ones that newcomers may take.
    pub(super) vacant: BTreeSet<u32>,
    /// How many that `spawn` nodes made are present.
    pub(super) spawned: usize,
    pub(super) roster: OnceLock<Arc<Roster>>,
    pub(super) tracks: OnceLock<Arc<Tracks>>,
    pub(crate) map: Arc<Map>,
    pub(crate) rules: Arc<Rules>,
}

/// Something that can be perceived, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Thing {
    Body(u32),
    Prop(u32),
}

impl Stage {
    pub(super) fn new(bodies: Vec<Body>, map: Arc<Map>, rules: Arc<Rules>) -> Self {
        let props = map.terrain.props.iter().map(|plan| plan.start).collect();
        let (doors, sounds, stones) = (map.doors_at_start.clone(), Vec::new(), Vec::new());
        let (squads, army) = (Squads::default(), Army::new(&rules));
        let circuits = Circuits::new(bodies.len());
        let (progress, sensed) = (Progress::new(&rules.adventure), Sensed::default());
        let mut stage = Self {
            tick: 0,
            bodies: bodies.into(),
            props,
            doors,
            obstacles: Arc::default(),
            sounds,
            fresh_sounds: 0,
            stones,
            squads,
            army,
            circuits,
            progress,
            sensed,
            shots: Vec::new(),
            variables: rules
                .variables
                .iter()
                .map(|(name, start)| (variable_key(name), start.clone()))
                .collect(),
            claims: Claims::default(),
            mail: Mail::default(),
            input: Input::default(),
            numbering: Numbering::new(),
            vacant: BTreeSet::new(),
            spawned: 0,
            roster: OnceLock::new(),
            tracks: OnceLock::new(),
            map,
            rules,
        };
        stage.light_bodies();
        stage.index_obstacles();
        stage
    }

    pub(crate) fn plan(&self, prop: u32) -> &PropPlan {
        &self.map.terrain.props[prop as usize]
    }

    /// Each prop with its index and its plan.
    pub(crate) fn props(&self) -> impl Iterator<Item = (u32, &PropPlan, &Prop)> {
        (0..).zip(&self.map.terrain.props).zip(&self.props).map(|((index, plan), prop)| (index, plan, prop))
    }

    pub(crate) fn id_of(&self, thing: Thing) -> &Id {
        match thing {
            Thing::Body(body) => &self.bodies[body as usize].id,
            Thing::Prop(prop) => &self.plan(prop).id,
        }
    }

    pub(crate) fn radius_of(&self, thing: Thing) -> f64 {
        match thing {
            Thing::Body(body) => self.bodies[body as usize].radius(),
            Thing::Prop(prop) => self.plan(prop).radius,
        }
    }

    /// What stops bodies, stones and sound.
    pub(crate) fn solid(&self) -> Blockers<'_> {
        Blockers {
            walls: &self.map.solid,
            gates: self.map.navigator.gates(),
            closed: &self.doors.closed.blocks,
        }
    }

    /// What stops sight and light.
    pub(crate) fn opaque(&self) -> Blockers<'_> {
        Blockers { walls: &self.map.opaque, ..self.solid() }
    }

    pub(crate) fn acoustics(&self) -> Acoustics<'_> {
        Acoustics {
            blockers: self.solid(),
            navigator: &self.map.navigator,
            muffling: self.rules.sounds.muffling,
        }
    }

    /// From 0 to 1.
    pub(crate) fn brightness(&self, at: Point) -> f64 {
        self.map.lighting.brightness(at, self.opaque(), |light| self.props[light as usize].on)
    }

    /// The doors that a body must plan its way round.
    pub(super) fn gating_for(&self, body: &Body) -> &Gating {
        if body.traits.opens_doors { &self.doors.barred } else { &self.doors.closed }
    }

    /// What a body's paths avoid.
    pub(crate) fn impassable_for(&self, body: &Body) -> Blockers<'_> {
        Blockers { closed: &self.gating_for(body).blocks, ..self.solid() }
    }

    /// Shows `look` the waypoint graph for a radius, with the doors as they stand.
    #[cfg(feature = "app")]
    pub(crate) fn survey<T>(&self, radius: f64, look: impl FnOnce(&Survey) -> T) -> T {
        self.map.navigator.survey(radius, &self.doors.closed.blocks, look)
    }

    /// For a body that opens no doors.
    #[cfg(feature = "app")]
    pub(crate) fn path_of_radius(&self, from: Point, to: Point, radius: f64) -> Option<Path> {
        self.map.navigator.find_path(from, to, radius, &self.doors.closed.blocks)
    }

    /// Once for each body, however many look at it.
    pub(super) fn light_bodies(&mut self) {
        self.light_bodies_where(|_| true);
    }

    pub(super) fn light_bodies_where(&mut self, is_due: impl Fn(Pending) -> bool + Sync) {
        if self.map.terrain.ambient >= 1.0 {
            return;
        }
        let mut bodies = std::mem::take(&mut self.bodies);
        bodies.unguarded().into_par_iter().with_min_len(AGENTS_PER_THREAD).for_each(|(body, pending)| {
            if is_due(*pending) {
                let brightness = self.brightness(body.at);
                if std::mem::replace(&mut body.brightness, brightness) != brightness {
                    *pending = Pending::ALL;
                } else {
                    pending.set(Pending::LIGHTING, false);
                }
            }
        });
        self.bodies = bodies;
    }
}

impl std::fmt::Debug for Stage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stage").field("tick", &self.tick).finish_non_exhaustive()
    }
}
