use std::collections::BTreeMap;

use super::*;

fn band(archetype: &str, count: u32, [x, y]: [f64; 2]) -> Vec<Plain> {
    let place = |index: u32| [x + f64::from(index % 5), y + f64::from(index / 5)];
    (0..count).map(|index| json!({ "archetype": archetype, "at": place(index) })).collect()
}

/// Each squad's members and leaders, as the state line tells them.
fn squads(world: &World) -> Vec<(Vec<String>, Vec<String>)> {
    let mut squads: BTreeMap<u64, (Vec<String>, Vec<String>)> = BTreeMap::new();
    for agent in world.state_line()["agents"].as_array().unwrap() {
        let Some(number) = agent["squad"].as_u64() else { continue };
        let (id, (members, leaders)) = (agent["id"].as_str().unwrap(), squads.entry(number).or_default());
        members.push(id.to_owned());
        leaders.extend(agent["leader"].as_bool().unwrap().then(|| id.to_owned()));
    }
    squads.into_values().collect()
}

fn sizes(world: &World) -> Vec<usize> {
    let mut sizes: Vec<_> = squads(world).iter().map(|(members, _)| members.len()).collect();
    sizes.sort_unstable();
    sizes
}

#[test]
fn twenty_raiders_form_squads_of_at_most_nine_with_one_leader_however_many_leaders_fall() {
    let mut world = world(json!({ "size": [40, 30], "agents": band("raider", 20, [18.0, 12.0]) }));
    run(&mut world, 60);
    assert_eq!(sizes(&world), [2, 9, 9]);
    let mut alive = 20;
    while alive > 0 {
        let kills: Vec<_> =
            squads(&world).iter().map(|(_, led)| Command::Kill(led[0].as_str().into())).collect();
        alive -= kills.len();
        world.apply(&kills);
        // From the very moment of the deaths.
        for _ in 0..40 {
            assert!(squads(&world).iter().all(|(members, leaders)| members.len() <= 9 && leaders.len() == 1));
            assert_eq!(sizes(&world).iter().sum::<usize>(), alive);
            world.step(&[]);
        }
    }
}

#[test]
fn squads_do_not_form_across_walls_teams_kinds_or_distance() {
    let mut agents = [[4.0, 4.0], [4.0, 7.0], [30.0, 4.0]].map(|at| band("raider", 2, at)).concat();
    agents.push(json!({ "archetype": "raider", "team": "others", "at": [32, 4] }));
    agents.push(json!({ "archetype": "defender", "team": "raiders", "at": [31, 6] }));
    let walls = json!([{ "rect": [0, 5, 12, 1] }]);
    let allies = json!([["raiders", "others"]]);
    let mut world = world(json!({ "size": [40, 30], "walls": walls, "allies": allies, "agents": agents }));
    run(&mut world, 120);
    assert_eq!(sizes(&world), [1, 1, 2, 2, 2]);
}

#[test]
fn all_rush_a_hostile_inside_the_radius_even_those_who_cannot_see_it() {
    let mut agents = band("raider", 5, [10.0, 15.0]);
    for agent in agents[1..].iter_mut() {
        agent["sight"] = json!({ "range": 0 });
    }
    let player = json!({ "at": [35, 15], "health": 1e6 });
    let mut world = world(json!({ "size": [40, 30], "player": player, "agents": agents }));
    run(&mut world, 180);
    let centre = world.stage.squad_of(body(&world, "raider_1")).unwrap().centre;
    let is_fighting = |world: &World, index| is_active(world, &format!("raider_{index}"), "fight");
    place_player(&mut world, [centre.x + 7.5, centre.y]);
    run(&mut world, 60);
    assert!((1..=5).all(|index| !is_fighting(&world, index)));
    place_player(&mut world, [centre.x + 6.5, centre.y]);
    run(&mut world, 10);
    assert!((1..=5).all(|index| is_fighting(&world, index)));
    assert_eq!([leaf(&world, "raider_1"), leaf(&world, "raider_2")], ["fight/charge", "fight/rush"]);
    run_until(&mut world, 5.0, |world| {
        world.living_agents().all(|(_, raider)| raider.at.distance(body(world, PLAYER).at) < 2.5)
    });
}

#[test]
fn a_squad_key_reaches_only_that_squad_and_only_on_the_next_tick() {
    let tree = json!({ "kind": "tree", "name": "gossip", "root": { "type": "sequence", "children": [
        { "type": "set", "key": "squad.word", "value": "=first(says, squad.word)" },
        { "type": "set", "key": "heard", "value": "$squad.word" }] } });
    let archetype = json!({ "kind": "archetype", "tree": tree, "squad": {} });
    let agent = |id: &str, x: f64| json!({ "id": id, "archetype": archetype, "at": [x, 5] });
    let mut agents = [agent("near", 4.0), agent("speaker", 5.0), agent("far", 30.0)];
    agents[1]["blackboard"] = json!({ "says": 7 });
    let mut world = world(json!({ "size": [40, 30], "agents": agents }));
    let heard = |world: &World| {
        ["near", "speaker", "far"].map(|id| world.task(id).unwrap().blackboard().get("heard").as_number())
    };
    world.step(&[]);
    assert_eq!(heard(&world), [None; 3]);
    world.step(&[]);
    assert_eq!(heard(&world), [Some(7.0), Some(7.0), None]);
}

