//! The few words that a node remembers for each agent, or on each board.

use crate::geometry::Point;

/// State that fits in a fixed number of words, so that a task is one flat array that copies, hashes and
/// saves without knowing its nodes. Anything larger belongs on the blackboard or in the host.
///
/// All-zero words are the state in which a node starts. Pairs, arrays and options of a `Memory` are one too.
///
/// ```
/// use glassmind_core::tree::Memory;
///
/// type Tally = (u32, [Option<f64>; 2]);
/// let (tally, mut words): (Tally, _) = ((7, [None, Some(0.5)]), [0; Tally::WORDS]);
/// tally.store(&mut words);
/// assert_eq!(Tally::load(&words), tally);
/// ```
pub trait Memory: Sized {
    /// How many words it takes.
    const WORDS: usize;

    /// Reads it from the start of `words`.
    fn load(words: &[u64]) -> Self;

    /// Writes it to the start of `words`.
    fn store(&self, words: &mut [u64]);
}

impl Memory for () {
    const WORDS: usize = 0;

    #[inline]
    fn load(_: &[u64]) {}

    #[inline]
    fn store(&self, _: &mut [u64]) {}
}

macro_rules! in_one_word {
    ($($type:ty: $load:expr, $store:expr;)*) => {
        $(impl Memory for $type {
            const WORDS: usize = 1;

            #[inline]
            fn load(words: &[u64]) -> Self {
                $load(words[0])
            }

            #[inline]
            fn store(&self, words: &mut [u64]) {
                words[0] = $store(*self);
            }
        })*
    };
}

in_one_word! {
    u64: u64::from, u64::from;
    u32: |word| word as u32, u64::from;
    f64: f64::from_bits, f64::to_bits;
    bool: |word| word != 0, u64::from;
}

impl<A: Memory, B: Memory> Memory for (A, B) {
    const WORDS: usize = A::WORDS + B::WORDS;

    #[inline]
    fn load(words: &[u64]) -> Self {
        (A::load(words), B::load(&words[A::WORDS..]))
    }

    #[inline]
    fn store(&self, words: &mut [u64]) {
        self.0.store(words);
        self.1.store(&mut words[A::WORDS..]);
    }
}

impl<T: Memory, const N: usize> Memory for [T; N] {
    const WORDS: usize = N * T::WORDS;

    #[inline]
    fn load(words: &[u64]) -> Self {
        std::array::from_fn(|index| T::load(&words[index * T::WORDS..]))
    }

    #[inline]
    fn store(&self, words: &mut [u64]) {
        for (index, item) in self.iter().enumerate() {
            item.store(&mut words[index * T::WORDS..]);
        }
    }
}

impl Memory for Point {
    const WORDS: usize = 2;

    #[inline]
    fn load(words: &[u64]) -> Self {
        <(f64, f64)>::load(words).into()
    }

    #[inline]
    fn store(&self, words: &mut [u64]) {
        (self.x, self.y).store(words);
    }
}

impl<T: Memory> Memory for Option<T> {
    const WORDS: usize = 1 + T::WORDS;

    #[inline]
    fn load(words: &[u64]) -> Self {
        bool::load(words).then(|| T::load(&words[1..]))
    }

    #[inline]
    fn store(&self, words: &mut [u64]) {
        self.is_some().store(words);
        match self {
            Some(value) => value.store(&mut words[1..]),
            None => words[1..Self::WORDS].fill(0),
        }
    }
}
