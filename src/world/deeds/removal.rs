//! Taking things out of the world.
//!
//! A body's index never changes, so a removed one leaves a vacancy, which a newcomer takes. Before that, all that
//! refers to it is cleared. The bodies that a level starts with have signals, and keep their places for good.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::{
    expr::Value,
    geometry::Point,
    id::Id,
    world::{
        Agent, Event, Stage, Thing, World, agents::body::Presence, step::AGENTS_PER_THREAD, tracked::Pending,
    },
};

/// Where removed props lie.
const NOWHERE: Point = Point::splat(-1e6);

fn mentions(value: &Value, ids: &BTreeSet<Id>) -> bool {
    match value {
        Value::Entity(id) => ids.contains(id),
        Value::List(items) => items.iter().any(|item| mentions(item, ids)),
        _ => false,
    }
}

/// With null in place of each of these entities.
fn without(value: &Value, ids: &BTreeSet<Id>) -> Value {
    match value {
        Value::List(items) if mentions(value, ids) => {
            Value::List(items.iter().map(|item| without(item, ids)).collect())
        }
        Value::Entity(id) if ids.contains(id) => Value::Null,
        _ => value.clone(),
    }
}

impl Stage {
    pub(super) fn take_from_carrier(&mut self, item: u32) {
        let prop = &mut self.props[item as usize];
        if let Some(carrier) = prop.carrier.take() {
            prop.on = false;
            self.bodies[carrier as usize].carrying.retain(|&carried| carried != item);
        }
    }
}

impl World {
    pub(super) fn remove(&mut self, thing: Thing, events: &mut Vec<Event>) {
        let at = self.stage.percept_of(thing).at;
        match thing {
            Thing::Body(index) if self.stage.bodies[index as usize].is_present() => {
                self.remove_body(index, events)
            }
            Thing::Prop(index) if !self.stage.props[index as usize].is_removed => {
                self.stage.take_from_carrier(index);
                self.stage.set_on(index, false, events);
                let prop = &mut self.stage.props[index as usize];
                prop.is_removed = true;
                // So that nothing turns it on again.
                prop.is_broken = true;
                prop.at = NOWHERE;
                prop.pushed_from = None;
            }
            _ => return,
        }
        let id = self.stage.id_of(thing).clone();
        events.push(Event::Removed { id: id.clone(), at });
        self.aftermath.removed.push(thing);
        self.aftermath.stale_ids.push(id);
    }

    fn remove_body(&mut self, index: u32, events: &mut Vec<Event>) {
        self.stage.drop_everything(index, events);
        let body = &mut self.stage.bodies[index as usize];
        body.health = 0.0;
        body.revives = None;
        self.stage.spawned -= usize::from(body.is_spawned);
        self.bring_down(index as usize);
        self.stage.bodies[index as usize].presence = Presence::Removed;
    }

    pub(super) fn forget_removed(&mut self, mut removed: Vec<Thing>, ids: Vec<Id>) {
        if ids.is_empty() {
            return;
        }
        removed.sort_unstable();
        let ids = &BTreeSet::from_iter(ids);
        let is_gone = |thing: Thing| removed.binary_search(&thing).is_ok();
        let agents = self.agents.unguarded().into_par_iter().with_min_len(AGENTS_PER_THREAD);
        agents.for_each(|(Agent { mind, task }, pending)| {
            let (knew, ways) = (mind.perception.forget(is_gone), mind.pursuit.ways.len());
            mind.pursuit.ways.retain(|way| !is_gone(way.foe));
            mind.pursuit.instead.take_if(|body| is_gone(Thing::Body(*body)));
            if let Some(places) = &mut mind.places {
                places.lookouts.0.retain(|lookout| !is_gone(lookout.thing));
            }
            let stale = task.blackboard().iter().filter(|(_, value)| mentions(value, ids));
            let stale: Vec<_> = stale.map(|(key, value)| (key.clone(), without(value, ids))).collect();
            if knew || ways != mind.pursuit.ways.len() || !stale.is_empty() {
                *pending = Pending::ALL;
            }
            for (key, value) in stale {
                task.blackboard_mut().set(&key, value);
            }
        });
        let stage = &mut self.stage;
        for index in 0..stage.bodies.len() {
            if stage.bodies[index].footing.snags.iter().any(|snag| is_gone(snag.thing)) {
                stage.bodies[index].footing.snags.retain(|snag| !is_gone(snag.thing));
            }
            let shown = stage.bodies[index].shown.as_ref();
            if let Some(shown) = shown.filter(|shown| shown.iter().any(|value| mentions(value, ids))) {
                let shown = shown.iter().map(|value| without(value, ids)).collect();
                stage.bodies[index].shown = Some(shown);
            }
        }
        for shot in &mut stage.shots {
            for body in shot.pierced.iter_mut().filter(|body| is_gone(Thing::Body(**body))) {
                // It still counts, and is never hit anyway.
                *body = shot.shooter;
            }
        }
        let squads = stage.squads.by_number.values_mut().flat_map(|squad| squad.blackboard.values_mut());
        for value in stage.variables.values_mut().chain(squads).chain(stage.circuits.loose.values_mut()) {
            *value = without(value, ids);
        }
        for letter in stage.mail.letters_mut() {
            letter.value = without(&letter.value, ids);
            letter.from.take_if(|from| ids.contains(from));
        }
        stage.claims.forget(ids);
        stage.roster.take();
        for thing in &removed {
            let Thing::Body(body) = *thing else { continue };
            if body as usize >= self.stage.circuits.named_bodies {
                self.stage.vacant.insert(body);
            }
            for agent in self.minds_of(body) {
                let mind = &mut self.agents[agent].mind;
                mind.route = None;
                mind.places = None;
                mind.speech = None;
            }
        }
    }

    /// Those that a newcomer can take now, the lowest last.
    pub(in crate::world) fn vacancies(&mut self) -> Vec<u32> {
        let stage = &self.stage;
        if stage.vacant.is_empty() {
            return Vec::new();
        }
        let mut vacant = stage.vacant.clone();
        let flying =
            stage.stones.iter().map(|stone| stone.thrower).chain(stage.shots.iter().map(|shot| shot.shooter));
        for body in flying.chain(stage.unheard_sounds().iter().filter_map(|sound| sound.source)) {
            vacant.remove(&body);
        }
        // One that a command has removed has yet to pass on its last words.
        vacant.retain(|&body| {
            self.minds_of(body).all(|agent| self.agents[agent].mind.signal_writes.is_empty())
        });
        self.stage.sounds.retain(|sound| sound.source.is_none_or(|source| !vacant.contains(&source)));
        vacant.into_iter().rev().collect()
    }
}
