//! The path that a walker is on, and its last search that failed.

use serde::{Deserialize, Serialize};

use super::perception::StoredThing;
use crate::{
    geometry::{Point, Sightline},
    world::movement::{
        obstacles::Firmness,
        route::{DeadEnd, Route},
        ways::Hindrance,
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredRoute {
    goal: Point,
    /// The next one is last.
    ahead: Vec<Point>,
    is_partial: bool,
    planned: u64,
    doors: u64,
    used: u64,
    last_gap: Option<f64>,
    #[serde(default)]
    avoids: StoredFirmness,
    #[serde(default)]
    hindrance: Option<StoredHindrance>,
}

impl From<&Route> for StoredRoute {
    fn from(live: &Route) -> Self {
        Self {
            goal: live.goal,
            ahead: live.ahead.iter().rev().collect(),
            is_partial: live.is_partial,
            planned: live.planned,
            doors: live.doors,
            used: live.used,
            last_gap: live.last_gap,
            avoids: StoredFirmness::from(&live.avoids),
            hindrance: live.hindrance.as_ref().map(Into::into),
        }
    }
}

impl From<StoredRoute> for Route {
    fn from(stored: StoredRoute) -> Self {
        Self {
            goal: stored.goal,
            ahead: stored.ahead.into(),
            is_partial: stored.is_partial,
            planned: stored.planned,
            doors: stored.doors,
            used: stored.used,
            last_gap: stored.last_gap,
            avoids: stored.avoids.into(),
            hindrance: stored.hindrance.map(Into::into),
            // A cache.
            sightline: Sightline::default(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredDeadEnd {
    from: Point,
    goal: Point,
    within: f64,
    partial: bool,
    doors: u64,
    searched: u64,
    #[serde(default)]
    hindrance: Option<StoredHindrance>,
}

impl From<&DeadEnd> for StoredDeadEnd {
    fn from(live: &DeadEnd) -> Self {
        Self {
            from: live.from,
            goal: live.goal,
            within: live.within,
            partial: live.partial,
            doors: live.doors,
            searched: live.searched,
            hindrance: live.hindrance.as_ref().map(Into::into),
        }
    }
}

impl From<StoredDeadEnd> for DeadEnd {
    fn from(stored: StoredDeadEnd) -> Self {
        Self {
            from: stored.from,
            goal: stored.goal,
            within: stored.within,
            partial: stored.partial,
            doors: stored.doors,
            searched: stored.searched,
            hindrance: stored.hindrance.map(Into::into),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
enum StoredFirmness {
    #[default]
    Loose,
    Proved,
    Fixed,
}

impl From<&Firmness> for StoredFirmness {
    fn from(live: &Firmness) -> Self {
        match live {
            Firmness::Loose => Self::Loose,
            Firmness::Proved => Self::Proved,
            Firmness::Fixed => Self::Fixed,
        }
    }
}

impl From<StoredFirmness> for Firmness {
    fn from(stored: StoredFirmness) -> Self {
        match stored {
            StoredFirmness::Loose => Self::Loose,
            StoredFirmness::Proved => Self::Proved,
            StoredFirmness::Fixed => Self::Fixed,
        }
    }
}

#[derive(Serialize, Deserialize)]
enum StoredHindrance {
    GoesRound(StoredThing),
    Pushes(StoredThing),
    StopsAt(StoredThing),
}

impl From<&Hindrance> for StoredHindrance {
    fn from(live: &Hindrance) -> Self {
        match live {
            Hindrance::GoesRound(thing) => Self::GoesRound(thing.into()),
            Hindrance::Pushes(thing) => Self::Pushes(thing.into()),
            Hindrance::StopsAt(thing) => Self::StopsAt(thing.into()),
        }
    }
}

impl From<StoredHindrance> for Hindrance {
    fn from(stored: StoredHindrance) -> Self {
        match stored {
            StoredHindrance::GoesRound(thing) => Self::GoesRound(thing.into()),
            StoredHindrance::Pushes(thing) => Self::Pushes(thing.into()),
            StoredHindrance::StopsAt(thing) => Self::StopsAt(thing.into()),
        }
    }
}
