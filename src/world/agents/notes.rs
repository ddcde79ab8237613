//! What leaves keep in an agent's mind, because it outlives a halt or is drawn.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    expr::Value,
    geometry::Point,
    sense::AreaProbe,
    world::{
        agents::lookouts::Lookouts,
        format::{AreaDetection, FollowMethod, RouteMode, Stop},
    },
};

/// A route as the level gives it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct PatrolPlan {
    /// Never empty: an agent with no route has its starting place.
    pub stops: Vec<Stop>,
    pub mode: RouteMode,
    /// Whether the level gives the mode. A squad stays at the end of a route that has none.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub names_mode: bool,
    /// The value of `self.route`.
    pub points: Value,
}

impl PatrolPlan {
    pub fn new(route: Vec<Stop>, mode: RouteMode, home: Point, facing: f64) -> Self {
        let points = Value::List(route.iter().map(|stop| Value::Point(stop.at)).collect());
        let post = || vec![Stop { at: home, wait: 0.0, facing: Some(facing) }];
        Self { stops: if route.is_empty() { post() } else { route }, mode, names_mode: false, points }
    }

    pub fn named_mode(&self) -> Option<&'static str> {
        self.names_mode.then_some(match self.mode {
            RouteMode::Loop => "loop",
            RouteMode::BackAndForth => "back_and_forth",
        })
    }

    pub fn waits(&self) -> Value {
        self.for_each_point(|stop| stop.wait.into())
    }

    pub fn facings(&self) -> Value {
        self.for_each_point(|stop| stop.facing.into())
    }

    /// The starting place that stands in for a missing route is no point of it.
    fn for_each_point(&self, value: impl Fn(&Stop) -> Value) -> Value {
        Value::List(self.stops.iter().filter(|_| self.points.is_truthy()).map(value).collect())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Patrol {
    pub plan: Arc<PatrolPlan>,
    /// How many stops it has been to.
    pub visited: u64,
}

impl Patrol {
    pub fn next_stop(&self) -> Option<&Stop> {
        let count = self.plan.stops.len() as u64;
        let index = match self.plan.mode {
            RouteMode::BackAndForth if count > 1 => {
                let step = self.visited % (2 * count - 2);
                step.min(2 * count - 2 - step)
            }
            _ => self.visited.checked_rem(count)?,
        };
        self.plan.stops.get(index as usize)
    }
}

/// A sign over an agent's head.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cue {
    Glance,
    Suspect,
    Search,
    Alert,
    GiveUp,
    Hide,
    Flee,
}

impl Cue {
    pub const ALL: [Self; 7] =
        [Self::Glance, Self::Suspect, Self::Search, Self::Alert, Self::GiveUp, Self::Hide, Self::Flee];
    pub const KEYWORDS: &[&str] = &["glance", "suspect", "search", "alert", "give_up", "hide", "flee"];
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ShownCue {
    pub cue: Cue,
    pub since: u64,
    /// The last tick on which it was asked for.
    pub(in crate::world) asked: u64,
}

impl ShownCue {
    /// A cue outlasts the tick or two that a tree spends between branches, or it would blink.
    pub(in crate::world) fn after(shown: Option<Self>, wanted: Option<Cue>, now: u64) -> Option<Self> {
        let shown = shown.filter(|shown| shown.asked + 3 > now);
        let since = shown.filter(|shown| Some(shown.cue) == wanted).map_or(now, |shown| shown.since);
        wanted.map(|cue| Self { cue, since, asked: now }).or(shown)
    }
}

/// A line over an agent's head.
#[derive(Clone, Debug)]
pub(crate) struct Speech {
    pub text: Arc<str>,
    /// The first tick on which it no longer shows.
    pub until: u64,
}

/// A place that a spatial query is considering.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub at: Point,
    pub score: f64,
    /// False once a filter has refused it.
    pub is_kept: bool,
}

/// A spatial query that has ended.
#[derive(Clone, Debug)]
pub(crate) struct Decision {
    pub candidates: Vec<Candidate>,
    pub chosen: Point,
    pub tick: u64,
}

/// An agent's spatial queries, and where it has been and what enemies it has seen since its first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Places {
    /// Of the query in progress.
    pub candidates: Vec<Candidate>,
    /// The last two, as one query often picks the goal of the next on the same tick.
    pub decisions: [Option<Decision>; 2],
    /// Oldest first.
    pub trail: Vec<Point>,
    pub lookouts: Lookouts,
}

impl Places {
    /// Metres between the points of a trail.
    const STEP: f64 = 2.0;
    const LONGEST_TRAIL: usize = 160;

    /// Ends the query with its best candidate.
    pub fn decide(&mut self, tick: u64) -> Option<Point> {
        let kept = self.candidates.iter().filter(|candidate| candidate.is_kept);
        let chosen = kept.max_by(|a, b| a.score.total_cmp(&b.score))?.at;
        let decision = Decision { candidates: std::mem::take(&mut self.candidates), chosen, tick };
        self.decisions = [self.decisions[1].take(), Some(decision)];
        Some(chosen)
    }

    pub fn extend_trail(&mut self, at: Point) {
        if self.trail.last().is_none_or(|last| last.distance(at) >= Self::STEP) {
            self.trail.drain(..(self.trail.len() + 1).saturating_sub(Self::LONGEST_TRAIL));
            self.trail.push(at);
        }
    }
}

/// Area detection's last firing, and what it has settled on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AreaReading {
    pub centre: Point,
    pub fired: u64,
    pub method: FollowMethod,
    /// The tick on which the method last changed.
    pub changed: Option<u64>,
    /// The tick from which every firing has disagreed with it.
    pub doubted: Option<u64>,
}

impl AreaDetection {
    pub fn probe(&self) -> AreaProbe {
        AreaProbe { rays: self.rays, pattern: self.pattern, range: self.range }
    }
}
