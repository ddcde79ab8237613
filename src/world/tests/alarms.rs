//! What rouses a guard, and what it takes to get away from one.

use super::*;

/// A guard at [10, 10] who faces east, unless `guard` says otherwise.
fn watch(mut level: Plain, mut guard: Plain) -> World {
    (guard["id"], guard["archetype"], guard["at"]) = ("g".into(), "guard".into(), json!([10, 10]));
    level["size"] = json!([200, 100]);
    level["agents"] = json!([guard]);
    world(level)
}

fn health(world: &World) -> f64 {
    body(world, PLAYER).health
}

#[test]
fn a_guard_who_glimpses_the_player_while_turning_away_turns_back_and_notices() {
    for (facing, stop, turn_rate) in [(130, 240, 270), (50, 300, 270), (130, 240, 60), (130, 240, 1000)] {
        let route = json!([{ "at": [10, 10], "facing": stop, "wait": 60 }]);
        let guard = json!({ "facing": facing, "route": route, "turn_rate": turn_rate });
        let mut world = watch(json!({ "player": { "at": [10, 16] } }), guard);
        run_until(&mut world, 1.0, |world| is_active(world, "g", "glance"));
        run_until(&mut world, 4.0, |world| !is_active(world, "g", "glance"));
        assert!(is_active(&world, "g", "fight"));
    }
}

fn stabbed_in_the_dark() -> World {
    let level = json!({ "ambient": 0, "player": { "at": [8.5, 10] } });
    let mut world = watch(level, json!({ "hearing": { "acuity": 0 } }));
    world.step(&[Command::Strike]);
    run(&mut world, 8);
    world
}

#[test]
fn a_deaf_guard_who_is_struck_in_the_dark_calls_turns_and_fights() {
    let mut world = stabbed_in_the_dark();
    assert_eq!(state(&world, "g", "cue"), "alert");
    assert!(world.stage.sounds.iter().any(|sound| sound.kind == SoundKind::Call(Point::new(8.5, 10.0))));
    run_until(&mut world, 2.0, |world| health(world) < 100.0);
}

#[test]
fn a_struck_guard_knows_only_where_the_blow_came_from() {
    let mut world = stabbed_in_the_dark();
    place_player(&mut world, [40.0, 40.0]);
    let roam = |tick| [Command::Stance(Stance::Run), Command::Move(crate::geometry::direction(tick as f64))];
    assert_agents_ignore_the_player(world.clone(), 300, roam);
    run_until(&mut world, 2.0, |world| is_active(world, "g", "search"));
    assert!(body(&world, "g").at.distance(Point::new(8.5, 10.0)) < 1.1);
    run_until(&mut world, 30.0, |world| leaf(world, "g") == "patrol");
}

#[test]
fn only_the_first_blow_is_a_surprise() {
    let player = json!({ "at": [8.8, 10], "attack": { "surprise": 2, "knockback": 0 } });
    let mut world = watch(json!({ "player": player }), json!({ "tree": "idle" }));
    for _ in 0..2 {
        world.step(&[Command::Strike]);
        run(&mut world, 30);
    }
    assert_eq!(body(&world, "g").health, 80.0 - 40.0 - 20.0);
}

#[test]
fn a_player_who_is_caught_cannot_walk_away_but_can_run() {
    let health_after = |ambient, stance, way| {
        let mut world = watch(json!({ "ambient": ambient, "player": { "at": [11.6, 10] } }), json!({}));
        run_until(&mut world, 3.0, |world| body(world, "g").swing_start.is_some());
        world.step(&[Command::Stance(stance), Command::Move(way)]);
        run(&mut world, 800);
        health(&world)
    };
    for ambient in [0, 1] {
        assert_eq!(health_after(ambient, Stance::Walk, Point::X), 0.0, "in light of {ambient}");
        assert_eq!(health_after(ambient, Stance::Walk, Point::Y), 0.0, "in light of {ambient}");
        assert_eq!(health_after(ambient, Stance::Run, Point::X), 100.0, "in light of {ambient}");
    }
}

#[test]
fn a_guard_sees_each_swing_through_in_a_dark_melee() {
    let mut world = watch(json!({ "ambient": 0, "player": { "at": [7, 10] } }), json!({}));
    world.step(&[Command::Stance(Stance::Crouch), Command::Move(Point::X)]);
    for _ in 0..400 {
        world.step(&[]);
        assert!(body(&world, "g").swing_start.is_none() || leaf(&world, "g") == "fight/attack");
    }
    assert!(health(&world) < 100.0);
}

#[test]
fn a_guard_goes_round_glass_or_gives_up_until_the_player_moves() {
    let behind_glass = |length| {
        let walls = json!([{ "rect": [14, 0, 0.3, length], "material": "glass" }]);
        watch(json!({ "walls": walls, "player": { "at": [16, 10] } }), json!({}))
    };
    run_until(&mut behind_glass(13), 10.0, |world| health(world) < 100.0);

    let mut world = behind_glass(100);
    run_until(&mut world, 4.0, |world| leaf(world, "g") == "fight/glare");
    run_until(&mut world, 7.0, |world| state(world, "g", "cue") == "give_up");
    run(&mut world, 600);
    assert!(leaf(&world, "g") == "patrol" && body(&world, "g").at.x < 10.1);
    place_player(&mut world, [16.0, 12.0]);
    run_until(&mut world, 1.0, |world| is_active(world, "g", "fight"));
}

#[test]
fn slow_steps_are_softer_down_to_a_crouching_one() {
    let radius = |stance, pace: f64| {
        let mut world = watch(json!({ "player": { "at": [50, 50] } }), json!({}));
        world.step(&[Command::Stance(stance), Command::Move(Point::X * pace)]);
        (world.stage.sounds[0].radius * 100.0).round() / 100.0
    };
    assert_eq!([1.0, 0.4, 0.05].map(|pace| radius(Stance::Walk, pace)), [5.0, 2.5, 1.5]);
    assert_eq!([1.0, 0.05].map(|pace| radius(Stance::Run, pace)), [10.0, 1.5]);
    assert_eq!([1.0, 0.05].map(|pace| radius(Stance::Crouch, pace)), [1.5, 1.5]);
}
