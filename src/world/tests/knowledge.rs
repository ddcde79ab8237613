//! Leaves go by what the agent last sensed, and not by what has happened since behind its back.

use super::{wiring::set, *};
use crate::expr::Value;

/// `a` faces a door, with its key at its feet. On each tick it runs `leaves`.
fn before_a_door(is_locked: bool, leaves: Plain, sight: Plain) -> World {
    let tried =
        leaves.as_array().unwrap().iter().map(|leaf| json!({ "type": "force_success", "children": [leaf] }));
    let root = json!({ "type": "sequence", "children": Vec::from_iter(tried) });
    let mut world = world(json!({
        "props": [{ "id": "door", "type": "door", "rect": [6, 4, 1, 2], "key": "key", "locked": is_locked },
                  { "id": "key", "type": "item", "at": [5.5, 5] }],
        "agents": [{ "id": "a", "at": [5.2, 5], "sight": sight, "tree": { "root": root } }] }));
    run(&mut world, 2);
    world
}

fn turn_to(world: &mut World, facing: f64) {
    world.stage.bodies[0].facing = facing;
    world.stage.bodies[0].turning_to = facing;
}

/// Whether the tree writes `found` once it has had time to look.
fn finds(world: &mut World) -> bool {
    run(world, 7);
    world.agents[0].task.blackboard_mut().set("found", Value::Null);
    run(world, 2);
    world.task("a").unwrap().blackboard().get("found").is_truthy()
}

fn recall(what: &str) -> Plain {
    json!({ "type": "recall", "what": what, "to_unlock": true, "into": "found" })
}

fn interact(id: &str) -> Plain {
    json!({ "type": "interact", "target": { "entity": id } })
}

#[test]
fn recall_goes_by_the_lock_as_it_was_last_seen() {
    for leaves in [json!([recall("item")]), json!([interact("key"), recall("door")])] {
        for was_locked in [true, false] {
            let mut world = before_a_door(was_locked, leaves.clone(), json!({}));
            turn_to(&mut world, 180.0);
            world.step(&[set("door.locked", !was_locked)]);
            assert_eq!(finds(&mut world), was_locked, "{leaves}");
            turn_to(&mut world, 0.0);
            assert_eq!(finds(&mut world), !was_locked, "{leaves}");
        }
    }
}

#[test]
fn a_hand_on_a_door_tells_of_its_lock_before_the_next_look() {
    let seldom = || json!({ "interval": 600 });
    let unlock = json!({ "type": "sequence", "children": [recall("door"), interact("door")] });
    let mut world = before_a_door(true, json!([interact("key"), unlock]), seldom());
    assert!(!finds(&mut world) && is_on(&world, "door"));

    let mut world = before_a_door(false, json!([interact("door"), recall("item")]), seldom());
    assert!(!finds(&mut world));
    world.step(&[set("door.locked", true)]);
    assert!(finds(&mut world));
}

#[test]
fn formation_goes_round_a_structure_until_it_is_seen_to_have_fallen() {
    let root = json!({ "type": "formation", "around": [10, 5], "into": "place" });
    let mut world = world(json!({ "agents": [{ "id": "a", "at": [5, 5], "tree": { "root": root } },
        { "id": "tower", "at": [10, 5], "fixed": true, "team": "others" }] }));
    run(&mut world, 2);
    turn_to(&mut world, 180.0);
    world.step(&[Command::Kill("tower".into())]);
    for (facing, is_aside) in [(180.0, true), (0.0, false)] {
        turn_to(&mut world, facing);
        run(&mut world, 8);
        let place = world.task("a").unwrap().blackboard().get("place").as_point().unwrap();
        assert_eq!(place != Point::new(10.0, 5.0), is_aside);
    }
}

#[test]
fn an_ally_that_gets_up_unseen_is_still_thought_to_lie_there() {
    let mut world = world(json!({ "agents": [{ "id": "a", "at": [5, 5], "awareness": { "memory": 0.1 } },
        { "id": "ghost", "at": [8, 5], "revive": 2 }] }));
    world.apply(&[Command::Kill("ghost".into())]);
    run(&mut world, 100);
    turn_to(&mut world, 180.0);
    run(&mut world, 60);
    assert!(body(&world, "ghost").is_alive() && world.agents[0].mind.perception.oddity().is_some());
}
