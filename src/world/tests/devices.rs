//! The props that circuits read and drive.

use super::{
    wiring::{relay, set},
    *,
};

const EAST: Command = Command::Move(Point::X);
const STAND: Command = Command::Move(Point::ZERO);

fn prop_at(world: &World, id: &str) -> Point {
    world.stage.props().find(|(_, plan, _)| plan.id.as_str() == id).unwrap().2.at
}

fn ticks_on(world: &mut World, prop: &str) -> usize {
    (0..600).take_while(|_| (is_on(world, prop), world.step(&[])).0).count()
}

/// A wall at x = 10 with a gate in it, and a plate to the west.
fn gate_level(plate: Plain, more_props: Plain) -> Plain {
    let mut props = vec![json!({ "id": "gate", "type": "door", "rect": [10, 4, 1, 2] }), plate];
    props[1]["id"] = "plate".into();
    props[1]["type"] = "plate".into();
    props[1]["rect"] = json!([5, 4.5, 1, 1]);
    props.extend(more_props.as_array().unwrap().iter().cloned());
    json!({ "size": [20, 10], "ambient": 0, "walls": [{ "rect": [10, 0, 1, 4] }, { "rect": [10, 6, 1, 4] }],
        "lights": [{ "id": "lamp", "type": "point", "at": [13, 5], "radius": 9 }], "player": { "at": [2, 5] },
        "props": props, "circuits": [relay(json!("plate"), json!(["gate"]))] })
}

#[test]
fn a_plate_opens_a_door_to_paths_sight_and_light_on_the_tick_that_it_is_pressed() {
    let mut world = world(gate_level(json!({}), json!([])));
    world.step(&[EAST]);
    for _ in 0..90 {
        world.step(&[]);
        let (stage, player, beyond) = (&world.stage, body(&world, PLAYER), Point::new(15.0, 5.0));
        let is_pressed = (5.0..6.0).contains(&player.at.x);
        let ways = [
            stage.path_for(player, player.at, beyond).is_some(),
            stage.opaque().is_clear(player.at, beyond, 0.0),
        ];
        assert_eq!(
            (is_on(&world, "gate"), ways, player.brightness > 0.0),
            (is_pressed, [is_pressed; 2], is_pressed)
        );
    }
    assert!(body(&world, PLAYER).at.x > 6.0);
}

#[test]
fn a_wired_door_is_not_moved_by_hand_and_does_not_close_on_a_body() {
    let mut world = world(gate_level(json!({ "hold": 1 }), json!([])));
    place_player(&mut world, [9.4, 5.0]);
    world.step(&[Command::Interact]);
    assert!(!is_on(&world, "gate"));
    place_player(&mut world, [5.5, 5.0]);
    run(&mut world, 1);
    place_player(&mut world, [10.5, 5.0]);
    assert_eq!(ticks_on(&mut world, "plate"), 61);
    assert!(is_on(&world, "gate"));
    world.step(&[EAST]);
    run_until(&mut world, 1.0, |world| !is_on(world, "gate"));
    assert!(body(&world, PLAYER).at.x > 11.3);
}

#[test]
fn a_crate_goes_straight_and_weighs_down_a_plate_that_the_player_cannot() {
    let mut world = world(gate_level(
        json!({ "detects": "crates" }),
        json!([{ "id": "box", "type": "crate", "at": [3.5, 5.2] }]),
    ));
    world.step(&[EAST]);
    run_until(&mut world, 3.0, |world| is_on(world, "gate"));
    world.step(&[STAND]);
    assert_eq!(prop_at(&world, "box").y, 5.2);
    place_player(&mut world, [2.0, 2.0]);
    assert_eq!(ticks_on(&mut world, "gate"), 600);

    place_player(&mut world, [5.5, 5.0]);
    world.step(&[set("box.reset", true)]);
    assert_eq!((prop_at(&world, "box"), is_on(&world, "plate")), (Point::new(3.5, 5.2), false));
}

#[test]
fn a_crate_stops_at_a_wall_or_a_crate_and_stops_its_pusher() {
    for (other, end) in [([3.0, 1.0], 7.55), ([6.0, 5.0], 5.1)] {
        let mut world = world(json!({ "size": [8, 10], "player": { "at": [2, 5] },
            "props": [{ "id": "box", "type": "crate", "at": [4, 5] }, { "type": "crate", "at": other }] }));
        world.step(&[EAST, Command::Stance(Stance::Run)]);
        run(&mut world, 240);
        let (at, player) = (prop_at(&world, "box"), body(&world, PLAYER).at);
        assert!(
            (at.x - end).abs() < 0.04 && at.x < end + 1e-5 && (at.x - player.x - 0.8).abs() < 1e-3,
            "{at} {player}"
        );
    }
}

#[test]
fn a_door_waits_for_a_crate() {
    let mut world =
        world(json!({ "props": [{ "id": "door", "type": "door", "rect": [4, 4, 1, 2], "on": true },
        { "type": "crate", "at": [3.7, 5] }] }));
    world.step(&[set("door", false)]);
    assert!(is_on(&world, "door"));
}

#[test]
fn a_button_is_on_for_its_time_and_a_lever_until_it_is_pulled_again() {
    for (kind, hold, ticks) in [("button", Some(0.5), 30), ("button", Some(0.0), 1), ("lever", None, 600)] {
        let mut prop = json!({ "id": "it", "type": kind, "at": [6, 5] });
        if let Some(hold) = hold {
            prop["hold"] = hold.into();
        }
        let mut world = world(json!({ "player": { "at": [5, 5] }, "props": [prop] }));
        world.step(&[Command::Interact]);
        assert_eq!(ticks_on(&mut world, "it"), ticks);
        world.step(&[Command::Interact]);
        assert_eq!(is_on(&world, "it"), kind == "button");
    }
}

