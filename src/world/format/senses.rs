//! The settings of sight, hearing, awareness and area detection.

use serde::{Deserialize, Serialize};

use crate::{
    document::{Described, Shape, limits, record, typed},
    sense::Pattern,
};

const DISTANCE: Shape = Shape::metres(0.0, limits::EXTENT);
const FACTOR: Shape = Shape::number(0.0, 100.0, "×");

record! {
    #[derive(Serialize)]
    pub(crate) struct Sight: Record {
        /// How far it sees, from its centre to the edge of a body.
        range: f64 as (DISTANCE) = 10,
        /// The whole cone.
        angle: f64 as (Shape::number(0.0, 360.0, "°")) = 90,
        /// How far it sees what is in shadow.
        shadow_range: f64 as (DISTANCE) = 2,
        /// Ticks from one look to the next.
        interval: u64 as (Shape::Integer { min: 1, max: 600 }) = 6,
        /// Whether it senses by distance and angle alone, whatever the walls and the light.
        through_walls: bool = false,
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Hearing: Record {
        /// Multiplies the radius of every sound. 0 is deaf.
        acuity: f64 as (Shape::number(0.0, 10.0, "×")) = 1,
        /// Whether it places its allies by their sounds. Otherwise it heeds only their calls.
        allies: bool = false,
        /// How long it remembers a sound.
        memory: f64 as (Shape::SECONDS) = 15,
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Awareness: Record {
        /// How long it takes to be sure of a brightly lit walker at the end of its sight. 0 is at once.
        seconds: f64 as (Shape::SECONDS) = 0,
        /// How many times faster it is at no distance.
        near: f64 as (FACTOR) = 6,
        /// The same, in complete darkness.
        dark: f64 as (FACTOR) = 0.5,
        /// The same, for a body that stands still.
        still: f64 as (FACTOR) = 0.7,
        /// The same, for a body that crouches.
        crouching: f64 as (FACTOR) = 0.6,
        /// The same, for a body that runs.
        running: f64 as (FACTOR) = 1.6,
        /// The awareness lost each second while the body is out of sight.
        drain: f64 as (Shape::number(0.0, 1000.0, "/s")) = 0.15,
        /// How long it stays sure of a body that has left its sight, before the drain begins.
        hold: f64 as (Shape::SECONDS) = 0,
        /// How long it remembers where a body was.
        memory: f64 as (Shape::SECONDS) = 30,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Sensitivity {
    Low,
    Medium,
    High,
}

impl Sensitivity {
    /// The share of the rays that must hit.
    pub fn share(self) -> f64 {
        match self {
            Self::Low => 0.25,
            Self::Medium => 0.5,
            Self::High => 0.75,
        }
    }
}

/// Where a follower keeps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FollowMethod {
    Ahead,
    Behind,
}

impl FollowMethod {
    pub const KEYWORDS: &[&str] = &["ahead", "behind"];

    pub fn keyword(self) -> &'static str {
        Self::KEYWORDS[self as usize]
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct AreaDetection: Record {
        /// Whether rays choose how to follow.
        enabled: bool = true,
        /// How to follow when they do not.
        default: FollowMethod as (Shape::Keyword(FollowMethod::KEYWORDS)) = "behind",
        /// How many rays it fires.
        rays: u32 as (Shape::Integer { min: 1, max: 360 }) = 8,
        /// Whether they end on a circle or on a square.
        pattern: Pattern as (Shape::Keyword(&["radial", "square"])) = "radial",
        /// The circle's radius, or half the square's side.
        range: f64 as (Shape::metres(0.1, 256.0)) = 3,
        /// The share that must hit for a space to be tight: low 25%, medium 50%, high 75%.
        sensitivity: Sensitivity as (Shape::Keyword(&["low", "medium", "high"])) = "medium",
        /// The time from one firing to the next.
        interval: f64 as (Shape::SECONDS) = 0.2,
        /// How long the rays must disagree with the method before it changes.
        settle: f64 as (Shape::SECONDS) = 0.4,
        /// How long a method is kept at least.
        hold: f64 as (Shape::SECONDS) = 1.5,
    }
}

record! {
    /// The radius of each kind of sound in the open.
    #[derive(Serialize)]
    pub(crate) struct Loudness: Record {
        /// A crouching step.
        crouch: f64 as (DISTANCE) = 1.5,
        /// A walking step.
        walk: f64 as (DISTANCE) = 5,
        /// A running step.
        run: f64 as (DISTANCE) = 10,
        /// A swing.
        swing: f64 as (DISTANCE) = 2,
        /// A strike that hits.
        hit: f64 as (DISTANCE) = 6,
        /// The throwing of a stone.
        throw: f64 as (DISTANCE) = 1,
        /// A stone that lands.
        land: f64 as (DISTANCE) = 8,
        /// A light or a pot that breaks.
        r#break: f64 as (DISTANCE) = 12,
        /// A door that moves, or is tried and found locked.
        door: f64 as (DISTANCE) = 4,
        /// An item that is picked up or dropped.
        item: f64 as (DISTANCE) = 2,
        /// A call to allies.
        call: f64 as (DISTANCE) = 18,
        /// A projectile that is shot.
        #[serde(default)]
        shot: f64 as (DISTANCE) = 12,
        /// A blast.
        #[serde(default)]
        blast: f64 as (DISTANCE) = 24,
        /// The time from one footstep to the next.
        stride: f64 as (Shape::number(0.01, 60.0, "s")) = 0.3,
        /// The share of its radius that a sound keeps for each wall that it passes through.
        muffling: f64 as (Shape::number(0.0, 1.0, "")) = (1.0 / 3.0),
    }
}

impl Default for Loudness {
    fn default() -> Self {
        typed(serde_json::json!({}), &Self::shape())
    }
}
