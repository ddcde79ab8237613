//! Entities as blackboard values. The id of one is as Bevy prints it, such as `12v0`.

use bevy_ecs::entity::{Entity, EntityGeneration, EntityIndex};
use glassmind_core::{Id, Value};

/// The value that stands for an entity. It never comes to mean a later one that takes the same index.
pub fn entity_value(entity: Entity) -> Value {
    Id::from(entity.to_string()).into()
}

/// The entity that a value stands for, which may have been despawned since.
pub fn entity_of(value: &Value) -> Option<Entity> {
    parse(value.as_entity()?)
}

pub(crate) fn parse(id: &str) -> Option<Entity> {
    let (index, generation) = id.split_once('v')?;
    let index = EntityIndex::from_raw_u32(index.parse().ok()?)?;
    Some(Entity::from_index_and_generation(index, EntityGeneration::from_bits(generation.parse().ok()?)))
}
