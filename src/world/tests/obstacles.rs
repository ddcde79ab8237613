use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::geometry::{Rect, direction};

/// An agent that makes one journey, and then rests in `arrived` or `failed`.
fn walker(id: &str, at: impl serde::Serialize, mut move_to: Plain) -> Plain {
    move_to["type"] = "move_to".into();
    let rest = |id| json!({ "id": id, "type": "wait", "seconds": 999 });
    let journey = json!({ "type": "sequence", "children": [move_to, rest("arrived")] });
    json!({ "id": id, "at": at, "tree": { "root": { "type": "selector", "children": [journey, rest("failed")] } } })
}

fn bound_for(at: [f64; 2], target: [f64; 2]) -> Plain {
    walker("w", at, json!({ "target": target }))
}

fn crate_at(at: impl serde::Serialize, size: f64) -> Plain {
    json!({ "type": "crate", "at": at, "size": size })
}

fn tower(id: &str, at: impl serde::Serialize, radius: f64) -> Plain {
    json!({ "id": id, "at": at, "fixed": true, "radius": radius })
}

fn crates(world: &World) -> Vec<Point> {
    world.stage.props().filter(|(_, plan, _)| plan.is_crate()).map(|(_, _, prop)| prop.at).collect()
}

/// How the journey of `w` ends.
#[track_caller]
fn ending(world: &mut World, seconds: f64) -> String {
    run_until(world, seconds, |world| matches!(leaf(world, "w"), "arrived" | "failed"));
    leaf(world, "w").to_owned()
}

/// A wall down the middle of a level of 20 by 20 m, with a gap of 1 m at each of these heights.
fn wall_with_gaps(middles: &[f64]) -> Plain {
    let tops = [0.0].into_iter().chain(middles.iter().map(|y| y + 0.5));
    let bottoms = middles.iter().map(|y| y - 0.5).chain([20.0]);
    tops.zip(bottoms).map(|(top, bottom)| json!({ "rect": [10, top, 1, bottom - top] })).collect()
}

#[test]
fn a_monster_goes_round_a_crate_to_the_player_wherever_that_stands_behind_it() {
    for player in [[14.0, 5.0], [10.9, 5.0], [10.9, 5.3], [10.8, 5.8]] {
        let mut world = world(json!({
            "size": [20, 10], "props": [crate_at([10, 5], 1.0)], "player": { "at": player },
            "agents": [monster("m", [6.0, 5.0])],
        }));
        run_until(&mut world, 10.0, |world| body(world, "m").swing_start.is_some());
        assert!(crates(&world)[0].distance(Point::new(10.0, 5.0)) < 0.05, "only a lunge may shove it");
        run_until(&mut world, 30.0, |world| !body(world, PLAYER).is_alive());
    }
}

#[test]
fn a_crate_before_one_gap_sends_a_monster_through_the_other() {
    let mut world = world(json!({
        "size": [20, 10], "walls": [{ "rect": [10, 0, 1, 4] }, { "rect": [10, 5, 1, 2] }],
        "player": { "at": [14, 4.5] }, "props": [crate_at([9.2, 4.5], 1.5)], "agents": [monster("m", [6.0, 4.5])],
    }));
    run_until(&mut world, 40.0, |world| body(world, PLAYER).health < 100.0);
}

#[test]
fn a_walker_goes_round_two_fixed_bodies_or_between_them_if_it_fits() {
    for (gap, longest) in [(0.0, 7.0), (0.79, 7.1), (0.85, 6.7)] {
        let towers = [tower("t1", [10.0, 7.0 - gap / 2.0], 1.0), tower("t2", [10.0, 9.0 + gap / 2.0], 1.0)];
        let agents = [&[bound_for([2.0, 8.0], [22.0, 8.0])], &towers[..]].concat();
        assert_eq!(ending(&mut world(json!({ "size": [24, 16], "agents": agents })), longest), "arrived");
    }
}

#[test]
fn a_walker_keeps_to_one_side_of_what_hides_a_trembling_goal() {
    let block =
        [json!({ "walls": [{ "rect": [8, 6, 4, 8] }] }), json!({ "props": [crate_at([10, 10], 4.0)] })];
    for mut level in block {
        for (tremble, period) in [(0.3, 60), (0.9, 60), (0.4, 5)] {
            let target = format!("=[13.5, 10 + if(floor(self.time*{period}) % 2, {tremble}, -{tremble})]");
            level["agents"] = json!([walker("w", [7.5, 10.0], json!({ "target": target, "within": 1 }))]);
            assert_eq!(ending(&mut world(level.clone()), 5.0), "arrived", "{tremble} at {period}");
        }
    }
}

