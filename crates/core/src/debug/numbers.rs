//! One agent's numbers over time, for plots.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::AgentView;
use crate::{
    expr::Value,
    id::Id,
    tree::{Happening, Host, TreeEvent},
};

/// A number over time: each tick on which it changed, in order, and what it became. `None` is no number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Series(pub Vec<(u64, Option<f64>)>);

impl Series {
    fn note(&mut self, tick: u64, value: Option<f64>) {
        let value = value.filter(|number| number.is_finite());
        if self.0.last().and_then(|&(_, last)| last) != value {
            self.0.push((tick, value));
        }
    }

    /// How many changes there have been by a tick.
    fn count_by(&self, tick: u64) -> usize {
        self.0.partition_point(|&(changed, _)| changed <= tick)
    }

    /// Its value on a tick.
    pub fn at(&self, tick: u64) -> Option<f64> {
        self.0[..self.count_by(tick)].last()?.1
    }

    /// The part between two ticks, in at most about `stretches` stretches. Each keeps its least, greatest and
    /// last value, so that no spike is lost.
    pub fn thinned(&self, [from, to]: [u64; 2], stretches: u64) -> Self {
        // A power of two, so that the picture stands still as the run grows.
        let width = (to.saturating_sub(from) / stretches + 1).next_power_of_two();
        let changes = &self.0[self.count_by(from.min(to)).saturating_sub(1)..self.count_by(to)];
        let mut kept = Vec::new();
        for stretch in changes.chunk_by(|a, b| a.0 / width == b.0 / width) {
            let numbers = || stretch.iter().enumerate().filter_map(|(place, it)| Some((place, it.1?)));
            let least = numbers().min_by(|a, b| a.1.total_cmp(&b.1));
            let greatest = numbers().max_by(|a, b| a.1.total_cmp(&b.1));
            let mut places: Vec<_> = least.into_iter().chain(greatest).map(|(place, _)| place).collect();
            places.push(stretch.len() - 1);
            places.sort_unstable();
            places.dedup();
            kept.extend(places.into_iter().map(|place| stretch[place]));
        }
        Self(kept)
    }
}

/// The keys of one agent that have held numbers, and the scores that its nodes have given their children.
#[derive(Clone, Debug)]
pub struct NumberLog {
    /// Whose they are.
    pub agent: Id,
    /// By key: the blackboard's, the shared ones that its tree uses, and the host's.
    pub keys: HashMap<Id, Series>,
    /// By parent, and then by child. A score lasts while the parent runs.
    pub scores: HashMap<Id, BTreeMap<Id, Series>>,
}

impl NumberLog {
    pub(super) fn new(agent: Id) -> Self {
        Self { agent, keys: HashMap::new(), scores: HashMap::new() }
    }

    fn all_series(&mut self) -> impl Iterator<Item = &mut Series> {
        self.keys.values_mut().chain(self.scores.values_mut().flat_map(BTreeMap::values_mut))
    }

    /// Call after each step, with the agent and what its tree did, if it is there.
    pub(super) fn note<H: Host>(&mut self, agent: Option<(AgentView<H>, &[TreeEvent])>, tick: u64) {
        let Some((agent, events)) = agent else {
            for series in self.all_series() {
                series.note(tick, None);
            }
            return;
        };
        self.note_keys(agent, tick);
        self.note_scores(agent, events, tick);
    }

    fn note_keys<H: Host>(&mut self, agent: AgentView<H>, tick: u64) {
        let mut numbers = HashMap::new();
        let mut add = |key, value: &Value| numbers.extend(value.as_number().map(|number| (key, number)));
        for (key, value) in agent.task.blackboard().iter() {
            add(key.as_str(), value);
        }
        for key in agent.task.tree().keys.shared_names() {
            add(key.as_str(), &agent.host.read_shared(agent.world, key));
        }
        for (key, value) in agent.host_values() {
            add(key.name, &value);
        }
        for (key, series) in &mut self.keys {
            series.note(tick, numbers.remove(key.as_str()));
        }
        for (key, number) in numbers {
            self.keys.entry(key.into()).or_default().note(tick, Some(number));
        }
    }

    fn note_scores<H: Host>(&mut self, agent: AgentView<H>, events: &[TreeEvent], tick: u64) {
        let tree = agent.task.tree();
        let id = |node: u32| &tree.labels[node as usize].id;
        let mut scored = HashMap::<&Id, HashMap<&Id, Option<f64>>>::new();
        for event in events {
            if let (Happening::Scored(score), Some(parent)) = (&event.what, tree.parent_of(event.node)) {
                scored.entry(id(parent)).or_default().insert(id(event.node), *score);
                self.scores.entry(id(parent).clone()).or_default().entry(id(event.node).clone()).or_default();
            }
        }
        for (parent, children) in &mut self.scores {
            let scores = scored.get(parent);
            // An agent need not think on every tick.
            if scores.is_none() && agent.task.active().any(|running| running == parent) {
                continue;
            }
            for (child, series) in children {
                series.note(tick, scores.and_then(|scores| *scores.get(child)?));
            }
        }
    }

    pub(super) fn forget_after(&mut self, tick: u64) {
        for series in self.all_series() {
            series.0.truncate(series.count_by(tick));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Series;

    #[test]
    fn a_thinned_series_is_short_and_keeps_its_spikes_and_its_start() {
        let mut series = Series::default();
        for tick in 0..100_000 {
            series.note(tick, Some(if tick == 54_321 { 99.0 } else { (tick % 7) as f64 }));
        }
        let thinned = series.thinned([0, 100_000], 100);
        assert!(thinned.0.len() <= 300 && thinned.0.contains(&(54_321, Some(99.0))));
        let steady = Series(vec![(3, Some(1.0)), (900, None)]);
        assert_eq!(steady.thinned([500, 600], 100).at(500), Some(1.0));
    }
}
