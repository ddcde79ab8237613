//! The routes that agents patrol.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    expr::Value,
    world::{
        PatrolPlan,
        agents::notes::Patrol,
        format::{RouteMode, Stop},
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPatrol {
    plan: StoredPatrolPlan,
    visited: u64,
}

impl From<&Patrol> for StoredPatrol {
    fn from(live: &Patrol) -> Self {
        Self { plan: live.plan.as_ref().into(), visited: live.visited }
    }
}

impl From<StoredPatrol> for Patrol {
    fn from(stored: StoredPatrol) -> Self {
        Self { plan: Arc::new(stored.plan.into()), visited: stored.visited }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPatrolPlan {
    stops: Vec<Stop>,
    mode: RouteMode,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    names_mode: bool,
    points: Value,
}

impl From<&PatrolPlan> for StoredPatrolPlan {
    fn from(live: &PatrolPlan) -> Self {
        Self {
            stops: live.stops.clone(),
            mode: live.mode,
            names_mode: live.names_mode,
            points: live.points.clone(),
        }
    }
}

impl From<StoredPatrolPlan> for PatrolPlan {
    fn from(stored: StoredPatrolPlan) -> Self {
        Self { stops: stored.stops, mode: stored.mode, names_mode: stored.names_mode, points: stored.points }
    }
}
