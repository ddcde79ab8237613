//! What an agent knows of: what it has sensed, what it touches, and what its `knows` names.

use std::sync::Arc;

use super::body::Presence;
use crate::{
    expr::Value,
    geometry::{Point, direction},
    id::Id,
    world::{Mind, Percept, Stage, Stance, TICKS_PER_SECOND, Thing},
};

/// What `get` can give of anything, beside the keys that it shows.
pub(crate) const FIELDS: &[&str] =
    &["at", "facing", "velocity", "health", "max_health", "radius", "team", "home", "tags", "on"];

/// What a look takes in beyond a [`Percept`]. Only agents whose trees call `get` pay for it.
#[derive(Clone, Debug)]
pub(in crate::world) struct Details {
    pub thing: Thing,
    pub health: f64,
    pub facing: f64,
    pub on: bool,
    pub shown: Option<Arc<[Value]>>,
}

impl Stage {
    /// A thing as it is.
    pub(in crate::world) fn percept_of(&self, thing: Thing) -> Percept {
        let mut percept = Percept::new(thing, Point::ZERO, self.tick);
        match thing {
            Thing::Body(body) => {
                let body = &self.bodies[body as usize];
                percept.at = body.at;
                percept.velocity = if body.is_moving() { body.velocity } else { body.drift };
                percept.course = Some(percept.velocity.try_normalize().unwrap_or(direction(body.facing)));
                percept.is_crouching = body.stance == Stance::Crouch;
                percept.is_fallen = !body.is_alive();
            }
            Thing::Prop(index) => {
                let prop = &self.props[index as usize];
                percept.at = prop.at;
                percept.velocity =
                    prop.pushed_from.map_or(Point::ZERO, |from| (prop.at - from) * TICKS_PER_SECOND);
                percept.is_amiss = prop.is_broken;
                percept.is_carried = prop.carrier.is_some();
                percept.is_locked = prop.is_locked;
            }
        }
        percept
    }

    pub(in crate::world) fn details_of(&self, thing: Thing) -> Details {
        match thing {
            Thing::Body(body) => {
                let body = &self.bodies[body as usize];
                Details {
                    thing,
                    health: body.health,
                    facing: body.facing,
                    on: false,
                    shown: body.shown.clone(),
                }
            }
            Thing::Prop(prop) => {
                Details { thing, health: 0.0, facing: 0.0, on: self.props[prop as usize].on, shown: None }
            }
        }
    }

    /// A field of a thing as it is.
    pub(in crate::world) fn field_of(&self, thing: Thing, name: &str) -> Value {
        self.field_from(&self.percept_of(thing), Some(&self.details_of(thing)), name)
    }

    fn field_from(&self, percept: &Percept, details: Option<&Details>, name: &str) -> Value {
        let body = match percept.thing {
            Thing::Body(body) => Some(&self.bodies[body as usize]),
            Thing::Prop(_) => None,
        };
        match (name, body.map(|body| &body.traits)) {
            ("at", _) => percept.at.into(),
            ("velocity", _) => percept.velocity.into(),
            ("radius", _) => self.radius_of(percept.thing).into(),
            ("tags", _) => self.tags_of(percept.thing).iter().map(|tag| Value::from(tag.as_str())).collect(),
            ("on", None) => details.map(|details| details.on).into(),
            (_, None) => Value::Null,
            ("team", Some(traits)) => traits.team.as_str().into(),
            ("max_health", Some(traits)) => traits.health.into(),
            ("home", _) => body.map(|body| body.home).into(),
            ("health", _) => details.map(|details| details.health).into(),
            ("facing", _) => details.map(|details| details.facing).into(),
            (key, Some(traits)) => {
                let place = traits.shows.iter().position(|shown| shown.as_str() == key);
                place.and_then(|place| details?.shown.as_ref()?.get(place).cloned()).into()
            }
        }
    }
}

impl Mind {
    /// The director does.
    pub(crate) fn knows_everything(&self, stage: &Stage) -> bool {
        self.body(stage).presence == Presence::Nominal
    }

    fn always_knows(&self, thing: Thing, stage: &Stage) -> bool {
        let knows = &self.body(stage).traits.knows;
        self.knows_everything(stage)
            || (!knows.is_empty() && stage.names_of(thing).any(|name| knows.contains(name)))
    }

    /// A thing as it is now, if the agent knows that by other means than the look or the sound behind `sensed`.
    fn fresher(&self, thing: Thing, sensed: Option<Percept>, stage: &Stage) -> Option<Percept> {
        let is_in_sight = self.always_knows(thing, stage);
        let is_felt =
            || !sensed.is_some_and(|percept| percept.is_in_sight) && stage.touches(self.acts_as, thing);
        let awareness = sensed.map_or(0.0, |percept| percept.awareness);
        (is_in_sight || is_felt()).then(|| Percept { is_in_sight, awareness, ..stage.percept_of(thing) })
    }

    /// What it knows of another body or a prop. One that it always knows of counts as in sight.
    #[inline]
    pub(crate) fn recall(&self, id: &str, stage: &Stage) -> Option<Percept> {
        let sensed = self.perception.recall(id, stage);
        let thing = sensed.map(|percept| percept.thing).or_else(|| stage.thing_with_id(id))?;
        self.fresher(thing, sensed, stage).filter(|_| thing != Thing::Body(self.acts_as)).or(sensed)
    }

    /// All that it knows of that has a tag, or with none all at all, in order and without itself.
    pub(crate) fn recall_all(&self, tag: Option<&str>, stage: &Stage) -> Vec<Percept> {
        let bears =
            |thing: &Thing| tag.is_none_or(|tag| stage.names_of(*thing).any(|name| name.as_str() == tag));
        let named = |word: &str| stage.bearers_of(word).iter().copied().chain(stage.thing_with_id(word));
        let mut things: Vec<Thing> = self.perception.percepts().iter().map(|percept| percept.thing).collect();
        things.extend(stage.touching(self.acts_as));
        match tag {
            None if self.knows_everything(stage) => things.extend(stage.things()),
            Some(tag) if self.knows_everything(stage) => things.extend(named(tag)),
            _ => {
                for word in &self.body(stage).traits.knows {
                    // Of two lists that both hold all that is wanted, the shorter is read.
                    let is_shorter = |tag: &&str| stage.bearers_of(tag).len() < stage.bearers_of(word).len();
                    things.extend(named(tag.filter(is_shorter).unwrap_or(word)));
                }
            }
        }
        things.retain(|thing| bears(thing) && *thing != Thing::Body(self.acts_as));
        things.sort_unstable();
        things.dedup();
        let known = |thing| {
            let sensed = self.perception.percept_of(thing);
            self.fresher(thing, sensed, stage).or(sensed)
        };
        things.into_iter().filter_map(known).collect()
    }

    pub(in crate::world) fn known_field(&self, id: &Id, name: &str, stage: &Stage) -> Option<Value> {
        let thing = stage.thing_with_id(id)?;
        let sensed = self.perception.percept_of(thing);
        if thing == Thing::Body(self.acts_as) || self.fresher(thing, sensed, stage).is_some() {
            return Some(stage.field_of(thing, name));
        }
        let percept = sensed?;
        // It has none if its tree did not call `get` when it last looked.
        let in_view = || percept.is_in_sight.then(|| stage.details_of(thing));
        let details = self.perception.details_of(thing).cloned().or_else(in_view);
        Some(stage.field_from(&percept, details.as_ref(), name))
    }
}
