//! Looks at a view in which nothing changes. They differ only in their ticks, so they need not be taken.

use super::{Percept, Perception, Surroundings};
use crate::world::{Body, Stage, Thing};

impl Perception {
    /// Whether it has just looked, and another look at the same would change nothing but the ticks.
    pub(in crate::world) fn is_steady(&self, me: &Body, stage: &Stage, surroundings: &Surroundings) -> bool {
        let is_settled = |percept: &Percept| match percept.thing {
            Thing::Prop(_) => true,
            Thing::Body(body) if percept.is_in_sight => {
                let team = surroundings.figures[body as usize].team;
                percept.is_fallen || percept.awareness == 1.0 || !stage.rules.are_teams_hostile(me.team, team)
            }
            // Any other that is out of sight will be forgotten.
            Thing::Body(body) => {
                percept.is_amiss
                    && percept.awareness == 0.0
                    && stage.bodies[body as usize].traits.revive.is_none()
            }
        };
        let has_foe = self.target.is_some();
        self.looked == Some(stage.tick)
            && [self.heard, self.called, self.struck, self.near_miss].iter().all(Option::is_none)
            && [self.last_seen, self.glimpse].iter().all(|clue| clue.is_some() == has_foe)
            && self.percepts.iter().all(is_settled)
    }

    /// In place of a look, while it [is steady](Self::is_steady). The percepts lie elsewhere in memory, and are
    /// left until they are needed.
    #[inline]
    pub(in crate::world) fn look_unchanged(&mut self, now: u64) {
        self.looked = Some(now);
        self.is_behind = true;
        for clue in [&mut self.last_seen, &mut self.glimpse].into_iter().flatten() {
            clue.tick = now;
        }
    }

    /// Call before anything reads a percept's tick, or changes the percepts.
    #[inline]
    pub(in crate::world) fn catch_up(&mut self) {
        if self.is_behind {
            for place in 0..self.percepts.len() {
                self.percepts[place].tick = self.tick_of(&self.percepts[place]);
            }
            self.is_behind = false;
        }
    }

    /// When one of its percepts was last sensed, even if it is behind.
    pub(in crate::world) fn tick_of(&self, percept: &Percept) -> u64 {
        self.looked.filter(|_| self.is_behind && percept.is_in_sight).unwrap_or(percept.tick)
    }
}
