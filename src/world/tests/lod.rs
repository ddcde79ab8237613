use super::*;

/// One that counts its thoughts while it walks round a wall, and a player at `player`.
fn walker(player: [f64; 2], more: Plain) -> World {
    let count = json!({ "type": "add", "key": "thoughts" });
    let walk = once(json!([{ "type": "move_to", "target": [60, 10], "within": 0.3 }]))["root"].clone();
    let tree = json!({ "root": { "type": "reactive_sequence", "children": [count, walk] } });
    let agent = with(json!({ "id": "a", "at": [45, 10], "tree": tree }), more);
    let walls = json!([{ "rect": [50, 6, 1, 8] }]);
    world(json!({ "size": [80, 20], "walls": walls, "player": { "at": player }, "agents": [agent] }))
}

fn lod() -> Plain {
    json!({ "lod": { "distance": 25, "interval": 10 } })
}

fn thoughts(world: &World) -> f64 {
    key(world, "a", "thoughts").as_number().unwrap()
}

#[test]
fn an_agent_thinks_less_often_only_if_it_is_set_to_and_is_far() {
    for (player, more, expected) in
        [([2.0, 2.0], json!({}), 100.0), ([55.0, 2.0], lod(), 100.0), ([2.0, 2.0], lod(), 11.0)]
    {
        let mut world = walker(player, more);
        run(&mut world, 100);
        assert_eq!(thoughts(&world), expected);
    }
}

#[test]
fn between_thoughts_it_keeps_to_its_route_at_full_speed() {
    let [near, far] = [json!({}), lod()].map(|more| {
        let mut world = walker([2.0, 2.0], more);
        run_until(&mut world, 10.0, |world| leaf(world, "a") == "done");
        assert_eq!(world.agents[0].mind.route.as_ref().unwrap().planned, 1);
        (world.tick(), body(&world, "a").at)
    });
    assert!((near.0..near.0 + 10).contains(&far.0) && near.1.distance(far.1) < 1e-6, "{near:?}, {far:?}");
}

#[test]
fn a_far_agent_misses_no_event() {
    let listen = json!({ "root": { "type": "sequence", "children": [
        { "type": "wait_for_event", "event": "news" }, { "type": "add", "key": "thoughts" }] } });
    let send = json!({ "root": { "type": "sequence", "children": [
        { "type": "wait", "seconds": 0.11 }, { "type": "send", "event": "news", "to": "a" }] } });
    let [near, far] = [json!({}), lod()].map(|more| {
        let agents = [
            with(json!({ "id": "a", "at": [45, 10], "tree": listen }), more),
            json!({ "at": [9, 9], "tree": send }),
        ];
        let mut world = world(json!({ "size": [80, 20], "player": { "at": [2, 2] }, "agents": agents }));
        run(&mut world, 100);
        thoughts(&world)
    });
    assert!(near > 10.0 && near == far, "{near}, {far}");
}

#[test]
fn a_snapshot_between_two_thoughts_goes_on_the_same() {
    let mut world = walker([2.0, 2.0], lod());
    run(&mut world, 33);
    let text = serde_json::to_string(&world.snapshot()).unwrap();
    let mut restored = World::restore(serde_json::from_str(&text).unwrap(), crate::registry()).unwrap();
    run(&mut world, 30);
    run(&mut restored, 30);
    assert_eq!(world.hash(), restored.hash());
}
