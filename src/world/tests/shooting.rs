//! Projectiles and blasts.

use super::*;

/// It shoots once, from the left, at a point beyond all of `others`.
fn range(gun: Plain, others: Plain, more: Plain) -> World {
    let gun = with(json!({ "damage": 10, "reach": 30, "knockback": 0 }), gun);
    let shooter = doing("s", [2.0, 10.0], json!([{ "type": "attack", "using": "gun", "target": [20, 10] }]));
    let mut agents = vec![with(shooter, json!({ "team": "red", "attacks": { "gun": gun } }))];
    agents.extend(others.as_array().unwrap().clone());
    let mut world = world(with(json!({ "agents": agents }), more));
    run(&mut world, 200);
    assert!(world.stage.shots.is_empty());
    world
}

fn healths<const N: usize>(world: &World, ids: [&str; N]) -> [f64; N] {
    ids.map(|id| body(world, id).health)
}

#[test]
fn a_shot_of_any_speed_hits_the_first_foe_and_passes_friends_unless_told() {
    let row = json!([{ "id": "friend", "team": "red", "at": [6, 10] }, { "id": "a", "at": [10, 10], "radius": 0.05 }, { "id": "b", "at": [11, 10] }, { "id": "c", "at": [13, 10] }]);
    let hit = |gun: Plain| healths(&range(gun, row.clone(), json!({})), ["friend", "a", "b", "c"]);
    assert_eq!(hit(json!({ "projectile": { "speed": 12 } })), [50.0, 40.0, 50.0, 50.0]);
    assert_eq!(hit(json!({ "projectile": { "speed": 1000 } })), [50.0, 40.0, 50.0, 50.0]);
    assert_eq!(hit(json!({ "projectile": { "speed": 1000, "pierce": 1 } })), [50.0, 40.0, 40.0, 50.0]);
    assert_eq!(hit(json!({ "projectile": {}, "friendly_fire": true })), [40.0, 50.0, 50.0, 50.0]);
    assert_eq!(hit(json!({ "projectile": {}, "reach": 7 })), [50.0; 4]);
}

#[test]
fn a_thin_wall_or_a_crate_stops_a_shot() {
    for cover in [
        json!({ "walls": [{ "rect": [8, 8, 0.01, 4] }] }),
        json!({ "props": [{ "type": "crate", "at": [8, 10] }] }),
    ] {
        let world =
            range(json!({ "projectile": { "speed": 900 } }), json!([{ "id": "a", "at": [10, 10] }]), cover);
        assert_eq!(healths(&world, ["a"]), [50.0]);
    }
}

#[test]
fn a_step_aside_dodges_a_shot_which_is_then_a_near_miss() {
    let dodger = doing(
        "a",
        [14.0, 10.0],
        json!([{ "type": "wait", "seconds": 0.4 }, { "type": "move_to", "target": [14, 11.2] }]),
    );
    let world =
        range(json!({ "projectile": {} }), json!([dodger, { "id": "far", "at": [14, 15] }]), json!({}));
    let near_miss = |id| world.agent(id).unwrap().mind.perception.near_miss.map(|clue| clue.at);
    assert_eq!(
        (healths(&world, ["a"]), near_miss("a"), near_miss("far")),
        ([50.0], Some([2.0, 10.0].into()), None)
    );
}

#[test]
fn a_fan_spreads_evenly() {
    let arc = json!([{ "id": "a", "at": [7, 5] }, { "id": "b", "at": [9, 10] }, { "id": "c", "at": [7, 15] }, { "id": "gap", "at": [9, 13] }]);
    let world = range(json!({ "projectile": { "count": 3, "spread": 90 } }), arc, json!({}));
    assert_eq!(healths(&world, ["a", "b", "c", "gap"]), [40.0, 40.0, 40.0, 50.0]);
}

#[test]
fn a_rocket_bursts_where_it_was_aimed_and_a_wall_shields_from_it() {
    let others = json!([{ "id": "open", "at": [20, 12] }, { "id": "hidden", "at": [20, 8] }, { "id": "far", "at": [25, 12] }]);
    let world = range(
        json!({ "projectile": { "blast": 3 } }),
        others,
        json!({ "walls": [{ "rect": [18, 9, 4, 0.2] }] }),
    );
    assert_eq!(healths(&world, ["open", "hidden", "far"]), [40.0, 50.0, 50.0]);
}

#[test]
fn a_shot_that_leads_hits_a_runner_and_one_that_does_not_misses() {
    for (lead, health) in [(true, 30.0), (false, 50.0)] {
        let steps = json!([{ "type": "wait", "seconds": 0.5 }, { "type": "attack", "target": { "entity": "a" }, "lead": lead }]);
        let shooter = with(
            doing("s", [2.0, 8.0], steps),
            json!({ "team": "red", "knows": "a", "attack": { "reach": 20, "projectile": {} } }),
        );
        let mut world = world(
            json!({ "agents": [shooter, doing("a", [12.0, 2.0], json!([{ "type": "move_to", "target": [12, 19] }]))] }),
        );
        run(&mut world, 150);
        assert_eq!(healths(&world, ["a"]), [health]);
    }
}

#[test]
fn a_shot_on_the_run_goes_where_it_was_aimed_whichever_node_comes_last() {
    let mut both = [
        json!({ "type": "attack", "target": [20, 10] }),
        json!({ "type": "move_to", "target": [2, 18], "speed": 0.2 }),
    ];
    for _ in 0..2 {
        both.reverse();
        let gunner = json!({ "at": [2, 10], "team": "red", "attack": { "damage": 10, "reach": 30, "projectile": {} },
            "tree": once(json!([{ "type": "parallel", "children": both }])) });
        let mut world = world(json!({ "agents": [gunner, { "id": "a", "at": [10, 10] }] }));
        run(&mut world, 120);
        assert_eq!(healths(&world, ["a"]), [40.0]);
    }
}
