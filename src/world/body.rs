//! What the player and the agents have in common: a disc with health.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Stance,
    format::{Speeds, Traits},
};
use crate::{geometry::Point, id::Id};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Body {
    pub id: Id,
    pub team: u32,
    pub traits: Arc<Traits>,
    pub home: Point,
    pub at: Point,
    /// Where it was a tick ago, for drawing between ticks.
    pub was_at: Point,
    /// Degrees, from 0 up to 360.
    pub facing: f64,
    pub health: f64,
    /// The velocity that it chose on this tick.
    pub velocity: Point,
    /// How far a hit has yet to throw it.
    pub knockback: Point,
    /// Whether another body or a hit moved it on the last tick.
    pub jostled: bool,
    /// The tick on which the swing in progress began.
    pub swing_start: Option<u64>,
}

/// What a body means to do on this tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Intent {
    pub velocity: Point,
    pub facing: Option<f64>,
    pub strikes: bool,
}

impl Body {
    pub fn new(id: Id, team: u32, traits: Arc<Traits>, at: Point, facing: f64) -> Self {
        let (health, facing) = (traits.health, facing.rem_euclid(360.0));
        let (velocity, knockback) = (Point::ZERO, Point::ZERO);
        Self {
            id,
            team,
            traits,
            home: at,
            at,
            was_at: at,
            facing,
            health,
            velocity,
            knockback,
            jostled: false,
            swing_start: None,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub fn radius(&self) -> f64 {
        self.traits.radius
    }

    pub(super) fn take_intent(&mut self, intent: Intent, tick: u64) {
        self.velocity = intent.velocity;
        // A swing commits to its direction, which is what lets it be dodged.
        if self.swing_start.is_none() {
            self.facing = intent.facing.map_or(self.facing, |facing| facing.rem_euclid(360.0));
            self.swing_start = intent.strikes.then_some(tick);
        }
    }
}

/// The player's controls, which hold until a command changes them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Player {
    pub body: u32,
    pub speeds: Speeds,
    pub direction: Point,
    pub stance: Stance,
}

impl Player {
    pub(super) fn velocity(&self) -> Point {
        self.direction
            * match self.stance {
                Stance::Crouch => self.speeds.crouch,
                Stance::Walk => self.speeds.walk,
                Stance::Run => self.speeds.run,
            }
    }
}
