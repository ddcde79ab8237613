use super::*;

/// The player at [10, 20], and the companion just behind.
fn walk(walls: Plain, area_detection: Plain) -> World {
    let companion =
        json!({ "id": "c", "archetype": "companion", "at": [8.5, 20], "area_detection": area_detection });
    world(json!({ "size": [80, 40], "walls": walls, "player": { "at": [10, 20] }, "agents": [companion] }))
}

fn corridor(from: f64, to: f64, width: f64) -> Vec<Plain> {
    let side = |y: f64| json!({ "rect": [from, y, to - from, 1] });
    vec![side(19.0 - width / 2.0), side(20.0 + width / 2.0)]
}

/// The method, and how far the companion is ahead of the player, after going east for a while.
fn after_going_east(mut world: World, stance: Stance) -> (Plain, f64) {
    world.step(&[Command::Stance(stance), Command::Move(Point::X)]);
    run(&mut world, 300);
    (state(&world, "c", "follow"), body(&world, "c").at.x - body(&world, PLAYER).at.x)
}

#[test]
fn the_companion_runs_ahead_in_the_open_and_further_at_a_run() {
    let [walking, running] =
        [Stance::Walk, Stance::Run].map(|stance| after_going_east(walk(json!([]), json!({})), stance));
    assert!(
        walking.0 == "ahead" && walking.1 > 2.0 && running.1 > walking.1 + 0.5,
        "{walking:?} {running:?}"
    );
}

#[test]
fn two_hits_of_four_rays_put_it_behind_at_medium_but_not_at_high() {
    let follow = |sensitivity| {
        let settings = json!({ "rays": 4, "sensitivity": sensitivity });
        after_going_east(walk(corridor(0.0, 80.0, 3.0).into(), settings), Stance::Walk)
    };
    let (medium, high) = (follow("medium"), follow("high"));
    assert!(medium.0 == "behind" && (-2.5..-1.0).contains(&medium.1), "{medium:?}");
    assert!(high.0 == "ahead" && high.1 > 1.0, "{high:?}");
}

#[test]
fn with_area_detection_off_the_default_method_applies() {
    let follow = |walls, default| {
        after_going_east(walk(walls, json!({ "enabled": false, "default": default })), Stance::Walk).0
    };
    assert_eq!(
        [follow(json!([]), "behind"), follow(corridor(0.0, 80.0, 2.0).into(), "ahead")],
        ["behind", "ahead"]
    );
}

#[test]
fn the_method_does_not_flicker_along_a_colonnade() {
    let changes = |settings| {
        let pillars: Vec<_> = (0..25)
            .flat_map(|i| corridor(12.0 + 2.0 * f64::from(i), 13.0 + 2.0 * f64::from(i), 3.0))
            .collect();
        let mut world = walk(pillars.into(), settings);
        world.step(&[Command::Move(Point::X)]);
        let mut methods: Vec<_> =
            (0..800).map(|_| (world.step(&[]), world.agents[0].mind.following).1).collect();
        methods.dedup();
        methods.len() - 1
    };
    assert!(changes(json!({ "rays": 4, "settle": 0, "hold": 0 })) > 20, "the rays themselves do flicker");
    assert!(changes(json!({ "rays": 4 })) <= 1);
}

#[test]
fn the_companion_never_holds_the_player_up_in_a_dead_end_or_a_doorway() {
    let mut walls = corridor(14.0, 22.0, 1.0);
    walls.push(json!({ "rect": [22, 18, 1, 4] }));
    for default in ["ahead", "behind"] {
        let mut world = walk(walls.clone().into(), json!({ "enabled": false, "default": default }));
        world.step(&[Command::Move(Point::X)]);
        run(&mut world, 300);
        assert!(body(&world, PLAYER).at.distance(Point::new(21.65, 20.0)) < 1e-3);
        world.step(&[Command::Move(-Point::X)]);
        run(&mut world, 179);
        assert!(body(&world, PLAYER).at.distance(Point::new(11.15, 20.0)) < 1e-3, "3 s at 3.5 m/s");
        assert!(body(&world, "c").at.distance(body(&world, PLAYER).at) < 5.0);
    }
}

#[test]
fn the_companion_comes_to_rest_beside_a_player_who_stands_still() {
    for walls in [json!([]), corridor(0.0, 80.0, 1.0).into(), json!([{ "rect": [10.4, 0, 1, 40] }])] {
        let mut world = walk(walls, json!({}));
        run(&mut world, 240);
        let rest = body(&world, "c").at;
        run(&mut world, 60);
        assert!(
            body(&world, "c").at == rest && (0.8..2.5).contains(&rest.distance(Point::new(10.0, 20.0))),
            "{rest}"
        );
    }
}

#[test]
fn a_companion_that_has_lost_the_player_finds_them_again() {
    let mut world = walk(json!([{ "rect": [20, 8, 1, 24] }]), json!({}));
    run(&mut world, 30);
    place_player(&mut world, [24.0, 20.0]);
    run_until(&mut world, 5.0, |world| is_active(world, "c", "lost"));
    run_until(&mut world, 90.0, |world| body(world, "c").at.distance(body(world, PLAYER).at) < 3.0);
}

#[test]
fn the_companion_crouches_with_its_leader_keeps_up_and_is_not_heard() {
    let agents = json!([
        { "id": "c", "archetype": "companion", "at": [4, 15] },
        { "id": "g", "archetype": "guard", "at": [14, 17], "facing": 90 },
    ]);
    let mut world = world(json!({ "ambient": 0, "player": { "at": [5, 15] }, "agents": agents }));
    world.step(&[Command::Stance(Stance::Crouch), Command::Move(Point::X)]);
    run(&mut world, 600);
    assert_eq!((body(&world, "c").stance, state(&world, "g", "heard")), (Stance::Crouch, Plain::Null));
    assert!(body(&world, "c").at.x > body(&world, PLAYER).at.x);
    world.step(&[Command::Stance(Stance::Walk)]);
    run(&mut world, 5);
    assert_eq!(body(&world, "c").stance, Stance::Walk);
}
