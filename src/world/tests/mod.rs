mod fighting;
mod moving;
mod repeating;

use serde_json::{Value as Plain, json};

use super::*;
use crate::{geometry::Point, project::tests::level};

fn world(json: Plain) -> World {
    World::new(&level(json), 1)
}

fn monster(id: &str, at: [f64; 2]) -> Plain {
    json!({ "id": id, "archetype": "monster", "at": at })
}

fn run(world: &mut World, ticks: u64) -> Vec<Event> {
    (0..ticks).flat_map(|_| world.step(&[])).collect()
}

fn body<'a>(world: &'a World, id: &str) -> &'a Body {
    world.stage.bodies.iter().find(|body| body.id.as_str() == id).unwrap()
}

fn leaf<'a>(world: &'a World, id: &str) -> &'a str {
    world.task(id).unwrap().active().last().map_or("", |id| id.as_str())
}
