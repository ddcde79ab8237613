//! Gives a running world the graphs and bindings that its level has come to name.

use crate::{
    playback::Playback,
    tree::{Tree, TreeSource},
    world::{ArchetypeSource, Command, Level, Mind, World},
};

/// Gives whether there was anything to change.
pub fn recast(playback: &mut Playback, level: &Level) -> bool {
    let commands = commands(&playback.world, level);
    let is_needed = !commands.is_empty();
    for command in commands {
        let before = playback.events.len();
        playback.command(command);
        if playback.events[before..].iter().any(|event| matches!(event, crate::world::Event::Refused(_))) {
            return false;
        }
    }
    is_needed
}

/// Whether everything in the world runs the graph that the level names for it, bound in the same way.
pub fn has_graphs_of(world: &World, level: &Level) -> bool {
    let mut blueprints = level.rules.blueprints.iter().zip(&world.stage.rules.blueprints);
    commands(world, level).is_empty()
        && blueprints.all(|(wanted, running)| wanted.archetype.is_some() || wanted.tree == running.tree)
}

/// What the level can spawn and the world cannot, or not in the same way.
pub fn new_archetypes(world: &World, level: &Level) -> Vec<Command> {
    let (rules, mut commands) = (&world.stage.rules, Vec::new());
    for (wanted, tree) in level.rules.blueprints.iter().zip(&level.spawnable_trees) {
        let tree = world.trees.get(tree.name()).unwrap_or(tree).source();
        let running = wanted
            .archetype
            .as_ref()
            .and_then(|name| rules.blueprint_named(name))
            .map(|index| &rules.blueprints[index]);
        // Those that are already alive follow too, unless the world cannot tell them from others with another tree.
        let mut alike =
            level.rules.blueprints.iter().filter(|it| it.stem == wanted.stem && it.team == wanted.team);
        if let Some(running) = running.filter(|it| it.tree != wanted.tree)
            && alike.all(|it| it.tree == wanted.tree)
        {
            let (kind, team) = (running.stem.clone(), rules.teams[running.team as usize].clone());
            commands.push(Command::AssignTreeToKind { kind, team, tree: tree.clone() });
        }
        let old =
            running.filter(|it| it.tree == wanted.tree).and_then(|it| ArchetypeSource::of(it, tree.clone()));
        let new = ArchetypeSource::of(wanted, tree.clone());
        commands.extend(new.filter(|new| Some(new) != old.as_ref()).map(Command::AddArchetype));
    }
    commands
}

fn commands(world: &World, level: &Level) -> Vec<Command> {
    // The level's own may be only a stand-in for a tree with errors, whose last valid version runs.
    let source = |tree: &Tree<Mind>| -> TreeSource {
        world.trees.get(tree.name()).map_or(tree, |it| it).source().clone()
    };
    let mut commands = Vec::new();
    for (spawn, agent) in level.agents.iter().zip(&world.agents) {
        let id = &world.body_of(agent).id;
        if spawn.tree.name() != agent.task.tree().name() && level.bodies[spawn.body as usize].id == *id {
            commands.push(Command::AssignTree { agent: id.clone(), tree: source(&spawn.tree) });
        }
    }
    let (wanted, running) = (&level.rules.blueprints, &world.stage.rules.blueprints);
    for (index, (blueprint, tree)) in wanted.iter().zip(&level.spawnable_trees).enumerate() {
        let alike = || {
            wanted.iter().enumerate().filter(|(_, it)| it.stem == blueprint.stem && it.team == blueprint.team)
        };
        let differs = |(place, _): (usize, _)| running.get(place).is_some_and(|it| it.tree != blueprint.tree);
        // The world cannot tell two entries of one name and team apart.
        if blueprint.archetype.is_none()
            && differs((index, blueprint))
            && alike().find(|&it| differs(it)).is_some_and(|(first, _)| first == index)
            && alike().all(|(_, it)| it.tree == blueprint.tree)
        {
            let team = level.rules.teams[blueprint.team as usize].clone();
            commands.push(Command::AssignTreeToKind {
                kind: blueprint.stem.clone(),
                team,
                tree: source(tree),
            });
        }
    }
    for (wanted, running) in level.instances.iter().zip(&world.stage.circuits.instances) {
        let circuit = world.stage.circuit_named(wanted.circuit().name()).unwrap_or(wanted.circuit());
        let graph = (circuit.name() != running.circuit().name()).then(|| circuit.source().clone());
        if wanted.id == running.id && (graph.is_some() || wanted.bindings != running.bindings) {
            let bindings = (*wanted.bindings).clone();
            commands.push(Command::BindCircuit { instance: wanted.id.clone(), graph, bindings });
        }
    }
    commands
}
