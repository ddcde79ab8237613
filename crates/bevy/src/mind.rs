//! The host of a Bevy agent's tree: what its nodes read of the world, and what they ask for.

use std::any::TypeId;

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use glassmind_core::{Id, Point, Value, tree::Host};

use crate::{Agent, entities};

type Read<T> = Box<dyn Fn(Entity, &World) -> T + Send + Sync>;
pub(crate) type Order = Box<dyn FnOnce(&mut World) + Send + Sync>;

/// How trees read the world.
#[derive(Resource, Default)]
pub(crate) struct Readers {
    /// In the registry's order.
    pub keys: Vec<(&'static str, Read<Value>)>,
    pub position: Option<Read<Option<Point>>>,
}

/// An action whose leaf is running.
pub(crate) struct Underway {
    pub kind: TypeId,
    /// The tick on which its component was asked for, which is not there until all have thought.
    pub since: u64,
    pub remove: fn(&mut EntityWorldMut),
}

/// The [`Host`] of trees in Bevy. A node reads all of the [`World`] through `tick.world`, and changes it through
/// [`queue`](Self::queue).
pub struct Mind {
    entity: Entity,
    pub(crate) orders: Vec<Order>,
    pub(crate) underway: Vec<Underway>,
}

impl Mind {
    pub(crate) fn new(entity: Entity) -> Self {
        Self { entity, orders: Vec::new(), underway: Vec::new() }
    }

    /// The entity that has the [`Agent`].
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// Changes the world once every agent has thought.
    pub fn queue(&mut self, change: impl FnOnce(&mut World) + Send + Sync + 'static) {
        self.orders.push(Box::new(change));
    }

    /// The same for its own entity, unless that has been despawned or has ceased to be an agent by then.
    pub fn queue_on_self(&mut self, change: impl FnOnce(&mut EntityWorldMut) + Send + Sync + 'static) {
        let entity = self.entity;
        self.queue(move |world| {
            if let Some(mut entity) = world.get_entity_mut(entity).ok().filter(|it| it.contains::<Agent>()) {
                change(&mut entity);
            }
        });
    }
}

impl Host for Mind {
    type World = World;

    fn ticks_per_second(&self, world: &World) -> f64 {
        ticks_per_second(world)
    }

    fn read_added_key(&self, world: &World, index: usize) -> Value {
        world.resource::<Readers>().keys.get(index).map_or(Value::Null, |(_, read)| read(self.entity, world))
    }

    /// `get(target, 'health')` is the target's `self.health`.
    fn field(&self, world: &World, entity: &Id, name: &str) -> Value {
        let mut keys = world.resource::<Readers>().keys.iter();
        let found =
            keys.find(|(key, _)| key.strip_prefix("self.") == Some(name)).zip(entities::parse(entity));
        found.map_or(Value::Null, |((_, read), entity)| read(entity, world))
    }

    fn locate(&self, world: &World, entity: &Id) -> Option<Point> {
        world.resource::<Readers>().position.as_ref()?(entities::parse(entity)?, world)
    }

    fn send(&mut self, _: &World, event: &Id, to: Option<&[Id]>, value: &Value) -> bool {
        // The task delivers what it sends to itself.
        let Some(to) = to else { return false };
        for receiver in to.iter().filter_map(|id| entities::parse(id)) {
            let (event, value) = (event.clone(), value.clone());
            self.queue(move |world| {
                if let Some(mut agent) = world.get_mut::<Agent>(receiver) {
                    agent.send(&event, value);
                }
            });
        }
        true
    }
}

pub(crate) fn ticks_per_second(world: &World) -> f64 {
    let rate = 1.0 / world.resource::<Time<Fixed>>().timestep().as_secs_f64();
    // A timestep is whole nanoseconds, so 60 Hz comes back a little off, and a timer would end a tick late.
    if (rate - rate.round()).abs() < 1e-3 && rate >= 1.0 { rate.round() } else { rate }
}

impl std::fmt::Debug for Mind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Mind").field("entity", &self.entity).finish_non_exhaustive()
    }
}
