//! Circuits in a level: their bindings, their edits and their state.

use super::*;
use crate::{circuit::CircuitSource, project::tests::level_problems, test_circuits::sketch};

pub(super) fn relay(from: Plain, to: Plain) -> Plain {
    json!({ "graph": "relay", "inputs": { "in": from }, "outputs": { "out": to } })
}

pub(super) fn set(signal: &str, on: bool) -> Command {
    Command::SetSignal { signal: signal.into(), on }
}

fn flags(ids: &str) -> Vec<Plain> {
    ids.split(' ').map(|id| json!({ "id": id, "type": "flag" })).collect()
}

fn source(name: &str, json: Plain) -> CircuitSource {
    CircuitSource { name: name.into(), json: json.to_string().into() }
}

fn refusal(world: &mut World, command: Command) -> String {
    let hash = world.hash();
    let events = world.apply(&[command]);
    assert_eq!(world.hash(), hash);
    let [Event::Refused(reason)] = &events[..] else { panic!("{events:?}") };
    reason.clone()
}

#[test]
fn several_drivers_of_one_pin_are_ored() {
    let mut world = world(json!({ "props": flags("a b c out"),
        "circuits": [relay(json!(["a", "b"]), json!("out")), relay(json!("c.on"), json!(["out.on"]))] }));
    let steps = [
        ("a", true, true),
        ("c", true, true),
        ("a", false, true),
        ("c", false, false),
        ("b", true, true),
        ("out", false, true),
        ("out", true, true),
        ("b", false, true),
        ("out", false, false),
    ];
    for (signal, on, expected) in steps {
        world.step(&[set(signal, on)]);
        assert_eq!(is_on(&world, "out"), expected, "after {signal} = {on}");
    }
}

#[test]
fn a_change_crosses_circuits_in_one_tick_whatever_their_order_and_a_channel_takes_one() {
    let channel = json!({ "l": { "channel": "bell" } });
    let mut world = world(json!({ "player": { "at": [5, 5] },
        "props": [{ "id": "near", "type": "flag" }, { "id": "far", "type": "flag" },
                  { "id": "lever", "type": "lever", "at": [6, 5] }],
        "circuits": [
            { "graph": sketch("l:loop out:output", "l>out", channel.clone()), "outputs": { "out": "far" } },
            { "id": "third", "graph": "relay", "outputs": { "out": "near" } },
            { "id": "second", "graph": "relay", "inputs": { "in": "first.out" }, "outputs": { "out": "third.in" } },
            { "id": "first", "graph": "relay", "inputs": { "in": "lever" } },
            { "graph": sketch("in:input l:loop", "in>l", channel), "inputs": { "in": "lever" } },
        ] }));
    let mut after = |commands: &[Command]| {
        world.step(commands);
        ["near", "far"].map(|flag| is_on(&world, flag))
    };
    assert_eq!(
        [after(&[]), after(&[Command::Interact]), after(&[])],
        [[false, false], [true, false], [true, true]]
    );
    assert_eq!([after(&[Command::Interact]), after(&[])], [[false, true], [false, false]]);
}

#[test]
fn a_node_with_notify_tells_the_game_and_is_a_signal() {
    let graph = sketch("in:input n:not", "in>n", json!({ "n": { "notify": true } }));
    let mut world = world(json!({ "props": flags("a"), "win": "not c.n",
        "circuits": [{ "id": "c", "graph": graph, "inputs": { "in": "a" } }] }));
    let told = |on| Event::Notified { circuit: "c".into(), node: "n".into(), on };
    assert_eq!(run(&mut world, 3), [told(true)]);
    assert_eq!(world.step(&[set("a", true)])[1..], [told(false), Event::Ended(Outcome::Won)]);
}

fn counting_world() -> World {
    let graph = json!("flip");
    world(json!({ "props": flags("a b x y"), "circuits": [
        { "id": "one", "graph": graph, "inputs": { "in": "a" }, "outputs": { "out": "x" } },
        { "id": "two", "graph": graph, "inputs": { "in": "b" }, "outputs": { "out": "y" } }] }))
}

