//! What an agent has sensed.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::sounds::StoredSoundKind;
use crate::{
    expr::Value,
    geometry::Point,
    world::{
        Percept, Thing,
        agents::knowledge::Details,
        perception::{Clue, Perception},
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPerception {
    percepts: Vec<StoredPercept>,
    looked: Option<u64>,
    target: Option<u32>,
    awareness: f64,
    last_seen: Option<StoredClue>,
    glimpse: Option<StoredClue>,
    heard: Option<StoredClue>,
    heard_kind: Option<StoredSoundKind>,
    called: Option<StoredClue>,
    struck: Option<StoredClue>,
    #[serde(default)]
    near_miss: Option<StoredClue>,
    #[serde(default)]
    details: Vec<StoredDetails>,
}

#[derive(Serialize, Deserialize)]
struct StoredDetails {
    thing: StoredThing,
    health: f64,
    facing: f64,
    on: bool,
    shown: Option<Arc<[Value]>>,
}

impl From<&Details> for StoredDetails {
    fn from(live: &Details) -> Self {
        Self {
            thing: (&live.thing).into(),
            health: live.health,
            facing: live.facing,
            on: live.on,
            shown: live.shown.clone(),
        }
    }
}

impl From<StoredDetails> for Details {
    fn from(stored: StoredDetails) -> Self {
        Self {
            thing: stored.thing.into(),
            health: stored.health,
            facing: stored.facing,
            on: stored.on,
            shown: stored.shown,
        }
    }
}

impl From<&Perception> for StoredPerception {
    fn from(live: &Perception) -> Self {
        Self {
            percepts: (live.percepts.iter())
                .map(|percept| StoredPercept { tick: live.tick_of(percept), ..percept.into() })
                .collect(),
            looked: live.looked,
            target: live.target,
            awareness: live.awareness,
            last_seen: live.last_seen.as_ref().map(Into::into),
            glimpse: live.glimpse.as_ref().map(Into::into),
            heard: live.heard.as_ref().map(Into::into),
            heard_kind: live.heard_kind.as_ref().map(Into::into),
            called: live.called.as_ref().map(Into::into),
            struck: live.struck.as_ref().map(Into::into),
            near_miss: live.near_miss.as_ref().map(Into::into),
            details: live.details.iter().map(Into::into).collect(),
        }
    }
}

impl From<StoredPerception> for Perception {
    fn from(stored: StoredPerception) -> Self {
        Self {
            percepts: stored.percepts.into_iter().map(Into::into).collect(),
            looked: stored.looked,
            target: stored.target,
            awareness: stored.awareness,
            last_seen: stored.last_seen.map(Into::into),
            glimpse: stored.glimpse.map(Into::into),
            heard: stored.heard.map(Into::into),
            heard_kind: stored.heard_kind.map(Into::into),
            called: stored.called.map(Into::into),
            struck: stored.struck.map(Into::into),
            near_miss: stored.near_miss.map(Into::into),
            details: stored.details.into_iter().map(Into::into).collect(),
            // A cache, which the next look fills.
            quarry: None,
            is_behind: false,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredClue {
    at: Point,
    tick: u64,
    is_dismissed: bool,
}

impl From<&Clue> for StoredClue {
    fn from(live: &Clue) -> Self {
        Self { at: live.at, tick: live.tick, is_dismissed: live.is_dismissed }
    }
}

impl From<StoredClue> for Clue {
    fn from(stored: StoredClue) -> Self {
        Self { at: stored.at, tick: stored.tick, is_dismissed: stored.is_dismissed }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredPercept {
    thing: StoredThing,
    at: Point,
    velocity: Point,
    course: Option<Point>,
    is_crouching: bool,
    is_in_sight: bool,
    awareness: f64,
    is_amiss: bool,
    is_dismissed: bool,
    is_carried: bool,
    #[serde(default)]
    is_locked: bool,
    #[serde(default)]
    is_fallen: bool,
    tick: u64,
}

impl From<&Percept> for StoredPercept {
    fn from(live: &Percept) -> Self {
        Self {
            thing: StoredThing::from(&live.thing),
            at: live.at,
            velocity: live.velocity,
            course: live.course,
            is_crouching: live.is_crouching,
            is_in_sight: live.is_in_sight,
            awareness: live.awareness,
            is_amiss: live.is_amiss,
            is_dismissed: live.is_dismissed,
            is_carried: live.is_carried,
            is_locked: live.is_locked,
            is_fallen: live.is_fallen,
            tick: live.tick,
        }
    }
}

impl From<StoredPercept> for Percept {
    fn from(stored: StoredPercept) -> Self {
        Self {
            thing: stored.thing.into(),
            at: stored.at,
            velocity: stored.velocity,
            course: stored.course,
            is_crouching: stored.is_crouching,
            is_in_sight: stored.is_in_sight,
            awareness: stored.awareness,
            is_amiss: stored.is_amiss,
            is_dismissed: stored.is_dismissed,
            is_carried: stored.is_carried,
            is_locked: stored.is_locked,
            is_fallen: stored.is_fallen,
            tick: stored.tick,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum StoredThing {
    Body(u32),
    Prop(u32),
}

impl From<&Thing> for StoredThing {
    fn from(live: &Thing) -> Self {
        match live {
            Thing::Body(body) => Self::Body(*body),
            Thing::Prop(prop) => Self::Prop(*prop),
        }
    }
}

impl From<StoredThing> for Thing {
    fn from(stored: StoredThing) -> Self {
        match stored {
            StoredThing::Body(body) => Self::Body(body),
            StoredThing::Prop(prop) => Self::Prop(prop),
        }
    }
}
