//! Projectiles in the air.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    geometry::Point,
    world::{Shot, format::Attack},
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredShot {
    shooter: u32,
    attack: Arc<Attack>,
    from: Point,
    at: Point,
    was_at: Point,
    way: Point,
    left: f64,
    pierced: Vec<u32>,
}

impl From<&Shot> for StoredShot {
    fn from(live: &Shot) -> Self {
        Self {
            shooter: live.shooter,
            attack: live.attack.clone(),
            from: live.from,
            at: live.at,
            was_at: live.was_at,
            way: live.way,
            left: live.left,
            pierced: live.pierced.clone(),
        }
    }
}

impl From<StoredShot> for Shot {
    fn from(stored: StoredShot) -> Self {
        Self {
            shooter: stored.shooter,
            attack: stored.attack,
            from: stored.from,
            at: stored.at,
            was_at: stored.was_at,
            way: stored.way,
            left: stored.left,
            pierced: stored.pierced,
        }
    }
}
