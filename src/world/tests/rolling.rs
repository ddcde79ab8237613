//! Loose bodies.

use super::*;

fn ball(id: &str, at: [f64; 2], velocity: [f64; 2], physics: Plain) -> Plain {
    with(
        doing(id, at, json!([{ "type": "push", "velocity": velocity }])),
        json!({ "team": "neutral", "radius": 0.3, "physics": physics }),
    )
}

#[test]
fn friction_stops_a_ball_where_it_should() {
    let mut world =
        world(json!({ "agents": [ball("a", [2.0, 10.0], [7.0, 0.0], json!({ "friction": 0.25 }))] }));
    run(&mut world, 300);
    // v² / 2μg.
    assert!(
        (body(&world, "a").at.x - 12.0).abs() < 0.15 && body(&world, "a").drift == Point::ZERO,
        "{:?}",
        body(&world, "a")
    );
}

#[test]
fn a_ball_of_any_speed_bounces_off_a_thin_wall() {
    for speed in [2.0, 10.0, 90.0] {
        let agents = [ball("a", [8.0, 10.0], [speed, 0.0], json!({ "friction": 0, "bounce": 0.5 }))];
        let mut world = world(json!({ "walls": [{ "rect": [10, 0, 0.01, 20] }], "agents": agents }));
        run_until(&mut world, 3.0, |world| body(world, "a").drift.x < 0.0);
        let ball = body(&world, "a");
        assert!(
            ball.at.x < 10.0 && (ball.drift.x / speed + 0.5).abs() < 0.05,
            "{speed}: {} at {}",
            ball.drift,
            ball.at
        );
    }
}

#[test]
fn a_collision_keeps_momentum() {
    let physics = |mass| json!({ "friction": 0, "bounce": 1, "mass": mass });
    let mut world = world(
        json!({ "agents": [ball("a", [8.0, 10.0], [4.0, 0.0], physics(1)), ball("b", [12.0, 10.0], [0.0, 0.0], physics(3))] }),
    );
    run(&mut world, 90);
    let [a, b] = ["a", "b"].map(|id| body(&world, id).drift.x);
    assert!((a + 2.0).abs() < 0.1 && (b - 2.0).abs() < 0.1, "{a}, {b}");
}

#[test]
fn a_walker_pushes_what_is_light_and_hardly_what_is_heavy() {
    let moved = |mass| {
        let mut world = world(
            json!({ "player": { "at": [3, 10] }, "agents": [ball("a", [5.0, 10.0], [0.0, 0.0], json!({ "mass": mass }))] }),
        );
        world.step(&[Command::Move(Point::X)]);
        run(&mut world, 70);
        body(&world, "a").at.x - 5.0
    };
    assert!(moved(20) > 2.0 && moved(5000) < 0.2, "{}, {}", moved(20), moved(5000));
}

#[test]
fn a_blast_throws_a_barrel_away_from_it() {
    let blast = json!([{ "type": "blast", "at": [10, 10], "damage": 0 }]);
    let mut world = world(
        json!({ "tree": once(blast), "agents": [ball("a", [10.0, 9.0], [0.0, 0.0], json!({ "mass": 60 }))] }),
    );
    run(&mut world, 120);
    assert!(
        body(&world, "a").at.y < 7.5 && (body(&world, "a").at.x - 10.0).abs() < 0.01,
        "{}",
        body(&world, "a").at
    );
}
