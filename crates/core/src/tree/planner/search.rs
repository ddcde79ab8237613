//! A* over sets of facts.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap, hash_map::Entry},
};

use foldhash::fast::FixedState;

use super::{
    domain::{Cost, Domain, Goal, Offer},
    facts::{Facts, Literals, WORDS},
};

/// Room for a search of the size that most games have.
const USUAL_STATES: usize = 56;

#[derive(Debug, PartialEq)]
pub enum Found {
    /// The actions of a cheapest plan.
    Plan(Vec<u16>),
    /// There is none.
    Nothing,
    /// There may be one.
    OverBudget,
}

/// What it found, and how many states it reached. It gives up rather than reach more than `budget`.
pub fn search(domain: &Domain, goal: &Goal, start: Facts, offers: &[Offer], budget: usize) -> (Found, usize) {
    let reach = domain.within_reach(goal, start, offers);
    if !goal.wants.without(reach).is_empty() {
        return (Found::Nothing, 1);
    }
    match domain.facts.len() {
        0..=64 => Search::<1>::new(domain, goal, reach, offers).run(start, budget),
        65..=128 => Search::<2>::new(domain, goal, reach, offers).run(start, budget),
        _ => Search::<WORDS>::new(domain, goal, reach, offers).run(start, budget),
    }
}

struct Move<const N: usize> {
    needs: Literals<N>,
    gives: Literals<N>,
    cost: Cost,
    action: u16,
}

struct Visit<const N: usize> {
    state: Facts<N>,
    /// Of the cheapest way to it so far.
    cost: Cost,
    /// No more than the cost from it to the goal.
    estimate: Cost,
    from: u32,
    by: u16,
}

struct Search<const N: usize> {
    moves: Vec<Move<N>>,
    wants: Literals<N>,
    /// States that differ only in other facts are one state.
    facts: Facts<N>,
    /// By fact that is wanted: the least that an action asks for it, with its cost split evenly between the wanted
    /// facts that it gives. Their sum never overestimates, so the first plan found is a cheapest.
    shares: Vec<Cost>,
}

impl<const N: usize> Search<N> {
    fn new(domain: &Domain, goal: &Goal, reach: Literals, offers: &[Offer]) -> Self {
        let (wants, facts) = (goal.wants.narrowed(), goal.facts.narrowed());
        let mut moves = Vec::with_capacity(goal.actions.len());
        // What no action gives is so from the start. A state that has lost it is a dead end.
        let mut shares = vec![DEAD_END; domain.facts.len()];
        for &index in &goal.actions {
            let action = &domain.actions[usize::from(index)];
            let cost = offers[usize::from(index)].cost().filter(|_| action.needs.without(reach).is_empty());
            let Some(cost) = cost else { continue };
            let gives = action.gives.narrowed();
            let wanted = gives.shared_with(wants).facts();
            let count = wanted.iter().count() as Cost;
            for fact in wanted.iter() {
                shares[fact] = shares[fact].min(cost / count);
            }
            moves.push(Move { needs: action.needs.narrowed(), gives, cost, action: index });
        }
        Self { moves, wants, facts, shares }
    }

    #[inline]
    fn estimate(&self, state: Facts<N>) -> Cost {
        self.wants.unmet_in(state).facts().iter().fold(0, |sum, fact| self.shares[fact].saturating_add(sum))
    }

    fn run(&self, start: Facts, budget: usize) -> (Found, usize) {
        let start = start.narrowed() & self.facts;
        let mut visits = Vec::with_capacity(USUAL_STATES);
        let mut known = HashMap::with_capacity_and_hasher(USUAL_STATES, FixedState::default());
        // Of equal totals, the nearest to the goal comes first, and then the first found: so file order breaks ties.
        let mut open = BinaryHeap::with_capacity(USUAL_STATES);
        let estimate = self.estimate(start);
        visits.push(Visit { state: start, cost: 0, estimate, from: 0, by: 0 });
        known.insert(start, 0);
        open.push(Reverse((estimate, estimate, 0u32)));
        while let Some(Reverse((total, _, from))) = open.pop() {
            let Visit { state, cost, estimate, .. } = visits[from as usize];
            if total > cost + estimate {
                continue;
            }
            if self.wants.hold_in(state) {
                return (Found::Plan(way_to(from, &visits)), visits.len());
            }
            for step in self.moves.iter().filter(|step| step.needs.hold_in(state)) {
                let (state, cost) = (step.gives.applied_to(state) & self.facts, cost + step.cost);
                let index = match known.entry(state) {
                    Entry::Occupied(seen) if visits[*seen.get() as usize].cost <= cost => continue,
                    Entry::Occupied(seen) => *seen.get(),
                    Entry::Vacant(_) if visits.len() >= budget => return (Found::OverBudget, visits.len()),
                    Entry::Vacant(new) => {
                        let estimate = self.estimate(state);
                        if estimate == DEAD_END {
                            continue;
                        }
                        visits.push(Visit { state, cost, estimate, from, by: step.action });
                        *new.insert(visits.len() as u32 - 1)
                    }
                };
                let visit = &mut visits[index as usize];
                *visit = Visit { cost, from, by: step.action, ..*visit };
                open.push(Reverse((cost + visit.estimate, visit.estimate, index)));
            }
        }
        (Found::Nothing, visits.len())
    }
}

const DEAD_END: Cost = Cost::MAX;

fn way_to<const N: usize>(mut index: u32, visits: &[Visit<N>]) -> Vec<u16> {
    let mut actions = Vec::new();
    while index != 0 {
        actions.push(visits[index as usize].by);
        index = visits[index as usize].from;
    }
    actions.reverse();
    actions
}
