mod adventures;
mod alarms;
mod companions;
mod crowds;
mod debug_lines;
mod detection;
mod devices;
mod fighting;
mod fleeing;
mod games;
mod guards;
mod infiltrators;
mod knowing;
mod knowledge;
mod lod;
mod many_props;
mod minions;
mod moving;
mod obstacles;
mod odd_parameters;
mod outside_sensors;
mod player_actions;
mod props;
mod pursuit;
mod ranges;
mod repeating;
mod rolling;
mod sensing;
mod sharing;
mod shooting;
mod signals;
mod sleeping;
mod sneaking;
mod squads;
mod starting;
mod storing;
mod swarms;
mod things;
#[cfg(feature = "app")]
mod travelling;
mod walls;
mod wiring;

use serde_json::{Value as Plain, json};

use super::*;
use crate::{geometry::Point, project::tests::level};

fn world(json: Plain) -> World {
    World::new(&level(json), 1)
}

fn monster(id: &str, at: [f64; 2]) -> Plain {
    json!({ "id": id, "archetype": "monster", "at": at })
}

/// An agent whose tree does these steps in order, once.
fn doing(id: &str, at: [f64; 2], steps: Plain) -> Plain {
    json!({ "id": id, "at": at, "tree": once(steps) })
}

fn once(mut steps: Plain) -> Plain {
    steps.as_array_mut().unwrap().push(json!({ "id": "done", "type": "wait", "seconds": 1e6 }));
    json!({ "root": { "type": "sequence", "children": steps } })
}

/// An entry with more fields.
fn with(mut entry: Plain, more: Plain) -> Plain {
    entry.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    entry
}

fn key(world: &World, id: &str, key: &str) -> crate::Value {
    world.task(id).unwrap().blackboard().get(key).clone()
}

fn variable(world: &World, name: &str) -> f64 {
    world.variable(name).unwrap().as_number().unwrap()
}

/// What the failing nodes of an agent say on the next tick.
fn failures(world: &mut World, id: &str) -> String {
    let (_, traces) = world.step_watched(&[], &|_, agent| agent.id.as_str() == id);
    let trace = crate::debug::Trace::new(world.task(id).unwrap().tree(), &traces[0].events);
    trace.failures().map(|(_, reason)| reason).collect::<Vec<_>>().join("; ")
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

fn built_in(name: &str, seed: u64) -> World {
    World::new(&crate::Project::built_in(crate::registry()).load_level(name).unwrap(), seed)
}

/// One field of an agent's state line.
fn state(world: &World, id: &str, field: &str) -> Plain {
    let line = world.state_line();
    line["agents"].as_array().unwrap().iter().find(|agent| agent["id"] == id).unwrap()[field].clone()
}

fn is_active(world: &World, id: &str, node: &str) -> bool {
    world.task(id).unwrap().active().any(|active| active.as_str() == node)
}

fn is_on(world: &World, prop: &str) -> bool {
    world.stage.props().find(|(_, plan, _)| plan.id.as_str() == prop).unwrap().2.on
}

#[track_caller]
fn run_until(world: &mut World, seconds: f64, mut is_done: impl FnMut(&World) -> bool) {
    let end = world.tick() + ticks_in(seconds);
    while !is_done(world) {
        assert!(world.tick() < end, "it did not happen in {seconds} s: {}", world.state_line());
        world.step(&[]);
    }
}

/// Puts the player somewhere else, without a sound.
fn place_player(world: &mut World, at: [f64; 2]) {
    let body = &mut world.stage.bodies[0];
    body.at = at.into();
    body.was_at = at.into();
    world.stage.light_bodies();
}

/// Holds that no agent's body, mind or tree depends on where the player roams, unsensed.
fn assert_agents_ignore_the_player(mut still: World, ticks: u64, roam: impl Fn(u64) -> [Command; 2]) {
    let (mut roaming, start) = (still.clone(), body(&still, PLAYER).at);
    let agents = |world: &World| {
        let agents = world.living_agents().map(|(agent, body)| (body, &agent.mind, agent.task.save()));
        crate::hash::of(&agents.collect::<Vec<_>>())
    };
    let (at_first, mut furthest) = (agents(&still), 0.0_f64);
    for tick in 0..ticks {
        still.step(&[]);
        roaming.step(&roam(tick));
        assert_eq!(agents(&still), agents(&roaming), "on tick {tick}");
        furthest = furthest.max(body(&roaming, PLAYER).at.distance(start));
    }
    assert!(furthest > 2.0 && agents(&still) != at_first);
}
