//! Exits, and what goes through them.

use super::*;

fn room(props: Plain) -> World {
    let wares = json!({ "wares": [{ "id": "coin" }] });
    world(json!({ "size": [10, 6], "player": { "at": [2, 3] }, "props": props, "adventure": wares,
        "variables": { "score": 0, "local": 0 }, "carry": ["score"] }))
}

fn exit(rect: [u32; 4], more: Plain) -> Plain {
    with(json!({ "id": "way", "type": "exit", "rect": rect, "level": "other" }), more)
}

/// Walks until an exit is taken, for two seconds at most.
fn walk(world: &mut World, x: f64) -> Option<crate::world::Traveller> {
    (0..120).find_map(|_| {
        world.step(&[Command::Move(Point::new(x, 0.0))]);
        world.leaving()
    })
}

#[test]
fn health_wares_and_carried_variables_arrive_at_the_entrance() {
    let mut here = room(json!([exit([4, 0, 1, 6], json!({ "entrance": "mat" }))]));
    here.apply(&["score", "local"].map(|name| Command::SetVariable { name: name.into(), value: 5.into() }));
    here.stage.gain(&"coin".into(), 3);
    here.stage.bodies[0].health /= 4.0;
    let traveller = walk(&mut here, 1.0).unwrap();
    let mut there = room(json!([{ "id": "mat", "type": "zone", "rect": [7, 1, 2, 2] }]));
    let full = there.stage.bodies[0].health;
    there.welcome(&traveller, Point::ONE);
    assert_eq!((traveller.level(), there.position("player")), ("other", Some(Point::new(8.0, 2.0))));
    assert_eq!([variable(&there, "score"), variable(&there, "local")], [5.0, 0.0]);
    assert_eq!((there.stage.progress.count("coin"), there.stage.bodies[0].health), (3, full / 4.0));

    let mut bare = room(json!([]));
    bare.welcome(&traveller, Point::ONE);
    assert_eq!(bare.position("player"), Some(Point::ONE));
}

#[test]
fn an_exit_that_the_player_starts_or_arrives_in_leads_on_only_after_a_step_out() {
    let mut start = room(json!([exit([1, 0, 2, 6], json!({ "shift": [0.5, 1] }))]));
    assert!(walk(&mut start, 0.0).is_none() && walk(&mut start, 0.3).is_none());
    let traveller = walk(&mut start, -1.0).unwrap();
    let left_at = start.position("player").unwrap();

    let mut later = room(json!([exit([3, 0, 1, 6], json!({}))]));
    run(&mut later, 10);
    later.welcome(&traveller, Point::ONE);
    assert_eq!(later.position("player"), Some(left_at + Point::new(0.5, 1.0)));
    assert!(walk(&mut later, 0.0).is_none() && walk(&mut later, 0.3).is_none());
    assert!(walk(&mut later, -1.0).is_some());
}

#[test]
fn a_door_that_the_player_arrives_at_opens() {
    let traveller = walk(&mut room(json!([exit([4, 0, 1, 6], json!({ "entrance": "gate" }))])), 1.0).unwrap();
    let mut there = room(json!([{ "id": "gate", "type": "door", "rect": [6, 0, 1, 6] }]));
    there.welcome(&traveller, Point::ONE);
    assert!(is_on(&there, "gate") && there.position("player") == Some(Point::new(6.5, 3.0)));
}
