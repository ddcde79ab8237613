use super::*;

#[test]
fn a_monster_senses_the_player_by_distance_alone() {
    let senses = |x: f64| {
        let level = json!({ "walls": [{ "rect": [15, 10, 1, 20] }], "player": { "at": [x, 20] }, "agents": [monster("m", [20.0, 20.0])] });
        let mut world = world(level);
        world.step(&[]);
        leaf(&world, "m") == "chase"
    };
    assert!(senses(9.7) && !senses(9.6));
}

#[test]
fn sight_is_stopped_by_stone_and_not_by_glass() {
    let sees = |material: &str| {
        let walls = json!([{ "rect": [7, 0, 1, 40], "material": material }]);
        let mut world =
            world(json!({ "walls": walls, "player": { "at": [10, 5] }, "agents": [{ "at": [5, 5] }] }));
        world.step(&[]);
        world.state_line()["agents"][0]["sees"].clone()
    };
    assert_eq!([sees("stone"), sees("glass")], [json!([]), json!(["player"])]);
}

#[test]
fn a_monster_runs_round_a_wall_and_kills_an_idle_player() {
    let level = json!({ "walls": [{ "rect": [15, 17, 1, 6] }], "player": { "at": [12, 20] }, "agents": [monster("m", [20.0, 20.0])] });
    let mut world = world(level);
    let events = run(&mut world, 900);
    assert_eq!(
        events.iter().filter(|event| matches!(event, Event::Hit { .. })).count(),
        9,
        "100 health at 12 a hit"
    );
    assert!(
        matches!(&events[9..], [Event::Died { id, .. }, Event::Ended(Outcome::Lost)] if id.as_str() == "player")
    );
}

#[test]
fn a_strike_hits_only_hostile_bodies_in_its_arc_with_no_wall_between() {
    let dummy = |id, at: [f64; 2], team| json!({ "id": id, "at": at, "team": team });
    let agents = [
        dummy("ahead", [11.5, 10.0], "foes"),
        dummy("behind", [9.0, 10.0], "foes"),
        dummy("friend", [10.8, 10.8], "friends"),
        dummy("hidden", [11.0, 8.8], "foes"),
    ];
    let walls = json!([{ "rect": [10, 9.4, 2, 0.01] }]);
    let mut world = world(
        json!({ "walls": walls, "player": { "at": [10, 10] }, "agents": agents, "allies": [["player", "friends"]] }),
    );
    world.step(&[Command::Strike]);
    run(&mut world, 30);
    assert_eq!(
        ["ahead", "behind", "friend", "hidden"].map(|id| body(&world, id).health),
        [30.0, 50.0, 50.0, 50.0]
    );
}

#[test]
fn a_level_is_won_once_and_the_dead_stop_thinking() {
    let mut world = world(
        json!({ "player": { "at": [1, 1] }, "agents": [monster("a", [30.0, 30.0]), monster("b", [35.0, 30.0])], "win": "monsters.dead" }),
    );
    run(&mut world, 5);
    world.step(&[Command::Kill("a".into())]);
    assert_eq!((world.outcome(), leaf(&world, "a")), (None, ""));
    world.step(&[Command::Kill("b".into())]);
    world.step(&[Command::Kill("player".into())]);
    assert_eq!(world.outcome(), Some(Outcome::Won));
}

#[test]
fn a_level_can_be_won_by_reaching_a_place() {
    let mut world = world(json!({ "player": { "at": [1, 1] }, "win": "distance(@player, [8, 1]) < 0.01" }));
    world.step(&[Command::Move(Point::new(9.0, 0.0))]);
    assert_eq!(run(&mut world, 118), []);
    assert_eq!(run(&mut world, 1), [Event::Ended(Outcome::Won)], "7 m at 3.5 m/s is 120 ticks");
}