#[test]
fn with_no_way_round_a_crate_is_pushed_no_further_than_need_be() {
    let mut world = world(json!({
        "size": [20, 20], "walls": wall_with_gaps(&[10.0]), "props": [crate_at([10.5, 10.0], 0.9)],
        "agents": [bound_for([5.0, 10.0], [19.0, 10.0])],
    }));
    assert_eq!(ending(&mut world, 10.0), "arrived");
    assert!((11.5..15.0).contains(&crates(&world)[0].x), "{:?}", crates(&world));
}

#[test]
fn a_crate_that_will_not_give_sends_a_walker_to_one_that_will() {
    let mut world = world(json!({
        "size": [20, 20], "walls": wall_with_gaps(&[3.0, 17.0]),
        "props": [crate_at([9.0, 3.0], 1.8), crate_at([10.5, 17.0], 0.9)],
        "agents": [bound_for([5.0, 3.0], [15.0, 3.0])],
    }));
    assert_eq!(ending(&mut world, 20.0), "arrived");
}

/// The nearer of two doorways has a porch, in which a body is too large to be pushed aside or through.
fn plugged(speed: f64) -> World {
    let mut walls = wall_with_gaps(&[1.0, 18.0]);
    walls.as_array_mut().unwrap().push(json!({ "rect": [7, 2, 3, 0.2] }));
    let mut walker = bound_for([5.0, 1.0], [15.0, 1.0]);
    walker["speed"] = speed.into();
    let agents = [walker, json!({ "id": "plug", "at": [9, 1], "radius": 0.9 }), tower("t", [8, 9], 1.0)];
    world(json!({ "size": [20, 20], "walls": walls, "agents": agents }))
}

#[test]
fn a_body_that_plugs_a_doorway_sends_a_walker_to_another_however_far() {
    for speed in [1.0, 3.0] {
        let mut world = plugged(speed);
        run_until(&mut world, 30.0, |world| body(world, "w").at.y > 17.0);
        assert_eq!(ending(&mut world, 30.0), "arrived");
    }
}

#[test]
fn a_door_that_shuts_on_a_long_way_round_does_not_make_a_walker_stuck() {
    let door = json!({ "id": "door", "type": "door", "rect": [10, 1.5, 1, 1], "on": true });
    let mut world = world(json!({
        "size": [20, 20], "walls": wall_with_gaps(&[2.0, 18.0]), "props": [door],
        "agents": [bound_for([5.0, 2.0], [15.0, 2.0])],
    }));
    run(&mut world, 60);
    world.step(&[Command::SetSignal { signal: "door".into(), on: false }]);
    assert_eq!(ending(&mut world, 20.0), "arrived");
    assert!(world.tick() > 600);
}

#[test]
fn a_crate_that_is_put_in_the_way_is_gone_round() {
    let mut world =
        world(json!({ "props": [crate_at([10, 20], 1.0)], "agents": [bound_for([2.0, 5.0], [18.0, 5.0])] }));
    run(&mut world, 60);
    world.stage.props[0].at = Point::new(10.0, 5.1);
    assert_eq!(ending(&mut world, 5.0), "arrived");
    assert_eq!(crates(&world), [Point::new(10.0, 5.1)]);
}

#[test]
fn a_fixed_body_in_the_only_doorway_closes_it_until_it_falls() {
    let start = |move_to: Plain| {
        let towers = [tower("near", [5.0, 10.0], 1.0), tower("gate", [10.5, 10.0], 0.4)];
        let agents = [&[walker("w", [2.0, 10.0], move_to)], &towers[..]].concat();
        world(json!({ "size": [20, 20], "walls": wall_with_gaps(&[10.0]), "agents": agents }))
    };
    assert_eq!(ending(&mut start(json!({ "target": [15, 10] })), 0.1), "failed");

    let mut partial = start(json!({ "target": [15, 10], "partial": true }));
    let mut freed = partial.clone();
    assert_eq!(ending(&mut partial, 4.0), "arrived");
    assert!(body(&partial, "w").at.distance(Point::new(9.7, 10.0)) < 0.2, "{}", body(&partial, "w").at);

    run(&mut freed, 30);
    freed.step(&[Command::Kill("gate".into())]);
    assert_eq!(ending(&mut freed, 6.0), "arrived");
    assert!(body(&freed, "w").at.distance(Point::new(15.0, 10.0)) <= 0.1);
}

#[test]
fn at_a_jammed_doorway_move_to_fails_unless_the_nearest_place_will_do() {
    for (partial, result) in [(false, "failed"), (true, "arrived")] {
        let mut world = world(json!({
            "size": [20, 20], "walls": wall_with_gaps(&[10.0]), "props": [crate_at([9, 10], 1.3)],
            "agents": [walker("w", [5, 10], json!({ "target": [15, 10], "partial": partial }))],
        }));
        assert_eq!(ending(&mut world, 9.0), result);
        assert!(body(&world, "w").at.distance(crates(&world)[0]) < 1.2);
    }
}