#[test]
fn an_edit_reaches_every_instance_at_once_and_each_keeps_its_state() {
    let mut world = counting_world();
    world.step(&[set("a", true)]);
    let inverted = sketch("in:input state:toggle n:not out:output", "in>state state>n n>out", json!({}));
    world.apply(&[Command::EditCircuit(source("flip", inverted))]);
    assert_eq!(["x", "y"].map(|flag| is_on(&world, flag)), [false, true]);

    world.apply(&[Command::RenameCircuit { from: "flip".into(), to: "flop".into() }]);
    assert!(world.stage.circuit_named("flip").is_none() && world.stage.circuit_named("flop").is_some());
    assert_eq!(world.stage.circuits.instance("one").unwrap().board.is_on("state"), Some(true));
    let broken = source("flop", sketch("n:not", "n>n", json!({})));
    assert!(refusal(&mut world, Command::EditCircuit(broken)).contains("n > n"));
}

#[test]
fn a_binding_outlasts_an_edit_that_removes_its_port() {
    let mut world = world(json!({ "props": flags("a x"), "win": "c.out and false",
        "circuits": [{ "id": "c", "graph": "relay", "inputs": { "in": "a" }, "outputs": { "out": "x" } }] }));
    world.step(&[set("a", true)]);
    let whole = world.stage.circuit_named("relay").unwrap().source().clone();
    world.step(&[Command::EditCircuit(source("relay", sketch("", "", json!({}))))]);
    assert!(!is_on(&world, "x"));
    let mut world = World::restore(world.snapshot(), crate::registry()).unwrap();
    world.step(&[Command::EditCircuit(whole)]);
    assert!(is_on(&world, "x"));
}

#[test]
fn an_input_can_be_forced_and_an_instance_rebound_added_and_removed() {
    let mut world = counting_world();
    let force = |on| Command::ForceInput { instance: "one".into(), input: "in".into(), on };
    world.apply(&[force(Some(false)), set("a", true)]);
    assert!(!is_on(&world, "x"));
    world.apply(&[force(None)]);
    assert!(is_on(&world, "x"));

    let bind = |instance: &str, graph, to: &str| {
        let bindings = Bindings { outputs: [("out".into(), vec![to.into()])].into(), ..Bindings::default() };
        Command::BindCircuit { instance: instance.into(), graph, bindings }
    };
    world.apply(&[bind("one", None, "y")]);
    assert_eq!(["x", "y"].map(|flag| is_on(&world, flag)), [false, true]);
    assert!(refusal(&mut world, bind("one", None, "z")).contains("nothing named \"z\""));
    assert!(refusal(&mut world, bind("one", None, "x.broken")).contains("not set"));

    let always = || Some(source("always", sketch("k:constant out:output", "k>out", json!({}))));
    assert!(refusal(&mut world, bind("a", always(), "x")).contains("taken"));
    world.apply(&[bind("three", always(), "x")]);
    assert!(is_on(&world, "x"));
    world.apply(&[Command::RemoveCircuit("three".into())]);
    assert!(!is_on(&world, "x"));
}

#[test]
fn a_restored_world_continues_in_the_middle_of_clocks_delays_and_channels() {
    let channel = json!({ "channel": "beat" });
    let times = json!({ "c": { "on": 0.1, "off": 0.05 }, "d": { "seconds": 0.4 }, "l": channel, "n": { "count": 5, "wrap": true } });
    let start = world(json!({ "props": flags("x"), "circuits": [
        { "graph": sketch("c:clock d:delay l:loop", "c>d d>l", times.clone()) },
        { "graph": sketch("l:loop n:counter out:output", "l>n n>out", times), "outputs": { "out": "x" } }] }));
    for ticks in [0, 1, 30, 47] {
        let mut world = start.clone();
        run(&mut world, ticks);
        let saved = serde_json::to_string(&world.snapshot()).unwrap();
        let mut restored = World::restore(serde_json::from_str(&saved).unwrap(), crate::registry()).unwrap();
        let events = run(&mut world, 120);
        assert!(events.len() >= 2);
        assert_eq!((run(&mut restored, 120), restored.hash()), (events, world.hash()));
    }
}

#[test]
fn what_a_circuit_remembers_is_in_the_hash_and_an_idle_board_is_not_copied() {
    let graph = sketch("in:input n:counter", "in>n", json!({}));
    let mut idle = world(json!({ "circuits": [{ "id": "c", "graph": graph }] }));
    run(&mut idle, 1);
    let (mut pressed, earlier) = (idle.clone(), idle.clone());
    pressed.step(&[set("c.in", true), set("c.in", false)]);
    idle.step(&[]);
    assert_ne!(pressed.hash(), idle.hash());
    assert!(Arc::ptr_eq(&idle.stage.circuits.instances[0].board, &earlier.stage.circuits.instances[0].board));
}

