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

/// The level that progress knows as `key`, at its start, with what the one before it in the list last carried.
pub(super) fn start(level: &Level, key: &str, project: &Project, progress: &Progress) -> World {
    let mut world = World::new(level, level.seed());
    if level.rules.variables.is_empty() {
        return world;
    }
    if let Some(pair) = catalogue(project).windows(2).find(|pair| pair[1].key == key) {
        for (name, value) in progress.carried(&pair[0].key) {
            // One that this level does not have is refused, and changes nothing.
            world.apply(&[Command::SetVariable {
                name: name.as_str().into(),
                value: Value::from_plain(value),
            }]);
        }
    }
    world
}
