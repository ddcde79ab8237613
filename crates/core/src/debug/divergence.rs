//! Whether two runs go alike. A world's hash will not tell, as it changes with any edit.

use serde::{Deserialize, Serialize};

use super::{AgentView, Recording, Simulation, words};
use crate::tree::Host;

/// A short hash of what can be seen of a world. Runs that have parted stay apart, so it is at worst a tick late.
pub type Digest = u16;

/// A sum, so that the order of the agents does not matter.
pub(super) fn digest_of_leaves(world: &impl Simulation) -> Digest {
    let leaves = world.agents().flat_map(|agent| agent.leaves().map(move |leaf| (agent.id, leaf)));
    leaves.map(|leaf| crate::hash::of(&leaf)).fold(0, u64::wrapping_add) as Digest
}

/// The first thing that a what-if does otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    /// When.
    pub tick: u64,
    /// What, with names in backticks.
    pub text: String,
}

fn doing<H: Host>(agent: AgentView<H>) -> String {
    let leaves: Vec<_> = agent.leaves().map(|leaf| format!("`{leaf}`")).collect();
    if leaves.is_empty() { "no node".to_owned() } else { words::listed(&leaves) }
}

fn difference<S: Simulation>(now: &S, first: &S) -> Option<String> {
    let pairs = || now.agents().zip(first.agents());
    if let Some((a, b)) = pairs().find(|(a, b)| a.id == b.id && !a.leaves().eq(b.leaves())) {
        return Some(format!("{} is in {}, and was in {}", a.id, doing(a), doing(b)));
    }
    now.difference(first).or_else(|| {
        let (count, first_count) = (now.agent_count(), first.agent_count());
        if count != first_count {
            return Some(format!("the number of agents is {count}, and was {first_count}"));
        }
        pairs().find(|(a, b)| a.id != b.id).map(|(a, b)| format!("{} is there in place of {}", a.id, b.id))
    })
}

/// Runs two recordings side by side until they differ.
pub(super) struct Comparison<S: Simulation> {
    /// Up to this tick they are one run.
    pub fork: u64,
    reached: u64,
    worlds: Option<Box<[S; 2]>>,
    pub difference: Option<Difference>,
}

impl<S: Simulation> Comparison<S> {
    pub fn new(fork: u64) -> Self {
        Self { fork, reached: fork, worlds: None, difference: None }
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.fork = self.fork.min(tick);
        if self.reached > tick {
            self.reached = tick;
            self.worlds = None;
            self.difference = None;
        }
    }

    pub fn is_over(&self, now: &Recording<S>, first: &Recording<S>) -> bool {
        self.difference.is_some() || self.reached >= now.end().min(first.end())
    }

    /// Compares one more tick. False if there is none to compare.
    pub fn advance(&mut self, now: &Recording<S>, first: &Recording<S>) -> bool {
        if self.reached < now.start() {
            self.reached = now.start();
            self.worlds = None;
        }
        if self.is_over(now, first) {
            self.worlds = None;
            return false;
        }
        let runs = [now, first];
        let worlds =
            self.worlds.get_or_insert_with(|| Box::new(runs.map(|run| run.unedited_at(self.reached))));
        for (run, world) in runs.into_iter().zip(worlds.iter_mut()) {
            run.redo_turn(world);
        }
        self.reached += 1;
        self.difference =
            difference(&worlds[0], &worlds[1]).map(|text| Difference { tick: self.reached, text });
        true
    }
}
