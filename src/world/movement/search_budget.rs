//! Shares out the searches for paths and plans, so that a throng which all wants new ones at once spreads them over ticks.
//!
//! The budget is counted in searches and not in time, and each fixed block of agents has its own, so the
//! result is the same on any machine and any number of threads.

use crate::nav::Path;

/// The agents that share a budget, and that one thread takes at a time.
pub(in crate::world) const BLOCK: usize = 256;
/// Shared between all the blocks of a level. One block alone has no limit.
const SEARCHES_PER_TICK: usize = 128;
const LEAST_PER_BLOCK: usize = 4;
/// Shared between all the blocks of a level. A search that has started may go past it, up to its own budget.
const PLAN_STATES_PER_TICK: usize = 8_192;
const LEAST_PLAN_STATES: usize = 256;

/// What is left of a block's searches on this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchBudget {
    left: u32,
    /// What is kept for those who have no path at all.
    reserve: u32,
    /// The states that planners may still search.
    pub(in crate::world) plan_states: u32,
}

impl Default for SearchBudget {
    /// No limit.
    fn default() -> Self {
        Self { left: u32::MAX, reserve: 0, plan_states: u32::MAX }
    }
}

impl SearchBudget {
    pub(in crate::world) fn of_block(agents_in_level: usize) -> Self {
        let blocks = agents_in_level.div_ceil(BLOCK).max(1);
        let plan_states = (PLAN_STATES_PER_TICK / blocks).max(LEAST_PLAN_STATES) as u32;
        if blocks == 1 {
            return Self { plan_states, ..Self::default() };
        }
        let left = (SEARCHES_PER_TICK / blocks).max(LEAST_PER_BLOCK) as u32;
        Self { left, reserve: left / 2, plan_states }
    }

    pub fn is_spent(self) -> bool {
        self.left == 0
    }

    /// Whether an agent that has a path, but perhaps no longer the best, may look for another.
    pub(in crate::world) fn has_spare(self) -> bool {
        self.left > self.reserve
    }

    /// A straight line needs no search, and is free.
    pub(in crate::world) fn note_search(&mut self, found: Option<&Path>) {
        if found.is_none_or(|path| path.points.len() > 2) {
            self.spend();
        }
    }

    pub fn spend(&mut self) {
        self.left = self.left.saturating_sub(1);
    }
}

/// Where in its block the thinking starts on a tick. It jumps about, so that nobody is always served last.
pub(in crate::world) fn first_served(tick: u64, agents_in_block: usize) -> usize {
    let share = tick.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
    ((share * agents_in_block as u64) >> 32) as usize
}
