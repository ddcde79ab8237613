use super::*;
use crate::{Problems, Project};

/// Two rooms, and a door between them at x = 10, y from 19 to 21.
fn rooms(mut door: Plain, mut level: Plain) -> World {
    (door["id"], door["type"], door["rect"]) = ("door".into(), "door".into(), json!([10, 19, 0.5, 2]));
    level["walls"] = json!([{ "rect": [10, 0, 0.5, 19] }, { "rect": [10, 21, 0.5, 19] }]);
    let mut props = level["props"].as_array().cloned().unwrap_or_default();
    props.push(door);
    level["props"] = props.into();
    world(level)
}

fn switch(on: bool) -> Command {
    Command::Switch { prop: "door".into(), on }
}

#[test]
fn interacting_prefers_what_will_work_then_what_is_ahead_then_an_item() {
    let takes_item = |door: Plain, player: f64, facing: u32, item: f64| {
        let props = json!([{ "id": "key", "type": "item", "at": [item, 20] }]);
        let mut world =
            rooms(door, json!({ "player": { "at": [player, 20], "facing": facing }, "props": props }));
        world.step(&[Command::Interact]);
        is_on(&world, "key")
    };
    for facing in [0, 180] {
        assert!(takes_item(json!({ "on": true }), 9.4, facing, 10.3), "in the doorway");
        assert!(takes_item(json!({ "on": true }), 10.1, facing, 10.4), "both in the doorway");
        assert!(takes_item(json!({ "key": "key" }), 9.4, facing, 8.5), "by its locked door");
    }
    assert!(takes_item(json!({}), 9.4, 180, 8.5));
    assert!(!takes_item(json!({}), 9.4, 0, 8.5), "it faces the door, with its back to the item");
}

#[test]
fn a_closed_door_stops_bodies_sight_light_and_strikes_until_it_is_opened() {
    let level = json!({
        "ambient": 0, "lights": [{ "type": "point", "at": [13, 20.5], "radius": 6 }], "player": { "at": [8, 20] },
        "agents": [{ "id": "a", "at": [11, 20], "facing": 180, "sight": { "interval": 1 } }],
    });
    let mut world = rooms(json!({}), level);
    world.step(&[Command::Move(Point::X)]);
    run(&mut world, 60);
    world.step(&[Command::Move(Point::ZERO), Command::Strike]);
    run(&mut world, 30);
    let facts = |world: &World| {
        let sees_player = state(world, "a", "sees").as_array().unwrap().contains(&json!("player"));
        (is_on(world, "door"), body(world, PLAYER).is_lit(), sees_player, body(world, "a").health)
    };
    assert_eq!(facts(&world), (false, false, false, 50.0));
    assert!((body(&world, PLAYER).at.x - 9.65).abs() < 1e-3);
    world.step(&[Command::Interact, Command::Strike]);
    run(&mut world, 10);
    assert_eq!(facts(&world), (true, true, true, 30.0));
}

#[test]
fn a_door_waits_for_its_doorway_to_clear() {
    let mut world = rooms(json!({ "on": true }), json!({ "player": { "at": [10.2, 20] } }));
    world.step(&[Command::Interact]);
    assert!(run(&mut world, 30).is_empty() && is_on(&world, "door"));
    world.step(&[Command::Move(Point::X)]);
    assert!(matches!(run(&mut world, 30)[..], [Event::Switched { on: false, .. }]));
}

#[test]
fn a_locked_door_opens_only_for_the_carrier_of_its_key() {
    let level =
        json!({ "props": [{ "id": "key", "type": "item", "at": [5, 20] }], "player": { "at": [9, 20] } });
    let mut world = rooms(json!({ "key": "key" }), level);
    world.step(&[Command::Interact]);
    assert!(!is_on(&world, "door"));
    for x in [5.5, 9.0] {
        place_player(&mut world, [x, 20.0]);
        world.step(&[Command::Interact]);
    }
    assert!(is_on(&world, "door") && is_on(&world, "key"));
}

fn crosser(opens_doors: bool, partial: bool) -> Plain {
    let go = json!({ "id": "go", "type": "move_to", "target": [20, 10], "partial": partial });
    json!({ "agents": [{ "id": "a", "at": [5, 10], "opens_doors": opens_doors, "tree": { "root": go } }] })
}

#[test]
fn only_an_agent_that_opens_doors_passes_one_and_only_if_it_is_unlocked() {
    let crosses = |opens_doors, locked| {
        let mut world = rooms(json!({ "locked": locked }), crosser(opens_doors, false));
        run(&mut world, 600);
        body(&world, "a").at.x > 19.0
    };
    assert_eq!([crosses(true, false), crosses(true, true), crosses(false, false)], [true, false, false]);
}

#[test]
fn a_path_changes_on_the_tick_that_a_door_moves() {
    let mut world = rooms(json!({}), crosser(false, false));
    run(&mut world, 5);
    let mut is_walking_after = |on| {
        world.step(&[switch(on)]);
        leaf(&world, "a") == "go"
    };
    assert_eq!([is_walking_after(true), is_walking_after(false)], [true, false]);
}

#[test]
fn a_moving_goal_out_of_reach_is_not_searched_for_on_every_tick() {
    let mut level = crosser(false, true);
    level["agents"][0]["tree"]["root"]["target"] = "=[20, 10] + direction(self.time * 60) * 3".into();
    let mut world = rooms(json!({}), level);
    let searches = (0..600).filter(|_| {
        world.step(&[]);
        let mind = &world.agents[0].mind;
        let planned = mind.route.as_ref().map(|route| route.planned);
        [planned, mind.dead_end.map(|end| end.searched)].contains(&Some(world.tick()))
    });
    assert!((10..60).contains(&searches.count()));
    assert!(body(&world, "a").at.x > 9.3);
}