#[test]
fn a_goal_under_a_crate_is_cleared_unless_the_nearest_place_will_do() {
    for (partial, is_moved) in [(false, true), (true, false)] {
        let walker = walker("w", [5, 10], json!({ "target": [10, 10], "partial": partial }));
        let mut world = world(json!({ "props": [crate_at([10, 10], 1.0)], "agents": [walker] }));
        assert_eq!(ending(&mut world, 3.0), "arrived");
        assert_eq!(crates(&world) != [Point::splat(10.0)], is_moved);
    }
}

#[test]
fn a_goal_beside_a_large_obstacle_is_reached_from_outside() {
    for goal in [[12.45, 10.0], [12.2, 10.0], [10.0, 12.2]] {
        let walker = walker("w", [5, 10], json!({ "target": goal, "within": 0.3 }));
        for level in [
            json!({ "props": [crate_at([10, 10], 4.0)], "agents": [walker] }),
            json!({ "agents": [walker, tower("t", [10, 10], 2.0)] }),
        ] {
            let mut world = world(level);
            let before = crates(&world);
            assert_eq!(ending(&mut world, 4.5), "arrived");
            assert!(body(&world, "w").at.distance(goal.into()) < 0.33 && crates(&world) == before);
        }
    }
}

#[test]
fn a_crate_that_is_pushed_against_a_fixed_body_does_not_move_it() {
    let mut world = world(json!({
        "player": { "at": [5, 10] }, "props": [crate_at([7, 10], 1.0)], "agents": [tower("t", [10, 10], 0.5)],
    }));
    world.step(&[Command::Move(Point::X)]);
    run(&mut world, 300);
    assert_eq!(body(&world, "t").at, Point::splat(10.0));
    assert!((crates(&world)[0].x - 9.0).abs() < 0.1, "{:?}", crates(&world));
}

#[test]
fn flee_runs_round_a_row_of_crates() {
    let flee = json!({ "root": { "type": "flee", "from": [6, 20], "distance": 12 } });
    let row: Vec<_> = (17..24).map(|y| crate_at([12, y], 1.0)).collect();
    let mut world = world(json!({ "props": row, "agents": [{ "id": "w", "at": [9, 20], "tree": flee }] }));
    let before = crates(&world);
    run_until(&mut world, 6.0, |world| body(world, "w").at.distance(Point::new(6.0, 20.0)) >= 12.0);
    assert_eq!(crates(&world), before);
}

#[test]
fn a_save_keeps_what_a_walker_has_learnt() {
    let mut world = plugged(3.0);
    run_until(&mut world, 20.0, |world| body(world, "w").at.y > 4.0);
    let saved = serde_json::to_string(&world.snapshot()).unwrap();
    let mut loaded = World::restore(serde_json::from_str(&saved).unwrap(), crate::registry()).unwrap();
    assert_eq!([ending(&mut world, 20.0), ending(&mut loaded, 20.0)], ["arrived"; 2]);
    assert_eq!(world.hash(), loaded.hash());
}

const SIDE: f64 = 14.0;
const CELL: f64 = 0.05;
const CELLS: usize = (SIDE / CELL) as usize + 1;

/// A rectangle at any angle with rounded corners: a wall, a crate or a fixed body.
#[derive(Clone, Copy)]
struct Shape {
    centre: Point,
    axis: Point,
    half: Point,
    rounding: f64,
}

impl Shape {
    fn distance(&self, p: Point) -> f64 {
        let offset = p - self.centre;
        let local = Point::new(offset.dot(self.axis), offset.dot(self.axis.perp()));
        (local.abs() - self.half).max(Point::ZERO).length() - self.rounding
    }

    fn corners(&self) -> [Point; 4] {
        Rect { min: -self.half, max: self.half }
            .corners()
            .map(|corner| self.centre + self.axis.rotate(corner))
    }
}

