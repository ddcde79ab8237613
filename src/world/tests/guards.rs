use super::*;
use crate::geometry::direction;

fn guard(id: &str, at: [f64; 2], mut fields: Plain) -> Plain {
    fields["id"] = id.into();
    fields["archetype"] = "guard".into();
    fields["at"] = json!(at);
    fields
}

/// The cues that a guard shows, in order, until it is back on patrol.
fn cues_until_calm(world: &mut World, id: &str) -> Vec<String> {
    let mut cues = Vec::new();
    run_until(world, 60.0, |world| {
        let cue = world.agent(id).unwrap().mind.cue.map(|shown| Cue::KEYWORDS[shown.cue as usize].to_owned());
        let is_calm = cue.is_none() && !cues.is_empty();
        cues.extend(cue);
        is_calm
    });
    assert_eq!(leaf(world, id), "patrol");
    cues.dedup();
    cues
}

const STOPS: [[f64; 2]; 3] = [[10.0, 10.0], [14.0, 10.0], [14.0, 14.0]];

fn next_stops(world: &mut World, count: usize) -> Vec<usize> {
    let mut stops = Vec::new();
    run_until(world, 90.0, |world| {
        let at = body(world, "g").at;
        stops.extend(STOPS.iter().position(|&stop| at.distance(stop.into()) < 0.06));
        stops.dedup();
        stops.len() == count
    });
    stops
}

#[test]
fn a_patrol_loops_or_goes_back_and_forth() {
    let stops = |mode| {
        let agent = guard("g", STOPS[0], json!({ "route": STOPS, "route_mode": mode }));
        next_stops(&mut world(json!({ "agents": [agent] })), 6)
    };
    assert_eq!([stops("loop"), stops("back_and_forth")], [[0, 1, 2, 0, 1, 2], [0, 1, 2, 1, 0, 1]]);
}

#[test]
fn a_guard_waits_and_faces_as_a_stop_says() {
    let route = json!([{ "at": [12, 10], "wait": 3, "facing": 270 }, [20, 10]]);
    let mut world = world(json!({ "agents": [guard("g", STOPS[0], json!({ "route": route }))] }));
    run(&mut world, 230);
    assert!(
        body(&world, "g").at.distance(Point::new(12.0, 10.0)) < 0.06 && body(&world, "g").facing == 270.0
    );
    run(&mut world, 40);
    assert!(body(&world, "g").at.x > 12.5);
}

#[test]
fn a_guard_walks_to_a_sound_searches_gives_up_and_resumes_where_it_left_off() {
    let agent = guard("g", STOPS[0], json!({ "route": STOPS }));
    let mut world = world(json!({ "ambient": 0, "player": { "at": [14, 35] }, "agents": [agent] }));
    assert_eq!(next_stops(&mut world, 2), [0, 1]);
    let noise = Point::new(10.0, 16.0);
    world.step(&[Command::Throw(noise)]);
    run_until(&mut world, 6.0, |world| body(world, "g").at.distance(noise) < 1.1);
    assert_eq!(cues_until_calm(&mut world, "g"), ["suspect", "search", "give_up"]);
    assert_eq!(next_stops(&mut world, 2), [2, 0]);
}

#[test]
fn a_search_looks_behind_nearby_cover() {
    let agent =
        guard("g", [10.0, 20.0], json!({ "blackboard": { "search_at": [16, 20], "search_places": 1 } }));
    let mut world = world(json!({ "walls": [{ "rect": [18, 18, 0.5, 4] }], "agents": [agent] }));
    run_until(&mut world, 12.0, |world| leaf(world, "g") == "search/look_there");
    let cover = world.task("g").unwrap().blackboard().get("search/cover").as_point().unwrap();
    assert!(cover.x > 18.5 && body(&world, "g").at.distance(cover) < 1.0, "{cover}");
}

fn post_facing_the_player() -> World {
    world(json!({ "player": { "at": [18, 22] }, "agents": [guard("g", [10.0, 20.0], json!({}))] }))
}

#[test]
fn a_glimpse_earns_a_glance_and_no_more() {
    let mut world = post_facing_the_player();
    run(&mut world, 20);
    place_player(&mut world, [38.0, 38.0]);
    run(&mut world, 30);
    assert!((body(&world, "g").facing - 14.0).abs() < 0.1);
    assert_eq!(cues_until_calm(&mut world, "g"), ["glance"]);
    run(&mut world, 30);
    assert_eq!((body(&world, "g").at, body(&world, "g").facing), (Point::new(10.0, 20.0), 0.0));
}

