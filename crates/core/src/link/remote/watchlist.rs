//! Which agents are traced. For the thousands that are not, it has to answer in a nanosecond.

use std::{
    collections::VecDeque,
    sync::atomic::{AtomicBool, Ordering},
};

use crate::{id::Id, link::Breakpoint};

const USUAL_MOST: usize = 32;
/// So many stay traced after another has been chosen, so that going back to one finds its past whole.
const MOST_RECENT: usize = 4;

#[derive(Debug)]
pub(super) struct Watchlist {
    /// Every agent is traced while there are no more than this.
    pub most: usize,
    /// It may be found to be one in the middle of a step.
    is_crowd: AtomicBool,
    /// By the program.
    named: Vec<Id>,
    /// Chosen in the editor, the latest last.
    recent: VecDeque<Id>,
    breakpoints: Vec<Breakpoint>,
    /// In a crowd: whether any agent is wanted, and by [`bucket`] whether one with that id may be.
    wants_any: bool,
    wanted: [bool; 256],
}

impl Default for Watchlist {
    fn default() -> Self {
        Self {
            most: USUAL_MOST,
            is_crowd: AtomicBool::new(false),
            named: Vec::new(),
            recent: VecDeque::new(),
            breakpoints: Vec::new(),
            wants_any: false,
            wanted: [false; 256],
        }
    }
}

/// Ids in a crowd mostly differ at their ends.
#[inline]
fn bucket(agent: &str) -> usize {
    match *agent.as_bytes() {
        [.., before, last] => before.wrapping_mul(16).wrapping_add(last).into(),
        _ => 0,
    }
}

impl Watchlist {
    /// False if the agent is neither traced nor has a breakpoint. True if it may be.
    #[inline]
    pub fn may_want(&self, agent: &str) -> bool {
        !self.is_crowd() || (self.wants_any && self.wanted[bucket(agent)])
    }

    #[inline]
    pub fn is_crowd(&self) -> bool {
        self.is_crowd.load(Ordering::Relaxed)
    }

    pub fn set_crowd(&self, is_crowd: bool) {
        self.is_crowd.store(is_crowd, Ordering::Relaxed);
    }

    pub fn traces(&self, agent: &str) -> bool {
        !self.is_crowd() || self.named.iter().chain(&self.recent).any(|id| id == agent)
    }

    pub fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    pub fn name(&mut self, agent: &str) {
        if self.named.iter().all(|id| id != agent) {
            self.named.push(agent.into());
            self.sift();
        }
    }

    pub fn choose(&mut self, agent: &Id) {
        self.recent.retain(|id| id != agent);
        self.recent.push_back(agent.clone());
        self.recent.drain(..self.recent.len().saturating_sub(MOST_RECENT));
        self.sift();
    }

    pub fn set_breakpoints(&mut self, breakpoints: Vec<Breakpoint>) {
        self.breakpoints = breakpoints;
        self.sift();
    }

    pub fn forget_the_editor(&mut self) {
        self.recent.clear();
        self.set_breakpoints(Vec::new());
    }

    fn sift(&mut self) {
        self.wanted = [self.breakpoints.iter().any(|breakpoint| breakpoint.agent.is_none()); 256];
        let stopped = self.breakpoints.iter().flat_map(|breakpoint| &breakpoint.agent);
        for agent in self.named.iter().chain(&self.recent).chain(stopped) {
            self.wanted[bucket(agent)] = true;
        }
        self.wants_any = self.wanted.contains(&true);
    }
}
