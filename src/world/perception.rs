//! What one agent sees and remembers. Its leaves know of other bodies only through this.

use serde::{Deserialize, Serialize};

use super::{Stage, TICKS_PER_SECOND, neighbours::Neighbours};
use crate::geometry::{Point, is_within_cone};

/// How long a body that is out of sight is remembered.
const MEMORY_TICKS: u64 = 30 * TICKS_PER_SECOND as u64;
/// Another hostile body becomes the target only when it is this much nearer, so that two do not take turns.
const SWITCH_RATIO: f64 = 0.75;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Perception {
    /// Sorted by body.
    percepts: Vec<Percept>,
    looked: u64,
    /// The hostile body in sight that matters most.
    pub target: Option<u32>,
    /// Where a target was last seen.
    pub last_seen: Option<Point>,
}

/// A body as it was when last seen.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Percept {
    pub body: u32,
    pub at: Point,
    tick: u64,
}

impl Perception {
    pub(super) fn look(&mut self, own_index: u32, stage: &Stage, neighbours: &Neighbours) {
        let me = &stage.bodies[own_index as usize];
        let sight = &me.traits.sight;
        self.looked = stage.tick;
        self.percepts.retain(|percept| percept.tick + MEMORY_TICKS > stage.tick);
        for body in neighbours.within(me.at, sight.range).filter(|&body| body != own_index) {
            let at = stage.bodies[body as usize].at;
            if is_within_cone(at - me.at, me.facing, sight.angle)
                && (sight.through_walls || stage.map.opaque.is_clear(me.at, at, 0.0))
            {
                let percept = Percept { body, at, tick: stage.tick };
                match self.percepts.binary_search_by_key(&body, |known| known.body) {
                    Ok(index) => self.percepts[index] = percept,
                    Err(index) => self.percepts.insert(index, percept),
                }
            }
        }
        let urgency = |percept: &Percept| {
            percept.at.distance(me.at) * if Some(percept.body) == self.target { SWITCH_RATIO } else { 1.0 }
        };
        let hostile = self
            .in_sight()
            .filter(|percept| stage.rules.are_hostile(me, &stage.bodies[percept.body as usize]));
        let target = hostile.min_by(|a, b| urgency(a).total_cmp(&urgency(b)));
        self.target = target.map(|percept| percept.body);
        self.last_seen = target.map(|percept| percept.at).or(self.last_seen);
    }

    pub fn in_sight(&self) -> impl Iterator<Item = Percept> {
        self.percepts.iter().copied().filter(|percept| self.is_in_sight(percept))
    }

    pub fn is_in_sight(&self, percept: &Percept) -> bool {
        percept.tick == self.looked
    }

    pub fn recall(&self, id: &str, stage: &Stage) -> Option<Percept> {
        self.percepts.iter().copied().find(|percept| stage.bodies[percept.body as usize].id.as_str() == id)
    }

    /// Whether every body that this mentions is among the first `count`.
    pub(super) fn fits(&self, count: usize) -> bool {
        self.percepts
            .iter()
            .map(|percept| percept.body)
            .chain(self.target)
            .all(|body| (body as usize) < count)
    }
}
