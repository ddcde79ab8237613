use super::*;
use crate::world::movement::search_budget::BLOCK;

/// A corner of `swarm`, as dense as the whole, with several blocks of agents.
fn corner(agents: usize) -> World {
    let mut file: Plain = serde_json::from_str(include_str!("../../../levels/swarm.json")).unwrap();
    let side = (8.0 * agents as f64).sqrt();
    let is_inside =
        |thing: &Plain| [0, 1].iter().all(|&axis| thing["rect"][axis].as_f64().unwrap() < side - 3.0);
    for list in ["walls", "props"].iter() {
        file[list].as_array_mut().unwrap().retain(is_inside);
    }
    file["size"] = json!([side, side]);
    file["circuits"] = json!([]);
    for team in 0..2 {
        file["scatter"][team]["count"] = (agents / 2).into();
    }
    world(file)
}

fn searches_of_last_tick(world: &World) -> usize {
    let is_new = |agent: &&Agent| {
        let route = agent.mind.route.as_ref();
        route.is_some_and(|route| route.planned == world.tick() && route.ahead(world.tick()).count() > 1)
    };
    world.agents.iter().filter(is_new).count()
}

#[test]
fn scattered_agents_stand_apart_on_open_floor_in_their_own_areas() {
    let scatter = json!([
        { "name": "west", "count": 60, "rect": [0, 0, 20, 30], "team": "a" },
        { "archetype": "monster", "count": 20 },
    ]);
    let level = level(json!({ "size": [40, 30], "walls": [{ "rect": [5, 5, 20, 10] }], "scatter": scatter }));
    let [world, again, other] = [1, 1, 2].map(|seed| World::new(&level, seed));
    assert!(world.hash() == again.hash() && body(&world, "west_1").at != body(&other, "west_1").at);
    let west: Vec<_> = world.stage.bodies.iter().filter(|body| body.id.starts_with("west_")).collect();
    assert!(west.len() == 60 && world.agents.len() == 80 && world.task("monster_20").is_some());
    assert!(
        world.stage.bodies.iter().all(|body| world.stage.solid().clearance(body.at, 1.0) >= body.radius())
    );
    for one in &west {
        assert!(one.at.x < 20.0 && west.iter().all(|two| one.id == two.id || one.at.distance(two.at) > 0.8));
    }
}

#[test]
fn the_number_scattered_can_change_and_each_entry_keeps_its_share() {
    let scatter = json!([{ "name": "a", "count": 30 }, { "name": "b", "count": 10 }]);
    let mut level = level(json!({ "size": [20, 16], "scatter": scatter }));
    let counts = |level: &Level| {
        let world = World::new(level, 1);
        ["a_", "b_"].map(|stem| world.stage.bodies.iter().filter(|body| body.id.starts_with(stem)).count())
    };
    for (count, expected) in
        [(100, [75, 25]), (1, [0, 1]), (0, [0, 0]), (8, [6, 2]), (usize::MAX, [375, 125])]
    {
        level.set_scattered(count);
        assert_eq!(counts(&level), expected);
    }
}

#[test]
fn a_scatter_without_room_is_refused_with_the_cause() {
    let refusal = |scatter: Plain| {
        let level = json!({ "kind": "level", "size": [20, 20], "walls": [{ "rect": [10, 10, 8, 8] }], "scatter": scatter });
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.json");
        std::fs::write(&path, level.to_string()).unwrap();
        let loaded = crate::Project::built_in(crate::registry()).load_level(path.to_str().unwrap());
        loaded.err().map(|problems| problems.to_string()).unwrap_or_default()
    };
    let some = json!({ "count": 25, "rect": [1, 1, 5, 5] });
    assert_eq!(refusal(json!([some])), "");
    assert!(refusal(json!([some, some])).contains("about 40 of these, and 50 are scattered here"));
    assert!(refusal(json!([{ "count": 1, "rect": [11, 11, 2, 2] }])).contains("inside a wall"));
    assert!(refusal(json!([{ "count": 1, "rect": [15, 1, 9, 2] }])).contains("not an area inside the level"));
}

