//! The component that runs a tree.

use std::sync::Arc;

use bevy_asset::{AssetId, Handle};
use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};
use glassmind_core::{
    Value,
    tree::{Migration, Task, Tree},
};

use crate::{BehaviorTree, Mind};

/// Runs a behaviour tree for its entity, from when that has loaded. Removing it cancels what the tree was doing.
#[derive(Component, Debug)]
#[component(on_discard = stop_actions)]
pub struct Agent {
    /// Give it another, and all that runs is halted, and only the blackboard stays.
    pub tree: Handle<BehaviorTree>,
    seed: Option<u64>,
    /// What it was given before its tree had loaded.
    early_keys: Vec<(String, Value)>,
    early_events: Vec<(String, Value)>,
    /// It is taken out while the agent thinks, as that needs all of the world.
    pub(crate) brain: Option<Box<Brain>>,
}

#[derive(Debug)]
pub(crate) struct Brain {
    /// What the editor calls it.
    #[cfg_attr(not(feature = "link"), expect(dead_code))]
    pub id: String,
    pub task: Task<Mind>,
    pub mind: Mind,
    /// The asset, and the version of it, that it last took. The editor may have given it another tree since.
    asset: (AssetId<BehaviorTree>, Arc<Tree<Mind>>),
}

impl Agent {
    /// An agent on this tree.
    pub fn new(tree: Handle<BehaviorTree>) -> Self {
        Self { tree, seed: None, early_keys: Vec::new(), early_events: Vec::new(), brain: None }
    }

    /// Starts it with a key on its blackboard.
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.set(key, value);
        self
    }

    /// Seeds its random choices, which otherwise follow from its entity.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// A key of its blackboard, which is null if it is unset.
    pub fn get(&self, key: &str) -> &Value {
        match &self.brain {
            Some(brain) => brain.task.blackboard().get(key),
            None => self
                .early_keys
                .iter()
                .find(|(known, _)| known == key)
                .map_or(&Value::Null, |(_, value)| value),
        }
    }

    /// Gives a key of its blackboard a value.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        match &mut self.brain {
            Some(brain) => brain.task.blackboard_mut().set(key, value),
            None => {
                self.early_keys.retain(|(known, _)| known != key);
                self.early_keys.push((key.to_owned(), value.into()));
            }
        }
    }

    /// Has an event arrive on its next tick, for `wait_for_event` and the transitions of state machines.
    pub fn send(&mut self, event: &str, value: impl Into<Value>) {
        // A tree with errors may never load.
        const MOST_EARLY: usize = 256;
        match &mut self.brain {
            Some(brain) => brain.task.send(event, value),
            None if self.early_events.len() < MOST_EARLY => {
                self.early_events.push((event.to_owned(), value.into()))
            }
            None => {}
        }
    }

    /// Its progress through its tree, once that has loaded. It is `None` also to a node, while agents think.
    pub fn task(&self) -> Option<&Task<Mind>> {
        self.brain.as_ref().map(|brain| &brain.task)
    }

    /// Whether it is in the node with this id.
    pub fn is_in(&self, node: &str) -> bool {
        self.task().is_some_and(|task| task.active().any(|id| id == node))
    }

    /// `loaded` is what its asset holds, and `tree` what it is to start on.
    pub(crate) fn wake(
        &mut self,
        entity: Entity,
        name: Option<&Name>,
        loaded: &Arc<Tree<Mind>>,
        tree: Arc<Tree<Mind>>,
    ) {
        let mut task = Task::new(tree, self.seed.unwrap_or(entity.to_bits()));
        for (key, value) in std::mem::take(&mut self.early_keys) {
            task.blackboard_mut().set(&key, value);
        }
        for (event, value) in std::mem::take(&mut self.early_events) {
            task.send(&event, value);
        }
        let id = name.map_or_else(|| entity.to_string(), |name| format!("{name} {entity}"));
        self.brain = Some(Box::new(Brain {
            id,
            task,
            mind: Mind::new(entity),
            asset: (self.tree.id(), loaded.clone()),
        }));
    }
}

impl Brain {
    /// Moves to what its agent's asset now holds, if that is new. `edit` is the last migration that was worked out,
    /// which mostly serves the next agent too.
    pub fn follow(
        &mut self,
        (asset, tree): (AssetId<BehaviorTree>, &Arc<Tree<Mind>>),
        edit: &mut Option<(Arc<Tree<Mind>>, Migration<Mind>)>,
        world: &World,
        now: u64,
    ) {
        if self.asset.0 == asset && Arc::ptr_eq(&self.asset.1, tree) {
            return;
        }
        let (before, _) = std::mem::replace(&mut self.asset, (asset, tree.clone()));
        let old = self.task.tree().clone();
        if before != asset {
            Migration::replacement(old, tree.clone()).apply(&mut self.task, &mut self.mind, world, now);
        } else if old.name() == tree.name() && old.source() != tree.source() {
            edit.take_if(|(to, _)| !Arc::ptr_eq(to, tree));
            let (_, migration) =
                edit.get_or_insert_with(|| (tree.clone(), Migration::edit(old, tree.clone())));
            migration.apply(&mut self.task, &mut self.mind, world, now);
        }
    }
}

fn stop_actions(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(brain) = world.get::<Agent>(entity).and_then(|agent| agent.brain.as_ref()) else { return };
    let removals: Vec<_> = brain.mind.underway.iter().map(|action| action.remove).collect();
    world.commands().queue(move |world: &mut World| {
        for remove in removals {
            if let Ok(mut entity) = world.get_entity_mut(entity) {
                remove(&mut entity);
            }
        }
    });
}
