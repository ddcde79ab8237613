//! A level's starting state is no press to its circuits.

use super::{wiring::set, *};
use crate::test_circuits::sketch;

/// Its circuit `flip` reads `signal`, and comes before `others`.
fn level_with(signal: &str, others: Plain) -> World {
    let mut circuits = vec![json!({ "id": "flip", "graph": "flip", "inputs": { "in": signal } })];
    circuits.extend(others.as_array().unwrap().iter().cloned());
    world(json!({ "player": { "at": [5, 5] }, "circuits": circuits, "props": [
        { "id": "lever", "type": "lever", "at": [6, 5], "on": true },
        { "id": "plate", "type": "plate", "rect": [9, 9, 2, 2] }, { "type": "crate", "at": [10, 10] },
        { "id": "zone", "type": "zone", "rect": [4, 4, 2, 2] },
        { "id": "door", "type": "door", "rect": [20, 20, 1, 2] }, { "id": "flag", "type": "flag" }] }))
}

fn has_flipped(world: &World) -> bool {
    world.signal("flip.out").unwrap().is_truthy()
}

/// Through a save on every tick.
fn run_saving(world: &mut World, ticks: u64) {
    for _ in 0..ticks {
        let saved = serde_json::to_string(&world.snapshot()).unwrap();
        let mut restored = World::restore(serde_json::from_str(&saved).unwrap(), crate::registry()).unwrap();
        assert_eq!((restored.step(&[]), restored.hash()), (world.step(&[]), world.hash()));
    }
}

#[test]
fn a_signal_that_starts_on_is_no_press() {
    for signal in ["lever", "plate", "zone", "door.off", "player.alive", "player.health"] {
        let mut world = level_with(signal, json!([]));
        run_saving(&mut world, 3);
        assert!(world.signal("flip.in").unwrap().is_truthy() && !has_flipped(&world), "{signal}");
    }
}

#[test]
fn what_happens_on_the_first_tick_is_a_press() {
    let inverted = || json!([{ "id": "not", "graph": "invert", "inputs": { "in": "lever" } }]);
    for (signal, command) in
        [("lever.off", Command::Interact), ("not.out", Command::Interact), ("flag", set("flag", true))]
    {
        let mut world = level_with(signal, inverted());
        world.step(&[command]);
        assert!(has_flipped(&world), "{signal}");
    }
}

#[test]
fn only_a_constant_presses_through_other_circuits_props_and_channels() {
    for (source, is_press) in [("not", false), ("constant", true)] {
        let params = || json!({ "l": { "channel": "bell" }, "d": { "seconds": 0.05 } });
        let at_once = sketch(&format!("s:{source} in:input out:output"), "s>out", params());
        let late = sketch(&format!("s:{source} d:delay out:output"), "s>d d>out", params());
        let sender = sketch(&format!("s:{source} l:loop"), "s>l", params());
        let receiver = sketch("l:loop out:output", "l>out", params());
        for (signal, others) in [
            ("c.out", json!([{ "id": "c", "graph": at_once }])),
            ("c.out", json!([{ "id": "c", "graph": at_once, "inputs": { "in": "flip.out" } }])),
            ("door", json!([{ "graph": at_once, "outputs": { "out": "door" } }])),
            ("flag", json!([{ "graph": late, "outputs": { "out": "flag" } }])),
            ("c.out", json!([{ "graph": sender }, { "id": "c", "graph": receiver }])),
        ] {
            let mut world = level_with(signal, others.clone());
            run_saving(&mut world, 6);
            assert!(world.signal("flip.in").unwrap().is_truthy(), "{others}");
            assert_eq!(has_flipped(&world), is_press, "{others}");
        }
    }
}

#[test]
fn a_prop_that_a_circuit_started_on_presses_when_it_next_turns_on() {
    let not = json!([{ "graph": "invert", "inputs": { "in": "flag" }, "outputs": { "out": "door" } }]);
    let mut world = level_with("door", not);
    run(&mut world, 2);
    for on in [true, false] {
        assert!(!has_flipped(&world));
        world.step(&[set("flag", on)]);
    }
    assert!(has_flipped(&world));
}
