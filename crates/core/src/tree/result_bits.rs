//! Where a task keeps each node's result: two bits, beside those of its siblings.
//!
//! So one word answers which child is running, and one write forgets or sets the results of many.

use super::Status;

const RESULTS_IN_A_WORD: u32 = 32;
/// The lower bit of every result.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

#[inline]
const fn bits_of(result: Option<Status>) -> u64 {
    match result {
        None => 0,
        Some(Status::Running) => 1,
        Some(Status::Success) => 2,
        Some(Status::Failure) => 3,
    }
}

/// The results that are running, and the rest cleared.
#[inline]
const fn running_in(word: u64) -> u64 {
    word & !(word >> 1) & LOW_BITS
}

/// The place of one node's result.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ResultBits {
    word: u32,
    shift: u32,
}

impl ResultBits {
    #[inline]
    fn bits(self, words: &[u64]) -> u64 {
        words[self.word as usize] >> self.shift & 3
    }

    /// The node's result since its parent started; `None` if it has not run or was halted.
    #[inline]
    pub fn get(self, words: &[u64]) -> Option<Status> {
        [None, Some(Status::Running), Some(Status::Success), Some(Status::Failure)][self.bits(words) as usize]
    }

    #[inline]
    pub fn is_running(self, words: &[u64]) -> bool {
        self.bits(words) == bits_of(Some(Status::Running))
    }

    #[inline]
    pub fn set(self, words: &mut [u64], result: Option<Status>) {
        let word = &mut words[self.word as usize];
        *word = *word & !(3 << self.shift) | bits_of(result) << self.shift;
    }
}

/// The results of one node's children. They are in one word, unless they are too many for that.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ChildResults {
    first: ResultBits,
    count: u32,
    /// Its bits in the first word.
    mask: u64,
}

impl ChildResults {
    pub fn bits_of(&self, child: usize) -> ResultBits {
        let place = self.first.shift / 2 + child as u32;
        ResultBits { word: self.first.word + place / RESULTS_IN_A_WORD, shift: place % RESULTS_IN_A_WORD * 2 }
    }

    #[inline]
    pub fn is_in_one_word(&self) -> bool {
        self.count <= RESULTS_IN_A_WORD
    }

    #[inline]
    pub fn first_running(&self, words: &[u64]) -> Option<usize> {
        match running_in(words[self.first.word as usize]) & self.mask {
            0 if self.is_in_one_word() => None,
            0 => self.running_in_overflow(words),
            running => Some((running.trailing_zeros() - self.first.shift) as usize / 2),
        }
    }

    #[inline]
    pub fn forget_finished(&self, words: &mut [u64]) {
        let word = &mut words[self.first.word as usize];
        *word = *word & !self.mask | running_in(*word);
        if !self.is_in_one_word() {
            self.forget_overflow(words);
        }
    }

    #[cold]
    fn forget_overflow(&self, words: &mut [u64]) {
        for bits in self.overflow().map(|child| self.bits_of(child)) {
            bits.set(words, bits.get(words).filter(|&result| result == Status::Running));
        }
    }

    #[cold]
    fn running_in_overflow(&self, words: &[u64]) -> Option<usize> {
        self.overflow().find(|&child| self.bits_of(child).is_running(words))
    }

    /// The children that are not in the first word.
    fn overflow(&self) -> std::ops::Range<usize> {
        RESULTS_IN_A_WORD as usize..self.count as usize
    }

    /// One write that gives the first children these results. The row is in one word.
    pub fn stamp(&self, results: impl Iterator<Item = Status>) -> Stamp {
        let (mut bits, mut mask) = (0, 0);
        for (result, shift) in results.zip((self.first.shift..).step_by(2)) {
            bits |= bits_of(Some(result)) << shift;
            mask |= 3 << shift;
        }
        Stamp { bits, kept: [!self.mask, !mask] }
    }

    /// Unless the parent `was_running`, it is starting, and the results of the other children are forgotten.
    #[inline]
    pub fn apply(&self, words: &mut [u64], stamp: &Stamp, was_running: bool) {
        let word = &mut words[self.first.word as usize];
        *word = *word & stamp.kept[usize::from(was_running)] | stamp.bits;
    }
}

/// Results for the first children in a [`ChildResults`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Stamp {
    bits: u64,
    kept: [u64; 2],
}

/// Hands out rows, in the words that follow a task's memory.
pub(super) struct BitLayout {
    next: ResultBits,
}

impl BitLayout {
    pub fn after(words: usize) -> Self {
        Self { next: ResultBits { word: words as u32, shift: 0 } }
    }

    pub fn row(&mut self, count: usize) -> ChildResults {
        if count == 0 {
            return ChildResults::default();
        }
        if self.next.shift > 0 && self.next.shift as usize + 2 * count > 64 {
            self.next = ResultBits { word: self.next.word + 1, shift: 0 };
        }
        let mask = u64::MAX >> 64usize.saturating_sub(2 * count) << self.next.shift;
        let row = ChildResults { first: self.next, count: count as u32, mask };
        self.next = row.bits_of(count);
        row
    }

    /// How many words a task needs in all.
    pub fn words(&self) -> usize {
        self.next.word as usize + usize::from(self.next.shift > 0)
    }
}