#[test]
fn a_stone_breaks_a_light_whose_noise_carries_twelve_metres() {
    let listener = |id, y| json!({ "id": id, "at": [20, y], "sight": { "range": 0 } });
    let mut world = world(json!({
        "ambient": 0, "lights": [{ "id": "lamp", "type": "point", "at": [20, 20], "radius": 12 }],
        "player": { "at": [10, 20] }, "agents": [listener("near", 32.3), listener("far", 7.5)], "win": "lamp.broken",
    }));
    assert!(body(&world, PLAYER).is_lit());
    world.step(&[Command::Throw(Point::new(20.0, 20.0))]);
    assert!(matches!(
        run(&mut world, 60)[..],
        [Event::Broke { .. }, Event::Switched { on: false, .. }, Event::Ended(Outcome::Won)]
    ));
    assert!(!body(&world, PLAYER).is_lit());
    assert_eq!(["near", "far"].map(|id| state(&world, id, "heard")), [json!([20, 20]), Plain::Null]);
}

#[test]
fn a_miss_is_heard_where_it_lands_and_a_wall_shields_a_pot() {
    let throw_at = |target: [f64; 2]| {
        let mut world = world(json!({
            "walls": [{ "rect": [20, 18, 0.05, 4] }], "props": [{ "id": "pot", "type": "breakable", "at": [20.3, 20] }],
            "player": { "at": [10, 20] }, "agents": [{ "id": "a", "at": [18, 25] }],
        }));
        world.step(&[Command::Throw(target.into())]);
        run(&mut world, 60);
        assert!(is_on(&world, "pot") && world.stage.stones.is_empty());
        world.agents[0].mind.perception.heard.unwrap().at
    };
    assert_eq!(throw_at([22.0, 27.0]), Point::new(22.0, 27.0));
    assert!(throw_at([20.3, 20.0]).distance(Point::new(19.85, 20.0)) < 0.05);
}

#[test]
fn an_item_is_carried_into_a_zone_and_put_down() {
    let props = json!([
        { "id": "gem", "type": "item", "at": [6, 5] },
        { "id": "goal", "type": "zone", "rect": [10, 4, 4, 2], "detects": "gem" },
    ]);
    let mut world = world(json!({ "player": { "at": [5, 5] }, "props": props, "win": "goal and gem.off" }));
    world.step(&[Command::Interact, Command::Move(Point::X)]);
    run_until(&mut world, 2.0, |world| is_on(world, "goal"));
    assert_eq!(world.outcome(), None);
    world.step(&[Command::Interact]);
    assert_eq!(world.outcome(), Some(Outcome::Won));
}

#[test]
fn a_tree_can_break_a_light_and_fetch_an_item() {
    let steps = json!([
        { "type": "recall", "what": "light", "into": "it" }, { "type": "throw", "target": "$it" },
        { "type": "recall", "named": "gem", "into": "it" }, { "type": "move_to", "target": "$it" },
        { "type": "interact", "target": "$it" }, { "type": "move_to", "target": "$self.home" },
        { "type": "put_down" }, { "type": "wait", "seconds": 99 },
    ]);
    let mut world = world(json!({
        "lights": [{ "id": "lamp", "type": "point", "at": [12, 7] }],
        "props": [{ "type": "item", "at": [8, 5] }, { "id": "gem", "type": "item", "at": [12, 3] }],
        "agents": [{ "at": [5, 5], "tree": { "root": { "type": "sequence", "children": steps } } }],
        "win": "lamp.broken and not gem and distance(@gem, [5, 5]) < 0.2",
    }));
    run_until(&mut world, 8.0, |world| world.outcome() == Some(Outcome::Won));
}

#[test]
fn every_problem_with_lights_and_props_is_placed() {
    let folder = crate::project::tests::folder(&[]);
    let text = r#"{ "kind": "level", "size": [20, 20], "walls": [{ "rect": [0, 0, 5, 5] }],
"lights": [{ "type": "point", "at": [2, 2] }, { "type": "directional", "radius": 3 }],
"props": [{ "id": "d", "type": "door", "rect": [8, 8, 2, 2], "key": "kye" }, { "id": "key", "type": "item", "at": [6, 6] },
  { "id": "d", "type": "zone", "rect": [1, 1, 1, 1], "detects": "nobody" }],
"player": { "at": [9, 9] }, "agents": [{ "at": [15, 15], "route": [[1, 1]] }], "win": "key.dead" }"#;
    let problems = |text: &str| -> Problems {
        let path = folder.path().join("level.json");
        std::fs::write(&path, text).unwrap();
        Project::built_in(crate::registry()).load_level(path.to_str().unwrap()).err().unwrap()
    };
    let found: Vec<_> = problems(text).iter().map(|p| format!("{} {}", p.line, p.message)).collect();
    let expected = [
        "2 \"light_1\" is inside a wall, or outside the level",
        "2 unknown field \"radius\" in this directional",
        "3 the level has no item named \"kye\"",
        "4 duplicate id \"d\"",
        "4 the level has no body, team, tag or item named \"nobody\"",
        "5 \"player\" starts inside a closed door",
        "5 this route point is inside a wall, or outside the level",
        "5 \"key\" has no signal \"dead\"",
    ];
    assert_eq!(found, expected);
    assert!(problems(&text.replace("\"door\"", "\"dor\"")).to_string().contains("did you mean \"door\"?"));
}
