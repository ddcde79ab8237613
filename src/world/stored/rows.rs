//! A world of many agents, taken apart so that they can be written and read a few at a time.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{bodies::StoredBody, minds::StoredMind};
use crate::{
    id::Id,
    tree::{KeyedTask, Task, Tree},
    world::{Body, Mind, World, agents::scatter::z_order, format::Traits, snapshot::AgentState},
};

/// An agent with its body, whose traits are given by their place in a list.
#[derive(Serialize, Deserialize)]
pub(crate) struct AgentRow {
    body: StoredBody<u32>,
    mind: StoredMind,
    tree: Id,
    task: KeyedTask,
}

pub(crate) struct RestoredAgent {
    pub(in crate::world) body: Body,
    pub(in crate::world) state: AgentState,
}

impl AgentRow {
    pub fn new(world: &World, agent: usize, traits: u32) -> Self {
        let agent = &world.agents[agent];
        Self {
            body: StoredBody::new(world.body_of(agent), traits),
            mind: (&agent.mind).into(),
            tree: agent.task.tree().name().clone(),
            task: agent.task.keyed(),
        }
    }

    pub fn restore(
        self,
        traits: &[Arc<Traits>],
        trees: &BTreeMap<Id, Arc<Tree<Mind>>>,
    ) -> Result<RestoredAgent, String> {
        let traits = traits.get(self.body.traits as usize).ok_or("an agent has no traits")?.clone();
        let task = Task::from_keyed(trees.get(&self.tree).ok_or("an agent has no tree")?.clone(), self.task)?;
        let state = AgentState { mind: self.mind.into(), tree: self.tree, task: task.save() };
        Ok(RestoredAgent { body: StoredBody::restore(self.body, traits), state })
    }
}

impl World {
    /// The agents' traits, each once; and each agent with the place of its own among those. Agents that stand
    /// together come together, as they remember the same things.
    pub(crate) fn row_order(&self) -> (Vec<Arc<Traits>>, Vec<(usize, u32)>) {
        let (mut traits, mut by_address, mut by_hash) = (Vec::new(), HashMap::new(), HashMap::new());
        let mut order = Vec::with_capacity(self.agents.len());
        for (index, agent) in self.agents.iter().enumerate() {
            let own = &self.body_of(agent).traits;
            let place = *by_address.entry(Arc::as_ptr(own)).or_insert_with(|| {
                *by_hash.entry(crate::hash::of(own)).or_insert_with(|| {
                    traits.push(own.clone());
                    traits.len() as u32 - 1
                })
            });
            order.push((index, place));
        }
        let side = self.stage.map.terrain.size.max_element();
        order.sort_by_cached_key(|&(index, _)| z_order(self.body_of(&self.agents[index]).at / side));
        (traits, order)
    }
}
