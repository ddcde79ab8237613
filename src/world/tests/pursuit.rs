//! Every built-in mind that fights, and the trees that a user would write first, can finish a fight.

use super::*;
use crate::geometry::direction;

/// A name, an agent's fields, and its speed in a chase.
fn fighters() -> Vec<(&'static str, Plain, f64)> {
    let built_in = [
        ("monster", 5.0),
        ("brawler", 4.5),
        ("guard", 4.6),
        ("raider", 4.2),
        ("attacker", 5.0),
        ("defender", 4.2),
    ];
    let mut fighters = built_in.map(|(name, speed)| (name, json!({ "archetype": name }), speed)).to_vec();
    let own = |root: Plain| {
        let attack = json!({ "reach": 0.6, "arc": 40, "windup": 0.4, "knockback": 0.3 });
        json!({ "tree": { "kind": "tree", "root": root }, "speed": 2, "attack": attack, "sight": { "angle": 360 } })
    };
    let hunt = |kind: &str, order: [usize; 2], foe: &str, partial: bool| {
        let steps = [
            json!({ "type": "attack", "target": foe }),
            json!({ "type": "move_to", "target": foe, "speed": 4, "partial": partial }),
        ];
        json!({ "type": kind, "children": order.map(|step| &steps[step]) })
    };
    let find = json!({ "type": "find_hostile", "around": "$self.at", "within": 10, "into": "foe" });
    let found = [find, hunt("reactive_selector", [0, 1], "$foe", true)];
    fighters.extend([
        ("strike or chase", own(hunt("reactive_selector", [0, 1], "$sense.target", true)), 4.0),
        ("chase, then strike", own(hunt("sequence", [1, 0], "$sense.target", false)), 4.0),
        ("find_hostile", own(json!({ "type": "reactive_sequence", "children": found })), 4.0),
    ]);
    fighters
}

fn fighter(mut fields: Plain, at: [f64; 2]) -> Plain {
    fields["id"] = json!("f");
    fields["at"] = json!(at);
    fields["team"] = json!("fighters");
    fields
}

/// The damage that a body has taken.
fn wounds(world: &World, id: &str) -> f64 {
    body(world, id).traits.health - body(world, id).health
}

