//! Follows the chosen agent from step to step: how its nodes last ended, and when its keys changed.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use super::notes::Notes;
use crate::{
    debug::{AgentTrace, AgentView, Simulation},
    expr::Value,
    id::Id,
    link::{AgentState, Fact, KeyState, NodeState, Section},
    tree::{Host, Task, Tree},
};

/// Adds one to the count of each node that the task is in.
pub fn count_in<H: Host>(task: &Task<H>, counts: &mut [usize]) {
    for node in task.running_nodes() {
        counts[node as usize] += 1;
    }
    for (state, _) in task.active_states() {
        counts[state as usize] += usize::from(!task.is_running(state));
    }
}

#[derive(Debug, Default)]
pub(super) struct Chosen {
    id: Option<Id>,
    /// Where it was last found.
    index: Option<usize>,
    notes: Notes,
    /// Its values, and the tick on which each last changed.
    values: HashMap<Id, (Value, Option<u64>)>,
}

impl Chosen {
    pub fn choose(&mut self, id: Option<&Id>, world: &impl Simulation) {
        if self.id.as_ref() != id {
            *self = Self { id: id.cloned(), ..Self::default() };
            self.find_again(world);
        }
    }

    pub fn is_at(&self, index: usize) -> bool {
        self.index == Some(index)
    }

    /// After a rewind it may not be there yet, or another may be in its place.
    pub fn index_in(&self, world: &impl Simulation) -> Option<usize> {
        self.index.filter(|&index| {
            index < world.agent_count() && Some(world.agent_at(index).id) == self.id.as_ref()
        })
    }

    pub fn find_again(&mut self, world: &impl Simulation) {
        self.index = self.index_in(world).or_else(|| world.agent_index(self.id.as_ref()?));
    }

    pub fn forget_results(&mut self) {
        self.notes = Notes::default();
        self.values.clear();
    }

    /// Takes in what its nodes did on the step that led to `world`. Gives its index, if it was traced.
    pub fn note_events(&mut self, world: &impl Simulation, traces: &[AgentTrace]) -> Option<usize> {
        self.find_again(world);
        let trace = traces.iter().find(|trace| self.is_at(trace.agent))?;
        self.notes.note(world.agent_at(trace.agent).task.tree(), &trace.events, world.tick());
        Some(trace.agent)
    }

    /// Call after each step.
    pub fn note(&mut self, world: &impl Simulation, traces: &[AgentTrace]) {
        let Some(index) = self.note_events(world, traces) else { return };
        let (task, tick) = (world.agent_at(index).task, world.tick());
        for (key, value) in task.blackboard().iter() {
            let (old, changed) = self.values.entry(key.clone()).or_insert_with(|| (value.clone(), None));
            if old != value {
                *old = value.clone();
                *changed = Some(tick);
            }
        }
    }

    /// By id in the file `name`, and as `call/node` in its subtrees: for the chosen agent, or with none chosen,
    /// counted over all.
    pub fn node_states<S: Simulation>(
        &self,
        world: &S,
        trees: &[&Arc<Tree<S::Host>>],
        name: &str,
    ) -> BTreeMap<Id, NodeState> {
        let mut states = BTreeMap::<Id, NodeState>::new();
        let chosen = self.index_in(world);
        if self.id.is_some() && chosen.is_none() {
            return states;
        }
        let looked_at = chosen.map_or(0..world.agent_count(), |index| index..index + 1);
        for &tree in trees {
            let nodes: Vec<_> = tree.nodes_within(name).collect();
            if nodes.is_empty() {
                continue;
            }
            let mut counts = vec![0; tree.labels.len()];
            let (mut own, mut entries) = (None, HashMap::<u32, u64>::new());
            for index in looked_at.clone() {
                let task = world.agent_at(index).task;
                if Arc::ptr_eq(task.tree(), tree) {
                    own = chosen.and(Some(task));
                    count_in(task, &mut counts);
                    entries.extend(own.into_iter().flat_map(Task::active_states));
                }
            }
            for (node, id) in nodes {
                let forced = own.and_then(|task| task.forced().iter().find(|(forced, _)| *forced == node));
                let state = states.entry(id.into()).or_default();
                state.running += counts[node as usize];
                state.forced = state.forced.or(forced.map(|&(_, status)| status));
                state.active_since = state.active_since.max(entries.get(&node).copied());
                if own.is_some() {
                    self.notes.add_to(state, &tree.labels[node as usize].id);
                }
            }
        }
        states.retain(|_, state| *state != NodeState::default());
        states
    }

    pub fn agent_state<H: Host>(&self, agent: AgentView<H>, selected: Vec<Id>) -> AgentState {
        let tree = agent.task.tree();
        let blackboard = agent.task.blackboard().iter().map(|(key, value)| KeyState {
            name: key.clone(),
            value: value.to_plain().ok_or_else(|| value.to_string()),
            changed: self.values.get(key).and_then(|(_, changed)| *changed),
        });
        let facts = agent.host_values().map(|(key, value)| Fact {
            name: key.name.to_owned(),
            help: key.help.to_owned(),
            value: value.to_string(),
        });
        AgentState {
            id: agent.id.clone(),
            tree: tree.name().clone(),
            phase: format!("{:?}", agent.task.phase()),
            calls: tree
                .labels
                .iter()
                .filter_map(|label| Some((label.id.clone(), label.calls.clone()?)))
                .collect(),
            selected,
            blackboard: blackboard.collect(),
            shared_keys: tree.keys.shared_names().to_vec(),
            sections: vec![Section { title: "From the program".to_owned(), facts: facts.collect() }],
        }
    }
}
