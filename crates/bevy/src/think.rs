//! One tick of every agent.

use std::sync::Arc;

use bevy_asset::{AssetId, Assets};
use bevy_ecs::prelude::*;
use glassmind_core::tree::Tree;

#[cfg(feature = "link")]
use crate::EditorLink;
use crate::{Agent, BehaviorTree, Mind, agent::Brain};

/// How many times agents have thought.
#[derive(Resource, Default)]
pub(crate) struct Ticks(pub u64);

pub(crate) type Agents = QueryState<(Entity, &'static mut Agent, Option<&'static Name>)>;

/// Takes the `most` first agents' brains out of the world, so that `work` can change them as it reads all of that. Then puts
/// them back, and carries out what they asked for, agent by agent.
pub(crate) fn with_brains(
    world: &mut World,
    agents: &mut Agents,
    most: usize,
    work: impl FnOnce(&World, &mut [(AssetId<BehaviorTree>, Box<Brain>)]),
) {
    let take = |(_, mut agent, _): (_, Mut<Agent>, _)| {
        Some((agent.tree.id(), agent.bypass_change_detection().brain.take()?))
    };
    let mut brains: Vec<_> = agents.iter_mut(world).filter_map(take).take(most).collect();
    work(world, &mut brains);
    let mut orders = Vec::new();
    for (_, mut brain) in brains {
        orders.append(&mut brain.mind.orders);
        if let Some(mut agent) = world.get_mut::<Agent>(brain.mind.entity()) {
            agent.bypass_change_detection().brain = Some(brain);
        }
    }
    for order in orders {
        order(world);
        // So that one action is heard to be cancelled before the next starts.
        world.flush();
    }
}

pub(crate) fn think(world: &mut World, agents: &mut Agents) {
    world.resource_mut::<Ticks>().0 += 1;
    let now = world.resource::<Ticks>().0;
    wake(world, agents);
    with_brains(world, agents, usize::MAX, |world, brains| {
        let (trees, mut edit) = (world.resource::<Assets<BehaviorTree>>(), None);
        #[cfg(feature = "link")]
        let link = world.get_resource::<EditorLink>();
        for (asset, brain) in brains {
            if let Some(BehaviorTree(tree)) = trees.get(*asset) {
                brain.follow((*asset, tree), &mut edit, world, now);
            }
            #[cfg(feature = "link")]
            if let Some(link) = link {
                link.tick(&brain.id, &mut brain.task, &mut brain.mind, world, now);
                continue;
            }
            brain.task.tick(&mut brain.mind, world, now);
        }
    });
}

/// Starts the agents whose trees have loaded.
fn wake(world: &mut World, agents: &mut Agents) {
    let trees = world.resource::<Assets<BehaviorTree>>();
    let ready = |(entity, agent, _): (Entity, &Agent, _)| {
        let BehaviorTree(loaded) = trees.get(Some(&agent.tree).filter(|_| agent.brain.is_none())?)?;
        Some((entity, loaded.clone(), newest(world, loaded)))
    };
    let ready: Vec<_> = agents.iter(world).filter_map(ready).collect();
    for (entity, loaded, tree) in ready {
        if let Ok((_, mut agent, name)) = agents.get_mut(world, entity) {
            agent.wake(entity, name, &loaded, tree);
        }
    }
}

/// The editor may have a version that is not saved yet.
#[cfg(feature = "link")]
fn newest(world: &World, tree: &Arc<Tree<Mind>>) -> Arc<Tree<Mind>> {
    world.get_resource::<EditorLink>().map_or(tree, |link| link.newest(tree)).clone()
}

#[cfg(not(feature = "link"))]
fn newest(_: &World, tree: &Arc<Tree<Mind>>) -> Arc<Tree<Mind>> {
    tree.clone()
}
