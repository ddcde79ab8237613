use super::*;
use crate::geometry::direction;

/// An agent that makes one journey, and then rests in `arrived` or `failed`.
fn unit(at: Point, mut move_to: Plain) -> Plain {
    move_to["type"] = "move_to".into();
    let rest = |id| json!({ "id": id, "type": "wait", "seconds": 999 });
    let root = json!({ "type": "selector", "children": [{ "type": "sequence", "children": [move_to, rest("arrived")] }, rest("failed")] });
    json!({ "at": at, "radius": 0.4, "speed": 3, "tree": { "root": root } })
}

fn bound_for(at: Point, target: Point) -> Plain {
    unit(at, json!({ "target": target }))
}

fn idler(at: [f64; 2], radius: f64) -> Plain {
    json!({ "at": at, "radius": radius, "tree": { "root": { "id": "arrived", "type": "wait", "seconds": 999 } } })
}

/// The agents are named `u0`, `u1` and so on.
fn crowd(size: [f64; 2], walls: Plain, agents: impl IntoIterator<Item = Plain>) -> World {
    let named = agents.into_iter().enumerate().map(|(index, mut agent)| {
        agent["id"] = format!("u{index}").into();
        agent
    });
    world(json!({ "size": size, "walls": walls, "agents": named.collect::<Vec<_>>() }))
}

/// A wall across the middle of a level, with a gap in its own middle.
fn doorway([width, height]: [f64; 2], gap: f64, thickness: f64) -> Plain {
    let (x, side) = ((width - thickness) / 2.0, (height - gap) / 2.0);
    json!([{ "rect": [x, 0, thickness, side] }, { "rect": [x, side + gap, thickness, side] }])
}

/// Places in columns of `rows`, centred on `front` and going back from it to the left.
fn block(count: u32, rows: u32, front: Point, spacing: f64) -> impl Iterator<Item = Point> {
    let place =
        move |i: u32| Point::new(-f64::from(i / rows), f64::from(i % rows) - f64::from(rows - 1) / 2.0);
    (0..count).map(move |index| front + place(index) * spacing)
}

/// Two blocks that change places through a gap.
fn two_way(each: u32, gap: f64, thickness: f64, spacing: f64) -> World {
    let size = [40.0 + thickness, 24.0];
    let agents = block(each, each.min(10), Point::new(12.0, 12.0), spacing).flat_map(|left| {
        let right = Point::new(size[0] - left.x, left.y);
        [bound_for(left, right), bound_for(right, left)]
    });
    crowd(size, doorway(size, gap, thickness), agents)
}

fn count_in(world: &World, leaf: &str) -> usize {
    world
        .agents
        .iter()
        .filter(|agent| agent.task.active().last().is_some_and(|id| id.as_str() == leaf))
        .count()
}

fn places(world: &World) -> Vec<Point> {
    world.stage.bodies.iter().map(|body| body.at).collect()
}

fn deepest_overlap(world: &World) -> f64 {
    let bodies = &world.stage.bodies;
    let pairs = bodies.iter().enumerate().flat_map(|(index, a)| bodies[..index].iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| a.radius() + b.radius() - a.at.distance(b.at)).fold(0.0, f64::max)
}

/// Runs until every journey has succeeded, and gives the deepest overlap seen on the way.
#[track_caller]
fn all_arrive(world: &mut World, seconds: f64) -> f64 {
    let mut overlap = 0.0;
    while count_in(world, "arrived") < world.agents.len() {
        let (arrived, failed) = (count_in(world, "arrived"), count_in(world, "failed"));
        assert!(
            failed == 0 && world.tick() < ticks_in(seconds),
            "{arrived} arrived and {failed} failed by tick {}",
            world.tick()
        );
        run(world, 5);
        overlap = deepest_overlap(world).max(overlap);
    }
    println!(
        "{} agents: {:.1} s, overlap {overlap:.2} m",
        world.agents.len(),
        world.tick() as f64 / TICKS_PER_SECOND
    );
    overlap
}

#[track_caller]
pub(super) fn assert_at_rest(world: &mut World) {
    run(world, 60);
    let before = places(world);
    for _ in 0..120 {
        world.step(&[]);
        assert!(places(world).iter().zip(&before).all(|(now, before)| now.distance(*before) < 1e-3));
    }
}

#[test]
fn a_hundred_units_pass_a_two_metre_doorway_fifty_each_way_within_a_minute() {
    for (thickness, spacing) in [(1.0, 1.0), (0.2, 1.3), (2.0, 2.0)] {
        let mut world = two_way(50, 2.0, thickness, spacing);
        assert!(all_arrive(&mut world, 60.0) < 0.3);
        let middle = 20.0 + thickness / 2.0;
        assert!(world.stage.bodies.iter().all(|body| (body.at.x < middle) != (body.home.x < middle)));
    }
}

