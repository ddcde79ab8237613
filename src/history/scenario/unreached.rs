//! Why a node never ran. One tick's explanation may miss the cause, so this goes over them all.

use std::{cmp::Reverse, ops::RangeInclusive, sync::Arc};

use crate::{
    history::Recording,
    id::Id,
    tree::{Happening, Status, Tree, TreeEvent},
    world::{AgentTrace, Mind, World},
};

const MOST_CAUSES: usize = 3;

/// Follows one agent through some ticks, on which one of its nodes should have run.
pub(super) struct Unreached {
    agent: Id,
    node: Id,
    ticks: RangeInclusive<u64>,
    /// The agent's latest tree, and the node's place in it.
    place: Option<(Arc<Tree<Mind>>, Option<u32>)>,
    causes: Vec<Cause>,
    has_run: bool,
}

/// On how many ticks one node's result kept the wanted one from running.
struct Cause {
    culprit: Id,
    status: Status,
    ticks: usize,
    last: u64,
    depth: usize,
}

/// What kept a node from running on one tick.
struct Obstacle {
    culprit: u32,
    status: Status,
    /// How many nodes lie between the wanted one and the last of its ancestors that was reached.
    depth: usize,
}

impl Unreached {
    pub fn new(agent: Id, node: Id, ticks: RangeInclusive<u64>) -> Self {
        Self { agent, node, ticks, place: None, causes: Vec::new(), has_run: false }
    }

    /// Call after each step.
    pub fn note(&mut self, world: &World, traces: &[AgentTrace]) {
        if self.has_run || !self.ticks.contains(&world.tick()) {
            return;
        }
        let Some(trace) = traces.iter().find(|trace| trace.id == self.agent) else { return };
        let tree = world.agents[trace.agent].task.tree();
        self.place.take_if(|(known, _)| !Arc::ptr_eq(known, tree));
        let find = || (tree.clone(), tree.nodes_named(&self.node).first().copied());
        let Some(wanted) = self.place.get_or_insert_with(find).1 else { return };
        let Some(Obstacle { culprit, status, depth }) = obstacle(tree, wanted, &trace.events) else {
            self.has_run = true;
            return;
        };
        let (culprit, last) = (&tree.labels[culprit as usize].id, world.tick());
        match self.causes.iter_mut().find(|cause| cause.status == status && cause.culprit == *culprit) {
            Some(cause) => {
                cause.ticks += 1;
                cause.last = last;
                cause.depth = depth;
            }
            None => self.causes.push(Cause { culprit: culprit.clone(), status, ticks: 1, last, depth }),
        }
    }

    /// Nothing, if the node did run on one of the ticks.
    pub fn account(mut self, recording: &Recording) -> Vec<String> {
        let (agent, node) = (&self.agent, &self.node);
        if self.has_run {
            return Vec::new();
        }
        if self.causes.is_empty() {
            return vec![format!("`{node}` never ran in {agent}, whose tree was not ticked.")];
        }
        let mut lines = vec![format!("`{node}` never ran in {agent}. What stopped it, the nearest first:")];
        self.causes.sort_by_key(|cause| (cause.depth, Reverse(cause.ticks), cause.text()));
        for cause in self.causes.iter().take(MOST_CAUSES) {
            let reason =
                self.reason_for(cause, recording).map_or(String::new(), |reason| format!(": {reason}"));
            let count = if cause.ticks == 1 { "1 tick".to_owned() } else { format!("{} ticks", cause.ticks) };
            lines.push(format!("  On {count}, {}. The last was tick {}{reason}.", cause.text(), cause.last));
        }
        lines
    }

    /// What was said of a failure on its last tick. An outline has no reasons, so that tick is run again.
    fn reason_for(&self, cause: &Cause, recording: &Recording) -> Option<String> {
        if cause.status != Status::Failure {
            return None;
        }
        let mut world = recording.world_at(cause.last - 1);
        let trace = recording.redo_step(&mut world, &|_, other| *other.id == self.agent).1.pop()?;
        let (tree, events) = (world.agents[trace.agent].task.tree(), &trace.events);
        let culprit = tree.index_of(&cause.culprit);
        let below = std::iter::successors(culprit, |&node| Some(last_child(tree, node, events)?.0));
        let said = |node: u32| {
            events.iter().rev().find_map(|event| match &event.what {
                Happening::Reason(reason) if event.node == node => Some(reason.clone()),
                _ => None,
            })
        };
        below.filter_map(said).last()
    }
}

impl Cause {
    fn text(&self) -> String {
        match self.status {
            Status::Failure => format!("`{}` failed", self.culprit),
            Status::Running => format!("`{}` was running", self.culprit),
            Status::Success => format!("`{}` succeeded in its place", self.culprit),
        }
    }
}

fn results(events: &[TreeEvent]) -> impl DoubleEndedIterator<Item = (u32, Status)> {
    events.iter().filter_map(|event| {
        if let Happening::Returned(status) = event.what { Some((event.node, status)) } else { None }
    })
}

/// The answer that stood is the last of a child's.
fn last_child(tree: &Tree<Mind>, parent: u32, events: &[TreeEvent]) -> Option<(u32, Status)> {
    results(events).rfind(|(node, _)| tree.parent_of(*node) == Some(parent))
}

fn obstacle(tree: &Tree<Mind>, wanted: u32, events: &[TreeEvent]) -> Option<Obstacle> {
    let (depth, (reached, status)) = tree
        .ancestry(wanted)
        .enumerate()
        .find_map(|(depth, above)| Some((depth, results(events).rfind(|(node, _)| *node == above)?)))?;
    if reached == wanted && status != Status::Failure {
        return None;
    }
    let (culprit, status) =
        last_child(tree, reached, events).filter(|_| reached != wanted).unwrap_or((reached, status));
    Some(Obstacle { culprit, status, depth })
}
