//! No speed skips a zone or a plate.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::geometry::{Polygon, Rect, Segment};

fn ticks_on(world: &mut World, ticks: u64) -> usize {
    let mut count = 0;
    for _ in 0..ticks {
        world.step(&[]);
        count += usize::from(is_on(world, "it"));
    }
    count
}

fn runner(at: Point, to: Point, speed: f64) -> Plain {
    json!({ "at": at, "speed": speed, "tree": { "root": { "type": "move_to", "target": to } } })
}

#[test]
fn a_runner_turns_a_thin_plate_or_zone_on_for_one_tick() {
    for kind in ["plate", "zone"] {
        for (speed, from) in [(30.0, 2.35), (100.0, 2.35), (100.0, 20.1)] {
            let mut world = world(json!({ "props": [{ "id": "it", "type": kind, "rect": [20, 0, 0.3, 6] }],
                "agents": [runner(Point::new(from, 3.0), Point::new(38.0, 3.0), speed)] }));
            assert_eq!(ticks_on(&mut world, 90), 1, "{kind} at {speed} m/s from {from}");
        }
    }
}

#[test]
fn a_carried_item_crosses_a_zone_and_no_plate() {
    for (kind, ticks) in [("zone", 1), ("plate", 0)] {
        let mut world = world(json!({ "player": { "at": [2.35, 3], "speeds": { "walk": 100 } }, "props": [
            { "id": "gem", "type": "item", "at": [2.6, 3] },
            { "id": "it", "type": kind, "rect": [20, 0, 0.1, 6], "detects": "gem" }] }));
        world.step(&[Command::Interact]);
        world.step(&[Command::Move(Point::X)]);
        assert_eq!(ticks_on(&mut world, 30), ticks, "{kind}");
    }
}

#[test]
fn a_crate_crosses_the_thinnest_plate() {
    for step in 0..4 {
        let x = 6.0 + 0.01 * f64::from(step);
        let mut world =
            world(json!({ "player": { "at": [4, 3] }, "props": [{ "type": "crate", "at": [5, 3] },
            { "id": "it", "type": "plate", "rect": [x, 0, 0.01, 6], "detects": "crates" }] }));
        world.step(&[Command::Move(Point::X)]);
        assert_eq!(ticks_on(&mut world, 90), 1, "at {x}");
    }
}

#[test]
fn detectors_agree_with_a_test_of_every_body() {
    let rng = &mut Pcg32::seed_from_u64(1);
    let mut place = || Point::new(rng.random(), rng.random()) * 30.0 + 2.0;
    let (mut agents, mut props, mut shapes) = (Vec::new(), Vec::new(), Vec::new());
    for index in 0..60 {
        let mut agent = runner(place(), place(), 5.0 + 1.5 * f64::from(index));
        agent["team"] = ["odd", "even"][index as usize % 2].into();
        agents.push(agent);
        let (min, size) = (place(), place() / if index % 2 == 0 { 8.0 } else { 60.0 });
        props.push(json!({ "type": "zone", "rect": [min.x, min.y, size.x, size.y], "detects": "odd" }));
        shapes.push(Polygon::rect(Rect { min, max: min + size }));
    }
    let mut world = world(json!({ "agents": agents, "props": props }));
    let mut crossings = 0;
    for _ in 0..40 {
        let before = world.stage.props.clone();
        world.step(&[]);
        for (index, shape) in shapes.iter().enumerate() {
            let odd = || world.stage.bodies.iter().step_by(2);
            let is_occupied = odd().any(|body| shape.contains(body.at));
            let is_crossed = odd().any(|body| {
                !(before[index].on && shape.contains(body.was_at))
                    && shape.is_met_by(&Segment { a: body.was_at, b: body.at })
            });
            assert_eq!(world.stage.props[index].on, is_occupied || is_crossed);
            crossings += usize::from(is_crossed && !is_occupied);
        }
    }
    assert!(crossings > 5, "{crossings}");
}

#[test]
fn a_plate_or_a_zone_feels_a_centre_and_a_tripwire_an_edge() {
    for (x, expected) in [(7.9, [false, false, false]), (8.1, [false, false, true]), (10.1, [true; 3])] {
        let mut world = world(json!({ "player": { "at": [x, 5], "radius": 2 }, "props": [
            { "id": "plate", "type": "plate", "rect": [10, 4, 2, 2] },
            { "id": "zone", "type": "zone", "rect": [10, 4, 2, 2] },
            { "id": "wire", "type": "tripwire", "from": [10, 4], "to": [10, 6] }] }));
        world.step(&[]);
        assert_eq!(["plate", "zone", "wire"].map(|id| is_on(&world, id)), expected, "at {x}");
    }
}
