use super::*;

fn field(more: Plain) -> World {
    let types = json!([{ "id": "defend", "archetype": "defender", "cost": 30, "count": 3 },
        { "id": "attack", "archetype": "attacker", "cost": 20, "count": 2 }]);
    let minions = json!({ "gold": 70, "income": 1, "bounty": 5, "range": 6, "most": 7, "types": types });
    let mut level = json!({ "size": [60, 30], "player": { "at": [5, 15] }, "minions": minions });
    level.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    world(level)
}

fn spawn(kind: &str, group: u8, at: [f64; 2]) -> Command {
    Command::Spawn { kind: kind.into(), group, at: at.into() }
}

fn path(kind: &str, group: u8, to: [f64; 2], adds: bool) -> Command {
    Command::Path { kind: kind.into(), group, to: to.into(), adds }
}

fn is_near(world: &World, id: &str, at: [f64; 2]) -> bool {
    body(world, id).at.distance(at.into()) < 2.5
}

#[test]
fn minions_cost_gold_which_time_and_fallen_foes_bring_back() {
    let mut world = field(json!({ "agents": [{ "id": "foe", "at": [55, 5] }] }));
    let events = world.apply(&[spawn("defend", 1, [8.0, 15.0]), spawn("defend", 2, [5.0, 10.0])]);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Spawned { .. })).count(), 6);
    assert_eq!((state(&world, "defender_4", "group"), world.stage.army.gold), (json!(2), 10.0));
    run(&mut world, 120);
    world.apply(&[Command::Kill("foe".into()), Command::Kill("defender_1".into())]);
    assert_eq!(world.state_line()["player"]["gold"], 17);
}

#[test]
fn an_order_that_cannot_be_obeyed_says_why_and_changes_nothing() {
    let mut world = field(json!({ "walls": [{ "rect": [20, 10, 4, 4] }] }));
    let refuses = |world: &mut World, command: Command, why: &str| {
        let before = world.hash();
        let events = world.apply(&[command]);
        assert!(matches!(&events[..], [Event::Refused(reason)] if reason.contains(why)), "{events:?}");
        assert_eq!(world.hash(), before);
    };
    world.apply(&[spawn("defend", 1, [8.0, 15.0]), spawn("defend", 1, [8.0, 15.0])]);
    refuses(&mut world, spawn("attack", 1, [8.0, 15.0]), "not enough gold");
    run(&mut world, 600);
    refuses(&mut world, spawn("attack", 1, [8.0, 15.0]), "no more than 7");
    refuses(&mut world, spawn("archer", 1, [8.0, 15.0]), "no type of minion");
    refuses(&mut world, spawn("attack", 11, [8.0, 15.0]), "no group 11");
    refuses(&mut world, spawn("attack", 1, [f64::NAN, 15.0]), "not a finite point");
    refuses(&mut world, path("attack", 1, [22.0, 12.0], false), "into a wall");
    refuses(&mut world, path("attack", 1, [-3.0, 12.0], false), "out of the level");
    world.apply(&[Command::Kill(PLAYER.into())]);
    refuses(&mut world, path("attack", 1, [8.0, 15.0], false), "dead");
}

#[test]
fn minions_appear_within_range_and_on_the_players_side_of_a_wall() {
    let mut world = field(json!({ "walls": [{ "rect": [0, 11, 20, 1] }] }));
    world.apply(&[spawn("attack", 1, [50.0, 15.0]), spawn("defend", 1, [5.0, 9.0])]);
    assert_eq!(body(&world, "attacker_1").at, Point::new(11.0, 15.0));
    assert!((1..=3).all(|index| body(&world, &format!("defender_{index}")).at.y > 12.3));
}

#[test]
fn minions_that_are_aimed_at_the_foot_of_a_wall_stand_clear_of_it() {
    let mut world = field(json!({ "walls": [{ "rect": [0, 11, 20, 1] }] }));
    world.apply(&[spawn("defend", 1, [5.0, 12.04])]);
    for (minion, _) in world.stage.minions() {
        assert!(minion.at.y >= 12.0 + minion.radius() - 1e-6, "{} is at {}", minion.id, minion.at);
    }
    assert_eq!(world.stage.minions().count(), 3);
}

