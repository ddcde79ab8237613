//! Bodies, and the player's controls.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{crowd::StoredFooting, minions::StoredGroup};
use crate::{
    expr::Value,
    geometry::Point,
    id::Id,
    world::{
        Animating, Body, Player, Stance, Swing,
        agents::body::Presence,
        format::{Speeds, Traits},
    },
};

/// In a packed world, its traits are a number.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredBody<T = Arc<Traits>> {
    id: Id,
    team: u32,
    pub traits: T,
    squad: Option<u32>,
    group: Option<StoredGroup>,
    home: Point,
    at: Point,
    was_at: Point,
    facing: f64,
    turning_to: f64,
    stance: Stance,
    brightness: f64,
    awareness: f64,
    carrying: Vec<u32>,
    last_step: Option<(u64, Stance)>,
    last_throw: Option<u64>,
    health: f64,
    #[serde(default)]
    revives: Option<u64>,
    velocity: Point,
    knockback: Point,
    jostled: bool,
    footing: StoredFooting,
    swing_start: Option<u64>,
    #[serde(default)]
    swing: (Option<u32>, Option<f64>),
    #[serde(default)]
    presence: StoredPresence,
    #[serde(default)]
    is_spawned: bool,
    #[serde(default)]
    invulnerable_until: u64,
    #[serde(default)]
    drift: Point,
    #[serde(default)]
    shown: Option<Arc<[Value]>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    animating: Option<(Id, u64, Option<u64>)>,
}

#[derive(Default, Serialize, Deserialize)]
enum StoredPresence {
    #[default]
    Present,
    Nominal,
    Removed,
}

impl From<&Body> for StoredBody {
    fn from(live: &Body) -> Self {
        Self::new(live, live.traits.clone())
    }
}

impl From<StoredBody> for Body {
    fn from(stored: StoredBody) -> Self {
        let traits = stored.traits.clone();
        StoredBody::restore(stored, traits)
    }
}

impl<T> StoredBody<T> {
    pub fn new(live: &Body, traits: T) -> Self {
        Self {
            id: live.id.clone(),
            team: live.team,
            traits,
            squad: live.squad,
            group: live.group.as_ref().map(Into::into),
            home: live.home,
            at: live.at,
            was_at: live.was_at,
            facing: live.facing,
            turning_to: live.turning_to,
            stance: live.stance,
            brightness: live.brightness,
            awareness: live.awareness,
            carrying: live.carrying.clone(),
            last_step: live.last_step,
            last_throw: live.last_throw,
            health: live.health,
            revives: live.revives,
            velocity: live.velocity,
            knockback: live.knockback,
            jostled: live.jostled,
            footing: StoredFooting::from(&live.footing),
            swing_start: live.swing_start,
            swing: (live.swing.using, live.swing.range),
            presence: match live.presence {
                Presence::Present => StoredPresence::Present,
                Presence::Nominal => StoredPresence::Nominal,
                Presence::Removed => StoredPresence::Removed,
            },
            is_spawned: live.is_spawned,
            invulnerable_until: live.invulnerable_until,
            drift: live.drift,
            shown: live.shown.clone(),
            animating: live.animating.as_ref().map(|it| (it.name.clone(), it.since, it.until)),
        }
    }

    pub fn restore(stored: Self, traits: Arc<Traits>) -> Body {
        Body {
            id: stored.id,
            team: stored.team,
            traits,
            squad: stored.squad,
            group: stored.group.map(Into::into),
            home: stored.home,
            at: stored.at,
            was_at: stored.was_at,
            facing: stored.facing,
            turning_to: stored.turning_to,
            stance: stored.stance,
            brightness: stored.brightness,
            awareness: stored.awareness,
            carrying: stored.carrying,
            last_step: stored.last_step,
            last_throw: stored.last_throw,
            health: stored.health,
            revives: stored.revives,
            velocity: stored.velocity,
            knockback: stored.knockback,
            jostled: stored.jostled,
            footing: stored.footing.into(),
            swing_start: stored.swing_start,
            swing: Swing { using: stored.swing.0, range: stored.swing.1 },
            presence: match stored.presence {
                StoredPresence::Present => Presence::Present,
                StoredPresence::Nominal => Presence::Nominal,
                StoredPresence::Removed => Presence::Removed,
            },
            is_spawned: stored.is_spawned,
            invulnerable_until: stored.invulnerable_until,
            drift: stored.drift,
            shown: stored.shown,
            animating: stored
                .animating
                .map(|(name, since, until)| Box::new(Animating { name, since, until })),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPlayer {
    body: u32,
    speeds: Speeds,
    direction: Point,
    stance: Stance,
}

impl From<&Player> for StoredPlayer {
    fn from(live: &Player) -> Self {
        Self { body: live.body, speeds: live.speeds.clone(), direction: live.direction, stance: live.stance }
    }
}

impl From<StoredPlayer> for Player {
    fn from(stored: StoredPlayer) -> Self {
        Self { body: stored.body, speeds: stored.speeds, direction: stored.direction, stance: stored.stance }
    }
}
