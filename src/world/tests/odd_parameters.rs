//! Leaves that are given a point to strike, or no speed to move at.

use super::*;
use crate::tree::Happening;

/// The agent `a`, at [5, 5] beside the player, runs `node` as `it` and then waits in `done` or `failed`.
fn trying(mut node: Plain, mut agent: Plain, walls: Plain) -> World {
    node["id"] = "it".into();
    let wait = |id| json!({ "id": id, "type": "wait", "seconds": 9999 });
    let root = json!({ "type": "selector", "children": [
        { "type": "sequence", "children": [node, wait("done")] }, wait("failed")] });
    agent["id"] = "a".into();
    agent["at"] = json!([5, 5]);
    agent["tree"] = json!({ "blackboard": { "back": -3, "spot": [6, 5] }, "root": root });
    world(json!({ "player": { "at": [6, 5] }, "walls": walls, "agents": [agent] }))
}

#[test]
fn attack_swings_at_a_point_in_reach_and_hits_who_is_there() {
    for (target, end, is_hit) in [
        (json!([6, 5]), "done", true),
        (json!("$spot"), "done", true),
        (json!("=position(@player)"), "done", true),
        (json!([3, 5]), "done", false),
        (json!([15, 5]), "failed", false),
        (json!([5, 9]), "failed", false),
    ] {
        let node = json!({ "type": "attack", "target": target });
        let mut world = trying(node, json!({ "attack": { "reach": 5 } }), json!([{ "rect": [0, 7, 9, 1] }]));
        let has_hit = run(&mut world, 90).iter().any(|event| matches!(event, Event::Hit { .. }));
        assert_eq!((leaf(&world, "a"), has_hit), (end, is_hit), "{target}");
    }
}

#[test]
fn a_leaf_with_somewhere_to_go_and_no_speed_fails_and_says_why() {
    for mut node in [
        json!({ "type": "move_to", "target": [30, 5] }),
        json!({ "type": "flee", "from": [6, 5] }),
        json!({ "type": "follow", "leader": { "entity": "player" } }),
        json!({ "type": "patrol" }),
    ] {
        for speed in [json!("$back"), json!(0)] {
            node["speed"] = speed;
            let mut world = trying(node.clone(), json!({ "route": [[5, 5], [20, 20]] }), json!([]));
            let (_, traces) = world.step_watched(&[], &|_, _| true);
            let says_why = traces[0].events.iter().any(
                |event| matches!(&event.what, Happening::Reason(reason) if reason.contains("`speed` is not above 0")),
            );
            assert_eq!((leaf(&world, "a"), says_why), ("failed", true), "{node}");
        }
    }
}

#[test]
fn staying_where_it_is_takes_no_speed() {
    for (node, end) in [
        (json!({ "type": "move_to", "target": [5, 5], "speed": 0 }), "done"),
        (json!({ "type": "patrol", "speed": 0 }), "it"),
    ] {
        let mut world = trying(node, json!({}), json!([]));
        run(&mut world, 5);
        assert_eq!(leaf(&world, "a"), end);
    }
}

#[test]
fn a_walker_that_is_held_to_no_speed_gives_up() {
    let node = json!({ "type": "crouch", "children": [{ "type": "move_to", "target": [5, 30] }] });
    let mut world = trying(node, json!({ "crouch_speed": 0 }), json!([]));
    run_until(&mut world, 7.0, |world| leaf(world, "a") == "failed");
}
