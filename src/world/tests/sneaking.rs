//! A crouching companion keeps out of the cones that it knows of.

use super::*;

/// A crouching player, the companion just behind, and a deaf guard who never acts on what it sees.
fn sneak(mut level: Plain, player: [f64; 2], mut guard: Plain, seed: u64) -> World {
    guard["id"] = json!("g");
    guard["archetype"] = json!("guard");
    guard["tree"] = json!({ "kind": "tree", "root": { "type": "patrol" } });
    level["size"] = json!([60, 40]);
    level["player"] = json!({ "at": player });
    level["agents"] =
        json!([guard, { "id": "c", "archetype": "companion", "at": [player[0] - 1.5, player[1]] }]);
    let mut world = World::new(&super::level(level), seed);
    world.step(&[Command::Stance(Stance::Crouch)]);
    world
}

#[track_caller]
fn go_unseen(world: &mut World, way: Point, seconds: f64) {
    for _ in 0..ticks_in(seconds) {
        world.step(&[Command::Move(way)]);
        let companion = world.agents[1].mind.body;
        assert_eq!(world.agents[0].mind.perception.awareness_of(companion), 0.0, "{}", world.state_line());
    }
}

fn gap(world: &World) -> f64 {
    body(world, "c").at.distance(body(world, PLAYER).at)
}

#[test]
fn it_does_not_run_ahead_into_a_cone_that_its_leader_stops_short_of() {
    for seed in 0..3 {
        let mut world = sneak(json!({}), [14.0, 20.0], json!({ "at": [30, 20], "facing": 180 }), seed);
        run_until(&mut world, 0.1, |world| body(world, "c").stance == Stance::Crouch);
        while body(&world, PLAYER).at.x < 19.2 {
            go_unseen(&mut world, Point::X, 0.05);
        }
        go_unseen(&mut world, Point::ZERO, 3.0);
        assert!(gap(&world) < 2.5);
    }
}

#[test]
fn it_goes_round_a_cone_that_its_leader_crosses() {
    for seed in 0..3 {
        let mut world = sneak(json!({}), [20.0, 20.0], json!({ "at": [30, 15], "facing": 90 }), seed);
        go_unseen(&mut world, Point::X, 12.0);
        go_unseen(&mut world, Point::ZERO, 6.0);
        assert!(body(&world, PLAYER).at.x > 37.0 && gap(&world) < 2.5, "{}", world.state_line());
    }
}

#[test]
fn in_the_dark_it_shuns_only_the_part_of_a_cone_that_is_lit() {
    let lamp = json!({ "type": "point", "at": [30, 21], "radius": 2.5 });
    for seed in 0..3 {
        let level = json!({ "ambient": 0, "lights": [lamp] });
        let mut world = sneak(level, [22.0, 20.5], json!({ "at": [30, 13], "facing": 90 }), seed);
        let mut has_crossed = false;
        for _ in 0..48 {
            go_unseen(&mut world, Point::X, 0.25);
            has_crossed |= body(&world, "g").view().covers(body(&world, "c").at);
        }
        assert!(has_crossed && gap(&world) < 3.0, "{}", world.state_line());
    }
}

#[test]
fn it_waits_at_a_watched_passage_until_the_guard_looks_away() {
    let walls = json!([
        { "rect": [0, 21.5, 60, 1] },
        { "rect": [0, 17.5, 29, 1] },
        { "rect": [31, 17.5, 29, 1] },
        { "rect": [29, 17.5, 2, 1], "material": "glass" },
    ]);
    let route =
        json!([{ "at": [30, 17], "facing": 90, "wait": 10 }, { "at": [30, 10], "facing": 270, "wait": 60 }]);
    let guard = json!({ "at": [30, 17], "facing": 90, "route": route });
    let mut world = sneak(json!({ "walls": walls }), [22.0, 20.0], guard, 1);
    world.step(&[Command::Move(Point::X)]);
    run(&mut world, 540);
    assert!(body(&world, "c").at.x < 29.0 && body(&world, PLAYER).at.x > 33.0, "{}", world.state_line());
    assert!(!world.agents[0].mind.perception.in_sight().any(|seen| seen.thing == Thing::Body(2)));
    world.step(&[Command::Move(Point::ZERO)]);
    run_until(&mut world, 8.0, |world| gap(world) < 2.5);
}

#[test]
fn it_steps_out_of_the_way_of_a_patrol() {
    for seed in 0..3 {
        let guard = json!({ "at": [40, 26], "facing": 180, "route": [[40, 26], [5, 26]] });
        let mut world = sneak(json!({}), [20.0, 20.0], guard, seed);
        go_unseen(&mut world, Point::ZERO, 15.0);
        assert!(gap(&world) < 2.5);
    }
}

#[test]
fn a_guard_that_it_has_not_seen_changes_nothing() {
    let trail = |facing: f64| {
        let walls = json!([{ "rect": [0, 17, 60, 1] }]);
        let guard = json!({ "at": [25, 16], "facing": facing, "sight": { "through_walls": true } });
        let mut world = sneak(json!({ "walls": walls }), [20.0, 20.0], guard, 1);
        world.step(&[Command::Move(Point::X)]);
        run(&mut world, 300);
        body(&world, "c").at
    };
    assert_eq!(trail(90.0), trail(270.0));
}
