//! A body's part in the crowd around it.

use serde::{Deserialize, Serialize};

use super::perception::StoredThing;
use crate::{
    geometry::Point,
    world::movement::{
        crowd::{Footing, Passage, Rounding, precedence::Precedence, settling::Rest, stuck::Progress},
        obstacles::Snag,
    },
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredFooting {
    progress: Option<StoredProgress>,
    rest: Option<StoredRest>,
    passage: StoredPassage,
    #[serde(default)]
    snags: Vec<StoredSnag>,
}

impl From<&Footing> for StoredFooting {
    fn from(live: &Footing) -> Self {
        Self {
            progress: live.progress.as_ref().map(Into::into),
            rest: live.rest.as_ref().map(Into::into),
            passage: StoredPassage::from(&live.passage),
            snags: live.snags.iter().map(Into::into).collect(),
        }
    }
}

impl From<StoredFooting> for Footing {
    fn from(stored: StoredFooting) -> Self {
        Self {
            progress: stored.progress.map(Into::into),
            rest: stored.rest.map(Into::into),
            passage: stored.passage.into(),
            snags: stored.snags.into_iter().map(Into::into).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredPassage {
    claim: Point,
    borrowed: Option<StoredPrecedence>,
    rounding: Option<StoredRounding>,
    is_waiting: bool,
    is_crowded_out: bool,
}

impl From<&Passage> for StoredPassage {
    fn from(live: &Passage) -> Self {
        Self {
            claim: live.claim,
            borrowed: live.borrowed.as_ref().map(Into::into),
            rounding: live.rounding.as_ref().map(Into::into),
            is_waiting: live.is_waiting,
            is_crowded_out: live.is_crowded_out,
        }
    }
}

impl From<StoredPassage> for Passage {
    fn from(stored: StoredPassage) -> Self {
        Self {
            claim: stored.claim,
            borrowed: stored.borrowed.map(Into::into),
            rounding: stored.rounding.map(Into::into),
            is_waiting: stored.is_waiting,
            is_crowded_out: stored.is_crowded_out,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredRounding {
    hand: f64,
    best: f64,
    fruitless: u32,
}

impl From<&Rounding> for StoredRounding {
    fn from(live: &Rounding) -> Self {
        Self { hand: live.hand, best: live.best, fruitless: live.fruitless }
    }
}

impl From<StoredRounding> for Rounding {
    fn from(stored: StoredRounding) -> Self {
        Self { hand: stored.hand, best: stored.best, fruitless: stored.fruitless }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredPrecedence {
    yields: bool,
    is_returning: bool,
    turn: i32,
    remaining: f64,
    loans: u8,
    body: u32,
}

impl From<&Precedence> for StoredPrecedence {
    fn from(live: &Precedence) -> Self {
        Self {
            yields: live.yields,
            is_returning: live.is_returning,
            turn: live.turn,
            remaining: live.remaining,
            loans: live.loans,
            body: live.body,
        }
    }
}

impl From<StoredPrecedence> for Precedence {
    fn from(stored: StoredPrecedence) -> Self {
        Self {
            yields: stored.yields,
            is_returning: stored.is_returning,
            turn: stored.turn,
            remaining: stored.remaining,
            loans: stored.loans,
            body: stored.body,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredRest {
    goal: Point,
    within: f64,
    reached: Option<Point>,
}

impl From<&Rest> for StoredRest {
    fn from(live: &Rest) -> Self {
        Self { goal: live.goal, within: live.within, reached: live.reached }
    }
}

impl From<StoredRest> for Rest {
    fn from(stored: StoredRest) -> Self {
        Self { goal: stored.goal, within: stored.within, reached: stored.reached }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredProgress {
    goal: Point,
    within: f64,
    remaining: f64,
    turn: i32,
    is_returning: bool,
    first_goal: Point,
    best: f64,
    fruitless: u32,
    mark: f64,
    blocked: u32,
    #[serde(default)]
    pushes: bool,
}

impl From<&Progress> for StoredProgress {
    fn from(live: &Progress) -> Self {
        Self {
            goal: live.goal,
            within: live.within,
            remaining: live.remaining,
            turn: live.turn,
            is_returning: live.is_returning,
            first_goal: live.first_goal,
            best: live.best,
            fruitless: live.fruitless,
            mark: live.mark,
            blocked: live.blocked,
            pushes: live.pushes,
        }
    }
}

impl From<StoredProgress> for Progress {
    fn from(stored: StoredProgress) -> Self {
        Self {
            goal: stored.goal,
            within: stored.within,
            remaining: stored.remaining,
            turn: stored.turn,
            is_returning: stored.is_returning,
            first_goal: stored.first_goal,
            best: stored.best,
            fruitless: stored.fruitless,
            mark: stored.mark,
            blocked: stored.blocked,
            pushes: stored.pushes,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredSnag {
    thing: StoredThing,
    at: Point,
}

impl From<&Snag> for StoredSnag {
    fn from(live: &Snag) -> Self {
        Self { thing: StoredThing::from(&live.thing), at: live.at }
    }
}

impl From<StoredSnag> for Snag {
    fn from(stored: StoredSnag) -> Self {
        Self { thing: stored.thing.into(), at: stored.at }
    }
}
