use super::*;
use crate::geometry::turn_between;

/// Flees for 20 s from a threat that it cannot get far enough from. Gives its turns and where it rests.
fn flee(size: [u32; 2], walls: Plain, at: [u32; 2], from: [u32; 2]) -> (usize, Point) {
    let tree = json!({ "root": { "type": "flee", "from": from, "distance": 50 } });
    let mut world =
        world(json!({ "size": size, "walls": walls, "agents": [{ "id": "m", "at": at, "tree": tree }] }));
    let poses: Vec<_> = (0..1200)
        .map(|_| {
            world.step(&[]);
            (body(&world, "m").at, body(&world, "m").facing)
        })
        .collect();
    assert!(poses[900..].iter().all(|pose| *pose == poses[900]), "it never comes to rest");
    (poses.windows(2).filter(|pair| turn_between(pair[0].1, pair[1].1).abs() > 1.0).count(), poses[900].0)
}

#[test]
fn flee_stands_at_bay_in_a_dead_end() {
    let walls = json!([{ "rect": [10, 10, 6, 1] }, { "rect": [10, 10, 1, 6] }, { "rect": [10, 15, 6, 1] }]);
    let (turns, rest) = flee([40, 40], walls, [14, 13], [18, 13]);
    assert!(turns <= 4 && rest.x < 12.0, "{turns} turns, to {rest}");
}

#[test]
fn flee_holds_its_course_along_a_wall() {
    let (turns, rest) = flee([20, 10], json!([]), [2, 2], [5, 5]);
    assert!(turns <= 8 && rest.x > 18.0, "{turns} turns, to {rest}");
}

#[test]
fn several_who_flee_into_one_corner_come_to_rest() {
    let tree = json!({ "root": { "type": "flee", "from": [2, 2], "distance": 50 } });
    let agents: Vec<_> = (0..6).map(|index| json!({ "at": [4 + index, 4], "tree": tree })).collect();
    let mut world = world(json!({ "size": [20, 10], "agents": agents }));
    run(&mut world, 1200);
    super::crowds::assert_at_rest(&mut world);
    assert!(world.stage.bodies.iter().all(|body| body.at.x > 15.0));
}

/// A room of 10 m with a door in the wall at y = 10, and one who flees a threat in its corner.
fn room_with_exit(door: f64, from: [f64; 2]) -> World {
    let walls = json!([
        { "rect": [10, 0, 0.5, 10.5] },
        { "rect": [0, 10, door, 0.5] },
        { "rect": [door + 1.4, 10, 9.1 - door, 0.5] },
    ]);
    let tree = json!({ "root": { "type": "sequence", "children": [
        { "type": "flee", "from": from, "distance": 14 },
        { "id": "safe", "type": "wait", "seconds": 999 },
    ] } });
    world(json!({ "size": [30, 30], "walls": walls, "agents": [{ "id": "m", "at": [5, 4], "tree": tree }] }))
}

#[test]
fn flee_leaves_a_room_by_its_door() {
    for (door, from) in [(2.0, [2.0, 2.0]), (0.5, [2.0, 2.0]), (7.0, [2.0, 2.0]), (2.0, [5.0, 6.0])] {
        let mut world = room_with_exit(door, from);
        run(&mut world, 900);
        assert!(is_active(&world, "m", "safe"), "door at {door}: it is at {}", body(&world, "m").at);
    }
}

#[test]
fn flee_does_not_take_a_door_that_the_threat_stands_in() {
    let mut world = room_with_exit(2.0, [2.7, 10.0]);
    run(&mut world, 900);
    let at = body(&world, "m").at;
    assert!(at.x > 9.0 && at.y < 1.0, "{at}");
}
