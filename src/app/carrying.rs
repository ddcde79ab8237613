//! The variables that a win carries into the next level.

use serde_json::{Map, Value as Plain};

use super::{catalogue, user_files::Progress};
use crate::{
    expr::Value,
    project::Project,
    world::{Command, Level, World},
};

/// As progress keeps them.
pub(super) fn carried_from(world: &World) -> Map<String, Plain> {
    world.carried().filter_map(|(name, value)| Some((name.to_string(), value.to_plain()?))).collect()
}

/// What gives the level that progress knows as `key` the values that the one before it in the list last carried.
/// A variable that it does not have is refused, and changes nothing.
pub(super) fn carried_into(key: &str, project: &Project, progress: &Progress) -> Vec<Command> {
    // The list is made by reading every level.
    if !progress.carries_anything() {
        return Vec::new();
    }
    let levels = catalogue(project);
    let Some(pair) = levels.windows(2).find(|pair| pair[1].key == key) else { return Vec::new() };
    let set = |(name, value): (&String, &Plain)| Command::SetVariable {
        name: name.as_str().into(),
        value: Value::from_plain(value),
    };
    progress.carried(&pair[0].key).map(set).collect()
}

/// A level at its start, with what was [carried into it](carried_into).
pub(super) fn start(level: &Level, carried: &[Command]) -> World {
    let mut world = World::new(level, level.seed());
    world.apply(carried);
    world
}
