//! The example games between them use every way of changing the world, so they are held to the promises of a step.

use super::*;
use crate::geometry::direction;

fn game(path: &str) -> World {
    let path = format!("{}/games/{path}.json", env!("CARGO_MANIFEST_DIR"));
    World::new(&crate::Project::built_in(crate::registry()).load_level(&path).unwrap(), 3)
}

fn antics(world: &World) -> Vec<Command> {
    let (tick, at) = (world.tick(), body(world, PLAYER).at);
    let mut commands = vec![
        Command::Move(direction(tick as f64 / 2.0)),
        Command::Aim(at + direction(tick as f64 * 3.0) * 6.0),
    ];
    let actions = world.stage.rules.actions.iter().zip(0..);
    commands.extend(actions.map(|(action, place)| Command::Act {
        action: action.name.clone(),
        held: (tick / 40 + place) % 3 > 0,
    }));
    commands
}

#[test]
fn each_goes_on_alike_from_a_save_when_watched_and_on_one_thread() {
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for name in ["maze/levels/maze", "ecology/levels/meadow", "shooter/levels/storehouse"] {
        let mut world = game(name);
        for _ in 0..8 {
            let snapshot = serde_json::from_str(&serde_json::to_string(&world.snapshot()).unwrap()).unwrap();
            let mut twin = World::restore(snapshot, world.registry().clone()).unwrap();
            for _ in 0..131 {
                let commands = antics(&world);
                assert_eq!(
                    alone.install(|| twin.step_watched(&commands, &|_, _| true).0),
                    world.step(&commands),
                    "{name}"
                );
            }
            assert_eq!(twin.hash(), world.hash(), "{name}, tick {}", world.tick());
        }
    }
}

#[test]
fn blocks_of_agents_that_spawn_at_once_give_the_same_world_on_any_number_of_threads() {
    let spark = json!({ "solid": false, "tree": once(json!([{ "type": "wait", "seconds": "=random(0, 0.1)" }, { "type": "remove" }])) });
    let tree =
        json!({ "root": { "type": "spawn", "while": "random() < 0.1", "archetype": spark, "into": "last" } });
    let level = level(
        json!({ "size": [80, 80], "spawn_limit": 300, "scatter": [{ "count": 900, "sight": { "range": 2 }, "tree": tree }] }),
    );
    let hashes = [1, 3].map(|threads| {
        let mut world = World::new(&level, 1);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| run(&mut world, 40));
        assert_eq!(world.agent_ids().count(), world.agent_ids().collect::<BTreeSet<_>>().len());
        assert!((1100..=1200).contains(&world.agent_ids().count()), "{}", world.agent_ids().count());
        world.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}