#[test]
fn a_path_moves_only_its_type_and_group_and_those_who_join_it_later() {
    let mut world = field(json!({}));
    world.step(&[spawn("attack", 1, [8.0, 12.0]), spawn("attack", 10, [8.0, 18.0])]);
    world.step(&[spawn("defend", 10, [3.0, 19.0]), path("attack", 10, [30.0, 25.0], false)]);
    run(&mut world, 20 * 60);
    world.step(&["attacker_2", "defender_3"].map(|id| Command::Kill(id.into())));
    world.step(&[spawn("attack", 10, [8.0, 18.0])]);
    run(&mut world, 12 * 60);
    assert!((3..=6).all(|index| is_near(&world, &format!("attacker_{index}"), [30.0, 25.0])));
    assert!(is_near(&world, "attacker_1", [8.0, 12.0]) && is_near(&world, "defender_1", [3.0, 19.0]));
}

#[test]
fn attackers_take_and_hold_each_point_in_turn_even_under_a_new_leader() {
    let mut world =
        field(json!({ "agents": [{ "id": "foe", "at": [22, 5], "health": 100, "fixed": true }] }));
    let points = [[20.0, 5.0], [20.0, 25.0], [40.0, 25.0]];
    world.step(&[spawn("attack", 1, [8.0, 15.0]), path("attack", 1, points[0], false)]);
    world.step(&[path("attack", 1, points[1], true), path("attack", 1, points[2], true)]);
    run_until(&mut world, 20.0, |world| !body(world, "foe").is_alive());
    assert_eq!(body(&world, "foe").at, Point::new(22.0, 5.0));
    run(&mut world, 3 * 60);
    assert!(is_near(&world, "attacker_2", points[0]));
    run_until(&mut world, 12.0, |world| is_near(world, "attacker_2", points[1]));
    assert_eq!(state(&world, "attacker_1", "leader"), true);
    world.step(&[Command::Kill("attacker_1".into())]);
    run(&mut world, 150);
    assert!(is_near(&world, "attacker_2", points[1]));
    run_until(&mut world, 10.0, |world| is_near(world, "attacker_2", points[2]));

    world.step(&[path("attack", 1, [50.0, 5.0], false)]);
    run_until(&mut world, 8.0, |world| is_near(world, "attacker_2", [50.0, 5.0]));
}

#[test]
fn waves_come_on_time_unless_their_sender_has_fallen() {
    let party =
        |count: u32| json!({ "archetype": "raider", "count": count, "at": [50, 15], "sender": "chief" });
    let waves = json!([{ "time": 2, "parties": [party(5)] }, { "time": 1, "parties": [party(12)] }]);
    let chief = json!({ "id": "chief", "team": "raiders", "at": [58, 2] });
    let mut world =
        field(json!({ "waves": waves, "agents": [chief], "win": "waves.done and raiders.count == 12" }));
    run(&mut world, 59);
    assert_eq!(world.living_agents().count(), 1);
    world.step(&[]);
    assert_eq!((world.living_agents().count(), &world.state_line()["waves"]), (13, &json!(1)));
    world.step(&[Command::Kill("chief".into())]);
    run(&mut world, 58);
    assert_eq!(world.outcome(), None);
    world.step(&[]);
    assert_eq!(world.outcome(), Some(Outcome::Won));
}

#[test]
fn a_siege_saved_in_a_battle_continues_identically() {
    let party = json!({ "archetype": "raider", "count": 5, "at": [20, 15], "route": [[5, 15]] });
    let mut original =
        field(json!({ "waves": [{ "time": 0, "parties": [party] }, { "time": 6, "parties": [party] }] }));
    original.step(&[spawn("defend", 1, [9.0, 15.0]), path("attack", 2, [30.0, 15.0], false)]);
    run_until(&mut original, 5.0, |world| body(world, "defender_1").health < 80.0);
    let text = serde_json::to_string(&original.snapshot()).unwrap();
    let mut restored = World::restore(serde_json::from_str(&text).unwrap(), crate::registry()).unwrap();
    for world in [&mut original, &mut restored] {
        world.step(&[spawn("attack", 2, [6.0, 12.0])]);
        run(world, 400);
    }
    assert_eq!((restored.hash(), restored.agents.len()), (original.hash(), 15));
}