#[test]
fn the_wiring_says_what_is_behind_a_signal() {
    let graph = sketch("a:input b:input aside:input g:and open:output", "a>g b>g g>open", json!({}));
    let mut world = world(json!({
        "props": [{ "id": "left", "type": "lever", "at": [3, 4], "on": true }, { "id": "right", "type": "lever", "at": [5, 4] },
                  { "id": "gate", "type": "door", "rect": [9, 9, 1, 2] }],
        "circuits": [{ "id": "lock", "graph": graph, "inputs": { "a": "left" }, "outputs": { "open": "gate" } },
                     { "id": "far", "graph": "relay", "inputs": { "in": "right" }, "outputs": { "out": "lock.b" } }] }));
    run(&mut world, 1);
    let behind = |signal| {
        let drivers = world.stage.causes_of(signal).unwrap().drivers;
        let sources = drivers.into_iter().flat_map(|driver| driver.inputs).flat_map(|input| input.sources);
        sources.map(|(name, on)| format!("{name}={on}")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(["gate", "far.out", "right"].map(behind), ["left=true far.out=false", "right=false", ""]);
    let [link] = &world.stage.links_to("left")[..] else { panic!() };
    assert_eq!(
        (&*link.instance, &*link.port, link.on, link.at),
        ("lock", "a", true, Some(Point::new(3.0, 4.0)))
    );
}

#[test]
fn mistakes_in_bindings_and_devices_are_named() {
    let tree =
        json!({ "root": { "type": "check", "if": "signal.levers or signal.gate.ajar or signal.ours" } });
    let problems = level_problems(json!({
        "props": [{ "id": "lever", "type": "lever", "at": [3, 4] }, { "id": "gate", "type": "door", "rect": [9, 9, 1, 2] },
                  { "id": "plate", "type": "plate", "rect": [1, 1, 1, 1], "detects": ["crates", "ghosts"] },
                  { "type": "emitter", "at": [2, 2], "emitter": "fireworks" }, { "type": "crate", "at": [0.2, 5] },
                  { "type": "tripwire", "from": [1, 1], "to": [1, 1] }],
        "agents": [{ "at": [5, 5], "tree": tree }],
        "circuits": [{ "id": "gate", "graph": "relay", "inputs": { "inn": "lever", "in": ["levr", "lever.up"] }, "outputs": { "out": "plate" } }] }));
    let expected = [
        "no body, team, tag or item named \"ghosts\"",
        "no emitter named \"fireworks\"",
        "overlaps a wall",
        "has no length",
        "uses signal.levers, but the level has nothing named",
        "uses signal.gate.ajar, but \"gate\" has no signal \"ajar\"",
        "duplicate id \"gate\"",
        "has no input \"inn\"",
        "nothing named \"levr\"",
        "\"lever\" has no signal \"up\"",
        "\"plate\" can be read, but not set",
    ];
    assert_eq!(problems.iter().count(), expected.len(), "{problems}");
    assert!(
        problems.iter().zip(expected).all(|(problem, part)| problem.message.contains(part)),
        "{problems}"
    );
}

#[test]
fn a_state_line_shows_each_circuit_and_a_locked_door() {
    let graph = sketch("i:input n:not o:output", "i>n n>o", json!({ "n": { "notify": true } }));
    let mut world = world(json!({
        "props": [{ "id": "f", "type": "flag" }, { "id": "gate", "type": "door", "rect": [9, 9, 1, 2] }],
        "circuits": [{ "id": "k", "graph": graph, "inputs": { "i": "f" }, "outputs": { "o": "gate.locked" } }] }));
    for (on, gate) in [(false, json!({ "on": false, "locked": true })), (true, json!({ "on": false }))] {
        world.step(&[set("f", on)]);
        let line = world.state_line();
        let circuit = json!({ "inputs": { "i": on }, "outputs": { "o": !on }, "notify": { "n": !on } });
        assert_eq!((&line["circuits"]["k"], &line["props"]["gate"]), (&circuit, &gate));
    }
}

#[test]
fn a_binding_that_is_an_expression_is_told_so() {
    for text in ["not f", "!f", "f and f", "f.on == 1"] {
        let problems =
            level_problems(json!({ "props": flags("f"), "circuits": [relay(json!(text), json!([]))] }));
        assert!(problems.to_string().contains("not an expression"), "{problems}");
    }
}
