//! The pins of bodies, of teams and of tags.

use super::{Family, Pin};
use crate::{
    expr::Value,
    id::Id,
    world::{Body, Stage, Thing},
};

/// Reads the living bodies that the id stands for.
type Reading = fn(&mut dyn Iterator<Item = &Body>) -> Value;

const PINS: [(Pin, Reading); 8] = [
    (Pin::flag("alive"), |living| living.next().is_some().into()),
    (Pin::flag("dead"), |living| living.next().is_none().into()),
    (Pin::number("health"), |living| living.map(|body| body.health).sum::<f64>().into()),
    (Pin::number("count"), |living| (living.count() as f64).into()),
    (Pin::flag("alert"), |living| any(living, |body| body.awareness >= 1.0)),
    (Pin::flag("suspicious"), |living| any(living, |body| body.awareness > 0.0)),
    (Pin::flag("carrying"), |living| any(living, |body| !body.carrying.is_empty())),
    (Pin::flag("lit"), |living| any(living, Body::is_lit)),
];

fn any<'a>(mut living: impl Iterator<Item = &'a Body>, test: fn(&Body) -> bool) -> Value {
    living.any(test).into()
}

/// Those that the level starts with. Later ones are known by their teams.
pub(super) struct Bodies;

impl Family for Bodies {
    fn ids(&self, stage: &Stage) -> Vec<Id> {
        stage.bodies.iter().take(stage.circuits.named_bodies).map(|body| body.id.clone()).collect()
    }

    fn pin<'a>(&self, _: &'a Stage, _: usize, pin: usize) -> Option<Pin<'a>> {
        Some(PINS.get(pin)?.0)
    }

    fn read(&self, stage: &Stage, body: usize, pin: usize) -> Value {
        PINS[pin].1(&mut stage.bodies[body..=body].iter().filter(|body| body.is_alive()))
    }
}

pub(super) struct Teams;

impl Family for Teams {
    fn ids(&self, stage: &Stage) -> Vec<Id> {
        stage.rules.teams.clone()
    }

    fn pin<'a>(&self, _: &'a Stage, _: usize, pin: usize) -> Option<Pin<'a>> {
        Some(PINS.get(pin)?.0)
    }

    fn read(&self, stage: &Stage, team: usize, pin: usize) -> Value {
        PINS[pin].1(&mut stage.bodies.iter().filter(|body| body.team as usize == team && body.is_alive()))
    }
}

/// The bodies that bear a tag.
pub(super) struct Tags;

impl Family for Tags {
    fn ids(&self, stage: &Stage) -> Vec<Id> {
        stage.rules.tags.clone()
    }

    fn pin<'a>(&self, _: &'a Stage, _: usize, pin: usize) -> Option<Pin<'a>> {
        Some(PINS.get(pin)?.0)
    }

    fn read(&self, stage: &Stage, tag: usize, pin: usize) -> Value {
        let bodies = stage.bearers_of(&stage.rules.tags[tag]).iter().filter_map(|thing| match *thing {
            Thing::Body(body) => Some(&stage.bodies[body as usize]),
            Thing::Prop(_) => None,
        });
        PINS[pin].1(&mut bodies.filter(|body| body.is_alive()))
    }
}