#[test]
fn two_hundred_and_fifty_agents_on_a_circle_all_reach_the_opposite_side() {
    let centre = Point::splat(45.0);
    let spokes = (0..250).map(|index| direction(f64::from(index) * 360.0 / 250.0) * 40.0);
    let mut world =
        crowd([90.0, 90.0], json!([]), spokes.map(|spoke| bound_for(centre + spoke, centre - spoke)));
    assert!(all_arrive(&mut world, 70.0) < 0.3);
    assert!(world.stage.bodies.iter().all(|body| body.at.distance(2.0 * centre - body.home) < 1.0));
}

#[test]
fn two_who_meet_in_the_open_pass_without_touching() {
    let (a, b) = (Point::new(3.0, 5.0), Point::new(18.0, 5.0));
    assert!(all_arrive(&mut crowd([21.0, 10.0], json!([]), [bound_for(a, b), bound_for(b, a)]), 6.0) < 0.01);
}

#[test]
fn two_who_meet_in_a_narrow_doorway_or_a_corridor_take_turns() {
    let (size, a, b) = ([21.0, 10.0], Point::new(3.0, 5.0), Point::new(18.0, 5.0));
    for (gap, thickness) in [(1.0, 1.0), (1.2, 1.0), (1.5, 1.0), (1.0, 10.0), (1.2, 10.0)] {
        let mut world = crowd(size, doorway(size, gap, thickness), [bound_for(a, b), bound_for(b, a)]);
        assert!(all_arrive(&mut world, 12.0) < 0.15);
    }
}

#[test]
fn groups_take_turns_along_a_corridor_that_is_one_body_wide() {
    for (each, gap, length) in [(10, 1.0, 1.0), (5, 1.0, 12.0), (10, 1.2, 6.0)] {
        assert!(all_arrive(&mut two_way(each, gap, length, 1.2), 60.0) < 0.3);
    }
}

#[test]
fn one_who_is_bound_for_a_dead_end_lets_its_occupant_out() {
    let walls = json!([{ "rect": [10, 0, 10, 4.5] }, { "rect": [10, 5.5, 10, 4.5] }]);
    let (outside, inside) = (Point::new(2.0, 5.0), Point::new(19.5, 5.0));
    let agents = [bound_for(Point::new(12.0, 5.0), inside), bound_for(Point::new(18.0, 5.0), outside)];
    let mut world = crowd([20.0, 10.0], walls, agents);
    all_arrive(&mut world, 25.0);
    assert!(body(&world, "u0").at.distance(inside) < 0.2);
}

#[test]
fn a_bystander_between_two_walkers_in_a_corridor_does_not_stop_them_taking_turns() {
    let (size, a, b) = ([21.0, 10.0], Point::new(3.0, 5.0), Point::new(18.0, 5.0));
    let agents = [bound_for(a, b), bound_for(b, a), idler([10.5, 5.0], 0.4)];
    all_arrive(&mut crowd(size, doorway(size, 1.0, 10.0), agents), 20.0);
}

#[test]
fn agents_sent_to_one_point_gather_round_it_and_succeed() {
    let goal = Point::new(30.0, 15.0);
    for (count, furthest) in [(2, 1.2), (9, 2.6), (60, 7.0)] {
        let agents = block(count, count.min(6), Point::new(15.0, 15.0), 1.2).map(|at| bound_for(at, goal));
        let mut world = crowd([45.0, 30.0], json!([]), agents);
        all_arrive(&mut world, 25.0);
        assert_at_rest(&mut world);
        let spread = places(&world).iter().map(|at| at.distance(goal)).fold(0.0, f64::max);
        assert!(spread < furthest, "{count} agents spread over {spread} m");
    }
}

#[test]
fn a_crowd_moves_up_into_a_wide_goal_and_leaves_no_queue_outside() {
    let goal = Point::new(30.0, 15.0);
    for (count, within) in [(9, 2.0), (20, 3.0), (60, 6.0)] {
        let starts = block(count, 6, Point::new(15.0, 15.0), 1.2);
        let agents = starts.map(|at| unit(at, json!({ "target": goal, "within": within })));
        let mut world = crowd([45.0, 30.0], json!([]), agents);
        all_arrive(&mut world, 25.0);
        let spread = places(&world).iter().map(|at| at.distance(goal)).fold(0.0, f64::max);
        assert!(spread < within + 1.0, "{count} agents spread over {spread} m");
    }
}

#[test]
fn a_queue_does_not_tremble() {
    let mut world = two_way(20, 2.0, 1.0, 1.0);
    let steps = |world: &World| Vec::from_iter(world.stage.bodies.iter().map(|body| body.at - body.was_at));
    let mut reversals = 0;
    for _ in 0..480 {
        let before = steps(&world);
        world.step(&[]);
        reversals +=
            steps(&world).iter().zip(before).filter(|(now, before)| now.dot(*before) < -1e-4).count();
    }
    assert!(reversals < 40 * 480 / 200, "{reversals} steps undid the one before");
}

