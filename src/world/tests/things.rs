//! Spawning, removing and changing things.

use super::*;
use crate::{Value, project::tests::level_problems};

fn coin(id: &str, at: [f64; 2]) -> Plain {
    let steps = json!([{ "type": "check", "if": "contains(sense.touching, @player)" },
        { "type": "add", "key": "var.score", "by": 10 }, { "type": "remove" }]);
    with(doing(id, at, steps), json!({ "tags": ["coin"], "solid": false }))
}

#[test]
fn no_speed_skips_a_coin_and_a_coin_blocks_nobody() {
    for speed in [2, 100] {
        let coins = [coin("a", [8.0, 5.0]), coin("b", [8.0, 5.0]), coin("c", [8.0, 7.0])];
        let player = json!({ "at": [2, 5], "speed": speed });
        let mut world = world(
            json!({ "variables": { "score": 0 }, "player": player, "agents": coins, "win": "coin.count == 1" }),
        );
        world.step(&[Command::Move(Point::X)]);
        run_until(&mut world, 9.0, |world| body(world, PLAYER).at.x > 14.0);
        assert_eq!((variable(&world, "score"), body(&world, PLAYER).at.y), (20.0, 5.0));
        assert_eq!(world.agent_ids().collect::<Vec<_>>(), ["c"]);
        assert_eq!((world.position("a"), world.outcome()), (None, Some(Outcome::Won)));
    }
}

#[test]
fn what_is_spawned_can_be_used_at_once_and_is_null_when_it_is_gone() {
    let child = json!({ "tags": ["egg"], "tree": once(json!([{ "type": "wait", "seconds": "$life" }, { "type": "remove" }])) });
    let steps = json!([{ "type": "spawn", "archetype": child, "at": [9, 9], "with": { "life": "=1 / 2" }, "into": "egg" },
        { "type": "change_health", "target": "$egg", "by": -20 }, { "type": "set", "key": "both", "value": "=[egg, self.id]" },
        { "type": "set", "key": "var.last", "value": "$egg" }]);
    let mut world =
        world(json!({ "variables": { "last": null }, "agents": [doing("hen", [3.0, 3.0], steps)] }));
    run(&mut world, 1);
    assert_eq!(
        (key(&world, "hen", "egg"), body(&world, "egg_1").health),
        (Value::Entity("egg_1".into()), 30.0)
    );
    run(&mut world, 40);
    assert_eq!((key(&world, "hen", "egg"), world.variable("last")), (Value::Null, Some(&Value::Null)));
    assert_eq!(key(&world, "hen", "both").to_string(), "[null, @hen]");
}

#[test]
fn the_removed_give_their_places_to_newcomers() {
    let spark = json!({ "solid": false, "tree": once(json!([{ "type": "wait", "seconds": 0.1 }, { "type": "remove" }])) });
    let mut world = world(json!({ "tree": { "root": { "type": "spawn", "archetype": spark, "count": 5 } } }));
    run(&mut world, 600);
    assert!(
        world.agent_ids().any(|id| id == "agent_3000") && world.agents.len() < 60,
        "{}",
        world.agents.len()
    );
}

#[test]
fn endless_spawning_meets_the_limit_with_a_failure_that_says_so() {
    let breeder = json!({ "kind": "archetype", "solid": false, "sight": { "range": 0 },
        "tree": { "root": { "type": "spawn", "archetype": "breeder", "at": "=[random(1, 39), random(1, 19)]" } } });
    let level = json!({ "kind": "level", "size": [40, 20], "spawn_limit": 700, "agents": [{ "id": "eve", "archetype": "breeder", "at": [5, 5] }] });
    let folder = crate::project::tests::folder(&[
        ("assets/archetypes/breeder.json", breeder),
        ("levels/a.json", level),
    ]);
    let path = folder.path().join("levels/a.json");
    let mut world = World::new(
        &crate::Project::built_in(crate::registry()).load_level(path.to_str().unwrap()).unwrap(),
        1,
    );
    run(&mut world, 20);
    assert_eq!(world.agent_ids().collect::<BTreeSet<_>>().len(), 701);
    assert!(failures(&mut world, "eve").contains("limit of 700 spawned agents"));
}

#[test]
fn health_stops_at_its_bounds_and_the_invulnerable_take_no_harm_from_others() {
    let steps = json!([{ "type": "change_health", "by": 500 }, { "type": "invulnerable", "seconds": 0.5 }, { "type": "change_health", "by": -5 }]);
    let stings = json!({ "root": { "type": "change_health", "target": { "entity": "a" }, "by": -1 } });
    let mut world = world(json!({ "tree": stings, "agents": [doing("a", [3.0, 3.0], steps)] }));
    run(&mut world, 30);
    assert_eq!(body(&world, "a").health, 45.0);
    let events = run(&mut world, 60);
    assert!(
        events.iter().any(|event| matches!(event, Event::Died { .. })) && body(&world, "a").health == 0.0
    );
}

#[test]
fn a_teleport_into_a_wall_lands_on_open_floor_and_trips_nothing_on_the_way() {
    let zone = json!({ "id": "zone", "type": "zone", "rect": [8, 0, 2, 20] });
    let agent = doing("a", [3.0, 5.0], json!([{ "type": "teleport", "to": [20.5, 5] }]));
    let mut world =
        world(json!({ "walls": [{ "rect": [20, 2, 4, 6] }], "props": [zone], "agents": [agent] }));
    assert!(!run(&mut world, 3).iter().any(|event| matches!(event, Event::Switched { .. })));
    assert!((19.0..=19.6001).contains(&body(&world, "a").at.x), "{}", body(&world, "a").at);
}

