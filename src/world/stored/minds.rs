//! Minds, and the small notes that leaves keep in them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    patrols::StoredPatrol,
    perception::StoredPerception,
    places::StoredPlaces,
    pursuit::StoredPursuit,
    routes::{StoredDeadEnd, StoredRoute},
};
use crate::{
    expr::Value,
    geometry::Point,
    id::Id,
    world::{
        AreaReading, Cue, Mind, Speech, Stance,
        agents::{body::Intent, lod::Habit, notes::ShownCue},
        format::FollowMethod,
        movement::search_budget::SearchBudget,
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredMind {
    body: u32,
    perception: StoredPerception,
    patrol: StoredPatrol,
    route: Option<StoredRoute>,
    dead_end: Option<StoredDeadEnd>,
    #[serde(default)]
    pursuit: StoredPursuit,
    cue: Option<StoredShownCue>,
    places: Option<StoredPlaces>,
    area: Option<StoredAreaReading>,
    following: Option<FollowMethod>,
    gathers_at: Option<Point>,
    squad_writes: Vec<(Id, Value)>,
    signal_writes: Vec<(Id, Value)>,
    /// `None` for its own body.
    #[serde(default)]
    acts_as: Option<u32>,
    /// The text, and the tick on which it ends.
    #[serde(default)]
    speech: Option<(Arc<str>, u64)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    habit: Option<StoredHabit>,
}

#[derive(Serialize, Deserialize)]
struct StoredHabit {
    velocity: Point,
    stance: Option<Stance>,
    cue: Option<StoredCue>,
    /// The goal, how near is near enough, and the speed.
    walk: Option<(Point, f64, f64)>,
}

impl From<&Habit> for StoredHabit {
    fn from(live: &Habit) -> Self {
        let cue = live.cue.as_ref().map(Into::into);
        Self { velocity: live.velocity, stance: live.stance, cue, walk: live.walk }
    }
}

impl From<StoredHabit> for Habit {
    fn from(stored: StoredHabit) -> Self {
        let cue = stored.cue.map(Into::into);
        Self { velocity: stored.velocity, stance: stored.stance, cue, walk: stored.walk }
    }
}

impl From<&Mind> for StoredMind {
    fn from(live: &Mind) -> Self {
        Self {
            body: live.body,
            perception: StoredPerception::from(&live.perception),
            patrol: StoredPatrol::from(&live.patrol),
            route: live.route.as_ref().map(Into::into),
            dead_end: live.dead_end.as_ref().map(Into::into),
            pursuit: StoredPursuit::from(&live.pursuit),
            cue: live.cue.as_ref().map(Into::into),
            places: live.places.as_deref().map(Into::into),
            area: live.area.as_ref().map(Into::into),
            following: live.following,
            gathers_at: live.gathers_at,
            squad_writes: live.squad_writes.clone(),
            signal_writes: live.signal_writes.clone(),
            acts_as: live.is_the_players().then_some(live.acts_as),
            speech: live.speech.as_ref().map(|speech| (speech.text.clone(), speech.until)),
            habit: live.habit.as_deref().map(Into::into),
        }
    }
}

impl From<StoredMind> for Mind {
    fn from(stored: StoredMind) -> Self {
        Self {
            body: stored.body,
            perception: stored.perception.into(),
            patrol: stored.patrol.into(),
            route: stored.route.map(Into::into),
            dead_end: stored.dead_end.map(Into::into),
            pursuit: stored.pursuit.into(),
            cue: stored.cue.map(Into::into),
            places: stored.places.map(|places| Box::new(places.into())),
            area: stored.area.map(Into::into),
            following: stored.following,
            gathers_at: stored.gathers_at,
            squad_writes: stored.squad_writes,
            signal_writes: stored.signal_writes,
            acts_as: stored.acts_as.unwrap_or(stored.body),
            speech: stored.speech.map(|(text, until)| Box::new(Speech { text, until })),
            habit: stored.habit.map(|habit| Box::new(habit.into())),
            // The rest lasts no longer than a tick.
            deeds: Vec::new(),
            births: None,
            sketch: None,
            searches: SearchBudget::default(),
            found_path: None,
            intent: Intent::default(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredShownCue {
    cue: StoredCue,
    since: u64,
    asked: u64,
}

impl From<&ShownCue> for StoredShownCue {
    fn from(live: &ShownCue) -> Self {
        Self { cue: StoredCue::from(&live.cue), since: live.since, asked: live.asked }
    }
}

impl From<StoredShownCue> for ShownCue {
    fn from(stored: StoredShownCue) -> Self {
        Self { cue: stored.cue.into(), since: stored.since, asked: stored.asked }
    }
}

#[derive(Serialize, Deserialize)]
enum StoredCue {
    Glance,
    Suspect,
    Search,
    Alert,
    GiveUp,
    Hide,
    Flee,
}

impl From<&Cue> for StoredCue {
    fn from(live: &Cue) -> Self {
        match live {
            Cue::Glance => Self::Glance,
            Cue::Suspect => Self::Suspect,
            Cue::Search => Self::Search,
            Cue::Alert => Self::Alert,
            Cue::GiveUp => Self::GiveUp,
            Cue::Hide => Self::Hide,
            Cue::Flee => Self::Flee,
        }
    }
}

impl From<StoredCue> for Cue {
    fn from(stored: StoredCue) -> Self {
        match stored {
            StoredCue::Glance => Self::Glance,
            StoredCue::Suspect => Self::Suspect,
            StoredCue::Search => Self::Search,
            StoredCue::Alert => Self::Alert,
            StoredCue::GiveUp => Self::GiveUp,
            StoredCue::Hide => Self::Hide,
            StoredCue::Flee => Self::Flee,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredAreaReading {
    centre: Point,
    fired: u64,
    method: FollowMethod,
    changed: Option<u64>,
    doubted: Option<u64>,
}

impl From<&AreaReading> for StoredAreaReading {
    fn from(live: &AreaReading) -> Self {
        Self {
            centre: live.centre,
            fired: live.fired,
            method: live.method,
            changed: live.changed,
            doubted: live.doubted,
        }
    }
}

impl From<StoredAreaReading> for AreaReading {
    fn from(stored: StoredAreaReading) -> Self {
        Self {
            centre: stored.centre,
            fired: stored.fired,
            method: stored.method,
            changed: stored.changed,
            doubted: stored.doubted,
        }
    }
}
