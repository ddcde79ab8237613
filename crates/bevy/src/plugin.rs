//! The plug-in, and what a game adds to its trees.

use std::sync::{Arc, PoisonError, RwLock};

use bevy_app::prelude::*;
use bevy_asset::{AssetApp, AssetServer};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use glassmind_core::{
    Point, Value, ValueType,
    link::Vocabulary,
    tree::{Behavior, NodeKind, Registry},
};

use crate::{
    Action, BehaviorTree, Mind,
    action::Leaf,
    asset::TreeLoader,
    mind::Readers,
    think::{Ticks, think},
};

/// Loads trees, and ticks every [`Agent`](crate::Agent) once in each fixed step. Add it after `DefaultPlugins`, or
/// else after `AssetPlugin` and `TimePlugin`.
#[derive(Debug, Default)]
pub struct GlassmindPlugin;

/// Where agents think, in `FixedPreUpdate`. So systems in `FixedUpdate` act on what they decided in the same step.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ThinkSystems;

impl Plugin for GlassmindPlugin {
    fn build(&self, app: &mut App) {
        assert!(
            app.world().contains_resource::<AssetServer>() && app.world().contains_resource::<Time<Fixed>>(),
            "add GlassmindPlugin after DefaultPlugins, or after AssetPlugin and TimePlugin"
        );
        let registry = app.world_mut().get_resource_or_init::<TreeRegistry>().clone();
        app.init_asset::<BehaviorTree>()
            .register_asset_loader(TreeLoader(registry))
            .init_resource::<Readers>()
            .init_resource::<Ticks>()
            .add_systems(FixedPreUpdate, think.in_set(ThinkSystems));
    }
}

/// The game's node types and keys. The loader shares it.
#[derive(Resource, Clone, Debug, Default)]
pub struct TreeRegistry(Arc<RwLock<Registry<Mind>>>);

impl TreeRegistry {
    /// A copy of it as it is now, with which to compile a tree that is in no file.
    pub fn get(&self) -> Registry<Mind> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Its descriptions, which [`Vocabulary::write`] makes a file of for `glassmind check`, `schema` and `attach`.
    pub fn vocabulary(&self) -> Vocabulary {
        Vocabulary::of(&self.get())
    }
}

fn register(app: &mut App, add: impl FnOnce(&mut Registry<Mind>)) {
    let registry = app.world_mut().get_resource_or_init::<TreeRegistry>().clone();
    add(&mut registry.0.write().unwrap_or_else(PoisonError::into_inner));
}

/// Adds to what trees can do and read. Call these while the app is built, before any tree loads.
pub trait TreeApp {
    /// A leaf that systems carry out.
    fn add_tree_action<A: Action>(&mut self) -> &mut Self;

    /// A node that does its own work as the tree is ticked, such as a leaf that answers at once or a decorator.
    fn add_tree_node<B: Behavior<Mind>>(&mut self) -> &mut Self;

    /// A key that is read from a component of the agent, and is null if it has none.
    ///
    /// # Panics
    /// If the name has no dot, such as `self.health` has, or has been added before.
    fn add_tree_key<C: Component>(
        &mut self,
        name: &'static str,
        value_type: ValueType,
        help: &'static str,
        read: impl Fn(&C) -> Value + Send + Sync + 'static,
    ) -> &mut Self {
        self.add_tree_world_key(name, value_type, help, move |agent, world| {
            world.get(agent).map_or(Value::Null, &read)
        })
    }

    /// A key that is read from anywhere, such as a resource. `read` is given the agent.
    ///
    /// # Panics
    /// As [`add_tree_key`](Self::add_tree_key) does.
    fn add_tree_world_key(
        &mut self,
        name: &'static str,
        value_type: ValueType,
        help: &'static str,
        read: impl Fn(Entity, &World) -> Value + Send + Sync + 'static,
    ) -> &mut Self;

    /// Says which component has an entity's place, for `distance` and for parameters that take a point or an entity.
    fn set_tree_position<C: Component>(
        &mut self,
        read: impl Fn(&C) -> Point + Send + Sync + 'static,
    ) -> &mut Self;
}

impl TreeApp for App {
    fn add_tree_action<A: Action>(&mut self) -> &mut Self {
        assert!(A::INFO.kind == NodeKind::Leaf, "the action {} must be a leaf", A::INFO.name);
        self.add_tree_node::<Leaf<A>>()
    }

    fn add_tree_node<B: Behavior<Mind>>(&mut self) -> &mut Self {
        register(self, |registry| _ = registry.add::<B>());
        self
    }

    fn add_tree_world_key(
        &mut self,
        name: &'static str,
        value_type: ValueType,
        help: &'static str,
        read: impl Fn(Entity, &World) -> Value + Send + Sync + 'static,
    ) -> &mut Self {
        assert!(
            name.contains('.'),
            "the key {name} needs a dot, as in self.{name}: plain names are the blackboard's"
        );
        let mut readers = self.world_mut().get_resource_or_init::<Readers>();
        assert!(readers.keys.iter().all(|(known, _)| *known != name), "the key {name} has been added twice");
        readers.keys.push((name, Box::new(read)));
        register(self, |registry| _ = registry.add_key(name, value_type, help));
        self
    }

    fn set_tree_position<C: Component>(
        &mut self,
        read: impl Fn(&C) -> Point + Send + Sync + 'static,
    ) -> &mut Self {
        self.world_mut().get_resource_or_init::<Readers>().position =
            Some(Box::new(move |entity, world| world.get(entity).map(&read)));
        self
    }
}
