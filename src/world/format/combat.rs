//! The settings of attacks, projectiles and stones.

use std::sync::Arc;

use serde::Serialize;

use super::{SHOT_LOOK, ShotLook, Sprite};
use crate::document::{Shape, limits, record};

record! {
    #[derive(Serialize)]
    pub(crate) struct Throw: Record {
        /// How far a stone flies at most.
        range: f64 as (Shape::metres(0.0, 1024.0)) = 20,
        /// How fast it flies.
        speed: f64 as (Shape::number(1.0, limits::SPEED, "m/s")) = 20,
        /// The time from one throw to the next.
        recovery: f64 as (Shape::SECONDS) = 0.4,
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Attack: Record {
        /// Health taken from each hostile body that it hits.
        damage: f64 as (Shape::number(0.0, 1e9, "")) = 20,
        /// The largest gap between two bodies that it crosses, which is as far as a projectile flies.
        reach: f64 as (Shape::metres(0.0, 1024.0)) = 1.2,
        /// The whole arc that it sweeps.
        arc: f64 as (Shape::number(0.0, 360.0, "°")) = 140,
        /// From the start of the swing to the hit.
        windup: f64 as (Shape::SECONDS) = 0.08,
        /// From the hit to when another swing can start.
        recovery: f64 as (Shape::SECONDS) = 0.3,
        /// Multiplies the damage to an agent that is not yet sure of the attacker.
        surprise: f64 as (Shape::number(0.0, 1000.0, "×")) = 1,
        /// How far a hit throws its victim.
        knockback: f64 as (Shape::metres(0.0, 16.0)) = 1,
        /// Whether it also hits friends.
        #[serde(default)]
        friendly_fire: bool = false,
        /// What it shoots. Left out: it is a swing.
        #[serde(default)]
        projectile: Option<Projectile>,
    }
}

record! {
    #[derive(Serialize)]
    pub(crate) struct Projectile: Record {
        /// How fast it flies.
        speed: f64 as (Shape::number(0.1, 1000.0, "m/s")) = 12,
        /// How many one attack shoots.
        count: u32 as (Shape::Integer { min: 1, max: 360 }) = 1,
        /// The angle that several fan out over, or that a single one strays within.
        spread: f64 as (Shape::number(0.0, 360.0, "°")) = 0,
        /// Its size.
        radius: f64 as (Shape::metres(0.0, 4.0)) = 0.1,
        /// How many bodies it passes through.
        pierce: usize as (Shape::Integer { min: 0, max: 1000 }) = 0,
        /// With more than 0, it bursts where it hits or was aimed, and its damage goes to all within this radius.
        blast: f64 as (Shape::metres(0.0, 64.0)) = 0,
        /// Its colour on screen.
        color: String as (Shape::Color) = "#ffe08a",
        /// What it is drawn as. Left out: a bolt.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        look: Option<ShotLook> as (SHOT_LOOK),
        /// An image to draw instead.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        image: Option<Arc<Sprite>> as (Sprite::shape()),
    }
}
