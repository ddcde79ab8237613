use proptest::prelude::*;

use super::*;
use crate::{
    geometry::{Polygon, Rect, Segment, turn},
    nav::default_node_set,
};

fn corners([x, y, width, height]: [f64; 4]) -> [Point; 4] {
    Rect { min: Point::new(x, y), max: Point::new(x + width, y + height) }.corners()
}

fn wall(rect: [f64; 4]) -> Wall {
    Wall::new(corners(rect))
}

/// `w` walks from one side to the other.
fn crossing(walls: Plain) -> World {
    let tree = json!({ "root": { "type": "move_to", "target": [35, 20] } });
    world(json!({ "walls": walls, "agents": [{ "id": "w", "at": [5, 20], "tree": tree }] }))
}

fn has_crossed(world: &World) -> bool {
    body(world, "w").at.distance(Point::new(35.0, 20.0)) < 0.6
}

fn length(world: &World, radius: f64) -> Option<f64> {
    let path = world.stage.path_of_radius(Point::new(5.0, 20.0), Point::new(35.0, 20.0), radius);
    path.map(|path| path.length)
}

#[test]
fn a_walker_goes_round_a_wall_that_appears_in_its_way() {
    let mut world = crossing(json!([]));
    run(&mut world, 60);
    world.step(&[Command::SetWalls(vec![wall([20.0, 10.0, 1.0, 30.0])])]);
    run_until(&mut world, 8.0, |world| body(world, "w").at.y < 10.0);
    run_until(&mut world, 8.0, has_crossed);
}

#[test]
fn a_walker_with_no_way_sets_out_when_the_wall_goes() {
    let mut world = crossing(json!([{ "rect": [20, 0, 1, 40] }]));
    run(&mut world, 60);
    assert_eq!(body(&world, "w").at, Point::new(5.0, 20.0));
    world.step(&[Command::SetWalls(Vec::new())]);
    run_until(&mut world, 11.0, has_crossed);
}

#[test]
fn sight_follows_new_walls_but_passes_glass() {
    let guard = json!({ "id": "g", "archetype": "guard", "tree": "idle", "at": [5, 5] });
    let mut world = world(json!({ "player": { "at": [10, 5] }, "agents": [guard] }));
    let screen = wall([7.0, 0.0, 1.0, 10.0]);
    for (wall, seen) in [(screen.clone(), json!([])), (screen.of_glass(), json!(["player"]))] {
        world.step(&[Command::SetWalls(vec![wall])]);
        assert_eq!(state(&world, "g", "sees"), seen);
    }
}

#[test]
fn what_a_wall_lands_on_moves_out_on_its_own_side_of_the_old_walls() {
    let gem = json!({ "id": "gem", "type": "item", "at": [12, 12] });
    let level =
        json!({ "walls": [{ "rect": [9, 0, 0.5, 40] }], "player": { "at": [10.2, 10] }, "props": [gem] });
    let mut world = world(level);
    world.apply(&[Command::SetWalls([world.walls(), &[wall([9.5, 5.0, 6.0, 10.0])]].concat())]);
    for at in [body(&world, PLAYER).at, world.stage.props[0].at] {
        assert!(at.x > 9.5 && !world.stage.solid().contains(at), "{at}");
    }
}

#[test]
fn a_wave_appears_beside_a_wall_that_was_put_on_its_place() {
    let party = json!({ "archetype": "raider", "tree": "idle", "count": 3, "at": [20, 20] });
    let mut world = world(json!({ "waves": [{ "time": 0.1, "parties": [party] }] }));
    world.step(&[Command::SetWalls(vec![wall([15.0, 15.0, 10.0, 10.0])])]);
    run_until(&mut world, 1.0, |world| world.agents.len() == 3);
    assert!(world.stage.bodies.iter().all(|body| !world.stage.solid().contains(body.at)));
}

#[test]
fn a_rewind_has_the_walls_of_its_tick() {
    let mut world = crossing(json!([]));
    let mut recording = crate::history::Recording::new(&world);
    for tick in 0..40 {
        if tick == 20 {
            recording.apply(&mut world, &[Command::SetWalls(vec![wall([6.0, 18.0, 1.0, 4.0])])]);
        }
        recording.step(&mut world, &[]);
    }
    assert_eq!([19, 20].map(|tick| recording.world_at(tick).walls().len()), [0, 1]);
    assert_eq!(recording.world_at(40).hash(), world.hash());
}

#[test]
fn faulty_walls_are_refused_and_change_nothing() {
    let mut world = crossing(json!([]));
    let (before, square) = (world.hash(), wall([1.0, 1.0, 1.0, 1.0]));
    let [a, b, c, d] = corners([0.0, 0.0, 4.0, 4.0]);
    for (wall, reason) in [
        (Wall::new([a, b]), "wall 1 has fewer than three corners"),
        (Wall::new([a, b, Point::NAN]), "wall 1 has the point [NaN, NaN], which is not finite"),
        (square.with_waypoints([a, c, b, d]), "wall 1 has a node set that crosses itself at [2, 2]"),
        (wall([-1.0, -1.0, 50.0, 50.0]), "these walls leave no open floor for w"),
    ] {
        assert_eq!(world.apply(&[Command::SetWalls(vec![wall])]), [Event::Refused(reason.to_owned())]);
        assert_eq!(world.hash(), before);
    }
}

