//! Which of two walkers goes first.
//!
//! It is the one with less far to go. That order strengthens itself, as the winner gains ground and the
//! loser gives it, so neither changes its mind halfway along a corridor. It also empties a queue from the
//! front, and lets those who are through a doorway get clear of it.

use crate::world::Body;

/// Metres added each time that precedence is lent, which keeps the lender ahead of the borrower.
const LENDING_COST: f64 = 0.5;
/// Ends a loan that goes round a ring of bodies after its lender has left.
const MOST_LOANS: u8 = 40;

/// The lesser goes first. Fields are compared in order.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(in crate::world) struct Precedence {
    pub yields: bool,
    pub is_returning: bool,
    pub turn: i32,
    pub remaining: f64,
    pub loans: u8,
    pub body: u32,
}

impl Precedence {
    /// `None` for a body that is not on its way anywhere, and has borrowed none.
    pub fn of(index: u32, body: &Body) -> Option<Self> {
        let borrowed = body.footing.passage.borrowed;
        let Some(progress) = &body.footing.progress else { return borrowed };
        let (yields, turn, remaining) = (body.traits.yields, progress.turn, progress.remaining);
        let own =
            Self { yields, is_returning: progress.is_returning, turn, remaining, loans: 0, body: index };
        Self::first(borrowed, Some(own))
    }

    pub fn first(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        a.filter(|a| b.is_none_or(|b| *a < b)).or(b)
    }

    pub fn lent_to(self, body: u32) -> Option<Self> {
        let remaining = self.remaining + LENDING_COST;
        (self.loans < MOST_LOANS).then(|| Self { remaining, loans: self.loans + 1, body, ..self })
    }
}
