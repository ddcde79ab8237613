//! The range of every sense reaches a body's edge.

use super::*;

/// `eye` stands at [4, 10], and the edge of `giant` is `gap` metres from there.
fn facing_a_giant(mut eye: Plain, gap: f64, ambient: f64) -> World {
    eye["id"] = "eye".into();
    eye["at"] = json!([4, 10]);
    let giant = json!({ "id": "giant", "at": [8.0 + gap, 10], "team": "giants", "radius": 4 });
    let mut world = world(json!({ "ambient": ambient, "agents": [eye, giant] }));
    world.step(&[]);
    world
}

#[test]
fn sight_reaches_the_edge_in_light_in_shadow_and_through_walls() {
    for (sight, ambient) in [
        (json!({ "range": 5 }), 1.0),
        (json!({ "range": 20, "shadow_range": 5 }), 0.0),
        (json!({ "range": 5, "through_walls": true }), 0.0),
    ] {
        for (gap, seen) in [(1.5, json!(["giant"])), (4.9, json!(["giant"])), (5.1, json!([]))] {
            let world = facing_a_giant(json!({ "sight": sight }), gap, ambient);
            assert_eq!(state(&world, "eye", "sees"), seen, "{sight} at {gap} m");
        }
    }
}

#[test]
fn the_side_of_a_cone_reaches_the_edge() {
    for through_walls in [false, true] {
        for (facing, seen) in [(70, json!(["giant"])), (90, json!([]))] {
            let eye = json!({ "facing": facing, "sight": { "range": 5, "through_walls": through_walls } });
            assert_eq!(state(&facing_a_giant(eye, 3.0, 1.0), "eye", "sees"), seen, "facing {facing}");
        }
    }
}

#[test]
fn find_hostile_reaches_the_edge() {
    let root = json!({ "type": "find_hostile", "around": "$self.at", "within": 3, "into": "foe" });
    for (gap, is_found) in [(2.9, true), (3.1, false)] {
        let world = facing_a_giant(json!({ "tree": { "root": root } }), gap, 1.0);
        assert_eq!(world.task("eye").unwrap().blackboard().get("foe").is_truthy(), is_found);
    }
}

#[test]
fn a_sound_reaches_the_edge_of_a_listener() {
    for (radius, is_heard) in [(2.1, true), (1.9, false)] {
        let mut world = world(json!({ "agents": [{ "id": "giant", "at": [10, 10], "radius": 4 }],
            "props": [{ "type": "alarm", "at": [16, 10], "radius": radius, "on": true }] }));
        run(&mut world, 3);
        assert_eq!(!state(&world, "giant", "heard").is_null(), is_heard);
    }
}

#[test]
fn a_body_is_lit_by_where_it_stands_and_not_by_its_edge() {
    for (x, is_lit) in [(9.9, true), (10.1, false)] {
        let world = world(json!({ "ambient": 0, "lights": [{ "type": "point", "at": [5, 10], "radius": 5 }],
            "agents": [{ "id": "giant", "at": [x, 10], "radius": 4 }] }));
        assert_eq!(body(&world, "giant").is_lit(), is_lit);
    }
}
