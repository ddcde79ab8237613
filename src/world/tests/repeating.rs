use super::*;

fn brawl() -> World {
    let monsters: Vec<_> =
        (0..6).map(|index| monster(&format!("m{index}"), [16.0 + 3.0 * f64::from(index), 12.0])).collect();
    world(
        json!({ "walls": [{ "rect": [14, 15, 8, 1] }], "player": { "at": [18, 18], "health": 500 }, "agents": monsters, "win": "monsters.dead" }),
    )
}

fn fight(world: &mut World, ticks: u64) -> Vec<u64> {
    let step = |_| {
        world.step(&[Command::Move(crate::geometry::direction(world.tick() as f64 * 3.0)), Command::Strike]);
        world.hash()
    };
    (0..ticks).map(step).collect()
}

fn source(name: &str, root: &Plain) -> crate::tree::TreeSource {
    crate::registry()
        .compile(name, &json!({ "kind": "tree", "root": root }).to_string())
        .unwrap()
        .source()
        .clone()
}

#[test]
fn a_world_cloned_or_serialised_in_a_fight_continues_identically() {
    let mut original = brawl();
    while !original.stage.bodies[1..].iter().any(|body| body.swing_start.is_some() && body.health < 60.0) {
        fight(&mut original, 1);
        assert!(original.tick() < 2000, "there was no fight");
    }
    let text = serde_json::to_string(&original.snapshot()).unwrap();
    let mut restored = World::restore(serde_json::from_str(&text).unwrap(), crate::registry()).unwrap();
    let mut clone = original.clone();
    let hashes = fight(&mut original, 400);
    assert_eq!(fight(&mut clone, 400), hashes);
    assert_eq!(fight(&mut restored, 400), hashes);
}

#[test]
fn the_hash_covers_blackboards_and_random_streams() {
    let mut changed = brawl();
    changed.apply(&[Command::SetKey { agent: "m0".into(), key: "unused".into(), value: true.into() }]);
    assert_ne!(changed.hash(), brawl().hash());
    let mut reseeded = brawl();
    reseeded.agents[0].task = Task::new(reseeded.trees["monster"].clone(), 99);
    assert_ne!(reseeded.hash(), brawl().hash());
}

#[test]
fn watching_an_agent_does_not_change_what_it_does() {
    let (mut plain, mut watched) = (brawl(), brawl());
    for _ in 0..200 {
        plain.step(&[]);
        assert_eq!(watched.step_watched(&[], &|_, _| true).1.len(), 6);
    }
    assert_eq!(plain.hash(), watched.hash());
}

#[test]
fn an_edit_is_a_command_that_serialises_and_reaches_every_agent_on_the_tree() {
    let mut world = brawl();
    fight(&mut world, 30);
    let edit = Command::EditTree(source("monster", &json!({ "id": "nap", "type": "wait" })));
    world.step(&[serde_json::from_str(&serde_json::to_string(&edit).unwrap()).unwrap()]);
    assert_eq!([leaf(&world, "m0"), leaf(&world, "m5")], ["nap", "nap"]);

    let other = source("other", &json!({ "id": "doze", "type": "wait" }));
    world.step(&[Command::AssignTree { agent: "m0".into(), tree: other }]);
    assert_eq!([leaf(&world, "m0"), leaf(&world, "m5")], ["doze", "nap"]);
    assert_eq!(world.task("m0").unwrap().blackboard().get("patrol_range").as_number(), Some(7.0));
}

#[test]
fn a_command_that_cannot_be_carried_out_is_refused_and_changes_nothing() {
    let mut world = brawl();
    let events = world.apply(&[Command::Kill("nobody".into()), Command::Move(Point::NAN)]);
    assert!(matches!(events[..], [Event::Refused(_), Event::Refused(_)]));
    assert_eq!(world.hash(), brawl().hash());
}
