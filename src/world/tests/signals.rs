//! Trees that read, wait for and set signals.

use super::{
    wiring::{relay, set},
    *,
};

fn sequence(children: Plain) -> Plain {
    json!({ "root": { "type": "sequence", "children": children } })
}

#[test]
fn a_guard_who_sees_the_player_runs_to_the_alarm_lever() {
    let raise = json!({ "root": { "type": "sequence", "children": [
        { "type": "wait_for_signal", "signal": "sentry.alert" },
        { "type": "recall", "what": "lever", "into": "lever" },
        { "type": "move_to", "target": "$lever", "speed": 5, "within": 1 },
        { "type": "interact", "target": "$lever" },
        { "id": "done", "type": "wait", "seconds": 99 }] } });
    let mut world = world(json!({ "player": { "at": [35, 35] },
        "props": [{ "id": "lever", "type": "lever", "at": [12, 7] }, { "id": "gong", "type": "alarm", "at": [20, 20] }],
        "agents": [{ "id": "sentry", "archetype": "guard", "tree": raise, "at": [5, 5] },
                   { "id": "sleeper", "archetype": "guard", "at": [5, 30], "facing": 180 }],
        "circuits": [relay(json!("lever"), json!("gong"))] }));
    run(&mut world, 60);
    assert_eq!((body(&world, "sentry").at, is_on(&world, "gong")), (Point::splat(5.0), false));
    place_player(&mut world, [9.0, 4.0]);
    run_until(&mut world, 6.0, |world| is_on(world, "gong"));
    assert!(body(&world, "sentry").at.distance(Point::new(12.0, 7.0)) < 1.7);
    run(&mut world, 2);
    assert_eq!((leaf(&world, "sentry"), state(&world, "sleeper", "heard")), ("done", json!([20, 20])));
}

#[test]
fn an_infiltrator_cuts_the_lights_and_crosses_unseen() {
    let crossing_is_seen = |cuts: bool| {
        let tree = sequence(json!([
            { "type": "move_to", "target": [5, 5] },
            { "type": "set_signal", "signal": "fuse", "on": cuts },
            { "type": "wait_for_signal", "signal": "lamp.on", "on": !cuts },
            { "type": "move_to", "target": [35, 5] },
            { "id": "across", "type": "wait", "seconds": 99 }]));
        let mut world = world(
            json!({ "ambient": 0.05, "lights": [{ "id": "lamp", "type": "point", "at": [20, 6], "radius": 7 }],
            "props": [{ "id": "fuse", "type": "lever", "at": [5, 4] }], "win": "g.suspicious",
            "agents": [{ "id": "thief", "archetype": "infiltrator", "tree": tree, "at": [2, 5] },
                       { "id": "g", "archetype": "guard", "tree": "idle", "at": [20, 13], "facing": 270 }],
            "circuits": [relay(json!("fuse"), json!("lamp.off"))] }),
        );
        run_until(&mut world, 30.0, |world| leaf(world, "thief") == "across");
        world.outcome().is_some()
    };
    assert_eq!([false, true].map(crossing_is_seen), [true, false]);
}

#[test]
fn a_write_to_a_signal_key_is_seen_by_all_from_the_next_tick() {
    let write = |key: &str, value: Plain| json!({ "type": "set", "key": key, "value": value });
    let writer = sequence(json!([
        write("signal.lamp", json!(false)),
        write("signal.x", json!([3, 4])),
        write("signal.c.in", json!(true))
    ]));
    let reader = json!({ "root": write("seen", json!("=[signal.lamp.on, signal.x, signal.c.out]")) });
    let mut world = world(
        json!({ "lights": [{ "id": "lamp", "type": "point", "at": [9, 9] }], "circuits": [{ "id": "c", "graph": "relay" }],
        "agents": [{ "id": "writer", "at": [3, 3], "tree": writer }, { "id": "reader", "at": [6, 6], "tree": reader }] }),
    );
    let mut seen = || {
        world.step(&[]);
        world.task("reader").unwrap().blackboard().get("seen").to_string()
    };
    assert_eq!([seen(), seen()], ["[true, null, false]", "[false, [3, 4], true]"]);
}

#[test]
fn a_signal_that_cannot_be_set_is_refused() {
    let tree = json!({ "root": { "type": "selector", "children": [
        { "type": "set_signal", "signal": "player.dead" },
        { "type": "wait_for_signal", "signal": "gate.ajar" },
        { "id": "both_failed", "type": "wait" }] } });
    let mut world =
        world(json!({ "player": { "at": [9, 9] }, "agents": [{ "id": "a", "at": [3, 3], "tree": tree }] }));
    let events = world.step(&[set("player.dead", true)]);
    assert_eq!(events, [Event::Refused("the signal \"player.dead\" can be read, but not set".to_owned())]);
    assert_eq!(leaf(&world, "a"), "both_failed");
}
