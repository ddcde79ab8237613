//! Keeps count of how a journey is going, so that a walker notices when it is stuck.

use super::{Footing, settling::Rest};
use crate::{
    geometry::Point,
    world::{Body, TICKS_PER_SECOND},
};

const SECOND: u32 = TICKS_PER_SECOND as u32;
/// Getting nearer by what it walks in this many seconds is headway.
const HEADWAY: f64 = 0.05;
/// A goal that has moved further than this, in metres, starts the count again.
const NEW_GOAL: f64 = 1.0;
/// A path that is longer by this many metres is another way.
const LEAST_DETOUR: f64 = 1.0;
/// Each time that a walker has been blocked for this long, it finds a new path and lets the others go first.
const RETRY: u32 = 3 * SECOND / 2;
/// It gives up when it has been blocked for this long.
const LONGEST_BLOCK: u32 = 6 * SECOND;
/// Each time that it has got no nearer for this long, it moves up a turn, so that no stream starves it.
const OVERDUE: u32 = 30 * SECOND;
/// It gives up when it has got no nearer for this long, even in a queue.
const LONGEST_WAIT: u32 = 120 * SECOND;

/// One that was nudged off its goal lets others by, unless it is this many metres off.
const NUDGE: f64 = 1.5;
/// Or unless it has got no nearer for this long.
const COURTESY: u32 = 3 * SECOND / 2;

/// What a leaf that walks tells the crowd on each tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WalkIntent {
    pub goal: Point,
    pub within: f64,
    /// Metres of path still ahead; `None` on arrival.
    pub remaining: Option<f64>,
    /// Whether its way leads through crates.
    pub pushes: bool,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::world) struct Progress {
    pub goal: Point,
    pub within: f64,
    pub remaining: f64,
    /// Lower turns go first, however far they have to go.
    pub turn: i32,
    /// Whether it had arrived, and is only edging back after a nudge.
    pub is_returning: bool,
    /// Where the goal was when the count began.
    pub first_goal: Point,
    /// The least that has remained, and the ticks since that fell.
    pub best: f64,
    pub fruitless: u32,
    /// The same, except that giving way to others is not held against it.
    pub mark: f64,
    pub blocked: u32,
    pub pushes: bool,
}

impl Progress {
    fn new(goal: Point, within: f64, remaining: f64, is_returning: bool) -> Self {
        let (first_goal, best, mark) = (goal, remaining, remaining);
        Self {
            goal,
            within,
            remaining,
            turn: 0,
            is_returning,
            first_goal,
            best,
            fruitless: 0,
            mark,
            blocked: 0,
            pushes: false,
        }
    }

    /// Counts the time that it has been blocked from its latest try.
    pub fn forgive_earlier_tries(&mut self) {
        self.blocked %= RETRY;
    }

    /// A longer path is no loss of ground: what counts is headway along it.
    fn allow_for_detour(&mut self, before: &Self, moved: f64) {
        let detour = self.remaining - before.remaining - self.goal.distance(before.goal) - moved;
        if detour > 1e-6 {
            self.mark += detour;
        }
        // Paths that differ by less could take turns for ever, and it would never give up.
        if detour > LEAST_DETOUR {
            self.best += detour;
        }
    }

    fn count_tick(&mut self, speed: f64, is_waiting: bool) {
        // With no speed, as when it crouches with a `crouch_speed` of 0, standing still must not pass.
        let is_nearer_than =
            |before: f64| self.remaining < before && self.remaining <= before - HEADWAY * speed;
        if is_nearer_than(self.best) {
            self.best = self.remaining;
            self.fruitless = 0;
        } else {
            self.fruitless = self.fruitless.saturating_add(1);
            self.turn -= i32::from(self.fruitless.is_multiple_of(OVERDUE));
        }
        self.is_returning &= self.remaining < NUDGE && self.fruitless < COURTESY;
        if is_nearer_than(self.mark) {
            self.mark = self.remaining;
            self.blocked = 0;
        } else if is_waiting {
            self.mark = self.mark.max(self.remaining);
        } else {
            self.blocked = self.blocked.saturating_add(1);
            self.turn += i32::from(self.blocked.is_multiple_of(RETRY));
        }
    }
}

impl Footing {
    /// Whether the way to `goal` has been shut for so long that the walker should give up.
    pub fn is_stuck(&self, goal: Point) -> bool {
        self.progress.is_some_and(|progress| {
            progress.first_goal.distance(goal) <= NEW_GOAL
                && (progress.blocked >= LONGEST_BLOCK || progress.fruitless >= LONGEST_WAIT)
        })
    }

    /// One whose path goes round crates does not shift those that it brushes.
    pub fn may_push_crates(&self) -> bool {
        self.progress.is_none_or(|progress| progress.pushes)
    }

    /// Whether this is a tick on which a blocked walker should search again from where it is.
    pub fn needs_new_path(&self) -> bool {
        !self.passage.is_waiting
            && self.progress.is_some_and(|progress| progress.blocked % RETRY == RETRY - 1)
    }
}

impl Body {
    /// For after it has chosen its velocity.
    pub(in crate::world) fn take_walk(&mut self, walk: Option<WalkIntent>) {
        let rested_at = self.footing.rest.map(|rest| rest.goal);
        self.footing.rest = Rest::after(self, walk);
        let Some(WalkIntent { goal, within, remaining: Some(remaining), pushes }) = walk else {
            self.footing.progress = None;
            return;
        };
        let mut progress = match self.footing.progress {
            Some(old) if old.first_goal.distance(goal) <= NEW_GOAL => {
                let mut progress = Progress { goal, within, remaining, ..old };
                progress.allow_for_detour(&old, self.at.distance(self.was_at));
                progress
            }
            _ => Progress::new(goal, within, remaining, rested_at == Some(goal)),
        };
        progress.pushes = pushes;
        progress.count_tick(self.velocity.length(), self.footing.passage.is_waiting);
        self.footing.progress = Some(progress);
    }
}
