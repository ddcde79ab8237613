//! `random()`. Evaluating has no effects, so a call gives a hash of what its tree has drawn for it.

/// One call of `random` in a tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Die {
    /// Tells it from the tree's other calls.
    pub(crate) salt: u64,
    /// The word of the task that its node fills as it starts. With `None` it is cast anew on each tick.
    pub(crate) word: Option<u32>,
}

impl Die {
    /// From 0 up to but not including 1.
    pub(crate) fn face(self, draw: [u64; 2]) -> f64 {
        (crate::hash::of(&(self.salt, draw)) >> 11) as f64 / (1u64 << 53) as f64
    }
}
