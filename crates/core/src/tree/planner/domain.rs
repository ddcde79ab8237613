//! What a planner can reason about, which is the same for every agent.

use super::facts::{Facts, Literals};
use crate::id::Id;

/// In millionths, so that sums are exact and equal plans tie.
pub type Cost = u64;

const COST_OF_ONE: f64 = 1e6;

/// No action is quite free, or a plan could go round in a circle at no cost.
pub fn cost_of(number: f64) -> Cost {
    ((number * COST_OF_ONE).round() as Cost).max(1)
}

/// To three decimals, which hides the least cost of a free action.
pub fn number_of(cost: Cost) -> f64 {
    (cost as f64 / COST_OF_ONE * 1e3).round() / 1e3
}

#[derive(Debug, Default, PartialEq)]
pub struct Domain {
    /// The name of each fact.
    pub facts: Vec<Id>,
    /// One for each child.
    pub actions: Vec<Action>,
    pub goals: Vec<Goal>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Action {
    pub needs: Literals,
    pub gives: Literals,
}

#[derive(Debug, PartialEq)]
pub struct Goal {
    pub id: Id,
    pub wants: Literals,
    /// The actions that give what it wants, or what another of them needs. No cheapest plan has any other.
    pub actions: Vec<u16>,
    /// The facts that it and those actions ask about.
    pub facts: Facts,
}

impl Goal {
    pub fn new(id: Id, wants: Literals, actions: &[Action]) -> Self {
        let serves = |action: &Action, wanted: Literals| !action.gives.shared_with(wanted).is_empty();
        let mut wanted = wants;
        loop {
            let before = wanted;
            for action in actions {
                if serves(action, wanted) {
                    wanted = wanted.with(action.needs);
                }
            }
            if wanted == before {
                break;
            }
        }
        let useful = (0..).zip(actions).filter(|(_, action)| serves(action, wanted)).map(|(index, _)| index);
        Self { id, wants, actions: useful.collect(), facts: wanted.facts() }
    }
}

/// Whether an action can be planned with on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Offer {
    At(Cost),
    /// Its `usable` is false.
    Unusable,
    /// Its `cost` is no number.
    Unpriced,
    /// It has failed too often.
    Resting,
}

impl Offer {
    #[inline]
    pub fn cost(self) -> Option<Cost> {
        if let Self::At(cost) = self { Some(cost) } else { None }
    }
}

impl Domain {
    /// All that could come to be so if no action undid anything. What is not in it, no plan can bring about.
    pub fn within_reach(&self, goal: &Goal, start: Facts, offers: &[Offer]) -> Literals {
        let mut reached = Literals::of(start);
        loop {
            let before = reached;
            for &index in &goal.actions {
                let action = &self.actions[usize::from(index)];
                if offers[usize::from(index)].cost().is_some() && action.needs.without(reached).is_empty() {
                    reached = reached.with(action.gives);
                }
            }
            if reached == before {
                return reached;
            }
        }
    }
}
