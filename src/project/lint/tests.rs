use serde_json::{Value as Plain, json};

use crate::{
    Problems, Project,
    document::Document,
    project::{Loader, tests::folder},
    registry,
};

/// Each warning, as the text that it points at and its message.
fn warnings_in(project: &Project, json: &Plain) -> Vec<String> {
    let mut problems = Problems::default();
    let document = Document::from_text("file.json", &json.to_string(), &mut problems).unwrap();
    if json["kind"] == "tree" {
        Loader::new(project).tree_file(&document, &mut problems);
    } else if let Some(level) = Loader::new(project).level(&document, &mut problems) {
        super::check_level(&level, &document.root, &mut problems.about(&document.source));
    }
    super::check_trees(project, &document, &mut problems);
    assert!(!problems.has_errors(), "{problems}");
    problems
        .iter()
        .map(|problem| format!("{} {}", document.source.slice(problem.span), problem.message))
        .collect()
}

#[track_caller]
fn assert_warns(json: Plain, expected: &[&str]) {
    let found = warnings_in(&Project::built_in(registry()), &json);
    let is_expected =
        found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| a.starts_with(b));
    assert!(is_expected, "{found:#?}");
}

/// Two rooms with a gap of this width between them at [10, 4]. The player is in the western one.
fn rooms(gap: f64, mut level: Plain) -> Plain {
    level["kind"] = "level".into();
    level["size"] = json!([20, 10]);
    level["player"] = json!({ "at": [2, 5] });
    level["walls"] = json!([{ "rect": [10, 0, 0.5, 4] }, { "rect": [10, 4.0 + gap, 0.5, 6] }]);
    level
}

/// The same with a door in the gap, and the goal behind it.
fn behind(mut door: Plain, props: Plain, circuits: Plain) -> Plain {
    (door["id"], door["type"], door["rect"]) = ("gate".into(), "door".into(), json!([10, 4, 0.5, 2]));
    let exit = json!({ "id": "exit", "type": "zone", "rect": [17, 4, 2, 2], "detects": "player" });
    let props: Plain = [door, exit].into_iter().chain(props.as_array().unwrap().clone()).collect();
    rooms(2.0, json!({ "props": props, "circuits": circuits, "win": "exit" }))
}

fn tree(root: Plain) -> Plain {
    json!({ "kind": "tree", "root": root })
}

const NO_WAY: &str = r#""exit" the level cannot be won: nothing that "exit" detects can get to it"#;
const NEVER_OPENS: &str = r#""gate" nothing opens the door "gate""#;

#[test]
fn a_goal_is_out_of_reach_if_the_player_does_not_fit_the_gap() {
    let level = |gap| {
        rooms(
            gap,
            json!({ "props": [{ "id": "exit", "type": "zone", "rect": [10.5, 0, 2, 2] }], "win": "exit" }),
        )
    };
    assert_warns(level(0.6), &[NO_WAY]);
    assert_warns(level(0.8), &[]);
}

#[test]
fn one_way_to_win_is_enough() {
    let props = json!([{ "id": "near", "type": "item", "at": [4, 4] }, { "id": "far", "type": "item", "at": [10.7, 8] }]);
    assert_warns(rooms(0.0, json!({ "props": props, "win": "near.held or far.held" })), &[]);
    let expected = r#""near.held and far.held" the level cannot be won: nobody can get to "far""#;
    assert_warns(rooms(0.0, json!({ "props": props, "win": "near.held and far.held" })), &[expected]);
}