#[test]
fn a_removed_crate_is_in_nobodys_way_and_a_door_cannot_be_removed() {
    let props = json!([{ "id": "box", "type": "crate", "at": [6, 5] }, { "id": "gate", "type": "door", "rect": [20, 2, 1, 2] }]);
    let steps = json!([{ "type": "remove", "target": { "entity": "box" } }, { "type": "remove", "target": { "entity": "gate" } }]);
    let mut world = world(json!({ "tree": once(steps), "props": props, "player": { "at": [3, 5] } }));
    assert!(failures(&mut world, DIRECTOR).contains("built into the level"));
    world.step(&[Command::Move(Point::X)]);
    run(&mut world, 119);
    assert!(
        world.state_line()["props"].get("box").is_none() && (body(&world, PLAYER).at.x - 10.0).abs() < 1e-6
    );
}

#[test]
fn a_tree_cleans_up_when_its_agent_is_killed() {
    let cleanup = json!([{ "type": "wait", "seconds": 99 }, { "type": "add", "key": "var.kills" }, { "type": "spawn", "archetype": { "tags": ["loot"] } }, { "type": "remove" }]);
    let agent =
        json!({ "id": "a", "at": [3, 3], "tree": { "root": { "type": "finally", "children": cleanup } } });
    let mut world = world(json!({ "variables": { "kills": 0 }, "agents": [agent] }));
    run(&mut world, 2);
    world.apply(&[Command::Kill("a".into())]);
    assert_eq!(
        (variable(&world, "kills"), world.position("a"), world.position("loot_1")),
        (1.0, None, Some(Point::splat(3.0)))
    );
}

#[test]
fn letters_in_the_grid_place_agents() {
    let legend = json!({ "m": "monster", "B": { "id": "boss", "health": 9 } });
    let world = world(json!({ "grid": { "cell": 2, "rows": ["#m.m", "#.B."], "legend": legend } }));
    assert_eq!(["monster_2", "boss"].map(|id| body(&world, id).at.to_array()), [[7.0, 1.0], [5.0, 3.0]]);
    let problems =
        level_problems(json!({ "grid": { "rows": ["mx"], "legend": { "m": "monstr" } } })).to_string();
    assert!(problems.contains("'x' is not a cell"), "{problems}");
}

#[test]
fn a_tree_can_ask_what_lies_on_a_place() {
    let asked = "=[inside([3, 3], @road), inside([9, 3], @road), inside([12.2, 5], @post), inside([13, 5], @post), \
        open([3, 3]), open([7, 7]), open([12.2, 5]), open([-1, 5]), open([15.5, 5]), get(@post, 'home')]";
    let mut world = world(
        json!({ "size": [20, 10], "variables": { "found": null }, "walls": [{ "rect": [6, 6, 2, 2] }],
        "props": [{ "id": "road", "type": "zone", "rect": [1, 2, 6, 2] }, { "id": "gate", "type": "door", "rect": [15, 4, 1, 2] }],
        "agents": [{ "id": "post", "at": [12, 5], "fixed": true }],
        "tree": { "root": { "type": "set", "key": "var.found", "value": asked } } }),
    );
    run(&mut world, 1);
    let found = world.variable("found").unwrap().to_string();
    assert_eq!(found, "[true, false, true, false, true, false, false, false, false, [12, 5]]");
}

#[test]
fn a_zone_detects_by_tag() {
    let zone =
        |id: &str, x: u32| json!({ "id": id, "type": "zone", "rect": [x, 1, 3, 3], "detects": "ball" });
    let mut world = world(
        json!({ "props": [zone("near", 1), zone("far", 8)], "agents": [{ "at": [2, 2], "tags": "cone" }],
        "tree": once(json!([{ "type": "spawn", "at": [9, 2], "archetype": { "tags": "ball" } }])) }),
    );
    run(&mut world, 2);
    assert_eq!(["near.on", "far.on"].map(|name| world.signal(name)), [false, true].map(|on| Some(on.into())));
}

#[test]
fn a_claim_round_a_purchase_keeps_a_purse_from_being_overdrawn() {
    let buy = json!([{ "type": "check", "if": "var.gold >= 50" }, { "type": "add", "key": "var.gold", "by": -50 }, { "type": "add", "key": "var.bought" }]);
    let tree = json!({ "root": { "type": "claim", "what": "purse", "children": [{ "type": "sequence", "children": buy }] } });
    let mut world = world(
        json!({ "variables": { "gold": 170, "bought": 0 }, "scatter": [{ "count": 9, "tree": tree }] }),
    );
    run(&mut world, 60);
    assert_eq!([variable(&world, "gold"), variable(&world, "bought")], [20.0, 3.0]);
}

#[test]
fn a_neutral_attacker_hits_any_team() {
    let trap = with(
        doing("trap", [3.0, 3.0], json!([{ "type": "attack", "target": { "entity": "mouse" } }])),
        json!({ "team": "neutral", "knows": "mouse" }),
    );
    let mut world = world(json!({ "agents": [trap, { "id": "mouse", "at": [4, 3] }] }));
    run(&mut world, 90);
    assert!(body(&world, "mouse").health < 50.0);
}

#[test]
fn the_order_of_a_legend_makes_no_difference() {
    let hashes =
        [r#""a": {"tags": "ant"}, "b": {"tags": "bee"}"#, r#""b": {"tags": "bee"}, "a": {"tags": "ant"}"#]
            .map(|legend| {
                let level = format!(
                    r#"{{"kind": "level", "grid": {{"rows": ["b.a", "a.b"], "legend": {{{legend}}}}}}}"#
                );
                world(serde_json::from_str(&level).unwrap()).hash()
            });
    assert_eq!(hashes[0], hashes[1]);
}
