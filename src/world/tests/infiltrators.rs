use super::*;
use crate::geometry::direction;

/// A thief at [5, 20] who faces a relic at [17, 20], in the dark.
fn heist(mut level: Plain) -> World {
    level["ambient"] = 0.into();
    level["agents"] = json!([{ "id": "t", "archetype": "infiltrator", "at": [5, 20] }]);
    level["props"] = json!([{ "id": "relic", "type": "item", "at": [17, 20], "glows": true }]);
    world(level)
}

#[test]
fn with_an_idle_player_the_relic_is_out_within_two_minutes_on_at_least_18_of_20_seeds() {
    let gets_out = |&seed: &u64| {
        let mut world = built_in("vault", seed);
        while world.outcome().is_none() && world.tick() < ticks_in(120.0) {
            world.step(&[]);
        }
        ["west_exit", "north_exit", "east_exit"].iter().any(|exit| is_on(&world, exit))
    };
    let successes = (0..20).filter(gets_out).count();
    assert!(successes >= 18, "{successes}");
}

#[test]
fn an_infiltrator_explores_until_it_sees_the_relic() {
    let mut world = built_in("vault", 1);
    run_until(&mut world, 100.0, |world| {
        world.living_agents().any(|(agent, body)| {
            let is_stealing = is_active(world, &body.id, "steal");
            assert!(!is_stealing || agent.mind.perception.recall("relic", &world.stage).is_some());
            is_stealing
        })
    });
    assert!(world.tick() > 300);
}

#[test]
fn an_infiltrator_goes_round_a_light_crouches_and_carries_the_relic_home() {
    let mut world = heist(json!({ "lights": [{ "type": "point", "at": [11, 20], "radius": 2.5 }] }));
    let (mut lit_ticks, mut has_crouched) = (0, false);
    run_until(&mut world, 30.0, |world| {
        let thief = body(world, "t");
        lit_ticks += u32::from(thief.is_lit());
        has_crouched |= thief.stance == Stance::Crouch && thief.is_moving();
        is_on(world, "relic") && thief.at.distance(thief.home) < 0.6
    });
    assert!(lit_ticks < 20 && has_crouched, "{lit_ticks} ticks in the light, where going straight takes 200");
}

#[test]
fn an_infiltrator_hides_behind_a_wall_from_footsteps_and_then_tries_another_way() {
    let mut world = heist(json!({ "walls": [{ "rect": [3, 22, 4, 0.5] }], "player": { "at": [6, 12] } }));
    world.step(&[Command::Stance(Stance::Run), Command::Move(Point::X)]);
    world.step(&[Command::Move(Point::ZERO)]);
    run_until(&mut world, 8.0, |world| leaf(world, "t") == "hide/watch");
    let (thief, player) = (body(&world, "t"), body(&world, PLAYER));
    assert!(thief.stance == Stance::Crouch && !world.stage.opaque().is_clear(player.at, thief.at, 0.0));
    run_until(&mut world, 4.0, |world| is_active(world, "t", "another_way"));
    run_until(&mut world, 40.0, |world| is_on(world, "relic"));
}

#[test]
fn an_infiltrator_flees_from_a_defender_in_one_door_waits_and_comes_in_by_the_other() {
    let walls = json!([
        { "rect": [12, 14, 0.5, 5] }, { "rect": [12, 21, 0.5, 5] }, { "rect": [12, 14, 12, 0.5] },
        { "rect": [12, 25.5, 12, 0.5] }, { "rect": [23.5, 14, 0.5, 5] }, { "rect": [23.5, 21, 0.5, 5] },
    ]);
    let mut world = heist(json!({ "walls": walls, "player": { "at": [11, 20.3] } }));
    for branch in ["flee", "hide", "another_way"] {
        run_until(&mut world, 15.0, |world| is_active(world, "t", branch));
    }
    let mut furthest = 0.0_f64;
    run_until(&mut world, 90.0, |world| {
        furthest = furthest.max(body(world, "t").at.x);
        is_on(world, "relic")
    });
    assert!(furthest > 24.0);
}

#[test]
fn a_caught_infiltrator_drops_the_relic() {
    let mut world = heist(json!({ "player": { "at": [38, 38] } }));
    run_until(&mut world, 20.0, |world| is_on(world, "relic"));
    run(&mut world, 60);
    let thief = body(&world, "t").at;
    place_player(&mut world, (thief - Point::X).into());
    world.step(&[Command::Face(thief), Command::Strike]);
    run(&mut world, 60);
    assert!(!is_on(&world, "relic") && world.stage.props[0].at.distance(thief) < 1.0);
    assert!(is_active(&world, "t", "flee"));
}

