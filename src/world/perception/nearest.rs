//! The nearest few of what an agent senses, so that a throng costs it no more than a crowd.

use std::collections::BinaryHeap;

/// What it keeps does not depend on the order of the offers. Of two equally near, the lower index wins.
pub(super) struct Nearest {
    most: usize,
    /// Each as the bits of its distance, which sort as the distance does, and its index.
    kept: BinaryHeap<(u64, u32)>,
}

impl Nearest {
    pub fn new(most: usize) -> Self {
        Self { most, kept: BinaryHeap::new() }
    }

    pub fn len(&self) -> usize {
        self.kept.len()
    }

    /// Nothing further off than this can get in.
    #[inline]
    pub fn limit(&self) -> f64 {
        if self.kept.len() < self.most {
            return f64::INFINITY;
        }
        self.kept.peek().map_or(f64::NEG_INFINITY, |&(distance, _)| f64::from_bits(distance))
    }

    /// `is_sensed` is asked only if it matters.
    #[inline]
    pub fn offer(&mut self, index: u32, distance: f64, is_sensed: impl FnOnce() -> bool) {
        if distance > self.limit() || !is_sensed() {
            return;
        }
        if self.kept.is_empty() {
            self.kept.reserve(32);
        }
        self.kept.push((distance.to_bits(), index));
        self.keep_at_most(self.most);
    }

    #[inline]
    pub fn keep_at_most(&mut self, most: usize) {
        self.most = most;
        while self.kept.len() > most {
            self.kept.pop();
        }
    }

    /// Ascending.
    pub fn into_indices(self) -> impl Iterator<Item = u32> {
        let mut kept = self.kept.into_vec();
        kept.sort_unstable_by_key(|&(_, index)| index);
        kept.into_iter().map(|(_, index)| index)
    }
}
