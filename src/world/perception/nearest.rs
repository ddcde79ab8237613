//! The nearest few of what an agent senses, so that a throng costs it no more than a crowd.

use std::collections::BinaryHeap;

/// The bits of a distance, which sort as the distance does, and an index.
type Entry = (u64, u32);

/// What it keeps does not depend on the order of the offers. Of two equally near, the lower index wins.
pub(super) struct Nearest {
    most: usize,
    /// All of them while there is room, which there nearly always is, and so no need for any order.
    few: Vec<Entry>,
    /// All of them once there is not.
    full: BinaryHeap<Entry>,
}

impl Nearest {
    pub fn new(most: usize) -> Self {
        Self { most, few: Vec::new(), full: BinaryHeap::new() }
    }

    pub fn len(&self) -> usize {
        self.few.len() + self.full.len()
    }

    /// Nothing further off than this can get in.
    #[inline]
    pub fn limit(&self) -> f64 {
        if self.len() < self.most {
            return f64::INFINITY;
        }
        self.full.peek().map_or(f64::NEG_INFINITY, |&(distance, _)| f64::from_bits(distance))
    }

    /// `is_sensed` is asked only if it matters.
    #[inline]
    pub fn offer(&mut self, index: u32, distance: f64, is_sensed: impl FnOnce() -> bool) {
        if distance > self.limit() || !is_sensed() {
            return;
        }
        if self.few.capacity() == 0 && self.full.is_empty() {
            self.few.reserve(32);
        }
        self.few.push((distance.to_bits(), index));
        self.keep_at_most(self.most);
    }

    #[inline]
    pub fn keep_at_most(&mut self, most: usize) {
        self.most = most;
        if self.len() >= most {
            self.full.extend(self.few.drain(..));
            while self.full.len() > most {
                self.full.pop();
            }
        }
    }

    /// Ascending.
    pub fn into_indices(self) -> impl Iterator<Item = u32> {
        Self::indices_of([self])
    }

    /// Of all of these together, ascending.
    pub fn indices_of<const N: usize>(all: [Self; N]) -> impl Iterator<Item = u32> {
        let mut indices = Vec::with_capacity(all.iter().map(Self::len).sum());
        for Self { few, full, .. } in &all {
            indices.extend(few.iter().chain(full).map(|&(_, index)| index));
        }
        indices.sort_unstable();
        indices.into_iter()
    }
}
