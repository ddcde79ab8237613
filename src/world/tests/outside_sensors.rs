use super::*;

fn sense(values: &[f64]) -> Command {
    Command::Sense { address: "/s".to_owned(), values: values.to_vec() }
}

/// Whether a door that the threshold drives is open after each tick.
fn door(mut threshold: Plain, ticks: &[&[&[f64]]]) -> String {
    (threshold["id"], threshold["type"], threshold["address"]) =
        (json!("s"), json!("threshold"), json!("/s"));
    let mut world = world(json!({
        "props": [{ "id": "door", "type": "door", "rect": [1, 1, 1, 1] }],
        "sensors": [threshold],
        "circuits": [{ "graph": "relay", "inputs": { "in": "s" }, "outputs": { "out": "door" } }],
    }));
    let step = |messages: &&[&[f64]]| {
        world.step(&messages.iter().map(|values| sense(values)).collect::<Vec<_>>());
        if is_on(&world, "door") { '1' } else { '0' }
    };
    ticks.iter().map(step).collect()
}

#[test]
fn a_threshold_holds_its_last_value_and_loses_no_tap() {
    assert_eq!(
        door(json!({}), &[&[], &[&[1.0]], &[], &[&[0.0]], &[&[1.0], &[0.0]], &[], &[&[]], &[]]),
        "01101010"
    );
}

#[test]
fn a_threshold_reads_a_length_or_one_argument() {
    assert_eq!(door(json!({ "above": 4.5 }), &[&[&[3.0, -4.0]], &[&[-5.0]]]), "10");
    assert_eq!(
        door(json!({ "below": 0, "argument": 1 }), &[&[&[3.0, -4.0]], &[&[5.0]], &[&[-1.0, 1.0]]]),
        "110"
    );
}

#[test]
fn a_threshold_has_a_margin_a_hold_and_a_timeout() {
    assert_eq!(
        door(json!({ "above": 5, "margin": 2 }), &[&[&[4.0]], &[&[6.0]], &[&[4.0]], &[&[2.0]]]),
        "0110"
    );
    assert_eq!(door(json!({ "hold": 0.05 }), &[&[&[1.0]], &[&[0.0]], &[], &[]]), "1110");
    assert_eq!(door(json!({ "timeout": 0.05 }), &[&[&[1.0]], &[], &[], &[]]), "1110");
}

#[test]
fn a_reading_is_written_to_the_named_agents_alone() {
    let mut world = world(json!({
        "agents": [{ "id": "a", "team": "us", "at": [2, 2] }, { "id": "b", "at": [9, 9] }],
        "sensors": [{ "type": "key", "address": "/*", "key": "wind", "agents": "us" }],
    }));
    world.step(&[sense(&[1.0, 2.0])]);
    assert!(matches!(world.step(&[sense(&[f64::NAN])])[..], [Event::Refused(_)]));
    let wind = |agent| world.task(agent).unwrap().blackboard().get("wind").as_point();
    assert_eq!([wind("a"), wind("b")], [Some(Point::new(1.0, 2.0)), None]);
}

#[test]
fn tilt_slides_bodies_and_crates_up_to_a_wall_until_it_times_out() {
    let mut world = world(json!({
        "player": { "at": [10, 10] },
        "walls": [{ "rect": [11, 18, 1, 4] }],
        "props": [{ "id": "box", "type": "crate", "at": [10, 20], "size": 1 }],
        "sensors": [{ "type": "tilt", "address": "/s", "timeout": 1 }],
    }));
    world.step(&[sense(&[-5.0, 0.0, 8.0])]);
    let mut copy = World::restore(world.snapshot(), crate::registry()).unwrap();
    for world in [&mut world, &mut copy] {
        run(world, 120);
    }
    assert!(body(&world, PLAYER).at.distance(Point::new(12.0, 10.0)) < 0.01, "{}", world.state_line());
    assert!(world.stage.props[0].at.distance(Point::new(10.5, 20.0)) < 0.01);
    assert_eq!(world.hash(), copy.hash());
}