#[test]
fn changed_walls_are_in_the_hash_and_survive_serialising() {
    let (mut world, mut untouched) = (crossing(json!([])), crossing(json!([])));
    let walls = vec![wall([20.0, 18.0, 1.0, 4.0]).with_waypoints(corners([18.0, 15.0, 5.0, 9.0]))];
    let command = serde_json::to_string(&Command::SetWalls(walls)).unwrap();
    world.step(&[serde_json::from_str(&command).unwrap()]);
    untouched.step(&[]);
    assert_ne!(world.stage.map.hash(), untouched.stage.map.hash());
    let snapshot = serde_json::from_str(&serde_json::to_string(&world.snapshot()).unwrap()).unwrap();
    let mut restored = World::restore(snapshot, crate::registry()).unwrap();
    run(&mut world, 400);
    run(&mut restored, 400);
    assert_eq!(world.hash(), restored.hash());
}

#[test]
fn a_default_node_set_is_counter_clockwise_and_half_a_metre_out() {
    let shape = corners([4.0, 4.0, 3.0, 2.0]);
    let nodes = default_node_set(&Polygon::new(shape.to_vec()).unwrap());
    assert!(nodes.len() >= 8);
    for (index, leg) in Segment::around(&nodes).enumerate() {
        let gap = Segment::around(&shape).map(|edge| edge.gap(&leg)).fold(f64::MAX, f64::min);
        assert!((gap - 0.5).abs() < 0.01, "{gap}");
        // y grows down, so a left turn on the screen is negative.
        assert!(turn(leg.a, leg.b, nodes[(index + 2) % nodes.len()]) <= 0.0);
    }
}

#[test]
fn paths_go_round_a_hand_drawn_node_set_but_never_nearer_a_wall_than_the_radius() {
    let with_set = |rect| {
        let points = corners(rect).map(|corner| corner.to_array());
        crossing(json!([{ "rect": [19, 18, 2, 4], "waypoints": points }]))
    };
    let mut wide = with_set([17.0, 15.0, 6.0, 10.0]);
    assert!((length(&wide, 0.4).unwrap() - (13.0 + 6.0 + 13.0)).abs() < 1e-3);
    assert_eq!(length(&wide, 0.0), length(&crossing(json!([{ "rect": [19, 18, 2, 4] }])), 0.0));
    run_until(&mut wide, 12.0, has_crossed);

    let tight = with_set([19.5, 19.0, 1.0, 2.0]);
    let path = tight.stage.path_of_radius(Point::new(5.0, 20.0), Point::new(35.0, 20.0), 0.4).unwrap();
    assert!(path.points.windows(2).all(|leg| tight.stage.solid().is_clear(leg[0], leg[1], 0.399)));
    assert!(path.length < length(&crossing(json!([{ "rect": [19, 18, 2, 4] }])), 0.4).unwrap());
}

#[test]
fn a_body_inside_a_node_set_can_leave_it_and_reach_a_goal_inside_it() {
    let set = |x: i32| json!([[x - 4, 10], [x - 4, 30], [x + 4, 30], [x + 4, 10]]);
    let walls = [7, 33].map(|x| json!({ "rect": [x, 18, 0.5, 4], "waypoints": set(x) }));
    run_until(&mut crossing(json!(walls)), 30.0, has_crossed);
}

#[test]
fn node_sets_that_intersect_are_stitched_into_one_outline() {
    let outlines = |gap: f64| {
        let world = crossing(json!([{ "rect": [10, 10, 2, 2] }, { "rect": [12.0 + gap, 10, 2, 2] }]));
        world.stage.survey(0.4, |survey| survey.size().outlines)
    };
    // One is the level's edge.
    assert_eq!([3.0, 0.5].map(outlines), [3, 2]);
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn paths_among_changed_walls_are_clear_and_equal_to_those_of_a_level_made_so(
        blockers in prop::collection::vec((8.0..28.0, 5.0..30.0, 0.2..4.0, 0.2..9.0, prop::option::of(0.1..2.0)), 1..8),
    ) {
        let walls = blockers.iter().map(|&(x, y, w, h, margin): &(f64, f64, f64, f64, Option<f64>)| {
            let waypoints = margin.map(|m| corners([x - m, y - m, w + 2.0 * m, h + 2.0 * m]).map(|p| p.to_array()));
            let mut wall = json!({ "rect": [x, y, w, h] });
            if let Some(points) = waypoints { wall["waypoints"] = json!(points); }
            wall
        });
        let (loaded, mut changed) = (crossing(walls.collect()), crossing(json!([{ "rect": [20, 0, 1, 39] }])));
        length(&changed, 0.4);
        changed.apply(&[Command::SetWalls(loaded.walls().to_vec())]);
        prop_assert_eq!(length(&changed, 0.4), length(&loaded, 0.4));
        let path = changed.stage.path_of_radius(Point::new(5.0, 20.0), Point::new(35.0, 20.0), 0.4).unwrap();
        let sets = || changed.walls().iter().filter_map(|wall| wall.waypoints.clone());
        for leg in path.points.windows(2) {
            prop_assert!(changed.stage.solid().is_clear(leg[0], leg[1], 0.399));
            let middle = leg[0].midpoint(leg[1]);
            prop_assert!(!sets().any(|set| Rect::around(set).grown(-0.001).contains(middle)));
        }
    }
}