#[test]
fn defenders_are_not_lured_from_their_ground_and_return_to_it() {
    let mut agents = band("defender", 5, [10.0, 15.0]);
    for agent in agents.iter_mut() {
        agent["team"] = "guards".into();
    }
    let player = json!({ "at": [38, 15], "health": 1e6 });
    let mut world = world(json!({ "size": [40, 30], "player": player, "agents": agents }));
    run(&mut world, 240);
    let centre = |world: &World| world.stage.squad_of(body(world, "defender_1")).unwrap().centre;
    let ground = centre(&world);
    place_player(&mut world, [ground.x + 5.5, ground.y]);
    run(&mut world, 60);
    assert!(centre(&world).x > ground.x + 2.0);
    // Slowly enough to stay within the radius of a squad that followed.
    world.step(&[Command::Move(Point::X * 0.7)]);
    for _ in 0..480 {
        world.step(&[]);
        assert!(centre(&world).distance(ground) < 8.0);
    }
    assert!(centre(&world).distance(ground) < 0.6);
}

#[test]
fn a_squad_marches_in_loose_formation_and_comes_to_rest() {
    let mut agents = band("raider", 9, [4.0, 14.0]);
    for agent in agents.iter_mut() {
        agent["route"] = json!([[30, 6], [34, 24]]);
    }
    let mut world = world(json!({ "size": [40, 30], "agents": agents }));
    let places = |world: &World| world.living_agents().map(|(_, body)| body.at).collect::<Vec<_>>();
    for _ in 0..25 * 60 {
        world.step(&[]);
        let centre = places(&world).iter().sum::<Point>() / 9.0;
        assert!(places(&world).iter().all(|at| at.distance(centre) < 4.5));
    }
    let rested = places(&world);
    for (index, at) in rested.iter().enumerate() {
        assert!(at.distance(Point::new(34.0, 24.0)) < 4.0);
        assert!(rested[..index].iter().all(|other| other.distance(*at) > 0.75));
    }
    run(&mut world, 120);
    assert_eq!(places(&world), rested);
}

#[test]
fn a_foe_behind_glass_is_left_alone_unless_there_is_a_short_way_round() {
    let hurts = |glass: [f64; 4]| {
        let agents = json!([{ "archetype": "raider", "at": [4, 10], "route": [[55, 10]] },
            { "id": "foe", "team": "player", "at": [24, 6], "health": 20 }]);
        let walls = json!([{ "rect": glass, "material": "glass" }]);
        let mut world = world(json!({ "size": [60, 20], "walls": walls, "agents": agents }));
        run_until(&mut world, 30.0, |world| body(world, "raider_1").at.x > 54.0);
        body(&world, "foe").health < 20.0
    };
    assert!(!hurts([0.0, 7.0, 60.0, 0.5]));
    assert!(!hurts([0.0, 7.0, 50.0, 0.5]));
    assert!(hurts([20.0, 7.0, 8.0, 0.5]));
}

#[test]
fn a_squad_waits_faces_and_turns_as_its_route_says() {
    let stops = json!([{ "at": [10, 10], "wait": 4, "facing": 90 }, [20, 10], [20, 20]]);
    for (mode, expected) in [("back_and_forth", [0, 1, 2, 1, 0, 1]), ("loop", [0, 1, 2, 0, 1, 2])] {
        let agent = json!({ "archetype": "raider", "at": [10, 10], "route": stops, "route_mode": mode });
        let mut world = world(json!({ "size": [30, 30], "agents": [agent] }));
        run(&mut world, 230);
        let raider = body(&world, "raider_1");
        assert!(raider.at == Point::splat(10.0) && (raider.facing - 90.0).abs() < 1e-6);
        let mut visits = Vec::new();
        run_until(&mut world, 40.0, |world| {
            let is_here = |&stop: &[f64; 2]| body(world, "raider_1").at.distance(stop.into()) < 2.0;
            visits.extend([[10.0, 10.0], [20.0, 10.0], [20.0, 20.0]].iter().position(is_here));
            visits.dedup();
            visits.len() == expected.len()
        });
        assert_eq!(visits, expected);
    }
}

#[test]
fn a_foe_seen_through_a_window_is_rushed_by_the_door() {
    let walls = json!([{ "rect": [12, 0, 0.5, 9] }, { "rect": [12, 9, 0.5, 2], "material": "glass" },
        { "rect": [12, 11, 0.5, 4.5] }, { "rect": [12, 17, 0.5, 13] }]);
    let agents = json!([{ "archetype": "defender", "at": [10, 10] },
        { "id": "foe", "team": "raiders", "at": [14.5, 10], "health": 20 }]);
    let mut world = world(json!({ "size": [40, 30], "walls": walls, "agents": agents }));
    run_until(&mut world, 10.0, |world| !body(world, "foe").is_alive());
    run_until(&mut world, 10.0, |world| body(world, "defender_1").at.distance(Point::splat(10.0)) < 0.5);
}
