//! A list that knows which of its items may have changed.
//!
//! Any way to change an item marks it. So no rule of the world has to remember to wake what it disturbs.

use std::{
    ops::{Deref, Index, IndexMut, Range},
    slice::{self, SliceIndex},
};

/// The parts of a step that have yet to take in a change to an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) struct Pending(u8);

impl Pending {
    pub const ALL: Self = Self(u8::MAX);
    /// Indexing it, and waking it and those around it.
    pub const WAKING: Self = Self(1);
    pub const MOVING: Self = Self(2);
    pub const LIGHTING: Self = Self(4);

    #[inline]
    pub fn has(self, part: Self) -> bool {
        self.0 & part.0 != 0
    }

    #[inline]
    pub fn set(&mut self, part: Self, is_pending: bool) {
        self.0 = if is_pending { self.0 | part.0 } else { self.0 & !part.0 };
    }
}

pub(crate) trait Sleeper {
    /// Does what it has put off while asleep, as it is about to be changed.
    fn catch_up(&mut self) {}
}

#[derive(Clone, Debug)]
pub(crate) struct Tracked<T> {
    items: Vec<T>,
    pending: Vec<Pending>,
}

impl<T: Sleeper> Tracked<T> {
    pub fn push(&mut self, item: T) {
        self.items.push(item);
        self.pending.push(Pending::ALL);
    }

    pub fn reserve_exact(&mut self, more: usize) {
        self.items.reserve_exact(more);
        self.pending.reserve_exact(more);
    }

    pub fn iter_mut(&mut self) -> slice::IterMut<'_, T> {
        let all = 0..self.items.len();
        self[all].iter_mut()
    }

    /// For a pass over all of them, which has to mark those that it changes.
    pub(in crate::world) fn unguarded(&mut self) -> (&mut [T], &mut [Pending]) {
        (&mut self.items, &mut self.pending)
    }

    pub(in crate::world) fn is_pending(&self, index: usize, part: Pending) -> bool {
        self.pending[index].has(part)
    }

    /// In order.
    pub(in crate::world) fn pending(&self, part: Pending) -> impl Iterator<Item = u32> {
        (0..).zip(&self.pending).filter(move |(_, pending)| pending.has(part)).map(|(index, _)| index)
    }

    /// The same, and they are pending no more.
    pub(in crate::world) fn take_pending(&mut self, part: Pending) -> Vec<u32> {
        let taken = self.pending(part).collect();
        for pending in &mut self.pending {
            pending.set(part, false);
        }
        taken
    }

    pub(in crate::world) fn mark_all(&mut self) {
        self.pending.fill(Pending::ALL);
    }
}

impl<T> Default for Tracked<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Tracked<T> {
    fn from(items: Vec<T>) -> Self {
        Self { pending: vec![Pending::ALL; items.len()], items }
    }
}

impl<T> Deref for Tracked<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T, I: SliceIndex<[T]>> Index<I> for Tracked<T> {
    type Output = I::Output;

    #[inline]
    fn index(&self, index: I) -> &I::Output {
        &self.items[index]
    }
}

impl<T: Sleeper> IndexMut<usize> for Tracked<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self[index..index + 1][0]
    }
}

impl<T: Sleeper> IndexMut<Range<usize>> for Tracked<T> {
    #[inline]
    fn index_mut(&mut self, range: Range<usize>) -> &mut [T] {
        self.pending[range.clone()].fill(Pending::ALL);
        let items = &mut self.items[range];
        for item in items.iter_mut() {
            item.catch_up();
        }
        items
    }
}

impl<'a, T> IntoIterator for &'a Tracked<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}

impl<'a, T: Sleeper> IntoIterator for &'a mut Tracked<T> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
