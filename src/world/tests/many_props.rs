//! Many props that act on one tick do as each would alone.

use super::*;

#[test]
fn of_many_doors_that_close_at_once_those_with_something_in_them_wait() {
    let (mut props, mut agents, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
    for index in 0..24 {
        let x = 2.0 + 3.0 * f64::from(index);
        props.push(
            json!({ "id": format!("d{index:02}"), "type": "door", "rect": [x, 5, 1, 0.2], "on": true }),
        );
        outputs.push(format!("d{index:02}.off"));
        match index % 6 {
            0 => props.push(json!({ "type": "item", "at": [x + 0.5, 5.1] })),
            1 => props.push(json!({ "type": "crate", "at": [x + 0.5, 4.6] })),
            2 => agents.push(json!({ "at": [x + 0.5, 4.65], "fixed": true })),
            3 => agents.push(json!({ "at": [x + 0.5, 4.55], "fixed": true })),
            _ => {}
        }
    }
    // Pins are driven in order of name, so these two crates are reset between one door and the next.
    let [leaving, coming] = [[50.5, 8.0], [53.5, 5.1]];
    props.push(json!({ "id": "d12a", "type": "crate", "at": leaving }));
    props.push(json!({ "id": "d12b", "type": "crate", "at": coming }));
    props.push(json!({ "id": "shut", "type": "flag" }));
    outputs.extend(["d12a.reset".to_owned(), "d12b.reset".to_owned()]);
    let mut world = world(json!({ "size": [80, 10], "props": props, "agents": agents,
        "circuits": [{ "graph": "relay", "inputs": { "in": "shut" }, "outputs": { "out": outputs } }] }));
    world.step(&[]);
    for (id, at) in [("d12a", [50.5, 5.1]), ("d12b", [53.5, 8.0])] {
        let (index, ..) = world.stage.props().find(|(_, plan, _)| plan.id.as_str() == id).unwrap();
        world.stage.props[index as usize].at = at.into();
    }
    world.set_signal("shut", true, &mut Vec::new()).unwrap();
    for _ in 0..2 {
        world.step(&[]);
        let open: Vec<_> = (0..24).filter(|index| is_on(&world, &format!("d{index:02}"))).collect();
        assert_eq!(open, [0, 1, 2, 6, 7, 8, 12, 13, 14, 17, 18, 19, 20]);
    }
}

#[test]
fn crates_that_are_pushed_together_stop_at_each_other() {
    let (mut props, mut agents) = (Vec::new(), Vec::new());
    for row in 0..12 {
        let (y, shift) = (2.0 + 3.0 * f64::from(row), 0.17 * f64::from(row));
        for (x, way) in [(5.0 + shift, 1.0), (8.0 + shift, -1.0)] {
            props.push(json!({ "type": "crate", "at": [x, y] }));
            agents.push(json!({ "at": [x - way, y], "tree": { "root": { "type": "wait", "seconds": 99 } } }));
        }
    }
    let mut world = world(json!({ "size": [20, 40], "props": props, "agents": agents }));
    for _ in 0..60 {
        for (index, body) in world.stage.bodies.iter_mut().enumerate() {
            body.velocity = if index % 2 == 0 { Point::X } else { Point::NEG_X };
            body.at += body.velocity * 0.03;
        }
        let bodies = world.stage.bodies.iter().zip(0..).map(|(body, index)| (index, body.at, body.radius()));
        world.stage.push_crates(&movement::neighbours::Neighbours::new(bodies));
    }
    for pair in world.stage.props.chunks(2) {
        assert!((0.899..0.94).contains(&(pair[1].at.x - pair[0].at.x)), "{pair:?}");
    }
}

#[test]
fn spawners_that_work_on_one_tick_count_each_others_agents() {
    let spawner = |x| json!({ "type": "spawner", "at": [x, 5], "archetype": "monster", "on": true, "count": 2, "most": 6 });
    let mut world = world(
        json!({ "agents": [monster("monster_2", [2.0, 9.0])], "props": ([3, 7, 11, 15].map(spawner)) }),
    );
    world.step(&[]);
    let ids: Vec<_> = world.stage.bodies.iter().map(|body| body.id.to_string()).collect();
    assert_eq!(ids, [2, 1, 3, 4, 5, 6].map(|number| format!("monster_{number}")));
}
