//! A million things that come and go.

use super::*;

const THINGS: usize = 1_000_000;
const A_TICK: usize = 100;

#[test]
#[ignore = "it takes a while"]
fn a_million_things_are_spawned_and_removed_in_level_memory() {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    // Each leaves all the traces that it can: a claim, an event, a sum, a step, and a name in others' minds.
    let life = json!({ "type": "finally", "children": [
        { "type": "claim", "what": "$self.id", "children": [{ "type": "wander", "seconds": "=random(0.01, 0.08)" }] },
        { "type": "send", "event": "gone", "to": "director", "value": "$self.id" },
        { "type": "add", "key": "var.gone" },
        { "type": "remove" }] });
    let mote = json!({ "tags": ["mote"], "solid": false, "sight": { "range": 2 }, "tree": { "root": life } });
    let spawn = json!({ "type": "spawn", "archetype": mote, "at": "=[random(1, 99), random(1, 99)]", "into": "last" });
    let watcher = json!({ "type": "find", "tag": "mote", "where": "get(it, 'health') > 0", "into": "one", "all": "all" });
    let file = json!({ "kind": "level", "size": [100, 100], "variables": { "gone": 0 },
        "tree": { "root": { "type": "for_each", "in": A_TICK, "into": "n", "children": [spawn] } },
        "scatter": [{ "count": 10, "tree": { "root": watcher } }] });
    let mut world = World::new(&Soak { file, seed: 1, ticks: 0 }.level(), 1);
    let mut kibs = Vec::new();
    for _ in 0..10 {
        for _ in 0..THINGS / A_TICK / 10 + 1 {
            world.step(&[]);
        }
        kibs.push(live_bytes() >> 10);
    }
    println!("{kibs:?} KiB");
    assert!(world.variable("gone").unwrap().as_number().unwrap() >= THINGS as f64);
    assert!(kibs[9] <= kibs[1] + kibs[1] / 20 + (EBB >> 10), "{kibs:?} KiB");
}
