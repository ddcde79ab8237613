//! What each node has come to, summed over every agent on its tree.

use std::{ops::AddAssign, sync::Arc};

use crate::{
    id::Id,
    tree::{Happening, Status, Tree},
    world::{AgentTrace, Mind, World},
};

/// A node that runs again within this many ticks of being interrupted has flipped.
const FLIP_TICKS: u64 = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    /// The ticks that agents spent on the tree, in this node or not.
    pub lived: u64,
    /// The ticks that they ended in it.
    pub running: u64,
    pub starts: u64,
    pub successes: u64,
    /// Not counting the times that its `while` kept it out.
    pub failures: u64,
    pub halts: u64,
    /// Counted for the top of a branch only.
    pub flips: u64,
}

impl Tally {
    /// Of the agents' time, from 0 to 1.
    pub fn share(&self) -> f64 {
        self.running as f64 / self.lived.max(1) as f64
    }

    /// Of the times that it finished.
    pub fn success_rate(&self) -> Option<f64> {
        let finishes = self.successes + self.failures;
        (finishes > 0).then(|| self.successes as f64 / finishes as f64)
    }

    pub fn is_reached(&self) -> bool {
        self.starts + self.running + self.successes + self.failures > 0
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.lived += other.lived;
        self.running += other.running;
        self.starts += other.starts;
        self.successes += other.successes;
        self.failures += other.failures;
        self.halts += other.halts;
        self.flips += other.flips;
    }
}

/// One stretch of a run.
#[derive(Default)]
pub(crate) struct Heat {
    /// Each version of each tree, with a tally for each node.
    pub trees: Vec<(Arc<Tree<Mind>>, Vec<Tally>)>,
    /// By agent: its recent halts, each a node and a tick.
    halted: Vec<Vec<(Id, u64)>>,
}

impl Heat {
    /// The stretch that follows this one.
    pub(super) fn sequel(&self) -> Self {
        Self { trees: Vec::new(), halted: self.halted.clone() }
    }

    pub(super) fn note(&mut self, world: &World, traces: &[AgentTrace]) {
        self.halted.resize_with(world.agents.len(), Default::default);
        let mut place = 0;
        for trace in traces {
            let tree = world.agents[trace.agent].task.tree();
            let is_it = |(known, _): &(Arc<Tree<Mind>>, _)| Arc::ptr_eq(known, tree);
            if !self.trees.get(place).is_some_and(is_it) {
                place = self.trees.iter().position(is_it).unwrap_or_else(|| {
                    self.trees.push((tree.clone(), vec![Tally::default(); tree.labels.len()]));
                    self.trees.len() - 1
                });
            }
            let halted = &mut self.halted[trace.agent];
            halted.retain(|(_, tick)| tick + FLIP_TICKS >= world.tick());
            count(&mut self.trees[place].1, halted, trace, tree, world.tick());
        }
    }
}

fn count(
    tallies: &mut [Tally],
    halted: &mut Vec<(Id, u64)>,
    trace: &AgentTrace,
    tree: &Tree<Mind>,
    tick: u64,
) {
    tallies.iter_mut().for_each(|tally| tally.lived += 1);
    let (mut overruled, mut flipped) = (None, Vec::new());
    for event in &trace.events {
        let (tally, id) = (&mut tallies[event.node as usize], &tree.labels[event.node as usize].id);
        match event.what {
            Happening::Started => tally.starts += 1,
            Happening::Overruled => overruled = Some(event.node),
            Happening::Returned(_) if overruled.take() == Some(event.node) => {}
            Happening::Returned(Status::Success) => tally.successes += 1,
            Happening::Returned(Status::Failure) => tally.failures += 1,
            Happening::Returned(Status::Running) => {
                tally.running += 1;
                if let Some(index) = halted.iter().position(|(node, _)| node == id) {
                    halted.swap_remove(index);
                    flipped.push(event.node);
                }
            }
            Happening::Halted => {
                tally.halts += 1;
                halted.push((id.clone(), tick));
            }
            _ => {}
        }
    }
    for &node in &flipped {
        let is_top = tree.parent_of(node).is_none_or(|parent| !flipped.contains(&parent));
        tallies[node as usize].flips += u64::from(is_top);
    }
}
