//! What each node has come to, summed over every agent on its tree.

use std::{
    collections::{BTreeMap, HashMap},
    ops::AddAssign,
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{AgentTrace, Simulation};
use crate::{
    id::Id,
    tree::{Happening, Host, Status, Tree},
};

/// A node that runs again within this many ticks of being interrupted has flipped.
const FLIP_TICKS: u64 = 30;

/// What one node has come to, summed over every agent on its tree.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The ticks that agents spent on the tree, in this node or not.
    pub lived: u64,
    /// The ticks that they ended in it.
    pub running: u64,
    /// How often it began.
    pub starts: u64,
    /// How often it succeeded.
    pub successes: u64,
    /// Not counting the times that its `while` kept it out.
    pub failures: u64,
    /// How often it was stopped (aborted).
    pub halts: u64,
    /// How often it ran again soon after a halt. Counted for the top of a branch only.
    pub flips: u64,
    /// For a state: how often each of its transitions fired, up to the last that ever did.
    pub fired: Vec<u64>,
}

impl Tally {
    fn add_firings(&mut self, transition: usize, count: u64) {
        self.fired.resize(self.fired.len().max(transition + 1), 0);
        self.fired[transition] += count;
    }

    /// Of the agents' time, from 0 to 1.
    pub fn share(&self) -> f64 {
        self.running as f64 / self.lived.max(1) as f64
    }

    /// Of the times that it finished.
    pub fn success_rate(&self) -> Option<f64> {
        let finishes = self.successes + self.failures;
        (finishes > 0).then(|| self.successes as f64 / finishes as f64)
    }

    /// Whether any agent ever got to it.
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
        for (transition, count) in other.fired.into_iter().enumerate() {
            self.add_firings(transition, count);
        }
    }
}

type TreeHeat<H> = (Arc<Tree<H>>, Vec<Tally>);

/// One stretch of a run.
pub(super) struct Heat<S: Simulation> {
    /// Each version of each tree, with a tally for each node.
    trees: Vec<TreeHeat<S::Host>>,
    /// By agent: its id, and its recent halts, each a node and a tick.
    halted: Vec<(Id, Vec<(Id, u64)>)>,
}

impl<S: Simulation> Heat<S> {
    pub fn after(earlier: Option<&Self>) -> Self {
        Self { trees: Vec::new(), halted: earlier.map_or_else(Vec::new, |earlier| earlier.halted.clone()) }
    }

    pub fn note(&mut self, world: &S, traces: &[AgentTrace]) {
        self.halted.resize_with(world.agent_count(), Default::default);
        let mut place = 0;
        for trace in traces {
            let agent = world.agent_at(trace.agent);
            let tree = agent.task.tree();
            let is_it = |(known, _): &TreeHeat<S::Host>| Arc::ptr_eq(known, tree);
            if !self.trees.get(place).is_some_and(is_it) {
                place = self.trees.iter().position(is_it).unwrap_or_else(|| {
                    self.trees.push((tree.clone(), vec![Tally::default(); tree.labels.len()]));
                    self.trees.len() - 1
                });
            }
            let (owner, halted) = &mut self.halted[trace.agent];
            if owner != agent.id {
                owner.clone_from(agent.id);
                halted.clear();
            }
            halted.retain(|(_, tick)| tick + FLIP_TICKS >= world.tick());
            count(&mut self.trees[place].1, halted, trace, tree, world.tick());
        }
    }
}

/// By id in the file `name`, over every agent, every use of it and every version.
pub(super) fn sum<S: Simulation>(chapters: &[Heat<S>], name: &str) -> BTreeMap<Id, Tally> {
    let mut sums = HashMap::<&str, Tally>::new();
    let mut places = HashMap::new();
    for (tree, tallies) in chapters.iter().flat_map(|chapter| &chapter.trees) {
        let nodes = places.entry(Arc::as_ptr(tree)).or_insert_with(|| {
            let mut nodes: Vec<_> = tree.nodes_from(name).collect();
            nodes.sort_by_key(|&(_, id)| id);
            nodes
        });
        for uses in nodes.chunk_by(|a, b| a.1 == b.1) {
            // An agent lives through a tick once, however often its tree uses the subtree.
            for (nth, &(node, id)) in uses.iter().enumerate() {
                let tally = tallies[node as usize].clone();
                *sums.entry(id).or_default() +=
                    Tally { lived: if nth == 0 { tally.lived } else { 0 }, ..tally };
            }
        }
    }
    sums.into_iter().map(|(id, tally)| (id.into(), tally)).collect()
}

fn count(
    tallies: &mut [Tally],
    halted: &mut Vec<(Id, u64)>,
    trace: &AgentTrace,
    tree: &Tree<impl Host>,
    tick: u64,
) {
    for tally in tallies.iter_mut() {
        tally.lived += 1;
    }
    let (mut overruled, mut flipped) = (None, Vec::new());
    for event in &trace.events {
        let (tally, id) = (&mut tallies[event.node as usize], &tree.labels[event.node as usize].id);
        match event.what {
            Happening::Started => tally.starts += 1,
            Happening::Transition(ref test) if test.fired => tally.add_firings(test.index, 1),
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
