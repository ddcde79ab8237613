//! Sets of facts, a bit to each.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::document::limits;

pub const WORDS: usize = limits::PLANNER_FACTS / 64;

/// The facts that are true, or those that something is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facts<const N: usize = WORDS>(pub [u64; N]);

// serde derives these for arrays of a known length alone.
impl serde::Serialize for Facts {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(to)
    }
}

impl<'de> serde::Deserialize<'de> for Facts {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        serde::Deserialize::deserialize(from).map(Self)
    }
}

impl<const N: usize> Default for Facts<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> Facts<N> {
    #[inline]
    pub fn has(self, fact: usize) -> bool {
        self.0[fact / 64] >> (fact % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, fact: usize, value: bool) {
        let word = &mut self.0[fact / 64];
        *word = *word & !(1 << (fact % 64)) | u64::from(value) << (fact % 64);
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..N).flat_map(move |index| {
            let rest = |word: &u64| Some(word & (word - 1)).filter(|&rest| rest != 0);
            let words = std::iter::successors(Some(self.0[index]).filter(|&word| word != 0), rest);
            words.map(move |word| index * 64 + word.trailing_zeros() as usize)
        })
    }

    /// Its first `M` words, for a search that needs no more.
    #[inline]
    pub fn narrowed<const M: usize>(self) -> Facts<M> {
        Facts(std::array::from_fn(|index| self.0[index]))
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {
        $(impl<const N: usize> $operator for Facts<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|index| self.0[index].$method(other.0[index])))
            }
        })*
    };
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Facts<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// Facts with values: what an action needs or gives, or a goal wants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Literals<const N: usize = WORDS> {
    pub trues: Facts<N>,
    pub falses: Facts<N>,
}

impl<const N: usize> Literals<N> {
    /// All that is so in a state.
    #[inline]
    pub fn of(state: Facts<N>) -> Self {
        Self { trues: state, falses: !state }
    }

    pub fn insert(&mut self, fact: usize, value: bool) {
        if value { &mut self.trues } else { &mut self.falses }.set(fact, true);
    }

    /// Those of them that `other` lacks.
    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self { trues: self.trues & !other.trues, falses: self.falses & !other.falses }
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self { trues: self.trues | other.trues, falses: self.falses | other.falses }
    }

    #[inline]
    pub fn shared_with(self, other: Self) -> Self {
        Self { trues: self.trues & other.trues, falses: self.falses & other.falses }
    }

    pub fn reversed(self) -> Self {
        Self { trues: self.falses, falses: self.trues }
    }

    #[inline]
    pub fn facts(self) -> Facts<N> {
        self.trues | self.falses
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.facts().is_empty()
    }

    #[inline]
    pub fn unmet_in(self, state: Facts<N>) -> Self {
        self.without(Self::of(state))
    }

    #[inline]
    pub fn hold_in(self, state: Facts<N>) -> bool {
        self.unmet_in(state).is_empty()
    }

    #[inline]
    pub fn applied_to(self, state: Facts<N>) -> Facts<N> {
        state & !self.falses | self.trues
    }

    pub fn iter(self) -> impl Iterator<Item = Literal> {
        let trues = self.trues.iter().map(|fact| Literal { fact, value: true });
        trues.chain(self.falses.iter().map(|fact| Literal { fact, value: false }))
    }

    pub fn contains(self, literal: Literal) -> bool {
        if literal.value { self.trues } else { self.falses }.has(literal.fact)
    }

    #[inline]
    pub fn narrowed<const M: usize>(self) -> Literals<M> {
        Literals { trues: self.trues.narrowed(), falses: self.falses.narrowed() }
    }
}

/// One fact with one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Literal {
    pub fact: usize,
    pub value: bool,
}
