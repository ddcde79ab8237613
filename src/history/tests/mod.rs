mod crowds;
mod files;
mod rewinding;
mod scenarios;
mod why;
mod why_claims;
mod why_minds;

use serde_json::{Value as Plain, json};

use super::*;
use crate::{
    Project,
    document::FileKind,
    geometry::direction,
    project::tests::level,
    tree::TreeSource,
    world::{Command, Level, Stance, World},
};

fn demo_levels() -> Vec<(String, Level)> {
    let project = Project::built_in(crate::registry());
    let load = |name: String| {
        let mut level = project.load_level(&name).unwrap();
        level.set_scattered(30);
        (name, level)
    };
    let levels = project.list(FileKind::Level).into_keys().map(load);
    // The puzzles, which have no player, use nothing that the others do not.
    levels.filter(|(name, level)| level.player.is_some() || name == "swarm").collect()
}

/// A player who wanders, and tries everything.
fn antics(world: &World, seed: u64) -> Vec<Command> {
    let roll = crate::hash::of(&(seed, world.tick()));
    let (way, Some(player)) = (direction((roll >> 8) as u16 as f64), world.player_body()) else {
        return Vec::new();
    };
    match roll % 120 {
        0..3 => vec![
            Command::Move(way),
            Command::Stance([Stance::Crouch, Stance::Walk, Stance::Run][roll as usize % 3]),
        ],
        3 => vec![Command::Face(player.at + way), Command::Strike],
        4 => vec![Command::Throw(player.at + way * 6.0)],
        5 => vec![Command::Interact],
        6 => {
            let kinds = world.stage.rules.minions.iter().flat_map(|minions| &minions.types);
            kinds
                .take(1)
                .map(|kind| Command::Spawn { kind: kind.id.clone(), group: 1, at: player.at + way * 2.0 })
                .collect()
        }
        _ => Vec::new(),
    }
}

fn source(name: &str, root: Plain) -> TreeSource {
    let tree = json!({ "kind": "tree", "root": root }).to_string();
    crate::registry().compile(name, &tree).unwrap().source().clone()
}

/// Changes that the editor could make, to one of the world's agents.
fn meddling(world: &World, roll: u64) -> Option<Command> {
    let agent = world.agents.get(roll as usize % world.agents.len().max(1))?;
    let (id, tree) = (world.body_of(agent).id.clone(), agent.task.tree());
    Some(match (roll >> 16) % 4 {
        0 => {
            let mut json: Plain = serde_json::from_str(&tree.source().json).unwrap();
            let nap = json!({ "id": format!("nap{roll}"), "type": "wait", "seconds": 0.5 });
            json["root"] =
                json!({ "id": format!("top{roll}"), "type": "sequence", "children": [nap, json["root"]] });
            Command::EditTree(TreeSource { name: tree.name().clone(), json: json.to_string().into() })
        }
        1 => Command::SetKey {
            agent: id,
            key: "search_at".into(),
            value: crate::Point::new(20.0, 20.0).into(),
        },
        2 => Command::Force { agent: id, node: tree.labels.last()?.id.clone(), succeeds: Some(false) },
        _ => {
            Command::AssignTree { agent: id, tree: source("rest", json!({ "id": "rest", "type": "wander" })) }
        }
    })
}

/// A run with antics and live edits, and the hash that each tick was left with.
fn played(level: &Level, seed: u64, ticks: u64) -> (Recording, Vec<u64>) {
    let mut world = World::new(level, seed);
    let mut recording = Recording::new(&world);
    let mut hashes = Vec::new();
    loop {
        let roll = crate::hash::of(&(world.tick(), seed, "edit"));
        if world.tick() % 90 == 60 || roll.is_multiple_of(200) {
            let edit = meddling(&world, roll >> 8);
            let events = recording.apply(&mut world, edit.as_slice());
            assert!(
                !events.iter().any(|event| matches!(event, crate::world::Event::Refused(_))),
                "{events:?}"
            );
        }
        hashes.push(world.hash());
        if world.tick() == ticks {
            return (recording, hashes);
        }
        let inputs = antics(&world, seed);
        recording.step(&mut world, &inputs);
    }
}

/// A guard at (10, 10) who looks east, and the player at `at`.
fn post(at: [f64; 2], more: Plain) -> Plain {
    let guard = json!({ "id": "g1", "archetype": "guard", "at": [10, 10], "facing": 0 });
    let mut level = json!({ "kind": "level", "size": [40, 40], "player": { "at": at }, "agents": [guard] });
    for (field, value) in more.as_object().unwrap().iter() {
        level[field] = value.clone();
    }
    level
}

/// One agent, `a`, on a tree with this root.
fn loner(root: Plain) -> Plain {
    json!({ "agents": [{ "id": "a", "at": [5, 5], "tree": { "root": root } }] })
}

fn recorded(json: Plain, ticks: u64, script: &[(u64, Command)]) -> Recording {
    let mut world = World::new(&level(json), 1);
    let mut recording = Recording::new(&world);
    for tick in 0..ticks {
        let due: Vec<_> =
            script.iter().filter(|(at, _)| *at == tick).map(|(_, command)| command.clone()).collect();
        recording.step(&mut world, &due);
    }
    recording
}

fn studied(recording: Recording) -> Timeline {
    let mut timeline = Timeline::new(recording);
    timeline.study(1 << 40, None);
    timeline
}
