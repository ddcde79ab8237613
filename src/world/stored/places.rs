//! Spatial queries, and what an agent keeps in mind for them.

use serde::{Deserialize, Serialize};

use super::{perception::StoredThing, shapes::StoredView};
use crate::{
    geometry::Point,
    world::{
        Candidate,
        agents::{
            lookouts::{Lookout, Lookouts},
            notes::{Decision, Places},
        },
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredPlaces {
    candidates: Vec<StoredCandidate>,
    decisions: [Option<StoredDecision>; 2],
    trail: Vec<Point>,
    #[serde(default)]
    lookouts: Vec<StoredLookout>,
}

impl From<&Places> for StoredPlaces {
    fn from(live: &Places) -> Self {
        Self {
            candidates: live.candidates.iter().map(Into::into).collect(),
            decisions: live.decisions.each_ref().map(|decision| decision.as_ref().map(Into::into)),
            trail: live.trail.clone(),
            lookouts: live.lookouts.0.iter().map(Into::into).collect(),
        }
    }
}

impl From<StoredPlaces> for Places {
    fn from(stored: StoredPlaces) -> Self {
        Self {
            candidates: stored.candidates.into_iter().map(Into::into).collect(),
            decisions: stored.decisions.map(|decision| decision.map(Into::into)),
            trail: stored.trail,
            lookouts: Lookouts(stored.lookouts.into_iter().map(Into::into).collect()),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredDecision {
    candidates: Vec<StoredCandidate>,
    chosen: Point,
    tick: u64,
}

impl From<&Decision> for StoredDecision {
    fn from(live: &Decision) -> Self {
        Self {
            candidates: live.candidates.iter().map(Into::into).collect(),
            chosen: live.chosen,
            tick: live.tick,
        }
    }
}

impl From<StoredDecision> for Decision {
    fn from(stored: StoredDecision) -> Self {
        Self {
            candidates: stored.candidates.into_iter().map(Into::into).collect(),
            chosen: stored.chosen,
            tick: stored.tick,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredCandidate {
    at: Point,
    score: f64,
    is_kept: bool,
}

impl From<&Candidate> for StoredCandidate {
    fn from(live: &Candidate) -> Self {
        Self { at: live.at, score: live.score, is_kept: live.is_kept }
    }
}

impl From<StoredCandidate> for Candidate {
    fn from(stored: StoredCandidate) -> Self {
        Self { at: stored.at, score: stored.score, is_kept: stored.is_kept }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredLookout {
    thing: StoredThing,
    view: StoredView,
    shadow_range: f64,
    through_walls: bool,
    velocity: Point,
    seen: u64,
    until: u64,
}

impl From<&Lookout> for StoredLookout {
    fn from(live: &Lookout) -> Self {
        Self {
            thing: StoredThing::from(&live.thing),
            view: StoredView::from(&live.view),
            shadow_range: live.shadow_range,
            through_walls: live.through_walls,
            velocity: live.velocity,
            seen: live.seen,
            until: live.until,
        }
    }
}

impl From<StoredLookout> for Lookout {
    fn from(stored: StoredLookout) -> Self {
        Self {
            thing: stored.thing.into(),
            view: stored.view.into(),
            shadow_range: stored.shadow_range,
            through_walls: stored.through_walls,
            velocity: stored.velocity,
            seen: stored.seen,
            until: stored.until,
        }
    }
}
