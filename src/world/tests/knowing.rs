//! `find`, `get` and `knows`.

use super::*;
use crate::Value;

fn thing(id: &str, at: [f64; 2], health: u32) -> Plain {
    json!({ "id": id, "at": at, "tags": ["food"], "health": health, "shows": ["ripe"], "blackboard": { "ripe": health > 10 } })
}

fn found(more: Plain, find: Plain) -> String {
    let seeker = json!({ "id": "seeker", "at": [10, 10], "tree": { "root": with(json!({ "type": "find", "tag": "food", "into": "it_is" }), find) } });
    let agents = [
        with(seeker, more),
        thing("near", [13.0, 10.0], 5),
        thing("rich", [17.0, 11.5], 40),
        thing("behind", [8.0, 10.0], 90),
    ];
    let mut world = world(json!({ "agents": agents }));
    run(&mut world, 1);
    key(&world, "seeker", "it_is").to_string()
}

#[test]
fn find_reaches_only_what_is_sensed_unless_the_data_says_otherwise() {
    let best = json!({ "score": "get(it, 'health')" });
    assert_eq!(found(json!({}), json!({})), "@near");
    assert_eq!(found(json!({}), best.clone()), "@rich");
    assert_eq!(found(json!({}), json!({ "where": "get(it, 'ripe')" })), "@rich");
    assert_eq!(found(json!({}), json!({ "where": "get(it, 'ripe')", "within": 4 })), "null");
    assert_eq!(found(json!({ "knows": "food" }), best.clone()), "@behind");
    assert_eq!(found(json!({ "knows": ["behind"] }), json!({})), "@behind");
    assert_eq!(found(json!({ "sight": { "range": 0 } }), best), "null");
}

#[test]
fn get_gives_what_was_last_seen() {
    let watcher = json!({ "id": "w", "at": [10, 10], "tree": { "root": { "type": "set", "key": "seen", "value": "=[get(@a, 'health'), get(@a, 'at'), get(@a, 'team')]" } } });
    let steps = json!([{ "type": "wait", "seconds": 0.5 }, { "type": "teleport", "to": [2, 2] }, { "type": "change_health", "by": -7 }]);
    let mut world = world(json!({ "agents": [watcher, doing("a", [14.0, 10.0], steps)] }));
    run(&mut world, 60);
    assert_eq!(key(&world, "w", "seen").to_string(), "[50, [14, 10], 'enemies']");
}

#[test]
fn a_leaf_cannot_change_what_its_agent_does_not_know_of() {
    let agents = [
        doing("a", [10.0, 10.0], json!([{ "type": "remove", "target": { "entity": "b" } }])),
        thing("b", [3.0, 3.0], 5),
    ];
    let mut world = world(json!({ "agents": agents }));
    assert_eq!(failures(&mut world, "a"), "it does not know of `b`");
    assert!(world.position("b").is_some());
}

#[test]
fn an_expression_measures_places() {
    let steps = json!([{ "type": "generate_places", "points": [[4, 4], [9, 6], [12, 3]] },
        { "type": "filter_places", "expression": "it[0] < 10", "min": 1 }, { "type": "score_places", "expression": "it[1]" }, { "type": "pick_place", "into": "best" }]);
    let mut world = world(json!({ "agents": [doing("a", [10.0, 10.0], steps)] }));
    run(&mut world, 2);
    assert_eq!(key(&world, "a", "best"), Value::Point([9.0, 6.0].into()));
}