#[test]
fn a_crowd_that_is_sent_to_its_goal_on_every_tick_stays_still() {
    for target in [[30.0, 15.0], [44.9, 29.9]] {
        let tree = json!({ "root": { "type": "move_to", "target": target } });
        let agents = block(30, 6, Point::new(15.0, 15.0), 1.2).map(|at| json!({ "at": at, "tree": tree }));
        let mut world = crowd([45.0, 30.0], json!([]), agents);
        run(&mut world, 1500);
        assert_at_rest(&mut world);
        assert!(places(&world).iter().all(|at| at.distance(target.into()) < 7.0));
    }
}

#[test]
fn units_that_keep_to_their_posts_let_latecomers_through_and_then_stand_still() {
    let posts: Vec<_> = block(40, 8, Point::new(30.0, 12.0), 1.0).collect();
    // Those with the furthest posts set out last.
    let starts = block(40, 8, Point::new(12.0, 12.0), 2.0);
    let sentry = |(at, post): (Point, &Point)| json!({ "at": at, "tree": { "root": { "type": "move_to", "target": post } } });
    let mut world = crowd([40.0, 24.0], json!([]), starts.zip(posts.iter().rev()).map(sentry));
    run(&mut world, 1800);
    assert_at_rest(&mut world);
    assert!(places(&world).iter().zip(posts.iter().rev()).all(|(at, post)| at.distance(*post) <= 0.1));
}

#[test]
fn a_player_who_creeps_just_behind_a_walker_changes_nothing_that_it_does() {
    let mut walker = bound_for(Point::new(5.0, 5.0), Point::new(35.0, 5.0));
    walker["speed"] = 1.into();
    walker["hearing"] = json!({ "acuity": 0 });
    let player = json!({ "at": [4.1, 5], "radius": 0.4, "speeds": { "crouch": 1 } });
    let world = world(json!({ "player": player, "agents": [walker] }));
    assert_agents_ignore_the_player(world, 200, |_| {
        [Command::Stance(Stance::Crouch), Command::Move(Point::X)]
    });
}

#[test]
fn a_target_inside_a_pillar_is_approached_if_within_allows() {
    let walk = |within: f64| {
        let agent = unit(Point::new(2.0, 10.0), json!({ "target": [15, 10], "within": within }));
        let mut world = crowd([20.0, 20.0], json!([{ "rect": [14, 9, 2, 2] }]), [agent]);
        run(&mut world, 400);
        (leaf(&world, "u0").to_owned(), body(&world, "u0").at.distance(Point::new(15.0, 10.0)))
    };
    let (result, distance) = walk(3.0);
    assert!(result == "arrived" && (2.9..=3.0).contains(&distance), "{result} at {distance} m");
    assert_eq!(walk(1.0), ("failed".to_owned(), 13.0));
}

#[test]
fn a_walker_barely_moves_a_much_larger_body() {
    for target in [[28.0, 10.0], [15.0, 10.0]] {
        let agents = [bound_for(Point::new(2.0, 10.0), target.into()), idler([15.0, 10.0], 3.0)];
        let mut world = crowd([30.0, 20.0], json!([]), agents);
        all_arrive(&mut world, 15.0);
        assert!(body(&world, "u1").at.distance(Point::new(15.0, 10.0)) < 0.2);
    }
}

#[test]
fn a_body_that_stands_in_a_doorway_is_nudged_out_of_it() {
    let agents = [bound_for(Point::new(3.0, 5.0), Point::new(18.0, 5.0)), idler([10.5, 5.0], 0.4)];
    all_arrive(&mut crowd([21.0, 10.0], doorway([21.0, 10.0], 1.0, 1.0), agents), 9.0);
}

#[test]
fn move_to_fails_when_the_way_stays_plugged() {
    let agents = [bound_for(Point::new(3.0, 5.0), Point::new(18.0, 5.0)), idler([8.5, 5.0], 1.5)];
    let walls = json!([{ "rect": [0, 0, 10, 3.4] }, { "rect": [0, 6.6, 10, 3.4] }, { "rect": [10, 0, 1, 4.5] }, { "rect": [10, 5.5, 1, 4.5] }]);
    let mut world = crowd([21.0, 10.0], walls, agents);
    run_until(&mut world, 15.0, |world| leaf(world, "u0") == "failed");
    assert!(world.tick() > ticks_in(6.0));
}

#[test]
fn a_jam_continues_identically_from_a_snapshot_and_on_any_number_of_threads() {
    let agents = block(600, 24, Point::new(29.0, 15.0), 0.9).map(|at| bound_for(at, Point::new(33.0, 15.0)));
    let mut original = crowd([60.0, 30.0], doorway([60.0, 30.0], 2.0, 1.0), agents);
    run(&mut original, 120);
    let text = serde_json::to_string(&original.snapshot()).unwrap();
    let mut restored = World::restore(serde_json::from_str(&text).unwrap(), crate::registry()).unwrap();
    for (threads, world) in [(1, &mut original), (4, &mut restored)] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| run(world, 60));
    }
    assert_eq!(original.hash(), restored.hash());
}