#[test]
fn every_swing_at_a_slower_target_lands() {
    // The heading of a target that has come so many metres, away from a fighter to its west.
    type Course = fn(f64) -> f64;
    let courses: [(&str, Course); 5] = [
        ("straight", |_| 0.0),
        ("aslant", |_| 45.0),
        ("sideways", |_| 90.0),
        ("in small circles", |metres| 90.0 + (metres / 2.0).to_degrees()),
        ("in wide circles", |metres| -(metres / 4.0).to_degrees()),
    ];
    let mut faults = Vec::new();
    for (name, fields, top_speed) in fighters() {
        for (course, heading) in courses {
            for share in [0.15, 0.4, 0.7, 0.9] {
                let speed = share * top_speed;
                let player = json!({ "at": [41.6, 40], "health": 1000, "speeds": { "walk": speed } });
                let agents = [fighter(fields.clone(), [40.0, 40.0])];
                let mut world = world(json!({ "size": [120, 120], "player": player, "agents": agents }));
                // A guard takes a moment to be sure.
                run_until(&mut world, 2.0, |world| world.agents[0].mind.perception.target.is_some());
                let (mut swings, mut hits) = (0, 0);
                for tick in 0..600 {
                    let way = direction(heading(speed * f64::from(tick) / TICKS_PER_SECOND));
                    let events = world.step(&[Command::Move(way)]);
                    hits += events.iter().filter(|event| matches!(event, Event::Hit { .. })).count();
                    let me = body(&world, "f");
                    swings +=
                        usize::from(me.swing_start.is_some_and(|at| at + me.swing_ticks().0 == world.tick()));
                }
                if hits == 0 || hits < swings {
                    faults
                        .push(format!("{name}, {course} at {speed:.1} m/s: {hits} hits in {swings} swings"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_monster_kills_a_player_who_creeps_away() {
    let mut world =
        world(json!({ "size": [120, 10], "player": { "at": [7, 5] }, "agents": [monster("m", [4.0, 5.0])] }));
    world.step(&[Command::Stance(Stance::Crouch), Command::Move(Point::X)]);
    run_until(&mut world, 15.0, |world| world.outcome() == Some(Outcome::Lost));
}

#[test]
fn a_lunge_of_zero_stands_still_and_a_long_reach_needs_none() {
    for (attack, reach) in
        [(json!({ "type": "attack", "lunge": 0 }), 1.3), (json!({ "type": "attack" }), 9.0)]
    {
        let fields = json!({ "tree": { "kind": "tree", "root": attack }, "attack": { "reach": reach, "windup": 0.3 } });
        let mut world =
            world(json!({ "player": { "at": [12, 10] }, "agents": [fighter(fields, [10.0, 10.0])] }));
        run_until(&mut world, 1.0, |world| wounds(world, PLAYER) > 0.0);
        assert_eq!(body(&world, "f").at, Point::new(10.0, 10.0));
    }
}

fn glass(rect: [f64; 4]) -> Plain {
    json!({ "rect": rect, "material": "glass" })
}

fn dummy(id: &str, at: [f64; 2]) -> Plain {
    json!({ "id": id, "at": at, "team": "dummies", "health": 1000 })
}

/// Levels in which there is no way from [10, 10] to [11.8, 10].
fn enclosures() -> [(&'static str, Plain); 4] {
    let cage = |back: Vec<Plain>| {
        [
            vec![glass([11.0, 9.3, 0.2, 1.4]), glass([11.0, 9.3, 3.0, 0.1]), glass([11.0, 10.6, 3.0, 0.1])],
            back,
        ]
        .concat()
    };
    let door = json!({ "id": "door", "type": "door", "rect": [13.8, 9.4, 0.2, 1.2], "locked": true });
    let bars = [json!({ "rect": [11, 0, 0.1, 9.8] }), json!({ "rect": [11, 10.2, 0.1, 9.8] })];
    [
        ("a cage", json!({ "walls": cage(vec![glass([13.8, 9.3, 0.2, 1.4])]) })),
        ("a chasm", json!({ "walls": [glass([10.8, 0.0, 0.5, 20.0])] })),
        ("a locked door", json!({ "walls": cage(vec![]), "props": [door] })),
        ("a slit", json!({ "walls": bars })),
    ]
}

#[test]
fn every_fighter_turns_from_a_foe_that_it_cannot_reach_to_one_that_it_can() {
    let mut faults = Vec::new();
    for (name, mut fields, _) in fighters() {
        // With both foes in view.
        fields["facing"] = json!(50);
        for (enclosure, mut level) in enclosures() {
            // Too deep in for anyone to strike it through the slit.
            let caged = if enclosure == "a slit" { [12.6, 10.0] } else { [11.8, 10.0] };
            level["size"] = json!([30, 20]);
            level["agents"] = json!([
                fighter(fields.clone(), [10.0, 10.0]),
                dummy("caged", caged),
                dummy("free", [10.0, 12.8])
            ]);
            let mut world = world(level);
            run(&mut world, 300);
            if wounds(&world, "free") == 0.0 || wounds(&world, "caged") > 0.0 {
                faults.push(format!("{name} at {enclosure}: {}", world.state_line()["agents"][0]));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn caged_and_free() -> World {
    let walls = [[11.0, 8.0, 3.0, 0.2], [11.0, 10.8, 3.0, 0.2], [11.0, 8.0, 0.2, 3.0], [13.8, 8.0, 0.2, 3.0]];
    let agents = [monster("m", [9.0, 9.5]), dummy("caged", [12.5, 9.5]), dummy("free", [15.0, 6.5])];
    world(json!({ "size": [30, 20], "walls": walls.map(glass), "agents": agents }))
}

#[test]
fn a_monster_passes_a_cage_for_a_free_foe_and_goes_back_when_that_has_fallen() {
    let mut world = caged_and_free();
    run_until(&mut world, 2.5, |world| wounds(world, "free") > 0.0);
    world.step(&[Command::Kill("free".into())]);
    run_until(&mut world, 3.0, |world| body(world, "m").at.distance(body(world, "caged").at) < 2.0);
}

#[test]
fn a_foe_that_comes_later_draws_a_fighter_from_the_cage() {
    for (name, fields, _) in fighters().into_iter().filter(|(name, ..)| *name != "brawler") {
        let [_, (_, mut level), ..] = enclosures();
        level["size"] = json!([30, 20]);
        level["player"] = json!({ "at": [29, 1] });
        level["agents"] = json!([fighter(fields, [10.0, 10.0]), dummy("caged", [11.8, 10.0])]);
        let mut world = world(level);
        run(&mut world, 180);
        // Behind its back, where a guard learns of it only by the blow.
        let behind = body(&world, "f").at - Point::new(1.95, 0.0);
        place_player(&mut world, behind.into());
        world.step(&[Command::Strike]);
        run(&mut world, 180);
        assert!(wounds(&world, PLAYER) > 0.0, "{name}: {}", world.state_line());
    }
}

#[test]
fn an_arc_hits_the_edge_of_a_body() {
    let is_hit = |at: [f64; 2], radius: f64| {
        let player = json!({ "at": [10, 10], "attack": { "arc": 20 } });
        let mut world =
            world(json!({ "player": player, "agents": [{ "id": "a", "at": at, "radius": radius }] }));
        world.step(&[Command::Strike]);
        run(&mut world, 10);
        wounds(&world, "a") > 0.0
    };
    // The centre is 0.78 m from the side of the arc.
    assert!(is_hit([11.2, 11.0], 0.8) && !is_hit([11.2, 11.0], 0.75));
    assert!(is_hit([11.2, 9.0], 0.8) && !is_hit([8.7, 10.0], 0.8));
}

#[test]
fn wander_fails_without_a_speed() {
    let wander = json!({ "type": "wander", "speed": "$pace" });
    let root = json!({ "type": "selector", "children": [wander, { "id": "rest", "type": "wait" }] });
    for (pace, rests) in [(0, true), (-1, true), (1, false)] {
        let tree = json!({ "kind": "tree", "blackboard": { "pace": pace }, "root": root });
        let mut world = world(json!({ "agents": [{ "id": "a", "at": [5, 5], "tree": tree }] }));
        run(&mut world, 2);
        assert_eq!(leaf(&world, "a") == "rest", rests, "at {pace} m/s");
    }
}