#[test]
fn moving_an_unseen_unheard_player_changes_nothing_that_an_infiltrator_does() {
    let circle = |tick| [Command::Stance(Stance::Crouch), Command::Move(direction(tick as f64))];
    assert_agents_ignore_the_player(heist(json!({ "player": { "at": [12, 29] } })), 900, circle);
    let mut vault = built_in("vault", 1);
    place_player(&mut vault, [38.5, 24.5]);
    for prop in vault.stage.props.iter_mut() {
        prop.is_locked = prop.at == Point::new(38.8, 22.3);
    }
    vault.apply(&[Command::Switch { prop: "guardroom_door".into(), on: false }]);
    assert_agents_ignore_the_player(vault, 1500, circle);
}

#[test]
fn a_spatial_query_generates_filters_scores_and_picks() {
    let query = json!([
        { "type": "generate_places", "points": [[4, 20], [8, 20], [14, 20], [10.2, 20], [16, 20], [30, 20]] },
        { "type": "filter_places", "measure": "exposed", "max": 0 },
        { "type": "score_places", "measure": "distance", "weight": -1 },
        { "type": "score_places", "measure": "light", "weight": -2 },
        { "type": "pick_place", "into": "best" },
    ]);
    let mut world = world(json!({
        "ambient": 0, "walls": [{ "rect": [10, 15, 0.5, 10] }], "lights": [{ "type": "point", "at": [14, 20], "radius": 1 }],
        "agents": [{ "id": "a", "at": [6, 20], "tree": { "root": { "type": "sequence", "children": query } } }],
    }));
    world.step(&[]);
    let decision = world.agents[0].mind.places.as_ref().unwrap().decisions[1].clone().unwrap();
    let scores: Vec<_> =
        decision.candidates.iter().map(|place| place.is_kept.then_some(place.score)).collect();
    assert_eq!(scores, [None, None, Some(-2.0), Some(-0.125), Some(-1.0)]);
    assert_eq!(world.task("a").unwrap().blackboard().get("best").as_point(), Some(Point::new(16.0, 20.0)));
}

#[test]
fn a_query_parameter_that_would_be_ignored_is_an_error() {
    let nodes = [
        (json!({ "type": "score_places", "measure": "light", "of": [1, 1] }), "has no use for \"of\""),
        (json!({ "type": "filter_places", "min": 2, "max": 1 }), "keeps nothing"),
        (json!({ "type": "generate_places", "points": "$exits", "range": 3 }), "has no effect"),
    ];
    for (node, message) in nodes {
        let problems =
            crate::registry().compile("t", &json!({ "kind": "tree", "root": node }).to_string()).err();
        assert!(problems.unwrap().to_string().contains(message), "{message}");
    }
}

#[test]
fn an_infiltrator_fetches_the_key_of_a_locked_door_and_does_not_take_it_for_the_loot() {
    let mut world = world(json!({
        "walls": [{ "rect": [14, 0, 1, 9] }, { "rect": [14, 11, 1, 29] }],
        "props": [
            { "id": "door", "type": "door", "rect": [14, 9, 1, 2], "key": "key" },
            { "id": "key", "type": "item", "at": [10, 10] }, { "id": "pebble", "type": "item", "at": [9, 10] },
            { "id": "relic", "type": "item", "at": [20, 10] },
        ],
        "agents": [{ "id": "t", "archetype": "infiltrator", "at": [8, 10], "blackboard": { "wanted": "relic" } }],
    }));
    run_until(&mut world, 20.0, |world| is_on(world, "relic") && leaf(world, "t") == "safe");
    assert!(!is_on(&world, "pebble"));
}

#[test]
fn a_deaf_infiltrator_flees_from_a_blow_in_the_back() {
    let thief = json!({ "id": "t", "archetype": "infiltrator", "at": [10, 10], "speed": 0, "turn_rate": 1, "hearing": { "acuity": 0 } });
    let mut world = world(json!({ "ambient": 0, "player": { "at": [8.6, 10] }, "agents": [thief] }));
    world.step(&[Command::Strike]);
    run_until(&mut world, 0.3, |world| is_active(world, "t", "flee"));
}
