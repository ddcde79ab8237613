//! What a search knows of each waypoint, and which to go on from next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::mesh::NONE;

/// A waypoint in a queue that gives the lowest cost first, and of equals the lowest number.
///
/// Costs are rounded down to fit beside the number. A waypoint that comes out too early for that
/// is queued again when a shorter way to it turns up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Queued(Reverse<u64>);

/// The bits of a cost that are kept.
const COST: u64 = !0 << 32;

impl Queued {
    /// The bits of a cost that is not negative sort as the cost does.
    pub(super) fn new(cost: f64, waypoint: u32) -> Queued {
        Queued(Reverse(cost.to_bits() & COST | u64::from(waypoint)))
    }

    /// At most the cost that it was queued with.
    pub(super) fn cost(self) -> f64 {
        f64::from_bits(self.0.0 & COST)
    }

    pub(super) fn waypoint(self) -> u32 {
        self.0.0 as u32
    }
}

#[derive(Clone, Copy)]
pub(super) struct Label {
    pub walked: f64,
    /// At most the distance that is left.
    estimate: f64,
    pub previous: u32,
    is_queued: bool,
    /// Whether a last leg can join it to the goal.
    pub sees_goal: bool,
}

const UNREACHED: Label =
    Label { walked: f64::INFINITY, estimate: 0.0, previous: NONE, is_queued: false, sees_goal: false };

/// Kept between searches, so that a short one in a large level does not pay for the level's size.
#[derive(Default)]
pub(super) struct Frontier {
    labels: Vec<Label>,
    touched: Vec<u32>,
    queue: BinaryHeap<Queued>,
}

impl Frontier {
    /// Starts a search for a goal that the waypoints `last` are joined to.
    pub(super) fn reset(&mut self, waypoint_count: usize, last: &[u32]) {
        for id in self.touched.drain(..) {
            self.labels[id as usize] = UNREACHED;
        }
        self.labels.resize(waypoint_count.max(self.labels.len()), UNREACHED);
        self.queue.clear();
        for &id in last.iter() {
            self.labels[id as usize].sees_goal = true;
        }
        self.touched.extend(last);
    }

    pub(super) fn label(&self, id: u32) -> &Label {
        &self.labels[id as usize]
    }

    /// Equally long ways differ by rounding, which must not count as progress.
    pub(super) fn improves(&self, id: u32, walked: f64) -> bool {
        walked + 1e-9 < self.label(id).walked
    }

    /// Notes a way to a waypoint, and queues that unless the whole path would be longer than `limit`.
    #[inline]
    pub(super) fn reach(
        &mut self,
        id: u32,
        walked: f64,
        previous: u32,
        limit: f64,
        estimate: impl Fn(u32) -> f64,
    ) {
        let label = &mut self.labels[id as usize];
        if label.walked == f64::INFINITY {
            label.estimate = estimate(id);
            self.touched.push(id);
        }
        label.walked = walked;
        label.previous = previous;
        if walked + label.estimate <= limit {
            label.is_queued = true;
            self.queue.push(Queued::new(walked + label.estimate, id));
        }
    }

    /// The most promising waypoint, if any may be on a path shorter than `limit`.
    pub(super) fn next(&mut self, limit: f64) -> Option<u32> {
        loop {
            let id = self.queue.pop().filter(|next| next.cost() < limit)?.waypoint();
            if std::mem::take(&mut self.labels[id as usize].is_queued) {
                return Some(id);
            }
        }
    }
}