/// Floods a fine grid of the places that are `clearance` from everything.
fn is_joined(shapes: &[Shape], clearance: f64, from: Point, to: Point) -> bool {
    let cell_of =
        |p: Point| (p / CELL).round().to_array().map(|cells| (cells.max(0.0) as usize).min(CELLS - 1));
    let mut is_open = vec![[false; CELLS]; CELLS];
    let inner = (clearance / CELL).ceil() as usize;
    for column in &mut is_open[inner..CELLS - inner] {
        column[inner..CELLS - inner].fill(true);
    }
    for shape in shapes {
        let area = Rect::around(shape.corners()).grown(shape.rounding + clearance);
        let ([left, top], [right, bottom]) = (cell_of(area.min), cell_of(area.max));
        for (x, y) in (left..=right).flat_map(|x| (top..=bottom).map(move |y| (x, y))) {
            is_open[x][y] &= shape.distance(Point::new(x as f64, y as f64) * CELL) >= clearance;
        }
    }
    let (mut pending, goal) = (vec![cell_of(from)], cell_of(to));
    while let Some([x, y]) = pending.pop() {
        if [x, y] == goal {
            return true;
        }
        if std::mem::take(&mut is_open[x][y]) {
            pending.extend([[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]);
        }
    }
    false
}

/// The level's walls, crates and fixed bodies, in that order.
fn clutter(rng: &mut Pcg32) -> [Vec<Shape>; 3] {
    let place =
        |rng: &mut Pcg32| Point::new(rng.random_range(0.5..SIDE - 0.5), rng.random_range(0.5..SIDE - 0.5));
    let wall = |rng: &mut Pcg32| {
        let angle = if rng.random() {
            rng.random_range(0.0..180.0)
        } else {
            90.0 * f64::from(rng.random_range(0..2))
        };
        let half = Point::new(rng.random_range(0.5..3.5), rng.random_range(0.05..0.5));
        Shape { centre: place(rng), axis: direction(angle), half, rounding: 0.0 }
    };
    let walls: Vec<_> = (0..rng.random_range(2..9)).map(|_| wall(rng)).collect();
    let mut scattered = |is_round: bool| {
        let mut shapes = Vec::new();
        for _ in 0..rng.random_range(4..26) {
            let (centre, size) = (place(rng), rng.random_range(0.2..0.9));
            let (half, rounding) = if is_round { (0.0, size) } else { (size, 0.0) };
            let is_inside = centre.min(SIDE - centre).min_element() > size;
            if is_inside && walls.iter().all(|wall| wall.distance(centre) > size) {
                shapes.push(Shape { centre, axis: Point::X, half: Point::splat(half), rounding });
            }
        }
        shapes
    };
    let (crates, towers) = (scattered(false), scattered(true));
    [walls, crates, towers]
}

#[test]
fn among_random_crates_and_fixed_bodies_a_walker_arrives_wherever_a_flood_finds_a_way() {
    let (mut open, mut shut) = (0, 0);
    for seed in 0..100 {
        let rng = &mut Pcg32::seed_from_u64(seed);
        let [walls, boxes, towers] = clutter(rng);
        let all = [&walls[..], &boxes, &towers].concat();
        let radius = [0.15, 0.25, 0.4, 0.4, 0.5][seed as usize % 5];
        let mut end = |xs: std::ops::Range<f64>| {
            let places =
                (0..200).map(|_| Point::new(rng.random_range(xs.clone()), rng.random_range(1.0..13.0)));
            places
                .into_iter()
                .find(|&p| all.iter().all(|shape| shape.distance(p) > 1.05 * radius + 2.0 * CELL))
        };
        let Some((from, to)) = end(1.0..4.0).zip(end(10.0..13.0)) else { continue };
        let mut walker = bound_for(from.into(), to.into());
        walker["radius"] = radius.into();
        walker["speed"] = [1.5, 3.0, 7.0][seed as usize % 3].into();
        let bodies = towers.iter().zip(0..).map(|(it, n)| tower(&format!("t{n}"), it.centre, it.rounding));
        let mut world = world(json!({
            "size": [SIDE, SIDE],
            "walls": Vec::from_iter(walls.iter().map(|wall| json!({ "polygon": wall.corners() }))),
            "props": Vec::from_iter(boxes.iter().map(|it| crate_at(it.centre, 2.0 * it.half.x))),
            "agents": Vec::from_iter(bodies.chain([walker])),
        }));
        let before = crates(&world);
        // The guarantee is for gaps of 2.1 radii, and the flood may graze a corner between two cells.
        if is_joined(&all, 1.05 * radius + 0.005, from, to) {
            open += 1;
            assert_eq!(ending(&mut world, 60.0), "arrived", "seed {seed}");
            assert!(body(&world, "w").at.distance(to) <= 0.1 && crates(&world) == before, "seed {seed}");
        } else if !is_joined(&[walls, towers].concat(), radius - CELL, from, to) {
            shut += 1;
            assert_eq!(ending(&mut world, 0.1), "failed", "seed {seed}");
        } else {
            // Pushing may or may not open a way, but it never goes on for ever.
            ending(&mut world, 180.0);
        }
    }
    assert!(open > 60 && shut > 1, "{open} open, {shut} shut");
}
