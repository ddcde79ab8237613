//! The hash reads the stored form, so it cannot tell what that leaves out. This reads the live world.

use super::*;
use crate::{Project, document::FileKind, geometry::direction};

/// Each part as `Debug` gives it, which is every field, less the caches and what lasts for only a tick.
fn live_parts(world: &World) -> Vec<String> {
    let Stage { bodies, props, sounds, stones, squads, army, progress, sensed, map, rules, .. } =
        &world.stage;
    let whole: [&dyn std::fmt::Debug; 10] =
        [props, sounds, stones, squads, army, progress, sensed, rules, &map.terrain, &world.player];
    let mut parts = Vec::from(whole.map(|part| format!("{part:#?}")));
    parts.extend(bodies.iter().map(|body| format!("{body:#?}")));
    for agent in &world.agents {
        let mut mind = agent.mind.clone();
        mind.perception.catch_up();
        mind.perception.quarry = None;
        mind.searches = Default::default();
        if let Some(route) = &mut mind.route {
            route.sightline = Default::default();
        }
        parts.push(format!("{mind:#?}"));
    }
    parts
}

#[track_caller]
fn assert_alike(loaded: &World, world: &World, level: &str) {
    let [loaded, live] = [loaded, world].map(|world| live_parts(world).join("\n"));
    let difference = loaded.lines().zip(live.lines()).find(|(loaded, live)| loaded != live);
    assert!(loaded == live, "{level}, tick {}: {difference:?}", world.tick());
}

/// The player circles, and now and then throws a stone, strikes or uses what is near.
fn roaming(world: &World) -> Vec<Command> {
    let Some(player) = world.player_body() else { return Vec::new() };
    let way = direction(world.tick() as f64);
    match world.tick() % 100 {
        40 => vec![Command::Strike, Command::Interact],
        95 => vec![Command::Throw(player.at + way * 8.0)],
        _ => vec![Command::Move(way)],
    }
}

#[test]
fn every_live_field_comes_back_from_the_stored_form_in_every_shipped_level() {
    let project = Project::built_in(crate::registry());
    for name in project.list(FileKind::Level).into_keys() {
        let mut level = project.load_level(&name).unwrap();
        level.set_scattered(30);
        let mut world = World::new(&level, 2);
        for _ in 0..6 {
            let text = serde_json::to_string(&world.snapshot()).unwrap();
            let snapshot = serde_json::from_str(&text).unwrap();
            let mut loaded = World::restore(snapshot, world.registry().clone()).unwrap();
            assert_alike(&loaded, &world, &name);
            for _ in 0..100 {
                let commands = roaming(&world);
                assert_eq!(loaded.step(&commands), world.step(&commands), "{name}");
            }
            assert_alike(&loaded, &world, &name);
        }
    }
}
