//! What a planner remembers for each agent.

use super::{
    domain::Domain,
    facts::{Facts, Literal},
};
use crate::tree::Memory;

/// Of a longer plan it keeps this many, and plans the rest when it gets there.
const MOST_STEPS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Plan {
    pub goal: usize,
    steps: [u16; MOST_STEPS],
    len: usize,
    /// The one that it is at.
    pub step: usize,
    /// False if it goes on past the steps that are kept.
    pub is_whole: bool,
    /// Whether that step's action has failed.
    pub has_failed: bool,
    pub made_on: u64,
}

/// Why a planner looked for a plan.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Cause {
    /// It had none.
    Start,
    Edited,
    Failed(u16),
    /// This action lacked what it needs.
    Unmet(u16, Literal),
    Unusable(u16),
    /// The steps that were left would not bring this about.
    Short(Literal),
    /// This action, which was to give it, had succeeded, and it was not so.
    Undelivered(u16, Literal),
    /// It had taken all the steps that it kept.
    Continued,
    /// Its plan was for this other goal.
    Displaced(usize),
}

impl Plan {
    pub fn new(goal: usize, actions: &[u16], now: u64) -> Self {
        let (mut steps, len) = ([0; MOST_STEPS], actions.len().min(MOST_STEPS));
        steps[..len].copy_from_slice(&actions[..len]);
        Self { goal, steps, len, step: 0, is_whole: len == actions.len(), has_failed: false, made_on: now }
    }

    pub fn steps(&self) -> &[u16] {
        &self.steps[..self.len]
    }

    pub fn action(&self) -> Option<usize> {
        self.steps().get(self.step).map(|&action| action.into())
    }

    /// Whether a saved plan can be one for this domain.
    pub fn fits(&self, domain: &Domain) -> bool {
        self.goal < domain.goals.len()
            && self.len <= MOST_STEPS
            && self.steps().iter().all(|&action| usize::from(action) < domain.actions.len())
    }

    /// Why the steps that are left will not do, if they will not. `is_under_way` if the present one is running.
    pub fn fault(
        &self,
        domain: &Domain,
        mut facts: Facts,
        is_under_way: bool,
        is_usable: impl Fn(usize) -> bool,
    ) -> Option<Cause> {
        let last = self.step.checked_sub(1).map(|step| self.steps[step]);
        let undelivered = |lack: Literal| {
            let giver = last.filter(|&last| domain.actions[usize::from(last)].gives.contains(lack))?;
            Some(Cause::Undelivered(giver, lack))
        };
        for (place, &index) in self.steps()[self.step..].iter().enumerate() {
            let action = &domain.actions[usize::from(index)];
            // One that walks away from home may need to be at home: to have left is no fault.
            let needs = if place == 0 && is_under_way {
                action.needs.without(action.gives.reversed())
            } else {
                action.needs
            };
            if self.has_failed {
                return Some(Cause::Failed(index));
            } else if let Some(lack) = needs.unmet_in(facts).iter().next() {
                return undelivered(lack)
                    .filter(|_| place == 0 && !is_under_way)
                    .or(Some(Cause::Unmet(index, lack)));
            } else if !is_usable(index.into()) {
                return Some(Cause::Unusable(index));
            }
            facts = action.gives.applied_to(facts);
        }
        if self.is_whole {
            let lack = domain.goals[self.goal].wants.unmet_in(facts).iter().next()?;
            undelivered(lack).filter(|_| self.step == self.len).or(Some(Cause::Short(lack)))
        } else {
            (self.step == self.len).then_some(Cause::Continued)
        }
    }
}

/// The goals that have no plan, so that they are not searched for again while nothing changes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DeadEnds {
    /// Of the facts, and of which actions there were to plan with.
    pub fingerprint: u64,
    /// A bit for each goal.
    pub goals: u64,
    /// Those of them for which the search ran out of budget.
    pub over_budget: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Intentions {
    /// Of the planner that the rest is about. An edit changes it.
    pub signature: u64,
    pub dead_ends: DeadEnds,
    pub plan: Option<Plan>,
}

impl Memory for Intentions {
    const WORDS: usize = 6 + MOST_STEPS / 4;

    #[inline]
    fn load(words: &[u64]) -> Self {
        let [has_plan, goal, len, step, is_whole, has_failed, ..] = words[4].to_le_bytes();
        let len = usize::from(len).min(MOST_STEPS);
        let plan = (has_plan != 0).then(|| Plan {
            goal: goal.into(),
            steps: std::array::from_fn(|index| (words[6 + index / 4] >> (index % 4 * 16)) as u16),
            len,
            step: usize::from(step).min(len),
            is_whole: is_whole != 0,
            has_failed: has_failed != 0,
            made_on: words[5],
        });
        Self {
            signature: words[0],
            dead_ends: DeadEnds { fingerprint: words[1], goals: words[2], over_budget: words[3] },
            plan,
        }
    }

    #[inline]
    fn store(&self, words: &mut [u64]) {
        let DeadEnds { fingerprint, goals, over_budget } = self.dead_ends;
        words[..4].copy_from_slice(&[self.signature, fingerprint, goals, over_budget]);
        words[4..Self::WORDS].fill(0);
        let Some(Plan { goal, steps, len, step, is_whole, has_failed, made_on }) = self.plan else { return };
        words[4] = u64::from_le_bytes([
            1,
            goal as u8,
            len as u8,
            step as u8,
            is_whole.into(),
            has_failed.into(),
            0,
            0,
        ]);
        words[5] = made_on;
        for (index, &action) in steps[..len].iter().enumerate() {
            words[6 + index / 4] |= u64::from(action) << (index % 4 * 16);
        }
    }
}
