use super::*;

/// An agent that only senses, at [10, 20] and facing +x.
fn watcher(mut fields: Plain) -> Plain {
    fields["id"] = "w".into();
    fields["at"] = json!([10, 20]);
    fields
}

fn sees(mut level: Plain, player: [f64; 2]) -> Plain {
    level["player"] = json!({ "at": player });
    level["agents"] = json!([watcher(json!({}))]);
    let mut world = world(level);
    world.step(&[]);
    state(&world, "w", "sees")
}

#[test]
fn a_body_in_shadow_is_seen_only_from_two_metres() {
    let dark = || json!({ "ambient": 0.1 });
    assert_eq!([sees(dark(), [12.3, 20.0]), sees(dark(), [12.4, 20.0])], [json!(["player"]), json!([])]);
    let lamp = |on| json!({ "ambient": 0.1, "lights": [{ "type": "point", "at": [16, 30], "radius": 11, "on": on }] });
    assert_eq!(
        [sees(lamp(true), [16.0, 20.0]), sees(lamp(false), [16.0, 20.0])],
        [json!(["player"]), json!([])]
    );
}

#[test]
fn props_in_view_are_listed_with_the_bodies() {
    let props = json!([
        { "id": "door", "type": "door", "rect": [16, 21, 0.5, 2] },
        { "id": "gem", "type": "item", "at": [14, 19] },
        { "id": "hidden", "type": "item", "at": [18, 22.6] },
        { "id": "behind", "type": "breakable", "at": [5, 20] },
    ]);
    let level = json!({ "props": props, "lights": [{ "id": "lamp", "type": "spot", "at": [15, 18] }] });
    assert_eq!(sees(level, [15.0, 20.0]), json!(["player", "lamp", "door", "gem"]));
}

#[test]
fn looks_are_spread_evenly_over_the_interval() {
    let agents: Vec<_> =
        (0..12).map(|i| json!({ "at": [10, 14 + i], "sight": { "angle": 360, "range": 12 } })).collect();
    let mut world = world(json!({ "player": { "at": [39, 39] }, "agents": agents }));
    run(&mut world, 10);
    place_player(&mut world, [15.0, 20.0]);
    let aware = (0..6).map(|_| {
        world.step(&[]);
        world.agents.iter().filter(|agent| agent.mind.perception.target.is_some()).count()
    });
    assert_eq!(aware.collect::<Vec<_>>(), [2, 4, 6, 8, 10, 12]);
}

#[test]
fn awareness_builds_faster_with_nearness_light_and_movement() {
    let awareness = |x: f64, ambient: f64, stance: Stance, speed: f64| {
        let agent = watcher(json!({ "awareness": { "seconds": 10 }, "sight": { "interval": 1 } }));
        let mut world = world(json!({ "ambient": ambient, "player": { "at": [x, 20] }, "agents": [agent] }));
        world.step(&[Command::Stance(stance), Command::Move(Point::Y * speed)]);
        run(&mut world, 10);
        world.agents[0].mind.perception.awareness
    };
    let usual = awareness(17.0, 1.0, Stance::Walk, 1.0);
    assert!(awareness(13.0, 1.0, Stance::Walk, 1.0) > 2.0 * usual);
    assert!(awareness(17.0, 1.0, Stance::Run, 1.0) > 1.4 * usual);
    for less in [(0.5, Stance::Walk, 1.0), (1.0, Stance::Crouch, 1.0), (1.0, Stance::Walk, 0.0)] {
        assert!((0.4 * usual..0.8 * usual).contains(&awareness(17.0, less.0, less.1, less.2)), "{less:?}");
    }
}

#[test]
fn awareness_drains_and_the_last_known_position_is_kept_and_then_forgotten() {
    let agent = watcher(json!({ "awareness": { "seconds": 1, "drain": 0.5, "memory": 5 } }));
    let mut world = world(json!({ "player": { "at": [14, 20] }, "agents": [agent] }));
    run_until(&mut world, 2.0, |world| world.agents[0].mind.perception.target.is_some());
    place_player(&mut world, [2.0, 2.0]);
    let mut after = |ticks| {
        run(&mut world, ticks);
        let perception = &world.agents[0].mind.perception;
        let known = perception.recall(PLAYER, &world.stage).map(|percept| percept.at);
        assert_eq!(known, perception.last_seen.map(|clue| clue.at));
        ((perception.awareness * 10.0).round(), known)
    };
    let place = Some(Point::new(14.0, 20.0));
    assert_eq!([after(60), after(200), after(60)], [(5.0, place), (0.0, place), (0.0, None)]);
}

fn hears_steps(stance: Stance, distance: f64, walls: Plain, team: &str) -> bool {
    let level = json!({ "walls": walls, "player": { "at": [10.0 - distance, 20] }, "agents": [watcher(json!({ "team": team }))] });
    let mut world = world(level);
    world.step(&[Command::Stance(stance), Command::Move(Point::Y)]);
    world.step(&[]);
    !state(&world, "w", "heard").is_null()
}

#[test]
fn steps_carry_as_far_as_their_stance_and_a_third_as_far_through_a_wall() {
    for (stance, radius) in [(Stance::Crouch, 1.5), (Stance::Walk, 5.0), (Stance::Run, 9.2)] {
        assert!(hears_steps(stance, radius + 0.3, json!([]), "foes"));
        assert_eq!(hears_steps(stance, radius + 0.5, json!([]), "foes"), stance == Stance::Run);
    }
    let wall = || json!([{ "rect": [9, 0, 0.3, 40], "material": "glass" }]);
    assert!(hears_steps(Stance::Run, 3.6, wall(), "foes") && !hears_steps(Stance::Run, 3.8, wall(), "foes"));
}

#[test]
fn the_steps_of_ones_own_team_are_ignored() {
    assert!(!hears_steps(Stance::Run, 2.0, json!([]), PLAYER));
}

#[test]
fn a_sound_ages_and_is_forgotten() {
    let tree = json!({ "root": { "type": "set", "key": "age", "value": "$sense.heard_age" } });
    let agent = watcher(json!({ "tree": tree, "hearing": { "memory": 2 } }));
    let mut world = world(json!({ "player": { "at": [8.5, 20], "facing": 180 }, "agents": [agent] }));
    world.step(&[Command::Strike]);
    let mut age_after = |ticks| {
        run(&mut world, ticks);
        world.task("w").unwrap().blackboard().get("age").as_number()
    };
    assert_eq!([age_after(60), age_after(70)], [Some(1.0), None]);
}

#[test]
fn every_sense_has_a_debug_view() {
    use crate::debug_draw::{DebugDraw, Layer::*};
    let mut layers = Vec::new();
    for name in ["courtyard", "vault", "wilds"] {
        let mut world = built_in(name, 1);
        // The first thief bides its time.
        run(&mut world, if name == "vault" { 1200 } else { 0 });
        world.step(&[Command::Move(Point::X)]);
        for _ in 0..40 {
            run(&mut world, 15);
            let mut draw =
                DebugDraw::new(crate::geometry::Rect::around([Point::ZERO, world.stage.map.terrain.size]));
            world.debug_draw(None, &mut draw);
            layers.extend(draw.marks.iter().map(|mark| mark.layer));
        }
    }
    for layer in [Paths, Cones, SightRays, Lights, Sounds, Memory, AreaRays, Places, Labels] {
        assert!(layers.contains(&layer), "{layer:?}");
    }
}