#[test]
fn each_press_of_a_button_is_a_rise_however_soon_it_follows_the_last() {
    for (hold, gap) in [(0.5, 2), (0.5, 20), (0.5, 30), (0.5, 31), (0.0, 2)] {
        let graph = crate::test_circuits::sketch(
            "i:input c:counter o:output",
            "i>c c>o",
            json!({ "c": { "count": 4 } }),
        );
        let mut world = world(json!({ "player": { "at": [5, 5] },
            "props": [{ "id": "it", "type": "button", "at": [6, 5], "hold": hold }],
            "circuits": [{ "id": "knocks", "graph": graph, "inputs": { "i": "it" } }] }));
        for press in 1..=4 {
            world.step(&[Command::Interact]);
            run(&mut world, gap - 1);
            assert_eq!(world.signal("knocks.o"), Some((press == 4).into()), "{hold} s, every {gap} ticks");
        }
    }
}

#[test]
fn a_tripwire_catches_the_fastest_body_but_only_those_it_detects() {
    let wire = |id, detects| json!({ "id": id, "type": "tripwire", "from": [10, 0], "to": [10, 9], "detects": detects, "hold": 5 });
    let mut world = world(json!({ "player": { "at": [2.6, 5], "radius": 0.1, "speeds": { "walk": 100 } },
        "agents": [{ "id": "far", "at": [30, 30] }], "props": [wire("ours", json!(["far", "player"])), wire("theirs", json!("enemies"))] }));
    world.step(&[EAST]);
    run(&mut world, 20);
    assert_eq!(["ours", "theirs"].map(|wire| is_on(&world, wire)), [true, false]);
}

#[test]
fn bodies_items_and_lights_are_signals_that_win_and_lose() {
    let level = |signal: &str, verdict: &str| {
        world(json!({ "player": { "at": [5, 5] }, "lose": "false",
        "lights": [{ "id": "lamp", "type": "point", "at": [20, 20] }], "props": [{ "id": "key", "type": "item", "at": [5.5, 5] }],
        "agents": [{ "id": "g", "archetype": "guard", "tree": "idle", "at": [30, 5], "facing": 180 }],
        "circuits": [relay(json!(signal), json!(verdict))] }))
    };
    for (signal, command) in [
        ("key.held", Command::Interact),
        ("player.carrying", Command::Interact),
        ("g.dead", Command::Kill("g".into())),
        ("lamp.off", set("lamp", false)),
        ("guards.alert", EAST),
        ("g.suspicious", EAST),
    ] {
        for (verdict, outcome) in [("level.win", Outcome::Won), ("level.lose", Outcome::Lost)] {
            let mut world = level(signal, verdict);
            run(&mut world, 5);
            assert_eq!(world.outcome(), None, "{signal}");
            world.step(std::slice::from_ref(&command));
            run_until(&mut world, 9.0, |world| world.outcome() == Some(outcome));
        }
    }
}

#[test]
fn a_guard_hears_an_alarm_and_comes_to_it() {
    let mut world = world(json!({ "props": [{ "id": "gong", "type": "alarm", "at": [5, 5], "radius": 15 }],
        "agents": [{ "id": "near", "archetype": "guard", "at": [17, 5] }, { "id": "far", "archetype": "guard", "at": [35, 35] }] }));
    world.step(&[set("gong", true)]);
    run(&mut world, 2);
    assert_eq!([state(&world, "near", "heard"), state(&world, "far", "heard")], [json!([5, 5]), json!(null)]);
    run_until(&mut world, 15.0, |world| body(world, "near").at.distance(Point::splat(5.0)) < 2.5);
}

#[test]
fn emitters_and_spawners_act_once_or_at_their_interval() {
    let mut world = world(json!({ "props": [{ "id": "go", "type": "flag" },
        { "id": "once", "type": "emitter", "at": [5, 5], "emitter": "heart" }, { "id": "often", "type": "emitter", "at": [5, 5], "interval": 0.5 },
        { "id": "pit", "type": "spawner", "at": [20, 20], "archetype": "monster", "count": 2, "interval": 0.25, "most": 5 }],
        "circuits": [relay(json!("go"), json!(["once", "often", "pit"]))] }));
    assert_eq!(run(&mut world, 10), []);
    world.apply(&[set("go", true)]);
    let events = run(&mut world, 90);
    let emitted = |name: &str| {
        events
            .iter()
            .filter(|event| matches!(event, Event::Emitted { emitter, .. } if emitter.as_str() == name))
            .count()
    };
    assert_eq!(
        (emitted("heart"), emitted("firework"), world.signal("monsters.count")),
        (1, 3, Some(5.0.into()))
    );

    let mut restored = World::restore(world.snapshot(), crate::registry()).unwrap();
    for world in [&mut world, &mut restored] {
        world.step(&[Command::Kill("monster_1".into())]);
        run(world, 20);
    }
    assert_eq!((restored.agents.len(), restored.hash()), (6, world.hash()));
}

#[test]
fn a_message_shows_for_its_time_or_while_it_is_on() {
    let mut world =
        world(json!({ "props": [{ "id": "brief", "type": "message", "text": "Click.", "seconds": 1 },
        { "id": "steady", "type": "message", "text": "Hum.", "seconds": 0 }] }));
    let shown = |world: &World| world.stage.messages().iter().map(|(text, _)| *text).collect::<String>();
    assert_eq!(shown(&world), "");
    world.step(&[set("steady", true)]);
    world.step(&[set("brief", true), set("brief", false)]);
    assert_eq!(shown(&world), "Hum.Click.");
    run(&mut world, 60);
    assert_eq!(shown(&world), "Hum.");
}
