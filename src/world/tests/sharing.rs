//! Variables, claims and events.

use super::*;

fn crowd(count: usize, root: Plain) -> Vec<Plain> {
    let agent = |number: usize| json!({ "id": format!("a{number}"), "at": [2 + number % 30, 2 + number / 30], "tags": ["folk"], "tree": { "root": root } });
    (0..count).map(agent).collect()
}

#[test]
fn no_add_is_lost_even_to_a_reset_on_the_same_tick() {
    let mut world = world(
        json!({ "variables": { "sum": 0, "each": 0 }, "tree": { "root": { "type": "set", "key": "var.each", "value": 0 } },
        "agents": crowd(300, json!({ "type": "sequence", "children": [{ "type": "add", "key": "var.sum" }, { "type": "add", "key": "var.each", "by": 2 }] })) }),
    );
    run(&mut world, 3);
    assert_eq!((variable(&world, "sum"), variable(&world, "each")), (900.0, 600.0));
    assert_eq!(world.state_line()["variables"], json!({ "each": 600, "sum": 900 }));
}

#[test]
fn an_agents_own_set_overwrites_its_earlier_add() {
    let steps = json!([{ "type": "add", "key": "var.n", "by": 5 }, { "type": "set", "key": "var.n", "value": 1 }, { "type": "add", "key": "var.n" }]);
    let mut world = world(json!({ "variables": { "n": 7 }, "tree": once(steps) }));
    run(&mut world, 1);
    assert_eq!(variable(&world, "n"), 2.0);
}

#[test]
fn a_circuit_reads_and_drives_a_variable() {
    let circuit =
        json!({ "graph": "relay", "inputs": { "in": "var.grain" }, "outputs": { "out": "var.fed" } });
    let mut world =
        world(json!({ "variables": { "grain": 0, "fed": false }, "circuits": [circuit], "win": "var.fed" }));
    run(&mut world, 3);
    assert_eq!(world.outcome(), None);
    world.step(&[Command::SetVariable { name: "grain".into(), value: 3.into() }]);
    assert_eq!(world.outcome(), Some(Outcome::Won));
}

/// Each takes turns of a tenth of a second, and waits for `away` when it is refused.
fn takers(away: &[f64], slots: usize) -> World {
    let turn = json!({ "type": "claim", "what": "token", "slots": slots, "children": [{ "type": "sequence", "children": [
        { "type": "add", "key": "turns" }, { "id": "use", "type": "wait", "seconds": 0.1 }] }] });
    let root = json!({ "type": "selector", "children": [turn, { "type": "wait", "seconds": "$away" }] });
    let agents = crowd(away.len(), root)
        .into_iter()
        .zip(away)
        .map(|(agent, away)| with(agent, json!({ "blackboard": { "away": away } })));
    world(json!({ "agents": agents.collect::<Vec<_>>() }))
}

#[test]
fn a_claim_keeps_to_its_slots_and_starves_nobody() {
    for away in [[0.0; 6], [0.0, 0.0, 0.0, 0.37, 1.0, 2.3]] {
        let (mut world, mut most) = (takers(&away, 2), 0);
        for _ in 0..1800 {
            world.step(&[]);
            most = most.max(world.agent_ids().filter(|id| is_active(&world, id, "use")).count());
        }
        let turns: Vec<_> =
            world.agent_ids().map(|id| key(&world, id, "turns").as_number().unwrap_or(0.0)).collect();
        assert!(most == 2 && turns.iter().all(|&turns| turns >= 5.0), "{most}, {turns:?}");
        assert!(
            away[5] > 0.0 || turns.iter().all(|&own| (own - turns[0]).abs() <= 2.0 && own > 50.0),
            "{turns:?}"
        );
    }
}

#[test]
fn a_refusal_names_the_holder_whose_death_frees_the_slot() {
    let root = json!({ "type": "claim", "what": "bed", "children": [{ "id": "sleep", "type": "wait", "seconds": 99 }] });
    let mut world = world(json!({ "agents": crowd(2, root) }));
    run(&mut world, 3);
    assert_eq!(failures(&mut world, "a1"), "'bed' is held by a0");
    world.step(&[Command::Kill("a0".into())]);
    run(&mut world, 1);
    assert_eq!(leaf(&world, "a1"), "sleep");
}

#[test]
fn an_event_reaches_a_tag_on_the_next_tick_once_and_then_is_gone() {
    let listener = json!({ "type": "repeat", "children": [{ "type": "sequence", "children": [
        { "type": "wait_for_event", "event": "bell", "into": "n" }, { "type": "add", "key": "var.heard", "by": "$n" }] }] });
    let mut agents = crowd(3, listener);
    agents.push(doing("late", [5.0, 9.0], json!([{ "type": "wait", "seconds": 0.2 }, { "id": "listen", "type": "wait_for_event", "event": "bell" }])));
    let steps = json!([{ "type": "wait", "seconds": 0.1 }, { "type": "send", "event": "bell", "value": 2, "to": ["folk", { "entity": "a0" }, "late"] }]);
    let mut world = world(json!({ "variables": { "heard": 0 }, "agents": agents, "tree": once(steps) }));
    run(&mut world, 7);
    assert_eq!(variable(&world, "heard"), 0.0);
    run(&mut world, 1);
    assert_eq!(variable(&world, "heard"), 6.0);
    run(&mut world, 30);
    assert_eq!((variable(&world, "heard"), leaf(&world, "late")), (6.0, "listen"));
}