#[test]
fn an_enemy_that_has_to_die_must_be_in_reach() {
    let level = |gap| {
        rooms(
            gap,
            json!({ "agents": [{ "id": "m", "archetype": "monster", "at": [16, 5] }], "win": "monsters.dead" }),
        )
    };
    assert_warns(level(0.0), &[r#""monsters.dead" the level cannot be won: the player cannot get to "m""#]);
    assert_warns(level(1.0), &[]);
}

#[test]
fn a_locked_door_needs_a_key_that_can_be_fetched() {
    let key_at = |x| {
        behind(json!({ "key": "key" }), json!([{ "id": "key", "type": "item", "at": [x, 5] }]), json!([]))
    };
    assert_warns(behind(json!({}), json!([]), json!([])), &[]);
    assert_warns(behind(json!({ "locked": true }), json!([]), json!([])), &[NEVER_OPENS, NO_WAY]);
    assert_warns(key_at(5.0), &[]);
    assert_warns(key_at(10.7), &[&format!("{NEVER_OPENS}: nobody can get to its key"), NO_WAY]);
}

#[test]
fn a_wired_door_needs_a_circuit_that_can_turn() {
    let props = json!([
        { "id": "near", "type": "lever", "at": [5, 5] }, { "id": "far", "type": "lever", "at": [15, 8] },
        { "id": "plate", "type": "plate", "rect": [3, 1, 1, 1] }, { "id": "flag", "type": "flag" },
    ]);
    let wired = |graph: &str, inputs: Plain| {
        let output = if graph == "both" { "open" } else { "out" };
        behind(
            json!({}),
            props.clone(),
            json!([{ "graph": graph, "inputs": inputs, "outputs": { output: "gate" } }]),
        )
    };
    assert_warns(wired("relay", json!({ "in": "near" })), &[]);
    assert_warns(wired("relay", json!({ "in": ["far", "plate"] })), &[]);
    assert_warns(wired("invert", json!({ "in": "far" })), &[]);
    assert_warns(wired("both", json!({ "a": "near", "b": "plate" })), &[]);
    for never in [
        wired("relay", json!({ "in": "far" })),
        wired("relay", json!({ "in": "flag" })),
        wired("both", json!({ "a": "near" })),
    ] {
        assert_warns(never, &[NEVER_OPENS, NO_WAY]);
    }
    let mut by_a_tree = wired("relay", json!({ "in": "flag" }));
    by_a_tree["agents"] =
        json!([{ "at": [4, 8], "tree": { "root": { "type": "set_signal", "signal": "flag" } } }]);
    assert_warns(by_a_tree, &[]);
}

#[test]
fn a_door_may_be_opened_by_a_clock_or_only_unlocked_by_a_circuit() {
    let nodes = json!([{ "id": "c", "type": "constant" }, { "id": "d", "type": "delay", "seconds": 600 }, { "id": "out", "type": "output" }]);
    let timer = json!({ "nodes": nodes, "wires": [["c", "d"], ["d", "out"]] });
    assert_warns(
        behind(json!({}), json!([]), json!([{ "graph": timer, "outputs": { "out": "gate" } }])),
        &[],
    );
    let lock =
        json!([{ "graph": "invert", "inputs": { "in": "lever" }, "outputs": { "out": "gate.locked" } }]);
    let lever_at =
        |x| behind(json!({}), json!([{ "id": "lever", "type": "lever", "at": [x, 8] }]), lock.clone());
    assert_warns(lever_at(5), &[]);
    assert_warns(lever_at(15), &[NEVER_OPENS, NO_WAY]);
}

#[test]
fn a_long_chain_of_keys_is_followed_to_its_one_broken_link() {
    const DOORS: u32 = 1500;
    let level = |broken: u32| {
        let props = (0..DOORS).flat_map(|door| {
            let (x, key) = (4 * door + 4, format!("key{door}"));
            [
                json!({ "id": format!("door{door}"), "type": "door", "rect": [x, 0, 1, 3], "key": key }),
                json!({ "id": key, "type": "item", "at": [if door == broken { x + 2 } else { x - 1 }, 1] }),
            ]
        });
        json!({ "kind": "level", "size": [4 * DOORS + 4, 3], "player": { "at": [1, 1] }, "props": props.collect::<Plain>() })
    };
    assert_warns(level(DOORS), &[]);
    assert_warns(level(DOORS - 1), &[r#""door1499" nothing opens the door "door1499""#]);
}

#[test]
fn a_route_point_is_held_against_its_agents_own_radius_and_the_doors_that_stay_shut() {
    let walker = |id: &str, radius| json!({ "id": id, "at": [5, 5], "radius": radius, "route": [[0.1, 0.1], { "at": [15, 5] }] });
    let too_wide = r#"{"at":[15,5]} "ox" cannot get to this route point"#;
    assert_warns(rooms(1.0, json!({ "agents": [walker("fox", 0.3), walker("ox", 0.6)] })), &[too_wide]);
    let mut locked = behind(json!({ "locked": true }), json!([]), json!([]));
    locked["agents"] = json!([walker("ox", 0.6)]);
    assert_warns(locked, &[NEVER_OPENS, NO_WAY, too_wide]);
    let wave = json!([{ "time": 5, "parties": [{ "at": [5, 5], "route": [[15, 5]] }] }]);
    assert_warns(rooms(0.0, json!({ "waves": wave })), &["[15,5] these agents cannot get to"]);
}

#[test]
fn a_level_should_not_be_over_on_its_first_tick() {
    let zone = json!([{ "id": "home", "type": "zone", "rect": [1, 4, 2, 2] }]);
    assert_warns(
        rooms(1.0, json!({ "props": zone, "win": "home" })),
        &[r#""home" "win" is already true at the start"#],
    );
    assert_warns(rooms(1.0, json!({ "props": zone, "lose": "home" })), &[r#""home" "lose" is already true"#]);
    let wave_at =
        |time| json!({ "waves": [{ "time": time, "parties": [{ "at": [5, 5] }] }], "win": "enemies.dead" });
    assert_warns(rooms(1.0, wave_at(5)), &[r#""enemies.dead" "win" is already true"#]);
    assert_warns(rooms(1.0, wave_at(0)), &[]);
}

#[test]
fn an_id_should_not_be_a_teams_name_unless_it_is_the_whole_team() {
    let boss = json!({ "id": "boss", "team": "boss", "at": [5, 5] });
    assert_warns(rooms(1.0, json!({ "agents": [boss] })), &[]);
    let agents = json!([boss, { "team": "boss", "at": [7, 5] }]);
    assert_warns(rooms(1.0, json!({ "agents": agents })), &[r#""boss" "boss" is also the name of a team"#]);
}

#[test]
fn a_key_that_is_read_must_be_written_somewhere() {
    let go = json!({ "type": "move_to", "target": "$perch" });
    let unset = r#""$perch" the key "perch" is read but never written"#;
    assert_warns(tree(go.clone()), &[unset]);
    assert_warns(
        tree(json!({ "type": "wait", "while": "nerves > 1" })),
        &[r#""nerves > 1" the key "nerves""#],
    );
    assert_warns(
        tree(json!({ "type": "wait", "seconds": "$squad.nap" })),
        &[r#""$squad.nap" the key "squad.nap""#],
    );
    let watch = json!({ "type": "restart_on_change", "key": "whim", "children": [{ "type": "wait" }] });
    assert_warns(tree(watch), &[r#""whim" the key "whim""#]);
    let set = json!({ "type": "set", "key": "perch", "value": [1, 1] });
    assert_warns(tree(json!({ "type": "sequence", "children": [go, set] })), &[]);
    assert_warns(json!({ "kind": "tree", "keys": { "perch": { "type": "point" } }, "root": go }), &[]);

    let agent = |blackboard| {
        rooms(1.0, json!({ "agents": [{ "at": [5, 5], "tree": { "root": go }, "blackboard": blackboard }] }))
    };
    assert_warns(agent(json!({})), &[unset]);
    assert_warns(agent(json!({ "perch": [1, 1] })), &[]);
    let project = folder(&[("levels/yard.json", agent(json!({ "perch": [1, 1] })))]);
    assert_eq!(warnings_in(&Project::open(&project, registry()), &tree(go)), [""; 0]);
}

#[test]
fn keys_are_followed_through_subtrees() {
    let call =
        |root: Plain, with: Plain| json!({ "type": "subtree", "tree": { "root": root }, "with": with });
    let go = json!({ "type": "move_to", "target": "$spot" });
    assert_warns(tree(call(go.clone(), json!({}))), &[r#""$spot" the key "spot""#]);
    assert_warns(tree(call(go.clone(), json!({ "spot": [1, 1] }))), &[]);
    let reads = call(go, json!({ "spot": "$outer" }));
    assert_warns(tree(reads.clone()), &[r#""$outer" the key "outer""#]);
    let writes =
        call(json!({ "type": "set", "key": "found", "value": [1, 1] }), json!({ "found": "$outer" }));
    assert_warns(tree(json!({ "type": "sequence", "children": [writes, reads] })), &[]);
}

#[test]
fn a_branch_behind_a_node_that_never_lets_it_run_is_found() {
    let after = |parent: &str, first: Plain| {
        tree(json!({ "type": parent, "children": [first, { "type": "wander" }] }))
    };
    let dead = [r#""wander" this branch can never run"#];
    let wait = json!({ "type": "wait" });
    assert_warns(after("selector", wait.clone()), &dead);
    assert_warns(after("sequence", wait.clone()), &[]);
    assert_warns(after("selector", json!({ "type": "wait", "while": "sense.target" })), &[]);
    assert_warns(after("reactive_selector", json!({ "type": "patrol" })), &dead);
    assert_warns(after("sequence", json!({ "type": "repeat", "children": [wait] })), &dead);
    assert_warns(after("sequence", json!({ "type": "repeat", "times": 2, "children": [wait] })), &[]);
    assert_warns(after("sequence", json!({ "type": "check", "if": "1 > 2 and sense.target" })), &dead);
    assert_warns(
        after("sequence", json!({ "type": "invert", "children": [{ "type": "subtree", "tree": "idle" }] })),
        &dead,
    );
    assert_warns(tree(json!({ "type": "wait", "while": false })), &["false this node can never run"]);
}