#[test]
fn the_fallen_revive_on_time_with_full_health() {
    let mut world = world(json!({ "agents": [
        { "id": "ghost", "at": [5, 5], "revive": 1, "health": 7 }, { "id": "mortal", "at": [9, 9] },
    ] }));
    world.apply(&[Command::Kill("ghost".into()), Command::Kill("mortal".into())]);
    run(&mut world, 59);
    assert_eq!(world.living_agents().count(), 0);
    run(&mut world, 2);
    assert_eq!(["ghost", "mortal"].map(|id| body(&world, id).health), [7.0, 0.0]);
    assert_ne!(leaf(&world, "ghost"), "");
}

#[test]
fn a_fallen_ally_is_remembered_only_until_it_revives() {
    let mut world = world(json!({ "agents": [
        { "id": "witness", "at": [5, 5], "facing": 0, "awareness": { "memory": 1 } },
        { "id": "ghost", "at": [8, 5], "revive": 3 }, { "id": "mortal", "at": [8, 6] },
    ] }));
    world.apply(&[Command::Kill("ghost".into()), Command::Kill("mortal".into())]);
    run(&mut world, 20);
    world.stage.bodies.iter_mut().find(|body| body.id.as_str() == "witness").unwrap().at.y = 25.0;
    let remembered = [120, 120].map(|ticks| {
        run(&mut world, ticks);
        world.agents[0].mind.perception.percepts().len()
    });
    assert_eq!(remembered, [2, 1]);
}

#[test]
fn a_door_does_not_close_on_one_who_will_get_up() {
    let door = json!({ "id": "door", "type": "door", "rect": [4, 4, 2, 2], "on": true });
    let mut world =
        world(json!({ "props": [door], "agents": [{ "id": "ghost", "at": [5, 5], "revive": 0.5 }] }));
    world.step(&[Command::Kill("ghost".into()), Command::Switch { prop: "door".into(), on: false }]);
    run(&mut world, 40);
    assert!(is_on(&world, "door") && body(&world, "ghost").is_alive());
}

#[test]
fn a_swarm_goes_the_same_on_one_thread_on_two_and_after_a_restore() {
    let on = |threads, world: &mut World| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| (run(world, 20), world.hash()))
    };
    let mut one = corner(3 * BLOCK);
    run(&mut one, 40);
    let text = serde_json::to_string(&one.snapshot()).unwrap();
    let mut two = World::restore(serde_json::from_str(&text).unwrap(), crate::registry()).unwrap();
    let (events, hash) = on(1, &mut one);
    assert!(events.iter().any(|event| matches!(event, Event::Hit { .. })));
    assert_eq!(on(2, &mut two), (events, hash));
}

#[test]
fn searches_are_spread_over_ticks_and_everyone_gets_a_turn() {
    let wall = json!([{ "rect": [30, 4, 1, 52] }]);
    let tree = json!({ "kind": "tree", "root": { "type": "move_to", "target": [55, 30] } });
    let scatter =
        json!([{ "count": 2 * BLOCK, "rect": [0, 8, 28, 44], "tree": tree, "sight": { "range": 0 } }]);
    let mut world = world(json!({ "size": [60, 60], "walls": wall, "scatter": scatter }));
    let mut searches = Vec::new();
    while world.agents.iter().any(|agent| agent.mind.route.is_none()) && world.tick() < 10 {
        world.step(&[]);
        searches.push(searches_of_last_tick(&world));
        assert!(world.agents.iter().all(|agent| agent.task.active().count() == 1));
    }
    assert_eq!(searches, [128; 4]);
}

#[test]
fn a_swarm_finds_a_new_way_at_least_every_five_seconds_and_sees_and_fights() {
    let mut world = corner(BLOCK);
    let (mut routes, mut hits, mut seen) = (0, 0, 0);
    run(&mut world, 150);
    for _ in 0..300 {
        hits += world.step(&[]).iter().filter(|event| matches!(event, Event::Hit { .. })).count();
        let is_marching = |agent: &&Agent| agent.task.active().any(|node| node.as_str() == "march");
        let planned = world.agents.iter().filter(is_marching).filter_map(|agent| agent.mind.route.as_ref());
        routes += planned.filter(|route| route.planned == world.tick()).count();
        seen += world.agents.iter().map(|agent| agent.mind.perception.in_sight().count()).sum::<usize>();
    }
    println!("{routes} routes, {hits} hits, {} in sight", seen / 300 / BLOCK);
    assert!(routes >= BLOCK && hits > BLOCK / 8 && seen > 8 * 300 * BLOCK, "{routes}, {hits}, {seen}");
}