#[test]
fn defenders_are_not_lured_by_a_foe_that_is_near_when_they_appear() {
    for post in [None, Some([10.0, 15.0]), Some([10.0, 27.0])] {
        let bait = json!({ "id": "bait", "at": [15, 15], "speed": 2.5, "health": 1000, "route": [[55, 15]],
            "tree": { "root": { "type": "patrol" } } });
        let mut world = field(json!({ "agents": [bait] }));
        world.step(&[spawn("defend", 1, [10.0, 15.0])]);
        world.step(post.map(|post| path("defend", 1, post, false)).as_slice());
        for _ in 0..12 * 60 {
            world.step(&[]);
            assert!(world.stage.minions().all(|(minion, _)| minion.at.x < 19.0));
        }
        assert!(is_near(&world, "defender_1", post.unwrap_or([10.0, 15.0])));
    }
}

#[test]
fn a_new_path_calls_a_group_out_of_a_fight_and_it_fights_again_afterwards() {
    for (kind, id) in [("attack", "attacker_1"), ("defend", "defender_1")] {
        let post = |id: &str, at: [u32; 2]| json!({ "id": id, "at": at, "health": 5000, "fixed": true });
        let mut world = field(json!({ "agents": [post("near", [14, 15]), post("far", [40, 25])] }));
        world.step(&[spawn(kind, 1, [10.0, 15.0])]);
        run_until(&mut world, 5.0, |world| body(world, "near").health < 4950.0);
        world.step(&[path(kind, 1, [3.0, 3.0], false)]);
        run_until(&mut world, 8.0, |world| is_near(world, id, [3.0, 3.0]));
        world.step(&[path(kind, 1, [9.0, 28.0], false), path(kind, 1, [38.0, 27.0], true)]);
        run_until(&mut world, 30.0, |world| body(world, "far").health < 5000.0);
    }
}

#[test]
fn a_point_with_no_way_to_it_is_taken_from_as_near_as_can_be() {
    let walls =
        [[20, 2, 10, 1], [20, 11, 10, 1], [20, 2, 1, 10], [29, 2, 1, 10]].map(|rect| json!({ "rect": rect }));
    let mut world = field(json!({ "walls": walls }));
    world.step(&[spawn("attack", 1, [8.0, 15.0]), path("attack", 1, [24.0, 7.0], false)]);
    world.step(&[path("attack", 1, [35.0, 25.0], true)]);
    run_until(&mut world, 8.0, |world| is_near(world, "attacker_1", [19.6, 7.0]));
    run_until(&mut world, 15.0, |world| is_near(world, "attacker_1", [35.0, 25.0]));
}

#[test]
fn attackers_squeeze_through_defenders_who_hold_a_corridor() {
    let types = json!([{ "id": "defend", "archetype": "defender", "count": 3 },
        { "id": "attack", "archetype": "attacker", "count": 3 }]);
    let walls = json!([{ "rect": [14, 0, 12, 14.4] }, { "rect": [14, 15.6, 12, 14.4] }]);
    let mut world = field(json!({ "walls": walls, "minions": { "types": types } }));
    world.step(&[(); 4].map(|()| spawn("defend", 1, [6.0, 15.0])));
    world.step(&[path("defend", 1, [20.0, 15.0], false)]);
    run(&mut world, 600);
    world.step(&[(); 4].map(|()| spawn("attack", 1, [6.0, 15.0])));
    world.step(&[path("attack", 1, [36.0, 15.0], false)]);
    run_until(&mut world, 25.0, |world| {
        world.stage.minions().all(|(minion, group)| (minion.at.x > 30.0) == (group.kind == 1))
    });
    let defenders = world.stage.squad_of(body(&world, "defender_1")).unwrap();
    assert!(defenders.centre.distance(Point::new(20.0, 15.0)) < 4.0);
}

#[test]
fn the_minions_of_one_click_keep_together() {
    for y in [15.0, 16.5, 17.0, 17.5, 18.0] {
        let mut world = field(json!({}));
        world.step(&[spawn("defend", 1, [9.0, 12.5])]);
        run(&mut world, 120);
        world.step(&[spawn("defend", 1, [9.0, y])]);
        run(&mut world, 120);
        let squad = |index: u32| body(&world, &format!("defender_{index}")).squad;
        assert_eq!([squad(5), squad(6)], [squad(4); 2]);
    }
}