#[test]
fn a_guard_chases_and_kills_a_player_who_stays_in_view() {
    let mut world = post_facing_the_player();
    run(&mut world, 60);
    assert_eq!(state(&world, "g", "cue"), "glance", "a second is left to get away");
    run_until(&mut world, 12.0, |world| world.outcome() == Some(Outcome::Lost));
}

#[test]
fn a_guard_runs_to_where_it_lost_the_player_and_then_gives_up() {
    let mut world = post_facing_the_player();
    run_until(&mut world, 4.0, |world| is_active(world, "g", "fight"));
    place_player(&mut world, [38.0, 38.0]);
    run_until(&mut world, 3.0, |world| body(world, "g").at.distance(Point::new(18.0, 22.0)) < 1.1);
    assert_eq!(cues_until_calm(&mut world, "g"), ["alert", "search", "give_up"]);
}

#[test]
fn a_guard_calls_those_within_earshot() {
    let others = [guard("near", [10.0, 6.0], json!({ "facing": 270 })), guard("far", [38.0, 2.0], json!({}))];
    let agents = json!([guard("g", [10.0, 20.0], json!({})), others[0], others[1]]);
    let mut world = world(json!({ "player": { "at": [14, 20], "health": 9999 }, "agents": agents }));
    run_until(&mut world, 2.0, |world| is_active(world, "near", "answer_call"));
    run_until(&mut world, 5.0, |world| is_active(world, "near", "fight"));
    assert_eq!(leaf(&world, "far"), "patrol");
}

#[test]
fn a_guard_notices_a_broken_light_or_a_body_once() {
    let scene = |command| {
        let deaf = guard("g", [10.0, 20.0], json!({ "hearing": { "acuity": 0 } }));
        let agents = json!([deaf, guard("other", [17.0, 18.0], json!({ "tree": "idle" }))]);
        let lights = json!([{ "type": "point", "at": [17, 22] }]);
        let mut world = world(json!({ "lights": lights, "player": { "at": [17, 39] }, "agents": agents }));
        world.step(&[command]);
        run(&mut world, 60);
        place_player(&mut world, [39.0, 39.0]);
        let cues = cues_until_calm(&mut world, "g");
        run(&mut world, 600);
        assert_eq!(leaf(&world, "g"), "patrol");
        cues
    };
    assert_eq!(scene(Command::Throw(Point::new(17.0, 22.0))), ["suspect", "search", "give_up"]);
    assert_eq!(scene(Command::Kill("other".into())), ["suspect", "alert", "search", "give_up"]);
}

#[test]
fn a_strike_from_behind_is_a_surprise() {
    let health = |facing| {
        let agent = guard("g", [11.0, 10.0], json!({ "facing": facing, "tree": "idle" }));
        let mut world =
            world(json!({ "player": { "at": [10, 10], "attack": { "surprise": 3 } }, "agents": [agent] }));
        run(&mut world, 90);
        world.step(&[Command::Strike]);
        run(&mut world, 10);
        body(&world, "g").health
    };
    assert_eq!([health(0), health(180)], [20.0, 60.0]);
}

#[test]
fn moving_an_unseen_unheard_player_changes_nothing_that_a_guard_does() {
    let circle = |stance| move |tick| [Command::Stance(stance), Command::Move(direction(tick as f64))];
    assert_agents_ignore_the_player(built_in("courtyard", 1), 1500, circle(Stance::Crouch));

    // In the middle of a hunt, and inside the cone, where only the dark hides the player.
    let level = json!({
        "ambient": 0, "lights": [{ "type": "point", "at": [14, 20], "radius": 2 }], "player": { "at": [14, 20] },
        "agents": [guard("g", [10.0, 20.0], json!({ "sight": { "range": 30 } }))],
    });
    let mut hunt = world(level);
    run_until(&mut hunt, 4.0, |world| is_active(world, "g", "fight"));
    place_player(&mut hunt, [30.0, 18.0]);
    assert_agents_ignore_the_player(hunt, 1500, circle(Stance::Walk));
}

#[test]
fn a_world_saved_with_a_stone_in_the_air_and_guards_astir_continues_identically() {
    let mut original = built_in("courtyard", 1);
    place_player(&mut original, [24.0, 34.0]);
    original.step(&[
        Command::Throw(Point::new(29.4, 33.0)),
        Command::Switch { prop: "postern".into(), on: true },
    ]);
    run(&mut original, 400);
    original.step(&[Command::Throw(Point::new(30.0, 39.0)), Command::Move(Point::Y)]);
    let text = serde_json::to_string(&original.snapshot()).unwrap();
    let mut restored = World::restore(serde_json::from_str(&text).unwrap(), crate::registry()).unwrap();
    for _ in 0..30 {
        assert_eq!(run(&mut original, 30), run(&mut restored, 30));
        assert_eq!(original.hash(), restored.hash());
    }
}
