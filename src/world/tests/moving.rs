use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::{geometry::direction, seeded};

/// An agent that makes one journey, and then rests in `arrived` or `failed`.
fn walker(at: [f64; 2], mut move_to: Plain) -> Plain {
    move_to["type"] = "move_to".into();
    let rest = |id| json!({ "id": id, "type": "wait", "seconds": 999 });
    let root = json!({ "type": "selector", "children": [{ "type": "sequence", "children": [move_to, rest("arrived")] }, rest("failed")] });
    json!({ "id": "w", "at": at, "tree": { "root": root } })
}

fn walk(walls: Plain, from: [f64; 2], move_to: Plain) -> (String, Point, u64) {
    let mut world = world(json!({ "size": [20, 20], "walls": walls, "agents": [walker(from, move_to)] }));
    while world.tick() < 3000 && !matches!(leaf(&world, "w"), "arrived" | "failed") {
        world.step(&[]);
    }
    (leaf(&world, "w").to_owned(), body(&world, "w").at, world.tick())
}

#[test]
fn an_agent_passes_a_one_metre_gap_straight_or_diagonal() {
    let straight = json!([{ "rect": [10, 0, 1, 9] }, { "rect": [10, 10, 1, 10] }]);
    let side = 0.5f64.sqrt();
    let diagonal = json!([{ "rect": [0, 9, 10, 1] }, { "rect": [10.0 + side, 10.0 + side, 10, 1] }]);
    for walls in [straight, diagonal] {
        let (result, at, _) = walk(walls, [3.0, 3.0], json!({ "target": [17, 17] }));
        assert_eq!(result, "arrived");
        assert!(at.distance(Point::new(17.0, 17.0)) <= 0.1);
    }
}

#[test]
fn with_no_way_move_to_fails_or_goes_as_near_as_it_can() {
    let wall = || json!([{ "rect": [10, 0, 1, 20] }]);
    assert_eq!(
        walk(wall(), [3.0, 5.0], json!({ "target": [15, 5] })),
        ("failed".to_owned(), Point::new(3.0, 5.0), 1)
    );
    let (result, at, _) = walk(wall(), [3.0, 5.0], json!({ "target": [15, 5], "partial": true }));
    assert!(result == "arrived" && at.distance(Point::new(9.5, 5.0)) < 0.2, "{result} at {at}");
}

#[test]
fn a_target_in_a_corner_is_reached_as_nearly_as_the_body_allows() {
    let (result, at, _) = walk(json!([]), [5.0, 7.0], json!({ "target": [0.05, 0.05] }));
    assert!(result == "arrived" && at.distance(Point::splat(0.4)) < 0.1, "{result} at {at}");
}

#[test]
fn move_to_does_not_know_where_an_unseen_entity_is() {
    let agent = walker([5.0, 5.0], json!({ "target": { "entity": "player" } }));
    let result = |player: [u32; 2]| {
        let mut world = world(json!({ "player": { "at": player }, "agents": [agent] }));
        run(&mut world, 200);
        leaf(&world, "w").to_owned()
    };
    assert_eq!([result([10, 5]), result([2, 5])], ["arrived", "failed"]);
}

#[test]
fn a_roaming_monster_picks_a_gait_every_two_seconds_and_keeps_to_its_range() {
    let mut world =
        world(json!({ "walls": [{ "rect": [22, 15, 1, 10] }], "agents": [monster("m", [20.0, 20.0])] }));
    let mut gaits = BTreeSet::new();
    for _ in 0..60 {
        let period = (0..120).map(|_| {
            world.step(&[]);
            let body = body(&world, "m");
            assert!(body.at.distance(body.home) <= 7.0 && body.facing % 90.0 == 0.0);
            format!("{} {:.3}", leaf(&world, "m"), body.at.distance(body.was_at) * 60.0)
        });
        let period: BTreeSet<_> = period.collect();
        assert_eq!(period.len(), 1, "{period:?}");
        gaits.extend(period);
    }
    assert_eq!(Vec::from_iter(gaits), ["run 5.000", "stand 0.000", "walk 3.000"]);
}

#[test]
fn flee_gets_away_along_a_wall() {
    let flee = json!({ "root": { "id": "flee", "type": "flee", "from": [6, 20], "distance": 10 } });
    let mut world = world(json!({ "agents": [{ "id": "m", "at": [3, 20], "tree": flee }] }));
    run(&mut world, 360);
    assert!(body(&world, "m").at.distance(Point::new(6.0, 20.0)) >= 10.0);
    assert_eq!(leaf(&world, "m"), "");
}

#[test]
fn find_point_gives_only_places_that_can_be_reached() {
    let find = json!({ "root": { "type": "find_point", "range": 8, "into": "spot" } });
    let mut world = world(
        json!({ "walls": [{ "rect": [11, 0, 1, 40] }], "agents": [{ "id": "m", "at": [10, 20], "tree": find }] }),
    );
    for _ in 0..100 {
        world.step(&[]);
        let spot = world.task("m").unwrap().blackboard().get("spot").as_point().unwrap();
        assert!(spot.x <= 10.6 && spot.distance(Point::new(10.0, 20.0)) <= 8.0);
    }
}

fn random_walls() -> impl Strategy<Value = Vec<Plain>> {
    let wall = (4.0..16.0, 4.0..16.0, 0.0..180.0, 0.5..3.0, 0.005..0.8).prop_map(|(x, y, angle, long, thick): (f64, f64, f64, f64, f64)| {
        let (centre, along, across) = (Point::new(x, y), direction(angle) * long, direction(angle + 90.0) * thick);
        json!({ "polygon": [centre - along - across, centre + along - across, centre + along + across, centre - along + across] })
    });
    prop::collection::vec(wall, 3..14)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_walk_takes_about_as_long_as_its_path(walls in random_walls(), speed in 2.0..9.0) {
        let (from, to) = ([0.5, 0.5], [19.5, 19.5]);
        let map = level(json!({ "size": [20, 20], "walls": walls })).map;
        let length = map.find_path(from.into(), to.into(), 0.4).unwrap().length;
        let (result, _, ticks) = walk(walls.into(), from, json!({ "target": to, "speed": speed }));
        prop_assert_eq!(result, "arrived");
        prop_assert!(ticks as f64 <= length / speed * 60.0 * 1.03 + 2.0, "{ticks} ticks for {length} m");
    }

    #[test]
    fn nothing_is_pushed_into_or_through_a_wall(mut walls in random_walls(), headings in prop::collection::vec(0.0..360.0, 12)) {
        walls.push(json!({ "rect": [0, 18, 20, 0.001] }));
        let brute = |index: u32| {
            let mut agent = monster(&format!("m{index}"), [0.5, 17.9]);
            agent["attack"] = json!({ "knockback": 16, "damage": 0, "windup": 0, "recovery": 0.1 });
            agent
        };
        let player = json!({ "at": [0.5, 17.5], "speeds": { "walk": 100 }, "attack": { "knockback": 16, "damage": 0, "arc": 360 } });
        let mut world = world(json!({ "size": [20, 20], "walls": walls, "player": player, "agents": (0..25).map(brute).collect::<Vec<_>>() }));
        for heading in headings {
            for _ in 0..20 {
                world.step(&[Command::Move(direction(heading)), Command::Strike]);
                for body in world.stage.bodies.iter().filter(|_| world.tick() > 1) {
                    prop_assert!(body.at.y < 18.0, "{} got through", body.id);
                    prop_assert!(world.stage.map.solid.clearance(body.at, 1.0) > body.radius() - 1e-4, "{} is in a wall", body.id);
                }
            }
        }
    }
}
